//! The names of the store's files.

use fangkuai_kit::Mode;
use percent_encoding::percent_decode_str;

use crate::player::name_key;

pub const MIB: u64 = 1 << 20;

pub const ROSTER: &str = "players.json";
pub const SETTINGS: &str = "settings.toml";
pub const PLAYERS: &str = "players";
/// Rounds that were among the best ten, or their player's best, when they ended.
pub const SCORES: &str = "scores";
/// All other rounds that ended or were given up.
pub const REPLAYS: &str = "replays";
pub const SHELVES: [&str; 2] = [SCORES, REPLAYS];
pub const EXTENSION: &str = ".replay";
/// In a round's file name, this parts its id from the stamp of one of its versions.
const VERSION_MARK: char = '~';
/// File systems allow 255 bytes, and a suffix may follow.
const LONGEST_FOLDER: usize = 200;

/// A text as part of a file's name: its letters and digits, and `%xx` for all other bytes.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if escaped.len() > LONGEST_FOLDER {
            break;
        }
        if c.is_alphanumeric() {
            escaped.push(c);
        } else {
            escaped.extend(c.to_string().bytes().map(|byte| format!("%{byte:02x}")));
        }
    }
    escaped
}

/// The folder that a new player of this name gets, if it is free. The `@` keeps names such as
/// `con` from meaning anything to Windows.
pub fn folder_for(name: &str) -> String {
    format!("@{}", escape(&name_key(name)))
}

/// The name, in small letters, for which a player's folder was made.
pub fn name_in(folder: &str) -> Option<String> {
    Some(percent_decode_str(folder.strip_prefix('@')?).decode_utf8().ok()?.into_owned())
}

pub fn own_settings(folder: &str) -> String {
    format!("{PLAYERS}/{folder}/{SETTINGS}")
}

pub fn progress(folder: &str, mode: &Mode) -> String {
    format!("{PLAYERS}/{folder}/progress/{}.json", mode.id())
}

pub fn choices(folder: &str, mode: &Mode) -> String {
    format!("{PLAYERS}/{folder}/choices/{}.json", mode.id())
}

pub fn saves(folder: &str, mode: &Mode) -> String {
    format!("{PLAYERS}/{folder}/saves/{}", mode.id())
}

pub fn shelf(shelf: &str, mode: &Mode) -> String {
    format!("{shelf}/{}", mode.id())
}

pub fn is_shelved(name: &str) -> bool {
    !name.starts_with(PLAYERS)
}

/// The part of a name after its last `/`.
pub fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

pub fn round_file(folder: &str, id: &str, version: Option<&str>) -> String {
    match version {
        Some(stamp) => format!("{folder}/{id}{VERSION_MARK}{stamp}{EXTENSION}"),
        None => format!("{folder}/{id}{EXTENSION}"),
    }
}

/// The id of the round in this file.
pub fn round_id(name: &str) -> &str {
    let stem = file_name(name).trim_end_matches(EXTENSION);
    stem.split(VERSION_MARK).next().unwrap_or(stem)
}

/// When this file of a round was begun.
pub fn file_stamp(name: &str) -> &str {
    let stem = file_name(name).trim_end_matches(EXTENSION);
    stem.rsplit(VERSION_MARK).next().unwrap_or(stem)
}

/// The file beside a save that holds the play since the save was last written whole.
pub fn journal_of(save: &str) -> String {
    format!("{}.journal", save.trim_end_matches(EXTENSION))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_within_its_own_folder() {
        assert_eq!(folder_for("Ann"), "@ann");
        assert_eq!(folder_for("小明"), "@小明");
        assert_eq!(folder_for("../%2e"), "@%2e%2e%2f%252e");
        assert_eq!(name_in("@%2e%2e%2f%252e").unwrap(), "../%2e");
        assert!(folder_for(&"😀".repeat(40)).len() < 230);
    }
}
