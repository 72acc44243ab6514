//! The round in play: its save, and filing it when it ends.

use fangkuai_kit::ArcadeGame;
use serde_json::Value;

use super::current::{Current, RoundUpdate, Written};
use super::files::Store;
use super::rounds::{EXTENSION, REPLAYS, SCORES, journal_of};
use crate::round::{End, Replay};
use crate::shell::Notice;

/// A save of up to so many bytes is written whole every time. A larger one gets a journal, so
/// that a round's writes grow no faster than its length.
const SMALL_SAVE: usize = 16 << 10;

impl Store {
    /// Takes the round out of the store, brought up to date. `None` if nothing would come of it.
    fn updated(&mut self, update: RoundUpdate) -> Option<Current> {
        let RoundUpdate { start, resumed, actions, end } = update;
        let end = End { date: self.ids.date(), ..end };
        let Some(start) = start else {
            let mut current = self.current.take()?;
            current.replay.actions.extend(actions);
            current.replay.end = end;
            return Some(current);
        };
        let (resumed, stored_ticks) = resumed.unzip();
        let (replay, stored_ticks) = (Replay { start, actions, end }, stored_ticks.unwrap_or(0));
        Some(Current { replay, id: None, resumed, written: None, stored_ticks, recorded_ticks: 0 })
    }

    pub fn save(&mut self, update: RoundUpdate) {
        let Some(mut current) = self.updated(update) else { return };
        if self.keeps && !current.is_over() && current.ticks() > current.stored_ticks {
            let name = self.save_name(&mut current);
            self.write_save(&mut current, &name);
        }
        self.current = Some(current);
    }

    /// Files a round that is over. Returns its place among the best ten, and the player's progress.
    pub fn finish(
        &mut self,
        update: RoundUpdate,
        game: &dyn ArcadeGame,
    ) -> (Option<usize>, Option<Value>) {
        let Some(mut current) = self.updated(update) else { return (None, None) };
        let place = self.shelve(&mut current);
        let progress =
            self.add_progress(current.replay.start.mode, &current.replay.end.player, game);
        self.record(&mut current);
        self.current = Some(current);
        (place, progress)
    }

    /// Files a round that gives way to a new one.
    pub fn abandon(&mut self, update: RoundUpdate) {
        let Some(mut current) = self.updated(update) else { return };
        if !current.is_over() {
            self.shelve(&mut current);
        }
        self.record(&mut current);
    }

    /// Keeps a round, whole and in one file, whatever has become of its save meanwhile.
    pub fn leave(&mut self, update: Option<RoundUpdate>) {
        self.write_unwritten();
        let Some(mut current) = update.and_then(|update| self.updated(update)) else { return };
        if self.keeps && !current.is_over() {
            let untouched =
                current.resumed.clone().filter(|_| current.ticks() == current.stored_ticks);
            let name = untouched.unwrap_or_else(|| self.save_name(&mut current));
            let is_stored = current.ticks() == current.stored_ticks && self.storage.exists(&name);
            let is_whole = is_stored && !self.storage.exists(&journal_of(&name));
            if !is_whole && self.write(&name, current.replay.to_string()) {
                self.remove(&journal_of(&name));
            }
        }
        self.record(&mut current);
    }

    /// A resumed round takes a new name, so that two copies that both resumed it keep one each.
    fn save_name(&mut self, current: &mut Current) -> String {
        let (mode, player) = (current.replay.start.mode, &current.replay.end.player);
        let id = current.id.get_or_insert_with(|| self.new_id(player));
        let name = format!("{}/{id}{EXTENSION}", self.saves_folder(mode, player));
        if let Some(old) = current.resumed.take() {
            // The journal is copied first, so that a kill never parts the save from it.
            if let Ok(Some(journal)) = self.storage.read(&journal_of(&old), Replay::SIZE_LIMIT) {
                let copied = self.storage.write(&journal_of(&name), &journal);
                if !self.written(&name, copied) {
                    return name;
                }
            }
            // Another running copy may already have moved this file.
            let _ = self.storage.rename(&old, &name);
            self.remove(&journal_of(&old));
        }
        name
    }

    fn write_save(&mut self, current: &mut Current, name: &str) {
        let (replay, journal) = (&current.replay, journal_of(name));
        let actions = replay.actions.len();
        let is_worth_a_journal = |w: &Written| w.save_bytes > SMALL_SAVE.max(w.journal_bytes);
        let (result, written) = match current.written.filter(is_worth_a_journal) {
            Some(written) if self.storage.exists(name) => {
                let mut text = String::new();
                replay.write_from(written.actions, &mut text).expect("a string takes any text");
                let journal_bytes = written.journal_bytes + text.len();
                (
                    self.storage.append(&journal, text.as_bytes()),
                    Written { actions, journal_bytes, ..written },
                )
            }
            _ => {
                let text = replay.to_string();
                let result = self.storage.write(name, text.as_bytes());
                let result = result.map(|()| self.remove(&journal));
                (result, Written { actions, save_bytes: text.len(), journal_bytes: 0 })
            }
        };
        current.written = self.written(name, result).then_some(written);
        if current.written.is_some() {
            current.stored_ticks = current.ticks();
        }
    }

    /// Files a round that has ended or was given up, and then removes its save. Returns its place
    /// among the best ten, from 1. An undo may take the round back into play, under another name.
    fn shelve(&mut self, current: &mut Current) -> Option<usize> {
        if !self.keeps {
            return None;
        }
        let save = self.save_name(current);
        let file = format!("{}/{}{EXTENSION}", current.replay.start.mode.id(), current.id.take()?);
        (current.written, current.stored_ticks) = (None, current.ticks());
        let (place, is_players_best) = self.standing(&current.replay, &file);
        let shelf = if place.is_some() || is_players_best { SCORES } else { REPLAYS };
        let is_written = self.write(&format!("{shelf}/{file}"), current.replay.to_string());
        if is_written {
            // A save that stays is passed over by `last_save`.
            self.remove(&journal_of(&save));
            self.remove(&save);
        }
        place.filter(|_| is_written)
    }

    fn record(&mut self, current: &mut Current) {
        let Some(recorder) = &mut self.recorder else { return };
        if current.ticks() > current.recorded_ticks || self.recorded.is_err() {
            current.recorded_ticks = current.ticks();
            self.recorded = recorder.record(current.replay.to_string().as_bytes());
            if self.recorded.is_err() {
                self.notices.push(Notice::CannotWrite(recorder.name()));
            }
        }
    }
}
