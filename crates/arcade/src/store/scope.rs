//! A storage in which a signed-in pupil's files lie apart, so that signing out can remove them all.

use anyhow::Result;

use super::layout::{PLAYERS, REPLAYS, ROSTER, SCORES};
use crate::hosts::Storage;

/// The names at the top that tell of who has played, and what.
const PERSONAL: [&str; 5] = [ROSTER, PLAYERS, SCORES, REPLAYS, "recent"];

pub struct Scope {
    storage: Box<dyn Storage>,
    /// Where the personal files lie, if not at the top.
    pub folder: Option<String>,
}

impl Scope {
    pub fn new(storage: Box<dyn Storage>) -> Scope {
        Scope { storage, folder: None }
    }

    fn place(&self, name: &str) -> String {
        let top = name.split('/').next().unwrap_or(name);
        match &self.folder {
            Some(folder) if PERSONAL.contains(&top) => format!("{folder}/{name}"),
            _ => name.to_owned(),
        }
    }
}

impl Storage for Scope {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        self.storage.read(&self.place(name), limit)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.storage.write(&self.place(name), bytes)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        self.storage.rename(&self.place(from), &self.place(to))
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        self.storage.remove(&self.place(name))
    }

    fn remove_folder(&mut self, folder: &str) -> Result<()> {
        self.storage.remove_folder(&self.place(folder))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        self.storage.list(&self.place(folder))
    }

    fn describe(&self, name: &str) -> String {
        self.storage.describe(&self.place(name))
    }

    fn exists(&self, name: &str) -> bool {
        self.storage.exists(&self.place(name))
    }

    fn read_end(&self, name: &str, length: u64) -> Option<Vec<u8>> {
        self.storage.read_end(&self.place(name), length)
    }

    fn append(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.storage.append(&self.place(name), bytes)
    }

    fn lock(&mut self, name: &str) -> Option<Box<dyn Send>> {
        self.storage.lock(&self.place(name))
    }
}
