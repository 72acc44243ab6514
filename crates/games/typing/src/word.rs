//! What can be played as a word, and why something else cannot.

use super::latin::is_playable;

/// The longest word that the field holds with a margin, in characters.
pub const LONGEST: usize = 28;
/// Meanings are cut to this many characters.
pub const LONGEST_MEANING: usize = 200;
/// The largest list, in bytes. Word books in JSON, with their example sentences, reach 10 MB.
pub const LARGEST_FILE: usize = 16 << 20;

/// A word or a short phrase, and what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub word: String,
    /// Empty if the list gives none.
    pub meaning: String,
}

/// The characters with which the meaning of a reading begins.
pub fn characters_in(meaning: &str) -> &str {
    meaning.split(' ').next().unwrap_or_default()
}

/// Why some text of a list is not played, or is played with a doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Character(char),
    TooLong,
    NotAWord,
    Number,
    Title,
    Header,
    /// It has signs that words do not have.
    Signs,
    /// Its line may hold more than one entry.
    Several,
    /// Its row has a quotation mark without a partner.
    Quote,
    /// Its row has more cells than the header.
    ExtraCells,
    /// This Chinese character has several readings, and the dictionary lacks the word.
    Readings(char),
    /// The list's own pinyin is no reading of the characters.
    OddReading,
    /// It ends in what may be phonetics without brackets.
    Phonetics,
}

impl Reason {
    /// Whether text is left out for this reason.
    pub fn strikes(self) -> bool {
        use Reason::{Character, Header, NotAWord, Number, Title, TooLong};
        matches!(self, Character(_) | TooLong | NotAWord | Number | Title | Header)
    }
}

/// Which way a whole list was read that can be read in two. Columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    /// The words are those of one column, though the other could be played as well.
    Column { words: usize, other: usize },
    /// Every cell is a word, though the first column could be words and the rest their meanings.
    EveryCell,
    /// Each line is one phrase, though it could be several words, or a word and its meaning.
    WholeLines,
    /// Every second line is a meaning.
    NextLine,
    /// The lines are too long to be entries, so they are taken word by word.
    EveryWord,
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
