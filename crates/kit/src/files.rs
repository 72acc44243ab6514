//! Files that a player brings: their text, their extensions and what kind of file they are.

use std::borrow::Cow;
use std::fmt;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use crate::unicode::{decode_lossy, without_mark};

/// A replay's first line is this, a space and the format's version.
pub const REPLAY_MAGIC: &str = "fangkuai replay";
/// The field by which the JSON of all stored data is known.
const ARCHIVE_FIELD: &str = "\"fangkuai_data\"";

/// The most bytes that [`Undecodable`] keeps.
const SAMPLE_BYTES: usize = 64 << 10;

/// Bytes as text: by a byte-order mark if there is one, and otherwise by `encoding` or as UTF-8.
/// Nothing is guessed, and nothing is half read.
pub fn decode<'a>(
    bytes: &'a [u8],
    encoding: Option<&'static Encoding>,
) -> Result<Cow<'a, str>, Undecodable> {
    let (unmarked, used) = without_mark(bytes, encoding.unwrap_or(UTF_8));
    let (text, has_errors) = decode_lossy(unmarked, used);
    if !has_errors {
        return Ok(text);
    }
    let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let line = before.matches('\n').count() + 1;
    let from_line = bytes.split_inclusive(|&byte| byte == b'\n').skip(line - 1).flatten();
    Err(Undecodable {
        encoding: used,
        line,
        sample: from_line.take(SAMPLE_BYTES).copied().collect(),
    })
}

/// Bytes that are not text in the encoding that was tried. Where a file fails with this error, the
/// arcade lets the player pick another encoding, and gives the file again.
#[derive(Debug)]
pub struct Undecodable {
    pub encoding: &'static Encoding,
    /// The first line that fails, from 1.
    pub line: usize,
    /// The bytes from that line on, to show in other encodings.
    pub sample: Vec<u8>,
}

impl fmt::Display for Undecodable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: the text's encoding is not {}", self.line, self.encoding.name())
    }
}

impl std::error::Error for Undecodable {}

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
        // The cut may fall within a character, so errors do not count here.
        let (first, encoding) = without_mark(&bytes[..bytes.len().min(Self::BYTES_NEEDED)], UTF_8);
        let (beginning, _) = decode_lossy(first, encoding);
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
    /// What the player has picked on screen. It goes before any that the file declares.
    pub encoding: Option<&'static Encoding>,
}

impl GivenFile {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> GivenFile {
        GivenFile { name: name.into(), bytes, encoding: None }
    }

    /// The name without its folders.
    pub fn short_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    pub fn kind(&self) -> FileKind {
        FileKind::of(&self.name, &self.bytes)
    }

    pub fn check_size(&self, limit: u64) -> Result<()> {
        check_size(&self.name, self.bytes.len() as u64, limit)
    }

    /// What a parser makes of the file's text. Its errors get the file's name.
    pub fn parse<T>(&self, parser: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let text = decode(&self.bytes, self.encoding).with_context(|| self.name.clone())?;
        parser(&text).with_context(|| self.name.clone())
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
