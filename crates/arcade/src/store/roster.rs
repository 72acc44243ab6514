//! Who is who: every player's id, name and fate, and the rounds that were moved between them.
//!
//! Each fact carries the stamp of when it was set, and the later one wins. So rosters merge in any
//! order, any number of times, with the same result.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::layout;
use crate::player::{Player, PlayerId, is_unnamed, name_key};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fact<T> {
    pub at: String,
    pub value: T,
}

impl<T: Clone + Ord> Fact<T> {
    /// Replaces the value. The stamp rises even if the clock is behind the last one.
    pub fn set(&mut self, value: T, now: &str) {
        self.at = if now > self.at.as_str() { now.to_owned() } else { format!("{}+", self.at) };
        self.value = value;
    }

    fn merge(&mut self, other: &Fact<T>) {
        if *other > *self {
            self.clone_from(other);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: Fact<String>,
    pub removed: Fact<bool>,
    pub merged_into: Fact<Option<PlayerId>>,
}

/// What holds in one data folder alone, and is not taken over from another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Local {
    /// Each player's folder within `players`.
    pub folders: BTreeMap<PlayerId, String>,
    /// Whose the rounds are that carry a name and no id, by the name's key.
    pub old_names: BTreeMap<String, PlayerId>,
    /// The players whose progress must be made again from their rounds.
    pub stale: BTreeSet<PlayerId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub players: BTreeMap<PlayerId, Person>,
    /// The owners of the rounds that were played under the wrong name, by the rounds' ids.
    pub moved: BTreeMap<String, Fact<PlayerId>>,
    pub local: Local,
}

impl Roster {
    /// The id under which a player goes on, after any merges. Two computers may each have merged
    /// one player into the other, and the least id of such a circle then stands for it.
    pub fn resolve(&self, id: &PlayerId) -> PlayerId {
        let mut path = vec![id];
        let mut current = id;
        while let Some(next) = self.players.get(current).and_then(|p| p.merged_into.value.as_ref())
        {
            if let Some(start) = path.iter().position(|&seen| seen == next) {
                return path[start..].iter().copied().min().unwrap_or(next).clone();
            }
            path.push(next);
            current = next;
        }
        current.clone()
    }

    /// A player's own id first, and then those that were merged into it.
    pub fn members(&self, id: &PlayerId) -> Vec<PlayerId> {
        let own = self.resolve(id);
        let mut members = vec![own.clone()];
        for (other, person) in &self.players {
            if person.merged_into.value.is_some() && *other != own && self.resolve(other) == own {
                members.push(other.clone());
            }
        }
        members
    }

    pub fn folder(&self, id: &PlayerId) -> String {
        let id = self.resolve(id);
        self.local.folders.get(&id).cloned().unwrap_or_else(|| layout::folder_for(&id.0))
    }

    /// The player's own folder first, and then those of the players that were merged into them.
    pub fn folders(&self, id: &PlayerId) -> Vec<String> {
        let mut folders = vec![self.folder(id)];
        for member in self.members(id) {
            if let Some(folder) = self.local.folders.get(&member).filter(|f| !folders.contains(f)) {
                folders.push(folder.clone());
            }
        }
        folders
    }

    /// Every player who has not been merged into another, in the order of their names. Players of
    /// one name, such as two who never gave theirs, are numbered.
    pub fn everyone(&self) -> Vec<Player> {
        let mut all = Vec::new();
        for (id, person) in &self.players {
            if person.merged_into.value.is_none() || self.resolve(id) == *id {
                all.push((id, person));
            }
        }
        // Of namesakes, the one who was here first keeps the plain name.
        all.sort_by_cached_key(|&(id, person)| {
            let is_here_first = self.folder(id) == layout::folder_for(&person.name.value);
            (name_key(&person.name.value), person.removed.value, !is_here_first, id.clone())
        });
        let mut taken: BTreeSet<String> =
            all.iter().map(|(_, p)| name_key(&p.name.value)).collect();
        let mut plain = BTreeSet::new();
        let mut players = Vec::new();
        for (id, person) in all {
            let mut name = person.name.value.clone();
            if !plain.insert(name_key(&name)) {
                let mut numbered = (2..).map(|number| format!("{name} {number}"));
                name = numbered.find(|label| taken.insert(name_key(label))).unwrap_or_default();
            }
            players.push(Player { id: id.clone(), name, is_removed: person.removed.value });
        }
        players
    }

    pub fn player(&self, id: &PlayerId) -> Option<Player> {
        let id = self.resolve(id);
        self.everyone().into_iter().find(|player| player.id == id)
    }

    pub fn named(&self, name: &str) -> Option<Player> {
        let key = name_key(name);
        self.everyone().into_iter().find(|player| name_key(&player.name) == key)
    }

    /// Adds a player under a name that any rename overrides.
    pub fn add(&mut self, id: &PlayerId, name: &str) {
        let name = Fact { at: String::new(), value: name.to_owned() };
        self.players.entry(id.clone()).or_insert(Person { name, ..Person::default() });
    }

    /// Gives every player who has no folder here one that is named for them.
    pub fn give_folders(&mut self) {
        if self.players.keys().all(|id| self.local.folders.contains_key(id)) {
            return;
        }
        let mut taken: BTreeSet<String> = self.local.folders.values().cloned().collect();
        for (id, person) in &self.players {
            self.local.folders.entry(id.clone()).or_insert_with(|| {
                let plain = layout::folder_for(&person.name.value);
                let numbered = (2..).map(|number| format!("{plain}-{number}"));
                let mut folders = [plain.clone()].into_iter().chain(numbered);
                folders.find(|folder| taken.insert(folder.clone())).unwrap_or_default()
            });
        }
    }

    pub fn join(&mut self, from: &PlayerId, into: &PlayerId, now: &str) {
        let (from, into) = (self.resolve(from), self.resolve(into));
        if let Some(person) = self.players.get_mut(&from).filter(|_| from != into) {
            person.merged_into.set(Some(into.clone()), now);
            self.local.stale.insert(into);
        }
    }

    /// Joins the players who have one name, since they are one child who has given it on two
    /// computers. Those who never gave a name stay apart.
    pub fn join_namesakes(&mut self, now: &str) {
        let mut first: BTreeMap<String, PlayerId> = BTreeMap::new();
        for (id, person) in self.players.clone() {
            if person.removed.value || is_unnamed(&person.name.value) || self.resolve(&id) != id {
                continue;
            }
            let into = first.entry(name_key(&person.name.value)).or_insert_with(|| id.clone());
            self.join(&id, into, now);
        }
    }

    /// Takes in another roster's facts.
    pub fn merge(&mut self, other: &Roster) {
        for (id, theirs) in &other.players {
            let ours = self.players.entry(id.clone()).or_default();
            ours.name.merge(&theirs.name);
            ours.removed.merge(&theirs.removed);
            ours.merged_into.merge(&theirs.merged_into);
        }
        for (round, theirs) in &other.moved {
            self.moved.entry(round.clone()).or_default().merge(theirs);
        }
    }

    /// Takes in what a running copy has changed in this same folder, and has not yet written.
    pub fn merge_unsaved(&mut self, unsaved: &Roster, now: &str) {
        self.merge(unsaved);
        for (id, folder) in &unsaved.local.folders {
            if self.local.folders.contains_key(id) {
                continue;
            }
            // Two copies that start at once each make up an id for the same new player.
            let twin = self.local.folders.iter().find(|(_, other)| *other == folder);
            if let Some(twin) = twin.map(|(twin, _)| twin.clone()) {
                self.join(id, &twin, now);
            }
            self.local.folders.insert(id.clone(), folder.clone());
        }
        for (key, id) in &unsaved.local.old_names {
            self.local.old_names.entry(key.clone()).or_insert_with(|| id.clone());
        }
        self.local.stale.extend(unsaved.local.stale.iter().cloned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roster(names: &[&str]) -> (Roster, Vec<PlayerId>) {
        let mut roster = Roster::default();
        let ids: Vec<_> = (0..names.len()).map(|nth| PlayerId(nth.to_string())).collect();
        for (id, name) in ids.iter().zip(names) {
            roster.add(id, name);
        }
        roster.give_folders();
        (roster, ids)
    }

    fn names(roster: &Roster) -> Vec<String> {
        roster.everyone().into_iter().map(|player| player.name).collect()
    }

    #[test]
    fn opposite_merges_on_two_computers_give_one_player() {
        let (mut here, ids) = roster(&["Ann", "Anne"]);
        let mut there = here.clone();
        here.join(&ids[0], &ids[1], "1");
        there.join(&ids[1], &ids[0], "2");
        here.merge(&there);
        assert_eq!(names(&here), ["Ann"]);
        assert_eq!(here.members(&ids[1]), ids);
    }

    #[test]
    fn namesakes_are_joined_and_the_unnamed_are_numbered() {
        let (mut roster, _) = roster(&["Mia", "Player", "mia", "Player"]);
        roster.join_namesakes("1");
        assert_eq!(names(&roster), ["Mia", "Player", "Player 2"]);
    }

    #[test]
    fn a_rename_wins_although_the_clock_is_behind() {
        let mut name = Fact { at: "2030".to_owned(), value: "Zoe" };
        let before = name.clone();
        name.set("Ann", "2026");
        name.merge(&before);
        assert_eq!(name.value, "Ann");
    }
}
