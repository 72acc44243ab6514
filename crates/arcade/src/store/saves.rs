//! A player's unfinished rounds, and the step by which a round leaves them for a shelf.
//!
//! A round that ends is first written over its save. It stays there until it is on a shelf and in
//! the player's history, so whatever a kill or a full disk has cut short is done at the next look.

use fangkuai_kit::Mode;

use super::data::Data;
use super::history::{self, History};
use super::layout::{self, REPLAYS, SCORES, SHELVES};
use super::rounds::{self, Kept, Summary, Version};
use super::scores::{self, Standing};
use crate::hosts::Storage;
use crate::player::PlayerId;
use crate::round::{End, Playback, Replay, Round};

/// An unfinished round, and its file.
pub struct Save {
    pub file: String,
    pub round: Round,
    pub end: End,
}

/// The player's saves of a mode, the latest first.
pub fn files(data: &mut Data, player: &PlayerId, mode: &Mode) -> Vec<String> {
    let mut files = Vec::new();
    for folder in data.roster.folders(player) {
        files.extend(rounds::files_in(data, &layout::saves(&folder, mode)));
    }
    files.sort_by(|a, b| layout::file_stamp(b).cmp(layout::file_stamp(a)));
    files
}

/// The shelves' files that have a round's plain id as their name.
fn on_shelves(data: &Data, mode: &Mode, id: &str) -> Vec<String> {
    let files = SHELVES.map(|shelf| layout::round_file(&layout::shelf(shelf, mode), id, None));
    files.into_iter().filter(|file| data.files.exists(file)).collect()
}

/// Puts a round that has ended or was given up on its shelf.
pub fn shelve(data: &mut Data, replay: &Replay, id: &str) -> (Kept, Standing) {
    let mode = replay.start.mode;
    let file_on = |shelf| layout::round_file(&layout::shelf(shelf, mode), id, None);
    let standing = scores::standing(data, replay, &file_on(SCORES));
    let shelf = if standing.place.is_some() || standing.is_players_best { SCORES } else { REPLAYS };
    let mut others = on_shelves(data, mode, id);
    if !others.is_empty() {
        // Only a round that is on a shelf already can have further versions there.
        others = rounds::shelved_files(data, mode);
        others.retain(|file| layout::round_id(file) == id);
    }
    (rounds::keep(data, replay, replay.to_string(), &file_on(shelf), &others), standing)
}

/// Files the saves that are over. Returns the player's history, and how the last of them stands.
pub fn file_finished(data: &mut Data, player: &PlayerId, mode: &Mode) -> (History, Standing) {
    let saves = files(data, player, mode);
    let mut over: Vec<Summary> = saves.iter().filter_map(|f| rounds::summary(data, f)).collect();
    over.retain(Summary::is_over);
    over.sort_by(|a, b| a.stamp().cmp(b.stamp()));
    let mut last = Standing::default();
    let mut shelved = Vec::new();
    for round in &over {
        let Some(replay) = rounds::load(data, mode, &round.file) else { continue };
        if data.keeps_rounds {
            let (kept, standing) = shelve(data, &replay, round.id());
            if kept == Kept::NotYet {
                continue;
            }
            last = standing;
        }
        shelved.push(&round.file);
    }
    let updated = history::update(data, player, mode, &over);
    let is_damaged = data.files.is_unreadable(&layout::progress(&data.roster.folder(player), mode));
    if updated.is_stored || is_damaged {
        // A shelf's file may still be waiting in memory, from an earlier try.
        data.files.write_unwritten();
        for file in shelved {
            let on_shelf = on_shelves(data, mode, layout::round_id(file));
            if on_shelf.iter().all(|file| data.files.storage.exists(file)) {
                rounds::remove(data, file);
            }
        }
    }
    (updated.history, last)
}

/// A save that can be played on. `None` if it is damaged, or if its round has ended.
pub fn load(data: &mut Data, mode: &Mode, file: &str) -> Option<Save> {
    let playback = rounds::load_as(data, mode, file, Playback::new)?;
    // A kill between filing a round and removing its save leaves both.
    for other in on_shelves(data, mode, layout::round_id(file)) {
        let Some(ended) = rounds::load(data, mode, &other) else { continue };
        if Version::new(&ended, &other).replaces(Version::new(playback.replay(), file)) {
            return None;
        }
    }
    let end = playback.replay().end.clone();
    let round = playback.into_round();
    if round.is_over() { None } else { Some(Save { file: file.to_owned(), round, end }) }
}

/// Puts an unfinished round among those that were given up. No import then brings it back.
pub fn discard(data: &mut Data, mode: &Mode, file: &str) {
    let Some(replay) = rounds::load(data, mode, file) else { return };
    if shelve(data, &replay, layout::round_id(file)).0 != Kept::NotYet {
        rounds::remove(data, file);
    }
}

/// Makes a round that was given up an unfinished one again.
pub fn take_back(data: &mut Data, player: &PlayerId, mode: &Mode, id: &str) -> Option<Save> {
    let mut shelved = rounds::shelved_files(data, mode);
    shelved.retain(|file| layout::round_id(file) == id);
    let given_up = shelved.iter().filter_map(|file| rounds::summary(data, file));
    let given_up =
        given_up.filter(|round| !round.is_over()).max_by_key(|round| round.state.tick)?;
    let replay = rounds::load(data, mode, &given_up.file)?;
    let folder = layout::saves(&data.roster.folder(player), mode);
    let file = layout::round_file(&folder, id, Some(&data.ids.next()));
    if data.files.write(&file, replay.to_string()) {
        rounds::remove(data, &given_up.file);
    }
    Some(Save { file, end: replay.end.clone(), round: Playback::new(replay).ok()?.into_round() })
}
