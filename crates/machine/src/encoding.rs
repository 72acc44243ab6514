//! From the bytes of a source file to text, and between text and the bytes of a program's strings.

use encoding_rs::{GBK, WINDOWS_1252};
use fangkuai_bgi::borland;
use fangkuai_pc::Dialect;

/// The shades, frames and blocks that DOS's programs usually draw boxes with.
const BOX_BYTES: &[u8] = b"\xB0\xB1\xB2\xB3\xB4\xB9\xBA\xBB\xBC\xBF\xC0\xC1\xC2\xC3\xC4\xC5\
    \xC8\xC9\xCA\xCB\xCC\xCD\xCE\xD9\xDA\xDB\xDC\xDD\xDE\xDF";
const FIRST_LEAD_BYTE: u8 = 0x81;
/// Code page 437 lacks these, so each becomes the letter below it.
const FANCY: &str = "ÁÀÂÃãÈÊËÍÌÎÏÓÒÔÕõÚÙÛăĂșȘțȚşŞğĞıİ‘’“”–—";
const PLAIN: &str = "AAAAaEEEIIIIOOOOoUUUaAsStTsSgGiI''\"\"--";
const ACCENTED: std::ops::RangeInclusive<char> = 'À'..='ɏ';
/// Where the Chinese characters and their punctuation start.
const FIRST_CHINESE: char = '\u{2E80}';
/// Two bytes of GBK can look like one letter of UTF-8, but never like one from here on.
const FIRST_SURE_UTF_8: char = '\u{2000}';

/// What the bytes of a program's strings mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    CodePage437,
    /// Chinese, with two bytes to a character.
    Gbk,
}

fn from_gbk(bytes: &[u8]) -> Option<String> {
    GBK.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
}

/// GBK's common characters have two high bytes. So has a row of DOS's box-drawing characters.
fn looks_like_gbk(piece: &[u8]) -> bool {
    let is_pairs = |run: &[u8]| {
        run.iter().all(|&byte| byte >= FIRST_LEAD_BYTE) && run.iter().any(|&byte| byte != run[0])
    };
    let is_boxes = piece.iter().all(|byte| byte.is_ascii() || BOX_BYTES.contains(byte));
    piece.split(u8::is_ascii).any(is_pairs) && !is_boxes && from_gbk(piece).is_some()
}

/// A source file's text. Each line and each string may have an encoding of its own, as happens when
/// several editors have saved it.
pub fn decode_source(bytes: &[u8], dialect: Dialect) -> String {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let pieces = || bytes.split_inclusive(|byte| b"\n\"".contains(byte));
    let is_chinese = pieces().any(|piece| str::from_utf8(piece).is_err() && looks_like_gbk(piece));
    let is_sure =
        |text: &&str| !is_chinese || text.is_ascii() || text.chars().any(|c| c >= FIRST_SURE_UTF_8);
    let mut text = String::new();
    for piece in pieces() {
        if let Some(piece) = str::from_utf8(piece).ok().filter(is_sure) {
            text += piece;
        } else if is_chinese && let Some(piece) = from_gbk(piece) {
            text += &piece;
        } else if dialect == Dialect::WinBgim {
            text += &WINDOWS_1252.decode_without_bom_handling(piece).0;
        } else {
            text.extend(piece.iter().map(|&byte| dos_character(byte)));
        }
    }
    text
}

fn dos_character(byte: u8) -> char {
    if byte.is_ascii() {
        byte.into()
    } else {
        borland::text_of(&[byte]).chars().next().unwrap_or('?')
    }
}

fn dos_byte(c: char) -> Option<u8> {
    if c.is_ascii() {
        return Some(c as u8);
    }
    let plain = || PLAIN.as_bytes().get(FANCY.chars().position(|fancy| fancy == c)?).copied();
    borland::byte_of(c).or_else(plain)
}

fn gbk_bytes(c: char) -> Option<[u8; 2]> {
    (*GBK.encode(c.encode_utf8(&mut [0; 4])).0).try_into().ok()
}

impl Encoding {
    /// The one encoding for all the characters of a program's strings. A sign such as `★` asks for
    /// GBK only where that spoils no accents.
    pub fn for_text(text: &str) -> Encoding {
        let has_accents = text.chars().any(|c| ACCENTED.contains(&c) && c.is_alphabetic());
        let mut only_in_gbk =
            text.chars().filter(|&c| dos_byte(c).is_none() && gbk_bytes(c).is_some());
        if only_in_gbk.any(|c| c >= FIRST_CHINESE || !has_accents) {
            Encoding::Gbk
        } else {
            Encoding::CodePage437
        }
    }

    pub(crate) fn has(self, c: char) -> bool {
        dos_byte(c).is_some() || (self == Encoding::Gbk && gbk_bytes(c).is_some())
    }

    /// A character that it lacks becomes `?`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for c in text.chars() {
            match gbk_bytes(c) {
                Some(pair) if self == Encoding::Gbk => bytes.extend(pair),
                _ => bytes.push(dos_byte(c).unwrap_or(b'?')),
            }
        }
        bytes
    }
}

/// What a program printed, as text that cannot steer a terminal.
pub fn printed_text(bytes: &[u8], encoding: Encoding) -> String {
    let text = match encoding {
        Encoding::Gbk => GBK.decode_without_bom_handling(bytes).0.into_owned(),
        Encoding::CodePage437 => bytes.iter().map(|&byte| dos_character(byte)).collect(),
    };
    let shown = |c: char| match c {
        '\x07' => None,
        '\n' | '\t' | '\r' | '\x08' => Some(c),
        '\0' => Some(' '),
        _ if c.is_control() => {
            borland::text_of(&[c as u8]).chars().next().filter(|c| !c.is_control())
        }
        _ => Some(c),
    };
    text.chars().filter_map(shown).collect()
}
