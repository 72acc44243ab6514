//! The screens that show what the store holds, and going back from them.

use anyhow::Result;

use super::ticks::Arcade;
use crate::round::Playback;
use crate::shell::{Scene, SettingsScreen, Viewer};

impl Arcade {
    pub(super) fn leave(&mut self) -> Result<()> {
        // Whoever does not say who they are plays as the one who was chosen last.
        if !self.shell.can_leave()
            && let Some(launch) = self.after_asking.take()
        {
            return self.launch(launch);
        }
        if self.shell.play().is_some() {
            self.leave_round();
        }
        if self.shell.room().is_some() {
            self.leave_room();
        }
        let was_settings = self.shell.shows("settings");
        self.left = !self.shell.leave();
        // The round that a title shows was made with the old settings, so it is made again.
        if was_settings {
            self.renew_title()?;
        }
        Ok(())
    }

    /// Whether the screen in view is only a step on the way to the first one.
    pub(super) fn is_starting(&self) -> bool {
        let is_answered = self.shell.shows("who") && self.after_asking.is_none();
        !self.shell.is_showing() || (is_answered && !self.shell.can_leave())
    }

    /// Shows a page over the screen in view, or anew if it is the one in view.
    pub(super) fn show(&mut self, scene: Scene) {
        let is_in_view = matches!(&scene, Scene::Page(page) if self.shell.shows(page.name()));
        if is_in_view || self.is_starting() {
            self.shell.replace(scene);
        } else {
            self.shell.enter(scene);
        }
    }

    pub(super) fn show_settings(&mut self) {
        let playing = self.shell.play().map(|play| play.mode());
        self.show(Scene::page(SettingsScreen::new(&self.shell.settings, playing)));
    }

    pub(super) fn watch_round(&mut self) -> Result<()> {
        let Some(play) = self.shell.play() else { return Ok(()) };
        let replay = play.replay(&self.shell.settings.player);
        self.show(Scene::Viewer(Box::new(Viewer::new(Playback::at_start(replay)?))));
        Ok(())
    }
}
