//! The store, as the arcade's requests and the command line use it.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use fangkuai_kit::{Catalog, Keeps, Lang, Mode};
use serde_json::{Map, Value};

use super::archive::{Archive, Contents};
use super::class::{Post, card};
use super::data::Data;
use super::files::Files;
use super::ids::Ids;
use super::library::Library;
use super::memory::MemoryStorage;
use super::merge::{self, Imported};
use super::saves::{self, Save};
use super::saving::RoundKeeper;
use super::{history, layout, players, report, rounds, scores, settings, versioned};
use crate::hosts::{Clock, Moment, Outbox, OutsideFiles, Recorder, Storage};
use crate::player::{Player, PlayerChange, PlayerId};
use crate::shell::{Notice, Overrides, PlayedRound, PlayerReport, ScoreTable, Settings};

/// What a host gives the store.
pub struct StoreHosts {
    /// Without one, settings and progress last for this run.
    pub storage: Option<Box<dyn Storage>>,
    pub clock: Box<dyn Clock>,
    pub outbox: Box<dyn Outbox>,
    pub recorder: Option<Box<dyn Recorder>>,
    /// Without these, the chooser offers the host's own dialog.
    pub outside: Option<Box<dyn OutsideFiles>>,
}

/// What a mode opens with.
pub struct Opened {
    /// By the ids of all the game's modes.
    pub progress: Vec<(String, Value)>,
    pub choices: Map<String, Value>,
    /// The round to go on with, if one was asked for and none has ended since.
    pub save: Option<Save>,
    pub has_saves: bool,
    /// Whether the player has never played this mode, nor chosen anything on its title.
    pub is_new: bool,
}

pub struct Store {
    pub(super) data: Data,
    pub(super) keeper: RoundKeeper,
    pub(super) library: Library,
    /// Whose the requests are.
    pub(super) playing: PlayerId,
    pub(super) post: Post,
    has_followed_stamps: bool,
}

/// The clock and the outbox of an archive that is being read.
struct Silent;

impl Clock for Silent {
    fn now(&self) -> Moment {
        Moment { microseconds: 0, offset_seconds: 0 }
    }

    fn process(&self) -> u32 {
        0
    }
}

impl Outbox for Silent {
    fn export(&mut self, file_name: &str, _: &[u8]) -> Result<String> {
        Ok(file_name.to_owned())
    }

    fn warn(&self, _: &str) {}
}

impl Store {
    pub fn new(catalog: Catalog, hosts: StoreHosts) -> Store {
        let keeps_rounds = hosts.storage.is_some();
        let storage = hosts.storage.unwrap_or_else(|| Box::new(MemoryStorage::default()));
        let files = Files::new(storage, hosts.outbox);
        let mut data = Data::new(catalog, files, Ids::new(hosts.clock), keeps_rounds);
        let post = Post::new(card::enter(&mut data));
        Store {
            data,
            post,
            keeper: RoundKeeper::new(hosts.recorder),
            library: Library { outside: hosts.outside },
            playing: PlayerId::default(),
            has_followed_stamps: false,
        }
    }

    /// Refuses what would mix other players into a signed-in pupil's files.
    fn check_signed_out(&self) -> Result<()> {
        match &self.data.pupil {
            Some(pupil) => anyhow::bail!("{} is signed in with a card; sign out first", pupil.name),
            None => Ok(()),
        }
    }

    /// A stored file's name as messages give it.
    pub fn describe(&self, name: &str) -> String {
        self.data.files.storage.describe(name)
    }

    /// The settings of the player whom the overrides name, or who was chosen last.
    pub fn settings(&mut self, overrides: Overrides) -> Settings {
        let player = players::starting(&mut self.data, overrides.player.as_deref());
        settings::load(&mut self.data, player, overrides)
    }

    pub(super) fn open(&mut self, mode: &'static Mode, player: &PlayerId, resumes: bool) -> Opened {
        let data = &mut self.data;
        data.write_unwritten();
        data.read_roster();
        let mut progress = Vec::new();
        for other in data.catalog.stored_modes().filter(|other| other.game == mode.game) {
            if other.keeps == Keeps::Progress && other.name != mode.name {
                progress.push((other.id(), saves::file_finished(data, player, other).0.progress));
            }
        }
        let (history, _) = saves::file_finished(data, player, mode);
        if mode.keeps == Keeps::Progress {
            progress.push((mode.id(), history.progress));
        }
        let last = history.last;
        data.ids.follow(&last);
        let files = saves::files(data, player, mode);
        let mut save = None;
        for file in &files {
            data.ids.follow(layout::file_stamp(file));
            let is_overtaken =
                mode.keeps != Keeps::Documents && last.as_str() > layout::file_stamp(file);
            if resumes && save.is_none() && !is_overtaken {
                save = saves::load(data, mode, file);
            }
        }
        let choices = settings::choices(data, player, mode);
        let has_saves = files.iter().any(|file| !data.files.is_unreadable(file));
        let is_new = last.is_empty() && !has_saves && choices.is_empty();
        Opened { progress, choices, save, has_saves, is_new }
    }

    /// Makes further stamps sort after all of this player's, even if a clock was ahead.
    pub(super) fn follow_stamps(&mut self, player: &PlayerId) {
        if std::mem::replace(&mut self.has_followed_stamps, true) {
            return;
        }
        for mode in self.data.catalog.stored_modes() {
            let last = history::update(&mut self.data, player, mode, &[]).history.last;
            self.data.ids.follow(&last);
        }
    }

    /// The name of the last round that ended or was given up.
    pub fn last_round(&mut self) -> Option<String> {
        let census = report::settled_census(&mut self.data);
        census.all().max_by_key(|round| round.stamp()).map(|round| round.file.clone())
    }

    /// The tables of every ranked mode, with their best ten or with each player's best.
    pub fn score_tables(&mut self, best_of_each: bool) -> Vec<ScoreTable> {
        report::settled_census(&mut self.data);
        scores::tables(&mut self.data, best_of_each)
    }

    /// A row for each player, in the order of their names. `current` has one even before playing.
    pub fn report(&mut self, current: Option<&PlayerId>) -> Vec<PlayerReport> {
        report::report(&mut self.data, current)
    }

    /// Everyone, with those who were removed, in the order of their names.
    pub fn players(&mut self) -> Vec<Player> {
        report::settled_census(&mut self.data);
        players::list(&mut self.data, None)
    }

    /// A player's rounds that have ended or were given up, the latest first.
    pub fn rounds_of(&mut self, player: &PlayerId) -> Vec<PlayedRound> {
        report::rounds_of(&mut self.data, player)
    }

    /// Fails if the change is refused, or could not be written.
    pub fn change_players(&mut self, change: PlayerChange) -> Result<()> {
        self.check_signed_out()?;
        self.data.files.failure = None;
        players::change(&mut self.data, change, Lang::En)?;
        if self.data.is_roster_unsaved {
            let failure = self.data.files.failure.take();
            return Err(failure.context("the list of players cannot be read")?);
        }
        Ok(())
    }

    /// Writes a file that the player has asked for, named for what it is and when it was made.
    pub(super) fn export(&mut self, about: &str, extension: &str, bytes: &[u8]) -> Result<()> {
        let moment: String = self.data.ids.date().chars().take(19).filter(|&c| c != ':').collect();
        let name = format!("{}-{}.{extension}", plain_file_name(about), moment.replace('T', "-"));
        let files = &mut self.data.files;
        match files.outbox.export(&name, bytes) {
            Ok(place) => files.notices.push(Notice::Saved(place)),
            Err(error) => {
                files.outbox.warn(&format!("{error:#}"));
                return Err(error);
            }
        }
        Ok(())
    }

    /// A name for the file of all data, by its player and the day.
    pub fn archive_name(&self, player: &str) -> String {
        format!("fangkuai-{}-{:.10}.json", plain_file_name(player), self.data.ids.date())
    }

    /// Everything that is stored, and what could not be stored, as JSON.
    pub fn archive(&mut self) -> Result<Vec<u8>> {
        let data = &mut self.data;
        report::settled_census(data);
        let playing = players::starting(data, None).id;
        if !players::is_placeholder(data, &playing) {
            data.save_roster();
        }
        let mut archive = Archive::collect(&data.files, data.catalog, Some(playing))?;
        let roster = versioned::write("roster", &data.roster);
        archive.files.insert(layout::ROSTER.to_owned(), Contents(roster.into_bytes()));
        archive.to_bytes()
    }

    /// An archive as a store in memory, and who was playing there.
    fn read_archive(&mut self, bytes: Vec<u8>) -> Result<(Data, Option<PlayerId>)> {
        let archive = Archive::parse(&bytes, self.data.catalog)?;
        drop(bytes);
        let files = archive.files.into_iter().map(|(name, contents)| (name, contents.0));
        let files = Files::new(Box::new(MemoryStorage(files.collect())), Box::new(Silent));
        let mut ids = Ids::new(Box::new(Silent));
        ids.follow(&self.data.ids.next());
        let mut data = Data::new(self.data.catalog, files, ids, true);
        data.read_roster();
        anyhow::ensure!(
            !data.files.is_unreadable(layout::ROSTER),
            "its list of players is damaged"
        );
        Ok((data, archive.player))
    }

    /// Merges an archive's players, rounds and files with those that are here.
    pub fn import(&mut self, bytes: Vec<u8>) -> Result<Imported> {
        self.check_signed_out()?;
        let (mut theirs, playing) = self.read_archive(bytes)?;
        merge::merge(&mut self.data, &mut theirs, playing)
    }

    /// How many of an archive's rounds this store does not have, or has less of.
    pub fn rounds_lacking_of(&mut self, bytes: Vec<u8>) -> Result<usize> {
        let (mut theirs, _) = self.read_archive(bytes)?;
        let ours = all_rounds(&mut self.data);
        let is_here = |(id, ticks): &(String, u32)| {
            ours.range((id.clone(), *ticks)..).next().is_some_and(|(found, _)| found == id)
        };
        Ok(all_rounds(&mut theirs).iter().filter(|round| !is_here(round)).count())
    }
}

/// The id and the length of every round, unfinished ones too.
fn all_rounds(data: &mut Data) -> BTreeSet<(String, u32)> {
    let mut all: Vec<_> = report::settled_census(data).all().cloned().collect();
    for player in data.roster.everyone() {
        for mode in data.catalog.stored_modes() {
            for file in saves::files(data, &player.id, mode) {
                all.extend(rounds::summary(data, &file));
            }
        }
    }
    all.iter().map(|round| (round.id().to_owned(), round.state.tick)).collect()
}

/// A text with hyphens in place of all that might mean something in a file's name.
fn plain_file_name(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-")
}
