//! All stored data as one file, to keep or to take to another computer or browser.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, anyhow, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use fangkuai_kit::{Catalog, decode};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::files::Files;
use super::layout::{MIB, PLAYERS, ROSTER, SETTINGS, SHELVES};
use crate::player::PlayerId;

/// A school of 300 with a year of rounds each has under 2 GiB.
pub const ARCHIVE_LIMIT: u64 = 8192 * MIB;
const VERSION: u32 = 2;
/// Far deeper than anybody's folders. A link that leads in a circle ends here.
const DEEPEST: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct Archive {
    fangkuai_data: u32,
    /// Who was playing where it was written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerId>,
    #[serde(default)]
    pub files: BTreeMap<String, Contents>,
}

/// A file's bytes. They are written as a string if they are UTF-8, and else as `{"base64": …}`.
pub struct Contents(pub Vec<u8>);

impl Serialize for Contents {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Ok(text) = str::from_utf8(&self.0) {
            return serializer.serialize_str(text);
        }
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry("base64", &BASE64.encode(&self.0))?;
        map.end()
    }
}

/// Serde's untagged enums would hold each byte of an array as a whole value, 32 times its size.
struct ContentsVisitor;

#[derive(Deserialize)]
struct Borrowed<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for ContentsVisitor {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a file's contents")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<u8>, E> {
        Ok(text.into())
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Vec<u8>, M::Error> {
        match map.next_entry::<String, Borrowed>()? {
            Some((key, text)) if key == "base64" => BASE64.decode(&*text.0).map_err(Error::custom),
            _ => Err(Error::missing_field("base64")),
        }
    }

    /// Version 1 wrote an array of numbers.
    fn visit_seq<S: SeqAccess<'de>>(self, mut numbers: S) -> Result<Vec<u8>, S::Error> {
        let mut bytes = Vec::new();
        while let Some(byte) = numbers.next_element()? {
            bytes.push(byte);
        }
        Ok(bytes)
    }
}

impl<'de> Deserialize<'de> for Contents {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Contents, D::Error> {
        deserializer.deserialize_any(ContentsVisitor).map(Contents)
    }
}

/// The folders whose files the chooser offers.
pub fn libraries(catalog: Catalog) -> Vec<&'static str> {
    let flags = catalog.modes().flat_map(|mode| mode.flags);
    let mut folders: Vec<_> =
        flags.filter_map(|flag| Some(flag.accepted_files()?.folder)).collect();
    folders.sort_unstable();
    folders.dedup();
    folders
}

/// The whole names of the files in a folder and in all below it, but for locks and drafts.
pub fn walk(files: &Files, folder: &str) -> Result<Vec<String>> {
    ensure!(folder.split('/').count() < DEEPEST, "{folder}: folders lie deeper than {DEEPEST}");
    let mut found = Vec::new();
    for part in files.try_list(folder)? {
        let name = format!("{folder}/{part}");
        let is_lock = folder.starts_with(PLAYERS) && part.ends_with(".lock");
        if is_lock || part.starts_with(".tmp") {
            continue;
        }
        let within = walk(files, &name)?;
        if within.is_empty() {
            found.push(name);
        } else {
            found.extend(within);
        }
    }
    Ok(found)
}

impl Archive {
    /// Everything that is stored, and what could not be stored.
    pub fn collect(files: &Files, catalog: Catalog, player: Option<PlayerId>) -> Result<Archive> {
        let mut names = vec![SETTINGS.to_owned()];
        for folder in SHELVES.into_iter().chain([PLAYERS]).chain(libraries(catalog)) {
            names.extend(walk(files, folder)?);
        }
        let mut archive = Archive { fangkuai_data: VERSION, player, files: BTreeMap::new() };
        for name in names {
            if let Some(bytes) = files.read(&name, ARCHIVE_LIMIT)? {
                archive.files.insert(name, Contents(bytes));
            }
        }
        Ok(archive)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let bytes = serde_json::to_vec(self)?;
        ensure!(bytes.len() as u64 <= ARCHIVE_LIMIT, "the data is larger than the limit of 8 GiB");
        Ok(bytes)
    }

    pub fn parse(bytes: &[u8], catalog: Catalog) -> Result<Archive> {
        let archive: Archive = serde_json::from_str(&decode(bytes, None)?).map_err(|error| {
            anyhow!("not a file of fangkuai's data: {:.200}", error.to_string())
        })?;
        let version = archive.fangkuai_data;
        ensure!(version <= VERSION, "data format {version} is from a later version");
        let libraries = libraries(catalog);
        for name in archive.files.keys() {
            ensure!(is_ours(name, &libraries), "`{name:.80}` is no name of stored data");
        }
        Ok(archive)
    }
}

/// Whether a name lies where the store keeps such a file, and so within the data folder.
fn is_ours(name: &str, libraries: &[&str]) -> bool {
    let parts: Vec<&str> = name.split('/').collect();
    let is_in_place = match parts[..] {
        [file] => file == SETTINGS || file == ROSTER,
        [PLAYERS, _] => true,
        [PLAYERS, _, file] => !["saves", "progress", "choices"].contains(&file),
        [PLAYERS, ..] => true,
        [top, _, _] if SHELVES.contains(&top) => true,
        // A file that the system has left, such as `.DS_Store`.
        [top, file] if SHELVES.contains(&top) => file.contains('.'),
        [top, ..] => libraries.contains(&top),
        [] => false,
    };
    let is_plain = |part: &&str| !["", ".", ".."].contains(part) && !part.contains('\0');
    is_in_place && parts.len() <= DEEPEST && parts.iter().all(is_plain)
}
