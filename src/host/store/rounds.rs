//! Rounds in the store, one file each, so that games that run at once never write the same file.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use super::{Store, mode_name, player_folder, write};
use crate::games;
use crate::host::files;
use crate::kit::Mode;
use crate::round::{Playback, Replay, Round};
use crate::shell::{BEST, Score};

const EXTENSION: &str = "replay";
/// Rounds that were among the best ten when they ended.
const SCORES: &str = "scores";
/// All other rounds that ended or were given up.
const REPLAYS: &str = "replays";

/// An unfinished round, and its file.
pub struct Save {
    pub(super) path: PathBuf,
    pub(super) round: Round,
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    files::parse(path, Replay::SIZE_LIMIT, Replay::parse)
}

fn read_round_of(mode: &Mode, path: &Path) -> Result<Replay> {
    let replay = read_replay(path)?;
    let (found, expected) = (mode_name(replay.start.mode), mode_name(mode));
    ensure!(found == expected, "{}: a round of {found}, not of {expected}", path.display());
    Ok(replay)
}

fn verified(replay: Result<Replay>, path: &Path) -> Result<Playback> {
    Playback::new(replay?).with_context(|| path.display().to_string())
}

/// The rounds in a folder, the latest first.
fn list(folder: Option<PathBuf>) -> Vec<PathBuf> {
    let entries = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let is_round = |path: &PathBuf| path.extension().is_some_and(|e| e == EXTENSION);
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_round).collect();
    paths.sort_by(|a, b| b.cmp(a));
    paths
}

impl Store {
    fn shelf(&self, shelf: &str, mode: &Mode) -> Option<PathBuf> {
        Some(self.path(shelf)?.join(mode_name(mode)))
    }

    fn saves(&self, mode: &Mode, player: &str) -> Option<PathBuf> {
        Some(self.path(player_folder(player))?.join("saves").join(mode_name(mode)))
    }

    pub(super) fn save_path(&self, mode: &Mode, player: &str, id: &str) -> Option<PathBuf> {
        Some(self.saves(mode, player)?.join(id).with_extension(EXTENSION))
    }

    /// A mode's best ten, the best first.
    pub fn scores(&mut self, mode: &Mode) -> Vec<Score> {
        let mut scores = Vec::new();
        for path in list(self.shelf(SCORES, mode)) {
            let replay = self.readable(&path, read_round_of(mode, &path));
            scores.extend(
                replay.filter(|replay| replay.end.ranked).map(|replay| Score::of(&replay, path)),
            );
        }
        scores.sort_by_cached_key(|score| score.rank(mode.ranking));
        scores.truncate(BEST);
        scores
    }

    pub fn playback(&mut self, path: &Path) -> Option<Playback> {
        self.readable(path, verified(read_replay(path), path))
    }

    /// The file of the last round that ended or was given up.
    pub fn last_round(&self) -> Option<PathBuf> {
        let shelves =
            games::modes().flat_map(|mode| [SCORES, REPLAYS].map(|s| self.shelf(s, mode)));
        shelves.flat_map(list).max_by(|a, b| a.file_name().cmp(&b.file_name()))
    }

    /// The player's latest unfinished round.
    pub fn last_save(&mut self, mode: &Mode, player: &str) -> Option<Save> {
        list(self.saves(mode, player)).into_iter().find_map(|path| {
            // A game that was killed as its round ended leaves the save beside the replay.
            let ended = |shelf| Some(self.shelf(shelf, mode)?.join(path.file_name()?).exists());
            if [SCORES, REPLAYS].map(ended).contains(&Some(true)) {
                return None;
            }
            let playback = self.readable(&path, verified(read_round_of(mode, &path), &path))?;
            (!playback.round().is_over()).then(|| Save { path, round: playback.into_round() })
        })
    }

    /// Whether the player has played another round of the mode to its end since this one.
    pub fn is_overtaken(&self, save: &Save, player: &str) -> bool {
        let shelves = [SCORES, REPLAYS].map(|shelf| self.shelf(shelf, save.round.start().mode));
        let mut later = shelves
            .into_iter()
            .flat_map(list)
            .filter(|path| path.file_name() > save.path.file_name());
        later.any(|path| {
            read_replay(&path)
                .is_ok_and(|replay| player_folder(&replay.end.player) == player_folder(player))
        })
    }

    pub(super) fn is_saving(&self) -> bool {
        self.saving.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// Writes a save in the background, since a disk may take longer than a tick.
    pub(super) fn save(&mut self, path: PathBuf, replay: Replay) {
        self.flush();
        let file = path.clone();
        self.saving = Some((path, thread::spawn(move || write(&file, &replay.to_string()))));
    }

    /// Files a round that has ended or was given up, and then removes its save. Returns its place
    /// among the best ten, from 1.
    pub(super) fn shelve(&mut self, id: &str, replay: &Replay) -> Option<usize> {
        self.flush();
        let mode = replay.start.mode;
        let file = |store: &Store, shelf| {
            Some(store.shelf(shelf, mode)?.join(id).with_extension(EXTENSION))
        };
        let rank = Score::of(replay, file(self, SCORES)?).rank(mode.ranking);
        let place = replay.end.ranked.then(|| {
            1 + self.scores(mode).iter().filter(|other| other.rank(mode.ranking) < rank).count()
        });
        let place = place.filter(|&place| place <= BEST);
        let path = file(self, if place.is_some() { SCORES } else { REPLAYS })?;
        let written = self.written(&path, write(&path, &replay.to_string()));
        if written {
            // There may be no save yet, and one that stays is passed over by `last_save`.
            let _ = fs::remove_file(self.save_path(mode, &replay.end.player, id)?);
        }
        place.filter(|_| written)
    }
}
