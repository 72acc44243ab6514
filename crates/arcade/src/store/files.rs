//! The store's reading and writing, and its warnings.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use fangkuai_kit::{Catalog, decode};

use super::current::Current;
use super::ids::Ids;
use crate::hosts::{Clock, Outbox, OutsideFiles, Recorder, Storage};
use crate::shell::Notice;

pub const MIB: u64 = 1 << 20;

/// What a host gives the store.
pub struct StoreHosts {
    /// Without one, no round is kept, and settings and progress last for this run.
    pub storage: Option<Box<dyn Storage>>,
    pub clock: Box<dyn Clock>,
    pub outbox: Box<dyn Outbox>,
    pub recorder: Option<Box<dyn Recorder>>,
    /// Without these, the chooser offers the host's own dialog.
    pub outside: Option<Box<dyn OutsideFiles>>,
}

/// Stands in where there is no storage.
struct NoStorage;

impl Storage for NoStorage {
    fn read(&self, _: &str, _: u64) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn write(&mut self, _: &str, _: &[u8]) -> Result<()> {
        anyhow::bail!("there is no data folder")
    }

    fn rename(&mut self, _: &str, _: &str) -> Result<()> {
        anyhow::bail!("there is no data folder")
    }

    fn remove(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn list(&self, _: &str) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

pub struct Store {
    pub(super) keeps: bool,
    pub(super) outbox: Box<dyn Outbox>,
    pub(super) recorder: Option<Box<dyn Recorder>>,
    pub(super) outside: Option<Box<dyn OutsideFiles>>,
    pub(super) catalog: Catalog,
    pub(super) storage: Box<dyn Storage>,
    pub(super) ids: Ids,
    pub(super) current: Option<Current>,
    /// How writing the file of `--record` went last.
    pub(super) recorded: Result<()>,
    pub(super) notices: Vec<Notice>,
    /// The texts that are in no file yet. They are read in its place, and written when they can be.
    pub(super) unwritten: BTreeMap<String, String>,
    /// The files that have had their warning.
    named: BTreeSet<String>,
    unreadable: BTreeSet<String>,
    warned_of_writing: bool,
}

impl Store {
    pub fn new(catalog: Catalog, hosts: StoreHosts) -> Store {
        Store {
            catalog,
            keeps: hosts.storage.is_some(),
            storage: hosts.storage.unwrap_or_else(|| Box::new(NoStorage)),
            outbox: hosts.outbox,
            recorder: hosts.recorder,
            outside: hosts.outside,
            ids: Ids::new(hosts.clock),
            current: None,
            recorded: Ok(()),
            notices: Vec::new(),
            unwritten: BTreeMap::new(),
            named: BTreeSet::new(),
            unreadable: BTreeSet::new(),
            warned_of_writing: false,
        }
    }

    /// The warnings since this was last asked. The storage has had each too.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub fn warn(&self, warning: &str) {
        self.outbox.warn(warning);
    }

    /// A stored file's name as messages give it.
    pub fn describe(&self, name: &str) -> String {
        self.storage.describe(name)
    }

    /// What is in a folder. One that cannot be listed gets a warning, and counts as empty.
    pub(super) fn list(&self, folder: &str) -> Vec<String> {
        self.storage.list(folder).unwrap_or_else(|error| {
            self.outbox.warn(&format!("{error:#}"));
            Vec::new()
        })
    }

    /// Removes a file that is no longer needed. One that stays gets a warning.
    pub(super) fn remove(&mut self, name: &str) {
        let removed = self.storage.remove(name);
        self.written(name, removed);
    }

    /// The last try for what could not be written. Fails if the file of `--record` could not be.
    pub fn close(&mut self) -> Result<()> {
        self.write_unwritten();
        std::mem::replace(&mut self.recorded, Ok(()))
    }

    /// Writes a file that the player has asked for.
    pub fn export(&mut self, extension: &str, bytes: &[u8]) {
        let file_name = format!("{}.{extension}", self.ids.by_the_clock());
        self.notices.push(match self.outbox.export(&file_name, bytes) {
            Ok(place) => Notice::Saved(place),
            Err(error) => {
                self.outbox.warn(&format!("{error:#}"));
                Notice::Refused(format!("{error:#}"))
            }
        });
    }

    /// What a parser makes of a file's text, which is empty if there is no such file. `None`, and
    /// a warning, if it cannot be read or parsed.
    pub(super) fn parse<T>(
        &mut self,
        name: &str,
        limit: u64,
        parser: impl FnOnce(&str) -> Result<T>,
    ) -> Option<T> {
        let place = || self.storage.describe(name);
        let parsed = match self.unwritten.get(name) {
            Some(text) => parser(text).with_context(place),
            None => self.storage.read(name, limit).and_then(|bytes| {
                parser(&decode(&bytes.unwrap_or_default(), None)?).with_context(place)
            }),
        };
        match &parsed {
            Ok(_) if self.unwritten.contains_key(name) => {}
            Ok(_) => _ = self.unreadable.remove(name),
            Err(error) => {
                self.unreadable.insert(name.to_owned());
                self.name_once(
                    name,
                    &[format!("{error:#}; the file is left as it is")],
                    Notice::Unreadable,
                );
            }
        }
        parsed.ok()
    }

    /// Gives a file its warnings, unless it has had some.
    pub(super) fn name_once(
        &mut self,
        name: &str,
        warnings: &[String],
        notice: fn(String) -> Notice,
    ) {
        if !warnings.is_empty() && self.named.insert(name.to_owned()) {
            warnings.iter().for_each(|warning| self.outbox.warn(warning));
            self.notices.push(notice(self.storage.describe(name)));
        }
    }

    /// Writes a file, or keeps its text until it can be. Returns whether it is written.
    pub(super) fn write(&mut self, name: &str, text: String) -> bool {
        let is_written = self.keeps && !self.unreadable.contains(name) && {
            let result = self.storage.write(name, text.as_bytes());
            self.written(name, result)
        };
        if is_written {
            self.unwritten.remove(name);
        } else {
            self.unwritten.insert(name.to_owned(), text);
        }
        is_written
    }

    pub(super) fn write_unwritten(&mut self) {
        for (name, text) in std::mem::take(&mut self.unwritten) {
            self.write(&name, text);
        }
    }

    /// Whether a write worked. The first failure gives the only warning.
    pub(super) fn written(&mut self, name: &str, write: Result<()>) -> bool {
        if let Err(error) = &write
            && !std::mem::replace(&mut self.warned_of_writing, true)
        {
            self.outbox.warn(&format!("{error:#}; play goes on, but may not be kept"));
            self.notices.push(Notice::CannotWrite(self.storage.describe(name)));
        }
        write.is_ok()
    }
}
