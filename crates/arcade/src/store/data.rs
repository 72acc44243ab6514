//! What all parts of the store work on: the files, the clock and the roster.

use fangkuai_kit::Catalog;

use super::files::Files;
use super::ids::Ids;
use super::layout::{MIB, ROSTER};
use super::roster::Roster;
use super::versioned;
use crate::hosts::Storage;
use crate::player::Player;

const FIELD: &str = "roster";
const SIZE_LIMIT: u64 = 64 * MIB;

pub struct Data {
    pub catalog: Catalog,
    pub files: Files,
    pub ids: Ids,
    /// Whether rounds are kept. If not, only settings and progress last, for this run.
    pub keeps_rounds: bool,
    /// As it was last read, with this run's changes.
    pub roster: Roster,
    /// Whether the roster has changes that its file lacks.
    pub is_roster_unsaved: bool,
    /// Who is signed in with a card. The files are then hers alone.
    pub pupil: Option<Player>,
}

impl Data {
    pub fn new(catalog: Catalog, files: Files, ids: Ids, keeps_rounds: bool) -> Data {
        let roster = Roster::default();
        Data { catalog, files, ids, keeps_rounds, roster, is_roster_unsaved: false, pupil: None }
    }

    /// Reads the roster again, since another running copy may have changed it.
    pub fn read_roster(&mut self) {
        let read = |text: &str| versioned::read::<Roster>(text, FIELD);
        let Some(mut stored) = self.files.parse(ROSTER, SIZE_LIMIT, read) else { return };
        // The file lacks what this run knows if a write has failed, or if it has been deleted.
        let knows_all = self.roster.players.keys().all(|id| stored.players.contains_key(id));
        self.is_roster_unsaved |= !knows_all;
        if self.is_roster_unsaved {
            let now = self.ids.next();
            stored.merge_unsaved(&self.roster, &now);
            stored.join_namesakes(&now);
        }
        stored.give_folders();
        self.roster = stored;
    }

    /// Changes the roster in memory. Whoever next stores something writes it.
    pub fn note_in_roster(&mut self, change: impl FnOnce(&mut Roster, &str)) {
        change(&mut self.roster, &self.ids.next());
        self.roster.give_folders();
        self.is_roster_unsaved = true;
    }

    /// Changes the roster as it is now, and writes it in one step, so that a kill leaves all of
    /// the change or none. Returns whether it is written. If not, it holds for this run.
    pub fn change_roster(&mut self, change: impl FnOnce(&mut Roster, &str)) -> bool {
        let _held = self.files.storage.lock(ROSTER);
        self.read_roster();
        self.note_in_roster(change);
        let text = versioned::write(FIELD, &self.roster);
        self.is_roster_unsaved = !self.files.write_now(ROSTER, text.as_bytes());
        !self.is_roster_unsaved
    }

    /// Call this before storing anything that carries a player's id.
    pub fn save_roster(&mut self) {
        if self.is_roster_unsaved {
            self.change_roster(|_, _| {});
        }
    }

    /// Tries again whatever could not be written.
    pub fn write_unwritten(&mut self) {
        if self.files.failure.is_some() {
            self.save_roster();
            self.files.write_unwritten();
        }
    }
}
