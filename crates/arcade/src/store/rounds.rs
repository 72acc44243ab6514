//! Rounds' files: reading them, and keeping only those versions of a round that add something.
//!
//! A round has one id, through saves, undo and export. It may still have several files: two
//! computers can go on from one save, and an undo can follow a ranked end.

use anyhow::{Result, ensure};
use fangkuai_kit::{Mode, decode};
use serde::Deserialize;

use super::data::Data;
use super::layout::{self, EXTENSION, SHELVES};
use crate::player::PlayerId;
use crate::round::{End, Outcome, Person, Phase, Replay};

/// Enough for nearly every end line.
const END_BYTES: u64 = 4096;

/// What a replay's end line says, without the game's own fields.
#[derive(Clone, Deserialize)]
pub struct Summary {
    /// The file's name in the store.
    #[serde(skip)]
    pub file: String,
    pub player: String,
    pub player_id: Option<PlayerId>,
    stamp: Option<String>,
    pub date: String,
    pub ranked: bool,
    #[serde(default)]
    pub people: Vec<Person>,
    pub state: Outcome,
}

impl Summary {
    pub fn of(replay: &Replay, file: &str) -> Summary {
        let End { player, player_id, stamp, date, ranked, people, .. } = replay.end.clone();
        let (file, state) = (file.to_owned(), replay.end.outcome());
        Summary { file, player, player_id, stamp, date, ranked, people, state }
    }

    pub fn id(&self) -> &str {
        layout::round_id(&self.file)
    }

    /// When it was last played. Stamps sort in that order.
    pub fn stamp(&self) -> &str {
        self.stamp.as_deref().unwrap_or_else(|| layout::file_stamp(&self.file))
    }

    /// Whether it was stored before rounds kept their ids.
    pub fn is_old(&self) -> bool {
        self.stamp.is_none()
    }

    /// What names this version of the round on every computer.
    pub fn key(&self) -> String {
        format!("{}/{}", self.id(), self.state.tick)
    }

    pub fn is_over(&self) -> bool {
        self.state.phase == Phase::Over
    }
}

/// A replay's bytes before its end line's JSON, and that JSON.
fn split_at_end(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let last_line = bytes.trim_ascii_end().iter().rposition(|&byte| byte == b'\n')?;
    let json = bytes[last_line..].trim_ascii_start().strip_prefix(b"end")?;
    Some((&bytes[..bytes.len() - json.len()], json))
}

/// Reads no more of the file than it must. `None` if it is damaged.
pub fn summary(data: &Data, file: &str) -> Option<Summary> {
    let parse = |bytes: &[u8]| serde_json::from_slice::<Summary>(split_at_end(bytes)?.1).ok();
    let whole = || parse(&data.files.read(file, Replay::SIZE_LIMIT).ok()??);
    let summary = parse(&data.files.read_end(file, END_BYTES)?).or_else(whole)?;
    Some(Summary { file: file.to_owned(), ..summary })
}

/// The whole names of the rounds' files in a folder.
pub fn files_in(data: &mut Data, folder: &str) -> Vec<String> {
    let names = data.files.list(folder).into_iter().filter(|name| name.ends_with(EXTENSION));
    names.map(|name| format!("{folder}/{name}")).collect()
}

/// The files of a mode's rounds that have ended or were given up.
pub fn shelved_files(data: &mut Data, mode: &Mode) -> Vec<String> {
    SHELVES.iter().flat_map(|shelf| files_in(data, &layout::shelf(shelf, mode))).collect()
}

/// A round of this mode, with its journal if it is a save. `None`, and a warning, if it is damaged.
pub fn load(data: &mut Data, mode: &Mode, file: &str) -> Option<Replay> {
    load_as(data, mode, file, Ok)
}

/// The same, where an error of `then` counts as damage too.
pub fn load_as<T>(
    data: &mut Data,
    mode: &Mode,
    file: &str,
    then: impl FnOnce(Replay) -> Result<T>,
) -> Option<T> {
    let catalog = data.catalog;
    let mut journal = Vec::new();
    if !layout::is_shelved(file) {
        let read = data.files.read(&layout::journal_of(file), Replay::SIZE_LIMIT);
        journal = read.ok().flatten().unwrap_or_default();
        // A kill may have cut its last line short, even within a character.
        let whole_lines = journal.iter().rposition(|&byte| byte == b'\n');
        journal.truncate(whole_lines.unwrap_or(0));
    }
    data.files.parse(file, Replay::SIZE_LIMIT, |text| {
        let mut replay = Replay::parse(text, catalog)?;
        let (found, expected) = (replay.start.mode.id(), mode.id());
        ensure!(found == expected, "a round of {found}, not of {expected}");
        replay.extend_by(&decode(&journal, None).unwrap_or_default(), catalog);
        then(replay)
    })
}

pub fn remove(data: &mut Data, file: &str) {
    // The save goes first, so that a kill never leaves it without its journal.
    data.files.remove(file);
    if !layout::is_shelved(file) {
        data.files.remove(&layout::journal_of(file));
    }
}

/// One file of a round.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub replay: &'a Replay,
    pub is_shelved: bool,
}

impl<'a> Version<'a> {
    pub fn new(replay: &'a Replay, file: &str) -> Version<'a> {
        Version { replay, is_shelved: layout::is_shelved(file) }
    }

    /// Whether nothing is lost if this version is kept and the other is not.
    pub fn replaces(self, other: Version) -> bool {
        let (ours, theirs) = (self.replay.end.outcome(), other.replay.end.outcome());
        if !self.replay.continues(other.replay) {
            false
        } else if ours.tick == theirs.tick {
            self.is_shelved || !other.is_shelved
        } else if theirs.phase == Phase::Over {
            // An undo after the end takes no score away, and no end before there is another.
            ours.phase == Phase::Over && self.is_shelved && !other.replay.end.ranked
        } else {
            true
        }
    }
}

/// What became of a version that was offered to the store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    /// Another file has all of it.
    Already,
    Now,
    /// It is kept in memory, until it can be written.
    NotYet,
}

/// Stores a version of a round as `file`, or beside it if that is another version. `others` are the
/// round's files so far. Those that the new version replaces are removed.
pub fn keep(data: &mut Data, replay: &Replay, text: String, file: &str, others: &[String]) -> Kept {
    let new = Version::new(replay, file);
    let mut replaced = Vec::new();
    for other in others {
        let Some(old) = load(data, replay.start.mode, other) else { continue };
        let old = Version::new(&old, other);
        if old.replaces(new) {
            return Kept::Already;
        }
        if new.replaces(old) {
            replaced.push(other.as_str());
        }
    }
    let mut file = file.to_owned();
    if data.files.exists(&file) && !replaced.contains(&file.as_str()) {
        if !others.contains(&file) {
            // Another process has filed it since the others were listed, perhaps this very version.
            let others = [others, std::slice::from_ref(&file)].concat();
            return keep(data, replay, text, &file, &others);
        }
        let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
        file = layout::round_file(folder, layout::round_id(&file), Some(&data.ids.next()));
    }
    if !data.files.write(&file, text) {
        return Kept::NotYet;
    }
    for old in replaced.into_iter().filter(|old| *old != file) {
        remove(data, old);
    }
    Kept::Now
}
