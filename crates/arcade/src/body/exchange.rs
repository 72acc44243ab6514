//! Files that a page hands in, and the replay that it hands out.

use anyhow::{Context, Result};
use fangkuai_kit::{AcceptedFiles, FileKind, Flags, GivenFile, has_extension};

use super::ticks::Arcade;
use crate::round::{Playback, Replay};
use crate::shell::{Scene, Viewer};
use crate::store::Request;

impl Arcade {
    /// Opens a file that the host has picked, or that was dropped: a replay, a file for the mode in
    /// view, or one for the first mode that takes its extension. A refusal is shown on screen.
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
        let in_view = self.file_flag().map(|(flag, kind)| (None, flag, kind));
        let others = catalog.modes().flat_map(|mode| {
            mode.flags
                .iter()
                .filter_map(move |&flag| Some((Some(mode), flag, flag.accepted_files()?)))
        });
        // Of the modes that take an extension, the one that reads the most kinds is likeliest.
        let takes =
            |(.., kind): &(_, _, &AcceptedFiles)| has_extension(&file.name, kind.extensions);
        let most_kinds =
            others.filter(takes).min_by_key(|(.., kind)| std::cmp::Reverse(kind.extensions.len()));
        let taker = in_view.filter(takes).or(most_kinds).or(in_view);
        let (mode, flag, kind) =
            taker.with_context(|| format!("{}: no game opens such a file", file.name))?;
        file.check_size(kind.limit)?;
        let copy = file.clone();
        match mode {
            Some(mode) => self.open(mode, Flags::default().with_file(flag, file)),
            None => self.play_file(file)?,
        }
        self.request(Request::AddToLibrary { folder: kind.folder, file: copy });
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
