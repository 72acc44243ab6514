//! What can be played as a word, and why something else cannot.

use super::latin::is_playable;

/// The longest word that the field holds with a margin, in characters.
pub const LONGEST: usize = 28;
/// Meanings are cut to this many characters.
pub const LONGEST_MEANING: usize = 200;

/// A word or a short phrase, and what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub word: String,
    /// Empty if the list gives none.
    pub meaning: String,
}

/// Why some text of a list is not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Character(char),
    TooLong,
    NotAWord,
    Number,
    Title,
    Header,
}

/// Why a word cannot be played, if it cannot. Single spaces may stand inside it.
pub fn fault(word: &str) -> Option<Reason> {
    if let Some(c) = word.chars().find(|&c| c != ' ' && !is_playable(c)) {
        return Some(Reason::Character(c));
    }
    if word.chars().count() > LONGEST {
        return Some(Reason::TooLong);
    }
    let has_stray_space = word.split(' ').any(str::is_empty);
    if has_stray_space || !word.chars().any(char::is_alphanumeric) {
        return Some(Reason::NotAWord);
    }
    None
}
