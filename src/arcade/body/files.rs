//! Choosing a file, and playing it.

use anyhow::{Context, Result, ensure};

use super::rounds::prepare;
use super::ticks::{Arcade, Errand};
use crate::kit::{FileKind, Flag, Flags, GivenFile, decode, has_extension};
use crate::round::{Playback, Replay};
use crate::shell::{FileSource, Play, Scene, Viewer};

impl Arcade {
    /// The flag as which the nearest round takes a file.
    fn file_flag(&self) -> Option<(&'static Flag, &'static FileKind)> {
        let flag = self.shell.nearest_play().and_then(Play::file_flag)?;
        Some((flag, flag.file_kind()?))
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
    fn play_file(&mut self, flag: &'static Flag, file: GivenFile) -> Result<()> {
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

    /// Opens a file that the host has picked, or that was dropped: a replay, a file for the mode in
    /// view, or one for the first mode that takes its extension. A refusal is shown on screen.
    pub fn open_file(&mut self, file: GivenFile) {
        self.shell.pause();
        if let Err(error) = self.find_use_for(file) {
            self.refuse(&error);
        }
    }

    fn find_use_for(&mut self, file: GivenFile) -> Result<()> {
        let (catalog, size) = (self.catalog(), file.bytes.len() as u64);
        let within = |limit: u64| {
            ensure!(size <= limit, "{}: larger than the limit of {} KiB", file.name, limit >> 10);
            Ok(())
        };
        let beginning = decode(&file.bytes[..file.bytes.len().min(256)]);
        if Replay::is_begun_by(&beginning) || has_extension(&file.name, &["replay"]) {
            within(Replay::SIZE_LIMIT)?;
            let playback = file.parse(|text| Playback::new(Replay::parse(text, catalog)?))?;
            self.show(Scene::Viewer(Box::new(Viewer::new(playback))));
            return Ok(());
        }
        let in_view = self.file_flag().map(|(flag, kind)| (None, flag, kind));
        let others = catalog.modes().flat_map(|mode| {
            mode.flags.iter().filter_map(move |&flag| Some((Some(mode), flag, flag.file_kind()?)))
        });
        // Of several modes that take an extension, the one that reads the most kinds of file is likeliest.
        let takes = |(.., kind): &(_, _, &FileKind)| has_extension(&file.name, kind.extensions);
        let most_kinds =
            others.filter(takes).min_by_key(|(.., kind)| std::cmp::Reverse(kind.extensions.len()));
        let taker = in_view.filter(takes).or(most_kinds).or(in_view);
        let (mode, flag, kind) =
            taker.with_context(|| format!("{}: no game opens such a file", file.name))?;
        within(kind.limit)?;
        let copy = file.clone();
        match mode {
            Some(mode) => self.open(mode, Flags::default().with_file(flag, file)),
            None => self.play_file(flag, file)?,
        }
        self.tell_store(move |store| store.add_to_library(kind.folder, &copy));
        Ok(())
    }

    /// The replay of the round or the replay in view, with a name for its file.
    pub fn replay_in_view(&self) -> Option<(String, Replay)> {
        let replay = match self.shell.scene() {
            Scene::Viewer(viewer) => viewer.replay().clone(),
            Scene::Play(play) if play.round().ticks() > 0 => {
                play.round().replay(play.phase(), &self.player(), String::new())
            }
            _ => return None,
        };
        Some((replay.start.mode.id() + ".replay", replay))
    }
}
