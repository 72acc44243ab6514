//! A storage that lasts as long as the program.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use fangkuai_kit::check_size;

use crate::hosts::Storage;

#[derive(Clone, Default)]
pub struct MemoryStorage(pub BTreeMap<String, Vec<u8>>);

/// The names right within a folder, among files that are sorted by their whole names.
pub(super) fn names_within<T>(files: &BTreeMap<String, T>, folder: &str) -> Vec<String> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let mut names: Vec<String> = Vec::new();
    for (name, _) in files.range(prefix.clone()..) {
        let Some(rest) = name.strip_prefix(&prefix) else { break };
        let first = rest.split('/').next().unwrap_or(rest);
        if names.last().is_none_or(|last| last != first) {
            names.push(first.to_owned());
        }
    }
    names
}

impl Storage for MemoryStorage {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let Some(bytes) = self.0.get(name) else { return Ok(None) };
        check_size(name, bytes.len() as u64, limit)?;
        Ok(Some(bytes.clone()))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.0.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let bytes = self.0.remove(from).with_context(|| format!("there is no {from}"))?;
        self.0.insert(to.to_owned(), bytes);
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        self.0.remove(name);
        Ok(())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        Ok(names_within(&self.0, folder))
    }

    fn exists(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }
}
