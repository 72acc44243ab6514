//! When the round in play is saved, filed and recorded.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::{Save, Store, new_id};
use crate::host::files::{self, Durability};
use crate::kit::{Mode, TICKS_PER_SECOND};
use crate::round::{Replay, Round};
use crate::shell::{Notice, Play};

/// With the time to write, a killed game loses less than five seconds.
const AUTOSAVE: u32 = 4 * TICKS_PER_SECOND;

/// How much of the round in play is kept, and where.
#[derive(Default)]
struct Kept {
    id: Option<String>,
    /// The save that the round was resumed from, until it has a name of its own.
    resumed: Option<PathBuf>,
    stored_ticks: u32,
    recorded_ticks: u32,
}

pub struct Keeper {
    kept: Kept,
    /// The file that `--record` names, and how writing it went.
    record: Option<PathBuf>,
    recorded: Result<()>,
}

fn replay_of(play: &Play, player: &str) -> Replay {
    let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%dT%H:%M:%S%:z");
    play.round().replay(play.phase(), player, now.to_string())
}

impl Keeper {
    pub fn new(record: Option<PathBuf>) -> Keeper {
        Keeper { kept: Kept::default(), record, recorded: Ok(()) }
    }

    pub fn recorded(self) -> Result<()> {
        self.recorded
    }

    /// Takes up an unfinished round.
    pub fn resume(&mut self, Save { path, round }: Save) -> Round {
        self.kept = Kept { resumed: Some(path), stored_ticks: round.ticks(), ..Kept::default() };
        round
    }

    pub fn autosave(&mut self, store: &mut Store, play: &Play, player: &str) {
        if play.round().ticks() >= self.kept.stored_ticks + AUTOSAVE && !store.is_saving() {
            self.save(store, play, player);
        }
    }

    pub fn save(&mut self, store: &mut Store, play: &Play, player: &str) {
        if play.round().ticks() > self.kept.stored_ticks && !play.round().is_over() {
            self.kept.stored_ticks = play.round().ticks();
            let id = self.id(store, play.mode(), player);
            if let Some(path) = store.save_path(play.mode(), player, &id) {
                store.save(path, replay_of(play, player));
            }
        }
    }

    /// Files a round that is over. Returns its place among the best ten.
    pub fn finish(&mut self, store: &mut Store, play: &Play, player: &str) -> Option<usize> {
        let place = self.shelve(store, play, player);
        store.add_progress(play.mode(), player, play.round().game());
        self.record(store, play, player);
        place
    }

    /// Files a round that gives way to a new one.
    pub fn abandon(&mut self, store: &mut Store, play: &Play, player: &str) {
        if play.round().ticks() > 0 && !play.round().is_over() {
            self.shelve(store, play, player);
        }
        self.record(store, play, player);
        self.kept = Kept::default();
    }

    /// Keeps a round for the game to open on.
    pub fn leave(&mut self, store: &mut Store, play: &Play, player: &str) {
        self.save(store, play, player);
        store.flush();
        self.record(store, play, player);
        self.kept = Kept::default();
    }

    /// An undo may take the round back into play. It then goes on under another name.
    fn shelve(&mut self, store: &mut Store, play: &Play, player: &str) -> Option<usize> {
        let id = self.id(store, play.mode(), player);
        (self.kept.id, self.kept.stored_ticks) = (None, play.round().ticks());
        store.shelve(&id, &replay_of(play, player))
    }

    /// A resumed round takes a new name, so that two games that both resumed it keep one each.
    fn id(&mut self, store: &Store, mode: &Mode, player: &str) -> String {
        let id = self.kept.id.get_or_insert_with(new_id);
        if let Some((old, new)) = self.kept.resumed.take().zip(store.save_path(mode, player, id)) {
            // The other game may have been first.
            let _ = fs::rename(old, new);
        }
        id.clone()
    }

    fn record(&mut self, store: &mut Store, play: &Play, player: &str) {
        let Some(path) = &self.record else { return };
        if play.round().ticks() > self.kept.recorded_ticks {
            self.kept.recorded_ticks = play.round().ticks();
            let text = replay_of(play, player).to_string();
            self.recorded = files::write(path, text.as_bytes(), Durability::OnDisk);
            if self.recorded.is_err() {
                store.notices.push(Notice::CannotWrite(path.clone()));
            }
        }
    }
}
