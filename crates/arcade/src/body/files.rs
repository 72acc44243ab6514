//! Choosing a file, and playing it.

use anyhow::{Context, Result};
use fangkuai_kit::{AcceptedFiles, Flag, Flags, GivenFile};

use super::rounds::prepare;
use super::ticks::{Arcade, Errand};
use crate::shell::{FileSource, Play, Scene};

impl Arcade {
    /// The flag as which the nearest round takes a file.
    pub(super) fn file_flag(&self) -> Option<(&'static Flag, &'static AcceptedFiles)> {
        let flag = self.shell.nearest_play().and_then(Play::file_flag)?;
        Some((flag, flag.accepted_files()?))
    }

    pub(super) fn browse(&mut self, folder: Option<String>) {
        let Some((_, kind)) = self.file_flag() else { return };
        self.ask_store(
            move |store| store.chooser(kind, folder),
            |arcade, chooser| {
                arcade.show(Scene::page(chooser));
                Ok(())
            },
        );
    }

    pub(super) fn open_chosen(&mut self, source: FileSource) {
        let Some((flag, kind)) = self.file_flag() else { return };
        if source == FileSource::Picker {
            return self.errands.push(Errand::PickFile(kind.extensions));
        }
        self.ask_store(
            move |store| store.read_chosen(&source, kind.limit),
            move |arcade, file| {
                if let Err(error) = file.and_then(|file| arcade.play_file(flag, file)) {
                    arcade.refuse(&error);
                }
                Ok(())
            },
        );
    }

    /// Gives a file to the nearest round's mode. That round is kept, and its title shown anew.
    pub(super) fn play_file(&mut self, flag: &'static Flag, file: GivenFile) -> Result<()> {
        let play = self.shell.nearest_play().context("no game is open")?;
        let mut setup = (play.opened.setup)(Some(play.setup.to_json()))?;
        self.take_flags(setup.as_mut(), &Flags::default().with_file(flag, file.clone()))?;
        setup.open(0)?;
        while self.shell.play().is_none() && self.shell.leave() {}
        self.leave_round();
        let seed = self.next_seed()?;
        let (play, settings) = self.shell.play_mut().context("no game is open")?;
        (play.setup, play.file) = (setup, Some((flag, file)));
        prepare(play.opened, play.setup.as_mut(), &settings.prefs, &self.progress)?;
        play.open_anew(seed, settings)
    }
}
