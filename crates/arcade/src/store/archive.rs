//! All stored data as one file, to keep or to take to another computer or browser.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use fangkuai_kit::decode;
use serde::{Deserialize, Serialize};

use super::files::{MIB, Store};
use super::rounds::{REPLAYS, SCORES};
use super::settings::SETTINGS;

pub const ARCHIVE_LIMIT: u64 = 1024 * MIB;
const VERSION: u32 = 1;
/// `players/@NAME/saves/MODE/ID.replay` has five parts.
const DEEPEST: usize = 5;

#[derive(Serialize, Deserialize)]
struct Archive {
    fangkuai_data: u32,
    #[serde(default)]
    files: BTreeMap<String, Contents>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Contents {
    Text(String),
    Bytes(Vec<u8>),
}

/// What bringing an archive in has done.
pub struct Imported {
    pub added: usize,
    /// The files that were there already with other contents, and have stayed as they were.
    pub kept: Vec<String>,
}

impl Store {
    /// What an archive may hold at its top.
    fn archived(&self) -> Vec<&'static str> {
        let flags = self.catalog.modes().flat_map(|mode| mode.flags);
        let libraries = flags.filter_map(|flag| Some(flag.accepted_files()?.folder));
        let mut tops: Vec<_> =
            [SETTINGS, SCORES, REPLAYS, "players"].into_iter().chain(libraries).collect();
        tops.sort_unstable();
        tops.dedup();
        tops
    }

    fn collect(&self, name: String, files: &mut BTreeMap<String, Contents>) -> Result<()> {
        let within = self.storage.list(&name)?;
        if within.is_empty() {
            if let Some(bytes) = self.storage.read(&name, ARCHIVE_LIMIT)? {
                let text = String::from_utf8(bytes).map(Contents::Text);
                files
                    .insert(name, text.unwrap_or_else(|error| Contents::Bytes(error.into_bytes())));
            }
        } else if name.split('/').count() < DEEPEST {
            for part in within.iter().filter(|part| is_plain(part) && !part.ends_with(".lock")) {
                self.collect(format!("{name}/{part}"), files)?;
            }
        }
        Ok(())
    }

    /// Everything that is stored, and what could not be stored, as JSON.
    pub fn archive(&self) -> Result<Vec<u8>> {
        let mut files = BTreeMap::new();
        self.archived().into_iter().try_for_each(|top| self.collect(top.to_owned(), &mut files))?;
        let unwritten = self.unwritten.iter().filter(|(name, _)| !name.starts_with("recent/"));
        files.extend(unwritten.map(|(name, text)| (name.clone(), Contents::Text(text.clone()))));
        Ok(serde_json::to_vec(&Archive { fangkuai_data: VERSION, files })?)
    }

    /// Adds an archive's files. None that is there is replaced.
    pub fn import(&mut self, bytes: &[u8]) -> Result<Imported> {
        let archive: Archive = serde_json::from_str(&decode(bytes, None)?).map_err(|error| {
            anyhow!("not a file of fangkuai's data: {:.200}", error.to_string())
        })?;
        let version = archive.fangkuai_data;
        ensure!(version <= VERSION, "data format {version} is from a later version");
        let tops = self.archived();
        for name in archive.files.keys() {
            let parts: Vec<&str> = name.split('/').collect();
            let is_ours = tops.contains(&parts[0]) && parts.len() <= DEEPEST;
            ensure!(
                is_ours && parts.into_iter().all(is_plain),
                "`{name:.80}` is no name of stored data"
            );
        }
        let mut imported = Imported { added: 0, kept: Vec::new() };
        for (name, contents) in archive.files {
            let bytes = match contents {
                Contents::Text(text) => text.into_bytes(),
                Contents::Bytes(bytes) => bytes,
            };
            match self.storage.read(&name, ARCHIVE_LIMIT)? {
                Some(there) => imported.kept.extend((there != bytes).then_some(name)),
                None => {
                    self.storage.write(&name, &bytes).context("not all was brought in")?;
                    imported.added += 1;
                }
            }
        }
        Ok(imported)
    }
}

/// Whether a part of a name means one file or folder, on every system.
fn is_plain(part: &str) -> bool {
    let is_special = |c: char| c.is_control() || "\\:".contains(c);
    !part.is_empty() && !part.starts_with('.') && !part.contains(is_special)
}
