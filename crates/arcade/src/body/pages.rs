//! The screens that show what the store holds, and going back from them.

use anyhow::Result;

use super::rounds::prepare;
use super::ticks::Arcade;
use crate::round::{Phase, Playback};
use crate::shell::{Again, Scene, Settings, SettingsScreen, Viewer};

impl Arcade {
    pub(super) fn leave(&mut self) -> Result<()> {
        if self.shell.play().is_some() {
            self.leave_round();
        }
        let was_settings = self.shell.shows("settings");
        self.left = !self.shell.leave();
        // The round that a title shows was made with the old settings, so it is made again.
        if let Some((play, settings)) = self.shell.play_mut()
            && was_settings
            && play.phase() == Phase::Title
        {
            prepare(&mut play.plan, &settings.prefs, &self.progress)?;
            play.restart(play.round().start().seed, Again::FromTitle, settings)?;
        }
        Ok(())
    }

    /// Shows a page over the screen in view, or anew if it is the one in view.
    pub(super) fn show(&mut self, scene: Scene) {
        match &scene {
            Scene::Page(page) if self.shell.shows(page.name()) => {
                self.shell.replace(scene);
            }
            _ => self.shell.enter(scene),
        }
    }

    pub(super) fn show_settings(&mut self) {
        let playing = self.shell.play().map(|play| play.mode());
        self.show(Scene::page(SettingsScreen::new(&self.shell.settings, playing)));
    }

    pub(super) fn watch_round(&mut self) -> Result<()> {
        let Some(play) = self.shell.play() else { return Ok(()) };
        let replay = play.round().replay(Phase::Over, &self.player(), String::new());
        self.show(Scene::Viewer(Box::new(Viewer::new(Playback::at_start(replay)?))));
        Ok(())
    }

    pub(super) fn become_player(&mut self, settings: Settings) {
        self.shell.settings = settings;
        self.progress.clear();
    }
}
