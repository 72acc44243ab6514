//! Borland's language: its calls by name and its numbers, for `.bgi` scripts and C programs alike.

mod calls;
mod library;
pub mod names;
mod palette;

use std::sync::LazyLock;

pub use calls::{Action, CALLS, Call};
pub use library::{Fonts, Library, Settings};
pub use palette::Palette;

use crate::font;

/// The text that code page 437 bytes show.
pub fn text_of(bytes: &[u8]) -> String {
    static CHARACTERS: LazyLock<Vec<char>> = LazyLock::new(|| font::code_page().collect());
    bytes.iter().map(|&byte| CHARACTERS[usize::from(byte)]).collect()
}

/// The code page 437 byte of a character.
pub fn byte_of(c: char) -> Option<u8> {
    font::byte_of(c)
}

/// The 8×8 picture of each byte.
pub fn glyphs() -> impl Iterator<Item = [u8; 8]> {
    font::code_page().map(font::glyph)
}
