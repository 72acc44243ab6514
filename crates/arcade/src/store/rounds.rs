//! Rounds in the store, one file each, so that copies that run at once never write the same file.

use anyhow::{Result, ensure};
use fangkuai_kit::{Catalog, Mode, decode};
use serde::Deserialize;

use super::files::Store;
use super::ids;
use crate::round::{Outcome, Playback, Replay, Round};
use crate::shell::settings::is_same_player;

pub const EXTENSION: &str = ".replay";
/// Rounds that were among the best ten, or their player's best, when they ended.
pub const SCORES: &str = "scores";
/// All other rounds that ended or were given up.
pub const REPLAYS: &str = "replays";
/// Enough for nearly every end line.
const END_BYTES: u64 = 4096;

/// An unfinished round, and its file.
pub struct Save {
    pub name: String,
    pub round: Round,
}

/// What a replay's end line says, without the game's own fields.
#[derive(Deserialize)]
pub struct Summary {
    pub player: String,
    pub date: String,
    pub ranked: bool,
    pub state: Outcome,
}

/// The part of a name after its last `/`.
pub fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The file beside a save that holds the play since the save was last written whole.
pub fn journal_of(save: &str) -> String {
    format!("{}.journal", save.trim_end_matches(EXTENSION))
}

/// A replay's text before its end line's JSON, and that JSON.
pub fn split_at_end(text: &str) -> Option<(&str, &str)> {
    let last_line = text.trim_end().rfind('\n')?;
    let json = text[last_line..].trim_start().strip_prefix("end")?;
    Some((&text[..text.len() - json.len()], json))
}

fn parse_round_of(mode: &Mode, text: &str, catalog: Catalog) -> Result<Replay> {
    let replay = Replay::parse(text, catalog)?;
    let (found, expected) = (replay.start.mode.id(), mode.id());
    ensure!(found == expected, "a round of {found}, not of {expected}");
    Ok(replay)
}

impl Store {
    /// The names of the rounds in a folder, the latest first.
    pub(super) fn rounds_in(&self, folder: &str) -> Vec<String> {
        let mut files = self.list(folder);
        files.retain(|file| file.ends_with(EXTENSION));
        files.sort_unstable_by(|a, b| b.cmp(a));
        files.iter().map(|file| format!("{folder}/{file}")).collect()
    }

    pub(super) fn shelf(&self, shelf: &str, mode: &Mode) -> Vec<String> {
        self.rounds_in(&format!("{shelf}/{}", mode.id()))
    }

    /// Every round that has ended or was given up.
    pub(super) fn shelved(&self) -> impl Iterator<Item = String> {
        let shelves = |mode| [SCORES, REPLAYS].map(|shelf| self.shelf(shelf, mode));
        self.catalog.modes().flat_map(shelves).flatten()
    }

    pub(super) fn saves_folder(&self, mode: &Mode, player: &str) -> String {
        format!("{}/saves/{}", self.player_folder(player), mode.id())
    }

    /// The name of the last round that ended or was given up.
    pub fn last_round(&self) -> Option<String> {
        self.shelved().max_by(|a, b| file_name(a).cmp(file_name(b)))
    }

    /// A name for a player's round that sorts after those of all the rounds before it.
    pub(super) fn new_id(&mut self, player: &str) -> String {
        if self.ids.latest.is_none() {
            let saves = |mode| self.rounds_in(&self.saves_folder(mode, player));
            let all = self.shelved().chain(self.catalog.modes().flat_map(saves));
            let ids = all.map(|name| file_name(&name).to_owned());
            let latest = ids.filter(|id| ids::split(id).is_some()).max();
            self.ids.latest = latest;
        }
        self.ids.next()
    }

    pub(super) fn replay_of(&mut self, mode: &Mode, name: &str) -> Option<Replay> {
        let catalog = self.catalog;
        self.parse(name, Replay::SIZE_LIMIT, |text| parse_round_of(mode, text, catalog))
    }

    /// Reads no more of the file than it must. `None` if it is damaged.
    pub(super) fn summary(&self, name: &str) -> Option<Summary> {
        let of = |bytes: Vec<u8>| {
            serde_json::from_str(split_at_end(&decode(&bytes, None).ok()?)?.1).ok()
        };
        let whole = || of(self.storage.read(name, Replay::SIZE_LIMIT).ok()??);
        of(self.storage.read_end(name, END_BYTES)?).or_else(whole)
    }

    pub fn playback(&mut self, name: &str) -> Option<Playback> {
        let catalog = self.catalog;
        self.parse(name, Replay::SIZE_LIMIT, |text| Playback::new(Replay::parse(text, catalog)?))
    }

    /// Whether a save's round has ended. A kill at that moment leaves the save beside the replay.
    pub(super) fn has_ended(&self, mode: &Mode, save: &str) -> bool {
        let shelved = |shelf| format!("{shelf}/{}/{}", mode.id(), file_name(save));
        [SCORES, REPLAYS].iter().any(|shelf| self.storage.exists(&shelved(shelf)))
    }

    /// The player's latest unfinished round.
    pub fn last_save(&mut self, mode: &Mode, player: &str) -> Option<Save> {
        self.write_unwritten();
        let catalog = self.catalog;
        self.rounds_in(&self.saves_folder(mode, player)).into_iter().find_map(|name| {
            if self.has_ended(mode, &name) {
                return None;
            }
            let journal = self.storage.read(&journal_of(&name), Replay::SIZE_LIMIT).ok().flatten();
            let play_again = |text: &str| {
                let mut replay = parse_round_of(mode, text, catalog)?;
                replay.extend_by(&String::from_utf8_lossy(&journal.unwrap_or_default()), catalog);
                Playback::new(replay)
            };
            let round = self.parse(&name, Replay::SIZE_LIMIT, play_again)?.into_round();
            (!round.is_over()).then_some(Save { name, round })
        })
    }

    /// Whether the player has played another round of the mode to its end since this one.
    pub(super) fn is_overtaken(&self, save: &Save, player: &str) -> bool {
        let shelves = [SCORES, REPLAYS].map(|shelf| self.shelf(shelf, save.round.mode()));
        let later = shelves.iter().flatten().filter(|name| file_name(name) > file_name(&save.name));
        later.filter_map(|name| self.summary(name)).any(|end| is_same_player(&end.player, player))
    }
}
