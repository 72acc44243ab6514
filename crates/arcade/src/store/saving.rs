//! The round in play: its save, and filing it when it ends.

use anyhow::Result;
use fangkuai_kit::Action;

use super::data::Data;
use super::history::{self, History};
use super::layout;
use super::rounds::{self, Kept, Summary};
use super::saves;
use super::scores::Standing;
use crate::hosts::Recorder;
use crate::hosts::Storage;
use crate::player::PlayerId;
use crate::round::{End, Phase, Replay, Start};
use crate::shell::Notice;

/// A save of up to so many bytes is written whole every time. A larger one gets a journal, so
/// that a round's writes grow no faster than its length.
const SMALL_SAVE: usize = 16 << 10;

/// What has happened in a round since the store last heard of it.
pub struct RoundUpdate {
    /// In a round's first update.
    pub start: Option<Start>,
    /// In the first update of a resumed round: its save, and the ticks that this holds.
    pub resumed: Option<(String, u32)>,
    pub actions: Vec<(u32, Action)>,
    pub end: End,
}

/// What this run has written of a save.
#[derive(Clone, Copy)]
struct Written {
    actions: usize,
    save_bytes: usize,
    journal_bytes: usize,
}

struct Current {
    replay: Replay,
    id: String,
    /// The save that this run writes, once it has one.
    file: Option<String>,
    /// The save that the round was resumed from, until it has been renamed.
    resumed: Option<String>,
    /// Whether the round has had a file before, so that a new one needs a name of its own.
    was_stored: bool,
    /// `None` if the save must next be written whole.
    written: Option<Written>,
    stored_ticks: u32,
    recorded_ticks: u32,
}

impl Current {
    fn ticks(&self) -> u32 {
        self.replay.end.outcome().tick
    }

    fn is_over(&self) -> bool {
        self.replay.end.outcome().phase == Phase::Over
    }

    fn player(&self) -> PlayerId {
        self.replay.end.player_id.clone().unwrap_or_default()
    }

    /// The name of this run's save. A resumed round's file is renamed, so that two copies which
    /// have both resumed it never write the same one.
    fn claim_file(&mut self, data: &mut Data) -> String {
        if let Some(file) = &self.file {
            return file.clone();
        }
        data.save_roster();
        let folder = layout::saves(&data.roster.folder(&self.player()), self.replay.start.mode);
        let version = if self.was_stored { Some(data.ids.next()) } else { None };
        let file = layout::round_file(&folder, &self.id, version.as_deref());
        if let Some(old) = self.resumed.take() {
            rename_save(data, &old, &file);
        }
        self.was_stored = true;
        self.file.insert(file).clone()
    }

    fn write_save(&mut self, data: &mut Data) {
        let file = self.claim_file(data);
        let journal = layout::journal_of(&file);
        let actions = self.replay.actions.len();
        let is_worth_a_journal = |w: &Written| w.save_bytes > SMALL_SAVE.max(w.journal_bytes);
        self.written = match self.written.filter(is_worth_a_journal) {
            Some(written) if data.files.storage.exists(&file) => {
                let mut text = String::new();
                self.replay
                    .write_from(written.actions, &mut text)
                    .expect("a string takes any text");
                let appended = data.files.storage.append(&journal, text.as_bytes());
                let journal_bytes = written.journal_bytes + text.len();
                let now = Written { actions, journal_bytes, ..written };
                data.files.note_write(&file, appended).then_some(now)
            }
            _ => {
                let save_bytes = self.write_whole(data, &file);
                save_bytes.map(|save_bytes| Written { actions, save_bytes, journal_bytes: 0 })
            }
        };
        if self.written.is_some() {
            self.stored_ticks = self.ticks();
        }
    }

    /// Returns the save's size, if it is written.
    fn write_whole(&self, data: &mut Data, file: &str) -> Option<usize> {
        let text = self.replay.to_string();
        let size = text.len();
        if !data.files.write(file, text) {
            return None;
        }
        data.files.remove(&layout::journal_of(file));
        Some(size)
    }
}

fn rename_save(data: &mut Data, old: &str, new: &str) {
    // The journal is copied first, so that a kill never parts the save from it.
    if let Ok(Some(journal)) = data.files.read(&layout::journal_of(old), Replay::SIZE_LIMIT)
        && !data.files.write_now(&layout::journal_of(new), &journal)
    {
        return;
    }
    // Another running copy may already have moved this file.
    if data.files.storage.rename(old, new).is_ok() || !data.files.storage.exists(old) {
        rounds::remove(data, old);
    }
}

pub struct RoundKeeper {
    current: Option<Current>,
    recorder: Option<Box<dyn Recorder>>,
    /// How writing the file of `--record` went last.
    pub recorded: Result<()>,
    /// The id of the round that was given up last.
    pub given_up: Option<String>,
}

impl RoundKeeper {
    pub fn new(recorder: Option<Box<dyn Recorder>>) -> RoundKeeper {
        RoundKeeper { current: None, recorder, recorded: Ok(()), given_up: None }
    }

    /// The id of the round in play, or of the one that has just ended.
    pub fn current_id(&self) -> Option<String> {
        self.current.as_ref().map(|current| current.id.clone())
    }

    /// Takes the round out of the keeper, brought up to date.
    fn updated(&mut self, data: &mut Data, update: RoundUpdate) -> Option<Current> {
        let RoundUpdate { start, resumed, actions, end } = update;
        let stamp = data.ids.next();
        let end = End { date: data.ids.date(), stamp: Some(stamp.clone()), ..end };
        let Some(start) = start else {
            let mut current = self.current.take()?;
            current.replay.actions.extend(actions);
            current.replay.end = end;
            return Some(current);
        };
        let (resumed, stored_ticks) = resumed.unzip();
        Some(Current {
            replay: Replay { start, actions, end },
            id: resumed.as_deref().map_or(stamp, |file| layout::round_id(file).to_owned()),
            file: None,
            was_stored: resumed.is_some(),
            resumed,
            written: None,
            stored_ticks: stored_ticks.unwrap_or(0),
            recorded_ticks: 0,
        })
    }

    pub fn save(&mut self, data: &mut Data, update: RoundUpdate) {
        let Some(mut current) = self.updated(data, update) else { return };
        if data.keeps_rounds && !current.is_over() && current.ticks() > current.stored_ticks {
            current.write_save(data);
        }
        self.current = Some(current);
    }

    /// Files a round that is over. An undo may take it back into play.
    pub fn finish(&mut self, data: &mut Data, update: RoundUpdate) -> Option<(History, Standing)> {
        let mut current = self.updated(data, update)?;
        data.read_roster();
        let file = current.claim_file(data);
        current.write_whole(data, &file);
        let filed = saves::file_finished(data, &current.player(), current.replay.start.mode);
        current.file = None;
        current.written = None;
        current.stored_ticks = current.ticks();
        self.record(data, &mut current);
        self.current = Some(current);
        Some(filed)
    }

    /// Files a round that gives way to a new one.
    pub fn abandon(&mut self, data: &mut Data, update: RoundUpdate) {
        let Some(mut current) = self.updated(data, update) else { return };
        if !current.is_over() {
            let file = current.claim_file(data);
            let (kept, _) = saves::shelve(data, &current.replay, &current.id);
            if kept != Kept::NotYet {
                rounds::remove(data, &file);
            }
            let summary = Summary::of(&current.replay, &file);
            history::update(data, &current.player(), current.replay.start.mode, &[summary]);
            self.given_up = Some(current.id.clone());
        }
        self.record(data, &mut current);
    }

    /// Keeps a round, whole and in one file, whatever has become of its save meanwhile. With
    /// `for_this_run`, that holds even where rounds are not kept.
    pub fn leave(&mut self, data: &mut Data, update: Option<RoundUpdate>, for_this_run: bool) {
        data.write_unwritten();
        let Some(update) = update else { return };
        let Some(mut current) = self.updated(data, update) else { return };
        if (data.keeps_rounds || for_this_run) && !current.is_over() {
            data.read_roster();
            data.save_roster();
            let is_unchanged = current.ticks() == current.stored_ticks;
            let file = match current.resumed.clone() {
                Some(file) if is_unchanged => file,
                _ => current.claim_file(data),
            };
            let is_whole =
                data.files.exists(&file) && !data.files.exists(&layout::journal_of(&file));
            if !(is_unchanged && is_whole) {
                current.write_whole(data, &file);
            }
        }
        self.record(data, &mut current);
    }

    fn record(&mut self, data: &mut Data, current: &mut Current) {
        let Some(recorder) = &mut self.recorder else { return };
        if current.ticks() > current.recorded_ticks || self.recorded.is_err() {
            current.recorded_ticks = current.ticks();
            self.recorded = recorder.record(current.replay.to_string().as_bytes());
            if self.recorded.is_err() {
                data.files.notices.push(Notice::CannotWrite(recorder.name()));
            }
        }
    }
}
