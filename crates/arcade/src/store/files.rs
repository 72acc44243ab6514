//! The store's reading and writing, and its warnings.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use fangkuai_kit::decode;

use super::memory::names_within;
use super::scope::Scope;
use crate::hosts::{Outbox, Storage};
use crate::shell::Notice;

/// A storage in which a failed write loses nothing while the program runs.
pub struct Files {
    pub storage: Scope,
    pub outbox: Box<dyn Outbox>,
    pub notices: Vec<Notice>,
    /// The texts that are in no file yet. They are read in its place, and written when they can be.
    unwritten: BTreeMap<String, String>,
    /// The files that have had their warning.
    named: BTreeSet<String>,
    unreadable: BTreeSet<String>,
    /// The first write that failed. It gave the only warning about writing.
    pub failure: Option<anyhow::Error>,
}

impl Files {
    pub fn new(storage: Box<dyn Storage>, outbox: Box<dyn Outbox>) -> Files {
        Files {
            storage: Scope::new(storage),
            outbox,
            notices: Vec::new(),
            unwritten: BTreeMap::new(),
            named: BTreeSet::new(),
            unreadable: BTreeSet::new(),
            failure: None,
        }
    }

    pub fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        match self.unwritten.get(name) {
            Some(text) => Ok(Some(text.clone().into_bytes())),
            None => self.storage.read(name, limit),
        }
    }

    /// At least the last `length` bytes of a file.
    pub fn read_end(&self, name: &str, length: u64) -> Option<Vec<u8>> {
        match self.unwritten.get(name) {
            Some(text) => Some(text.clone().into_bytes()),
            None => self.storage.read_end(name, length),
        }
    }

    pub fn exists(&self, name: &str) -> bool {
        self.unwritten.contains_key(name) || self.storage.exists(name)
    }

    /// The sorted names within a folder.
    pub fn try_list(&self, folder: &str) -> Result<Vec<String>> {
        let mut names = self.storage.list(folder)?;
        names.extend(names_within(&self.unwritten, folder));
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }

    /// The same, where a folder that cannot be listed gets a warning and counts as empty.
    pub fn list(&mut self, folder: &str) -> Vec<String> {
        self.try_list(folder).unwrap_or_else(|error| {
            self.name_once(folder, &[format!("{error:#}")], Notice::Unreadable);
            Vec::new()
        })
    }

    /// What a parser makes of a file's text, which is empty if there is no such file. `None`, and
    /// a warning, if it cannot be read or parsed.
    pub fn parse<T>(
        &mut self,
        name: &str,
        limit: u64,
        parser: impl FnOnce(&str) -> Result<T>,
    ) -> Option<T> {
        let parsed = self.read(name, limit).and_then(|bytes| {
            let bytes = bytes.unwrap_or_default();
            let text = decode(&bytes, None).map_err(anyhow::Error::from);
            text.and_then(|text| parser(&text)).with_context(|| self.storage.describe(name))
        });
        match parsed {
            Ok(parsed) => {
                if !self.unwritten.contains_key(name) {
                    self.unreadable.remove(name);
                }
                Some(parsed)
            }
            Err(error) => {
                self.unreadable.insert(name.to_owned());
                let warning = format!("{error:#}; the file is left as it is");
                self.name_once(name, &[warning], Notice::Unreadable);
                None
            }
        }
    }

    pub fn is_unreadable(&self, name: &str) -> bool {
        self.unreadable.contains(name)
    }

    /// Gives a file its warnings, unless it has had some.
    pub fn name_once(&mut self, name: &str, warnings: &[String], notice: fn(String) -> Notice) {
        if !warnings.is_empty() && self.named.insert(name.to_owned()) {
            for warning in warnings {
                self.outbox.warn(warning);
            }
            self.notices.push(notice(self.storage.describe(name)));
        }
    }

    /// Writes a file, or keeps its text until it can be. Returns whether it is written.
    pub fn write(&mut self, name: &str, text: String) -> bool {
        let is_written = self.write_now(name, text.as_bytes());
        if !is_written {
            self.unwritten.insert(name.to_owned(), text);
        }
        is_written
    }

    /// Writes a file, and does not try again. That is right for a file which other running copies
    /// change too, since a late write would undo what they have added.
    pub fn write_now(&mut self, name: &str, bytes: &[u8]) -> bool {
        if self.is_unreadable(name) {
            return false;
        }
        let result = self.storage.write(name, bytes);
        if result.is_ok() {
            self.unwritten.remove(name);
        }
        self.note_write(name, result)
    }

    pub fn remove(&mut self, name: &str) {
        self.unwritten.remove(name);
        let result = self.storage.remove(name);
        self.note_write(name, result);
    }

    /// Goes over to the personal files of this folder, or to those at the top.
    pub fn enter(&mut self, folder: Option<String>) {
        self.storage.folder = folder;
        self.unwritten.clear();
        self.named.clear();
        self.unreadable.clear();
    }

    pub fn write_unwritten(&mut self) {
        for (name, text) in std::mem::take(&mut self.unwritten) {
            self.write(&name, text);
        }
    }

    /// Returns whether a write worked. The first failure gives the only warning.
    pub fn note_write(&mut self, name: &str, write: Result<()>) -> bool {
        let Err(error) = write else { return true };
        if self.failure.is_none() {
            self.outbox.warn(&format!("{error:#}; play goes on, but may not be kept"));
            self.notices.push(Notice::CannotWrite(self.storage.describe(name)));
            self.failure = Some(error);
        }
        false
    }
}
