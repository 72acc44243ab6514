//! Data folders 1 and 2, which had no roster. A player was a name: that of a folder, and that in
//! each round's end line.
//!
//! Nothing of such a folder is moved or rewritten. Its names are entered in the roster, in one
//! write, so a kill at any point leaves a folder that opens.

use std::collections::{BTreeMap, BTreeSet};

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
    let old_rounds = shelved.iter().filter(|round| round.player_id.is_none());
    let names: BTreeSet<&String> = old_rounds.map(|round| &round.player).collect();
    let spellings: BTreeMap<_, _> = names.into_iter().map(|name| (name_key(name), name)).collect();
    let known: BTreeSet<String> = roster.local.folders.values().cloned().collect();
    for folder in data.files.list(PLAYERS) {
        let Some(key) = layout::name_in(&folder).filter(|_| !known.contains(&folder)) else {
            continue;
        };
        let name = spelling(data, &folder, &key, &spellings);
        let id = old_id(data, &folder, &name, shelved);
        enter(&mut roster, &id, &name);
        roster.local.folders.insert(id, folder);
    }
    for (key, name) in &spellings {
        if !roster.local.old_names.contains_key(key) {
            let id = match roster.named(name) {
                Some(player) => player.id,
                None => old_id(data, &layout::folder_for(name), name, shelved),
            };
            enter(&mut roster, &id, name);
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
fn spelling(
    data: &mut Data,
    folder: &str,
    key: &str,
    in_rounds: &BTreeMap<String, &String>,
) -> String {
    let catalog = data.catalog;
    let parse = |text: &str| SettingsFile::parse(text, catalog, false);
    let own =
        data.files.parse(&layout::own_settings(folder), MIB, parse).and_then(|file| file.name);
    let key = name_key(key);
    let in_saves = saves_in(data, folder).into_iter().map(|save| save.player);
    let spelt = own.into_iter().chain(in_saves).find(|name| name_key(name) == key);
    let spelt = spelt.or_else(|| in_rounds.get(&key).map(|&name| name.clone()));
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
