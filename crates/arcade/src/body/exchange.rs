//! Files that a page hands in, and the replay that it hands out.

use anyhow::{Result, bail};
use fangkuai_kit::{AcceptedFiles, FileKind, GivenFile, Mode, has_extension};

use super::ticks::Arcade;
use crate::round::{Playback, Replay};
use crate::shell::{Gain, Scene, Viewer, file_pages, imported};
use crate::store::{Reply, Request};

/// A larger file is not kept for the chooser, since a browser has little room.
const LARGEST_KEPT: usize = 128 << 10;

impl Arcade {
    /// Opens a file that the host has picked, or that was dropped: a replay, or a file for the mode
    /// that knows it. Where several might, the player is asked. A refusal is shown on screen.
    pub fn open_file(&mut self, file: GivenFile) {
        self.shell.pause();
        if let Err(error) = self.find_use_for(file) {
            self.refuse(&error);
        }
    }

    fn find_use_for(&mut self, file: GivenFile) -> Result<()> {
        let catalog = self.catalog();
        if file.kind() == FileKind::Replay {
            file.check_size(Replay::SIZE_LIMIT)?;
            let playback = file.parse(|text| Playback::new(Replay::parse(text, catalog)?))?;
            self.show(Scene::Viewer(Box::new(Viewer::new(playback))));
            return Ok(());
        }
        let takers = self.takers_of(&file);
        let in_view = self.file_flag().map(|(_, kind)| kind);
        let is_in_view = |kind: &AcceptedFiles| in_view.is_some_and(|own| std::ptr::eq(own, kind));
        let (mode, kind) = match (&takers[..], in_view) {
            (_, Some(kind))
                if takers.is_empty() || takers.iter().any(|(_, kind)| is_in_view(kind)) =>
            {
                (None, kind)
            }
            ([], _) => bail!("{}: no game opens such a file", file.name),
            (&[(mode, kind)], _) => (Some(mode), kind),
            _ => {
                let modes: Vec<&Mode> = takers.iter().map(|&(mode, _)| mode).collect();
                self.show(Scene::page(file_pages::modes(&modes, &file, &self.shell.settings)));
                return Ok(());
            }
        };
        // A file that has a review is kept as it comes out of that.
        let copy = Some(&file)
            .filter(|_| file.bytes.len() <= LARGEST_KEPT && kind.review.is_none())
            .cloned();
        self.use_file(mode, file);
        if let Some(file) = copy.filter(|_| self.shell.refusal().is_none()) {
            self.request(Request::AddToLibrary { folder: kind.folder, file });
        }
        Ok(())
    }

    /// The first mode for each kind of file that this may be: the kinds that recognise it or, if
    /// none does, those that take its extension.
    fn takers_of(&self, file: &GivenFile) -> Vec<(&'static Mode, &'static AcceptedFiles)> {
        let mut all: Vec<(&Mode, &AcceptedFiles)> = Vec::new();
        for mode in self.catalog().modes() {
            if let Some((_, kind)) = mode.file_flag()
                && all.iter().all(|(_, other)| !std::ptr::eq(*other, kind))
            {
                all.push((mode, kind));
            }
        }
        if all.iter().any(|(_, kind)| (kind.recognises)(file)) {
            all.retain(|(_, kind)| (kind.recognises)(file));
        } else {
            all.retain(|(_, kind)| has_extension(&file.name, kind.extensions));
        }
        all
    }

    /// Merges files of all data into the store. The player's settings and progress are read anew,
    /// so the host should have only the menu in view. A file that fails does not stop the others.
    pub fn import(&mut self, files: Vec<GivenFile>) -> Result<(Vec<Gain>, Vec<anyhow::Error>)> {
        let mut gains: Vec<Gain> = Vec::new();
        let mut failures = Vec::new();
        for file in files {
            match self.wait_for(Request::Import(file)) {
                Ok(Reply::Imported(imported)) => Gain::add_up(&mut gains, imported.gains),
                Ok(_) => {}
                Err(error) => failures.push(error),
            }
        }
        let overrides = self.shell.settings.overrides.clone();
        if let Reply::Settings { settings, .. } = self.wait_for(Request::LoadSettings(overrides))? {
            self.become_player(*settings);
        }
        Ok((gains, failures))
    }

    /// Says what each player has gained, once the host knows that it is stored.
    pub fn show_gains(&mut self, gains: &[Gain]) {
        self.show(Scene::page(imported::screen(gains, self.shell.settings.lang())));
    }

    /// The replay of the round or the replay in view, with a name for its file.
    pub fn replay_in_view(&self) -> Option<(String, Replay)> {
        let replay = match self.shell.scene() {
            Scene::Viewer(viewer) => viewer.replay().clone(),
            Scene::Play(play) if play.round().ticks() > 0 => {
                play.replay(&self.shell.settings.player)
            }
            _ => return None,
        };
        Some((replay.start.mode.id() + ".replay", replay))
    }
}
