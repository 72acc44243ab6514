//! A look at the end of every round that has ended or was given up, and whose each one is.

use std::collections::{BTreeMap, BTreeSet};

use fangkuai_kit::Mode;

use super::data::Data;
use super::old_folder;
use super::roster::Roster;
use super::rounds::{self, Summary};
use crate::player::{PlayerId, name_key};

/// The player for whom a round counts, after merges and moves.
pub fn owner(roster: &Roster, round: &Summary) -> Option<PlayerId> {
    let moved = roster.moved.get(round.id()).map(|fact| &fact.value);
    let by_name = || roster.local.old_names.get(&name_key(&round.player));
    moved.or(round.player_id.as_ref()).or_else(by_name).map(|id| roster.resolve(id))
}

pub struct Census {
    /// By player, and then by the mode's id, in the order of play.
    rounds: BTreeMap<PlayerId, BTreeMap<String, Vec<Summary>>>,
    /// The keys of all rounds, whoever owns them.
    keys: BTreeSet<String>,
}

impl Census {
    /// Takes as long as the store has rounds, so opening a game does without it.
    pub fn take(data: &mut Data) -> Census {
        data.read_roster();
        let mut all = Vec::new();
        let mut modes = Vec::new();
        for mode in data.catalog.stored_modes() {
            for file in rounds::shelved_files(data, mode) {
                if let Some(round) = rounds::summary(data, &file) {
                    all.push(round);
                    modes.push(mode);
                }
            }
        }
        old_folder::enter_strangers(data, &all);
        let mut census = Census { rounds: BTreeMap::new(), keys: BTreeSet::new() };
        for (round, mode) in all.into_iter().zip(modes) {
            census.keys.insert(round.key());
            if let Some(owner) = owner(&data.roster, &round) {
                census.rounds.entry(owner).or_default().entry(mode.id()).or_default().push(round);
            }
        }
        for rounds in census.rounds.values_mut().flat_map(BTreeMap::values_mut) {
            rounds.sort_by(|a, b| a.stamp().cmp(b.stamp()));
        }
        census
    }

    pub fn in_mode(&self, player: &PlayerId, mode: &Mode) -> &[Summary] {
        let rounds = self.rounds.get(player).and_then(|modes| modes.get(&mode.id()));
        rounds.map_or(&[], Vec::as_slice)
    }

    pub fn of(&self, player: &PlayerId) -> impl Iterator<Item = &Summary> {
        self.rounds.get(player).into_iter().flat_map(BTreeMap::values).flatten()
    }

    pub fn all(&self) -> impl Iterator<Item = &Summary> {
        self.rounds.values().flat_map(BTreeMap::values).flatten()
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.contains(key)
    }
}
