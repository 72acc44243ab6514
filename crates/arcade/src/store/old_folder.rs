//! Data folders 1 and 2, which had no roster. A player was a name: that of a folder, and that in
//! each round's end line.
//!
//! Nothing of such a folder is moved or rewritten. Its names are entered in the roster, in one
//! write, so a kill at any point leaves a folder that opens.

use std::collections::BTreeSet;

use super::data::Data;
use super::layout::{self, MIB, PLAYERS};
use super::roster::Roster;
use super::rounds::{self, Summary};
use crate::player::{PlayerId, is_unnamed, name_key};
use crate::shell::settings::SettingsFile;

/// Enters everyone who has a round or a folder, but is not in the roster. That also makes a roster
/// anew that was lost, since later rounds carry their players' ids.
pub fn enter_strangers(data: &mut Data, shelved: &[Summary]) {
    let mut roster = data.roster.clone();
    for round in shelved {
        if let Some(id) = round.player_id.as_ref().filter(|id| !roster.players.contains_key(id)) {
            roster.add(id, &round.player);
            roster.local.stale.insert(id.clone());
        }
    }
    roster.give_folders();
    let known: BTreeSet<String> = roster.local.folders.values().cloned().collect();
    for folder in data.files.list(PLAYERS) {
        let Some(key) = layout::name_in(&folder).filter(|_| !known.contains(&folder)) else {
            continue;
        };
        let name = spelling(data, &folder, &key, shelved);
        let id = old_id(data, &folder, &name, shelved);
        enter(&mut roster, &id, &name);
        roster.local.folders.insert(id, folder);
    }
    for round in shelved.iter().filter(|round| round.player_id.is_none()) {
        if !roster.local.old_names.contains_key(&name_key(&round.player)) {
            let id = match roster.named(&round.player) {
                Some(player) => player.id,
                None => old_id(data, &layout::folder_for(&round.player), &round.player, shelved),
            };
            enter(&mut roster, &id, &round.player);
        }
    }
    if roster != data.roster {
        data.note_in_roster(|old, now| {
            *old = roster;
            old.join_namesakes(now);
        });
    }
}

fn enter(roster: &mut Roster, id: &PlayerId, name: &str) {
    roster.add(id, name);
    roster.local.old_names.entry(name_key(name)).or_insert_with(|| id.clone());
    roster.local.stale.insert(id.clone());
}

/// The name of a folder's player as it was spelt, which the folder has in small letters.
fn spelling(data: &mut Data, folder: &str, key: &str, shelved: &[Summary]) -> String {
    let catalog = data.catalog;
    let parse = |text: &str| SettingsFile::parse(text, catalog, false);
    let own =
        data.files.parse(&layout::own_settings(folder), MIB, parse).and_then(|file| file.name);
    let saves = saves_in(data, folder);
    let played = saves.iter().chain(shelved).map(|round| round.player.clone());
    let key = name_key(key);
    let spelt = own.into_iter().chain(played).find(|name| name_key(name) == key);
    spelt.unwrap_or_else(|| if is_unnamed(&key) { crate::player::UNNAMED.to_owned() } else { key })
}

fn saves_in(data: &mut Data, folder: &str) -> Vec<Summary> {
    let mut saves = Vec::new();
    for mode in data.catalog.modes() {
        for file in rounds::files_in(data, &layout::saves(folder, mode)) {
            saves.extend(rounds::summary(data, &file));
        }
    }
    saves
}

/// An id that every copy and backup of the old folder leads to. A name is enough for that, but
/// players who never gave one are told apart by their first round.
fn old_id(data: &mut Data, folder: &str, name: &str, shelved: &[Summary]) -> PlayerId {
    if !is_unnamed(name) {
        return PlayerId(folder.to_owned());
    }
    let first_of = |rounds: &[Summary]| {
        let theirs = rounds.iter().filter(|round| is_unnamed(&round.player));
        theirs.map(|round| round.id().to_owned()).min()
    };
    let first = first_of(shelved).or_else(|| first_of(&saves_in(data, folder)));
    PlayerId(format!("{folder}-{}", first.unwrap_or_else(|| data.ids.next())))
}
