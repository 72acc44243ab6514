//! The screens that show what the store holds, and going back from them.

use anyhow::Result;
use fangkuai_kit::Mode;

use super::rounds::prepare;
use super::ticks::Arcade;
use crate::round::{Phase, Playback};
use crate::shell::{
    Again, ClassScreen, PlayerScreen, Scene, ScoreScreen, Settings, SettingsScreen, Viewer,
};
use crate::store::Store;

impl Arcade {
    pub(super) fn leave(&mut self) -> Result<()> {
        if self.shell.play().is_some() {
            self.leave_round();
        }
        let was_settings = self.shell.shows("settings");
        self.left = !self.shell.leave();
        // The round behind a title was made by the settings as they were.
        if let Some((play, settings)) = self.shell.play_mut()
            && was_settings
            && play.phase() == Phase::Title
        {
            prepare(play.opened, play.setup.as_mut(), &settings.prefs, &self.progress)?;
            play.restart(play.round().start().seed, Again::FromTitle, settings)?;
        }
        Ok(())
    }

    /// Shows a page over the screen in view, or anew if it is the one in view.
    pub(super) fn show(&mut self, scene: Scene) {
        match &scene {
            Scene::Page(page) if self.shell.shows(page.name()) => _ = self.shell.replace(scene),
            _ => self.shell.enter(scene),
        }
    }

    pub(super) fn show_settings(&mut self) {
        let playing = self.shell.play().map(|play| play.mode());
        self.show(Scene::page(SettingsScreen::new(&self.shell.settings, playing)));
    }

    pub(super) fn show_scores(&mut self, best_of_each: bool, first: Option<&'static Mode>) {
        self.ask_store(
            move |store| store.score_tables(best_of_each),
            move |arcade, tables| {
                arcade.show(Scene::page(ScoreScreen::new(tables, best_of_each, first)));
                Ok(())
            },
        );
    }

    pub(super) fn watch(&mut self, name: String) {
        let load = move |store: &mut Store| store.playback(&name).map(Viewer::new);
        self.ask_store(load, |arcade, viewer| {
            viewer.into_iter().for_each(|viewer| arcade.show(Scene::Viewer(Box::new(viewer))));
            Ok(())
        });
    }

    pub(super) fn watch_round(&mut self) -> Result<()> {
        let Some(play) = self.shell.play() else { return Ok(()) };
        let replay = play.round().replay(Phase::Over, &self.player(), String::new());
        self.show(Scene::Viewer(Box::new(Viewer::new(Playback::at_start(replay)?))));
        Ok(())
    }

    pub(super) fn show_players(&mut self) {
        let player = self.player();
        self.ask_store(
            move |store| store.report(Some(&player)).into_iter().map(|row| row.name).collect(),
            |arcade, names| {
                arcade.show(Scene::page(PlayerScreen::new(names, &arcade.player())));
                Ok(())
            },
        );
    }

    pub(super) fn show_class(&mut self) {
        let player = self.player();
        self.ask_store(
            move |store| store.report(Some(&player)),
            |arcade, report| {
                arcade.show(Scene::page(ClassScreen::new(report)));
                Ok(())
            },
        );
    }

    fn become_player(&mut self, settings: Settings) {
        self.shell.settings = settings;
        self.progress.clear();
    }

    pub(super) fn choose_player(&mut self, name: String) {
        let overrides = self.shell.settings.overrides.clone();
        self.ask_store(
            move |store| store.choose_player(name, overrides),
            |arcade, settings| {
                arcade.become_player(settings);
                if arcade.shell.shows("players") { arcade.leave() } else { Ok(()) }
            },
        );
    }

    pub(super) fn rename_player(&mut self, from: String, to: String) {
        let settings = self.shell.settings.clone();
        self.ask_store(
            move |store| store.rename_player(&from, &to, settings),
            |arcade, renamed| {
                match renamed {
                    Ok(settings) => {
                        arcade.become_player(settings);
                        arcade.show_players();
                    }
                    Err(error) => arcade.refuse(&error),
                }
                Ok(())
            },
        );
    }
}
