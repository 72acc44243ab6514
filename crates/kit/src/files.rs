//! Files that a player brings: their text, their extensions and what kind of file they are.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

/// A replay's first line is this, a space and the format's version.
pub const REPLAY_MAGIC: &str = "fangkuai replay";
/// The field by which the JSON of all stored data is known.
const ARCHIVE_FIELD: &str = "\"fangkuai_data\"";

/// Bytes as text: UTF-8, or what a byte-order mark says. Bytes that are not text become U+FFFD,
/// for the parser to name with their line.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Whether a file's name ends in one of these extensions, in any case.
pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Refuses the file of this name if it has more than `limit` bytes.
pub fn check_size(name: &str, size: u64, limit: u64) -> Result<()> {
    ensure!(size <= limit, "{name}: larger than the limit of {} KiB", limit >> 10);
    Ok(())
}

/// The kinds of file that the program writes, and can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Replay,
    Picture,
    /// All stored data, as one file.
    Archive,
    /// Anything without a signature of its own, such as a board or a word list.
    Other,
}

impl FileKind {
    /// [`FileKind::of`] looks at no more of a file than this many bytes.
    pub const BYTES_NEEDED: usize = 256;

    /// What a file is, by its first bytes or else by its name.
    pub fn of(name: &str, bytes: &[u8]) -> FileKind {
        let beginning = decode(&bytes[..bytes.len().min(FileKind::BYTES_NEEDED)]);
        let beginning = beginning.trim_start();
        if bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"GIF8") {
            FileKind::Picture
        } else if beginning.starts_with(REPLAY_MAGIC) {
            FileKind::Replay
        } else if beginning.starts_with('{') && beginning.contains(ARCHIVE_FIELD) {
            FileKind::Archive
        } else if has_extension(name, &["png", "gif"]) {
            FileKind::Picture
        } else if has_extension(name, &["replay"]) {
            FileKind::Replay
        } else {
            FileKind::Other
        }
    }
}

/// A file that the player has named or chosen.
#[derive(Clone)]
pub struct GivenFile {
    /// As messages name it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl GivenFile {
    pub fn kind(&self) -> FileKind {
        FileKind::of(&self.name, &self.bytes)
    }

    pub fn check_size(&self, limit: u64) -> Result<()> {
        check_size(&self.name, self.bytes.len() as u64, limit)
    }

    /// What a parser makes of the file's text. Its errors get the file's name.
    pub fn parse<T>(&self, parser: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parser(&decode(&self.bytes)).with_context(|| self.name.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_files_first_bytes_count_before_its_name() {
        assert_eq!(FileKind::of("a.png", b"fangkuai replay 2\n"), FileKind::Replay);
        assert_eq!(FileKind::of("a.replay", b"GIF89a"), FileKind::Picture);
        assert_eq!(FileKind::of("A.REPLAY", b"damaged"), FileKind::Replay);
        assert_eq!(FileKind::of("words.txt", b"\"fangkuai_data\""), FileKind::Other);
    }

    #[test]
    fn an_archive_is_known_after_an_editor_has_saved_it() {
        let saved = "\u{feff}{\r\n  \"fangkuai_data\": 1,\r\n  \"files\": {}\r\n}";
        assert_eq!(FileKind::of("mine.json", saved.as_bytes()), FileKind::Archive);
    }
}
