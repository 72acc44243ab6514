//! The rounds and the settings that the server lacks, and storing those that come from it.

use anyhow::{Result, ensure};
use fangkuai_class::protocol::SentRound;
use fangkuai_class::{RoundKey, Stage};
use fangkuai_kit::Mode;
use serde::{Deserialize, Serialize};

use super::card::OWN_FOLDER;
use crate::player::Player;
use crate::round::Replay;
use crate::store::data::Data;
use crate::store::layout::{self, MIB};
use crate::store::rounds::{self, Summary, Version};
use crate::store::{saves, versioned};

const FIELD: &str = "known";
/// The server keeps no larger settings file.
const LARGEST_SETTINGS: u64 = 64 << 10;

/// What the server had when it was last heard. If this is lost, all is sent again.
#[derive(Default, Serialize, Deserialize)]
pub struct Known {
    /// Sorted.
    pub rounds: Vec<RoundKey>,
    pub settings: String,
}

impl Known {
    fn file(data: &Data) -> String {
        format!("{}/known.json", data.files.storage.folder.as_deref().unwrap_or_default())
    }

    pub fn read(data: &mut Data) -> Known {
        let read = |text: &str| versioned::read(text, FIELD);
        data.files.parse(&Known::file(data), 64 * MIB, read).unwrap_or_default()
    }

    pub fn write(mut self, data: &mut Data) {
        self.rounds.sort();
        self.rounds.dedup();
        data.files.write(&Known::file(data), versioned::write(FIELD, &self));
    }
}

/// One of her rounds' files.
pub struct Held {
    pub key: RoundKey,
    mode: &'static Mode,
    summary: Summary,
}

/// All her rounds, in the order of play.
pub fn held(data: &mut Data, pupil: &Player) -> Vec<Held> {
    let mut held = Vec::new();
    for mode in data.catalog.stored_modes() {
        for file in
            [rounds::shelved_files(data, mode), saves::files(data, &pupil.id, mode)].concat()
        {
            // Only a save's journal knows how far it has come.
            let summary = if data.files.exists(&layout::journal_of(&file)) {
                rounds::load(data, mode, &file).map(|replay| Summary::of(&replay, &file))
            } else {
                rounds::summary(data, &file)
            };
            let Some(summary) = summary else { continue };
            let stage = match (summary.is_over(), layout::is_shelved(&file)) {
                (true, _) => Stage::Finished,
                (false, true) => Stage::GivenUp,
                (false, false) => Stage::Saved,
            };
            let key = RoundKey { id: summary.id().to_owned(), ticks: summary.state.tick, stage };
            held.push(Held { key, mode, summary });
        }
    }
    held.sort_by(|a, b| a.summary.stamp().cmp(b.summary.stamp()));
    held
}

impl Held {
    /// The round as it is sent, without her name. `None`, and a warning, if it is damaged.
    pub fn load(&self, data: &mut Data) -> Option<SentRound> {
        let mut replay = rounds::load(data, self.mode, &self.summary.file)?;
        replay.forget_names();
        Some(SentRound { key: self.key.clone(), replay: replay.to_string() })
    }
}

pub fn own_settings(data: &Data) -> String {
    let bytes = data.files.read(&layout::own_settings(OWN_FOLDER), LARGEST_SETTINGS);
    String::from_utf8(bytes.ok().flatten().unwrap_or_default()).unwrap_or_default()
}

/// Notes what the server has. Returns the keys of the rounds that are missing here, and whether
/// the server's settings have replaced hers, which they do unless she has changed those since.
pub fn compare(data: &mut Data, pupil: &Player, theirs: Known) -> (Vec<RoundKey>, bool) {
    let ours = own_settings(data);
    let takes_settings = ours == Known::read(data).settings && ours != theirs.settings;
    if takes_settings {
        data.files.write(&layout::own_settings(OWN_FOLDER), theirs.settings.clone());
    }
    let mut keys = Vec::from_iter(held(data, pupil).into_iter().map(|round| round.key));
    keys.sort();
    let wanted = theirs.rounds.iter().filter(|key| !key.is_covered_by(&keys)).cloned().collect();
    theirs.write(data);
    (wanted, takes_settings)
}

/// Stores rounds from the server. Her progress is made again when it is next needed.
pub fn keep(data: &mut Data, pupil: &Player, rounds: &[SentRound]) {
    data.change_roster(|roster, _| _ = roster.local.stale.insert(pupil.id.clone()));
    for round in rounds {
        if let Err(error) = keep_one(data, pupil, round) {
            data.files.outbox.warn(&format!("a round from the server is left there: {error:#}"));
        }
    }
}

fn keep_one(data: &mut Data, pupil: &Player, SentRound { key, replay }: &SentRound) -> Result<()> {
    let mut replay = Replay::parse(replay, data.catalog)?;
    let stamp = RoundKey { id: replay.end.stamp.clone().unwrap_or_default(), ..key.clone() };
    ensure!(key.is_plain() && stamp.is_plain(), "its id is no stamp");
    replay.name_player(&pupil.name, Some(pupil.id.clone()));
    let mode = replay.start.mode;
    let mut saved = saves::files(data, &pupil.id, mode);
    saved.retain(|file| layout::round_id(file) == key.id);
    if key.stage == Stage::Saved {
        let file = layout::round_file(&layout::saves(OWN_FOLDER, mode), &key.id, Some(&stamp.id));
        rounds::keep(data, &replay, replay.to_string(), &file, &saved);
        return Ok(());
    }
    saves::shelve(data, &replay, &key.id);
    let ended = Version { replay: &replay, is_shelved: true };
    for file in saved {
        let save = rounds::load(data, mode, &file);
        if save.is_some_and(|save| ended.replaces(Version::new(&save, &file))) {
            rounds::remove(data, &file);
        }
    }
    Ok(())
}
