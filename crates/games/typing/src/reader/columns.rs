//! What each column of a table is like, and so which holds the words and which their meanings.

use std::collections::HashSet;
use std::convert::Infallible;
use std::str::FromStr;

use super::entry;
use super::names::{self, Holds};
use crate::word::LONGEST;

/// How many rows are looked at.
const SAMPLE: usize = 500;

/// The column that a teacher asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Column {
    /// The one that is most like a column of words.
    #[default]
    Best,
    /// From 1.
    Number(usize),
    Named(String),
    /// Every cell, as in a plain list.
    All,
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Column, Infallible> {
        Ok(match text.trim() {
            all if all.eq_ignore_ascii_case("all") => Column::All,
            text => text.parse().map_or_else(|_| Column::Named(text.into()), Column::Number),
        })
    }
}

/// What most cells of a column are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Empty,
    /// Numbers, phonetics, or a few labels over and over.
    Labels,
    /// Words and short phrases, and nothing else.
    Words,
    /// Words with phonetics, notes or alternatives in the same cell.
    Entries,
    /// Sentences, or another script.
    Explanations,
}

fn content_of_cell(cell: &str) -> Content {
    let text = entry::without_marker(cell);
    let is_undecoded = text.matches('\u{FFFD}').count() > text.matches(char::is_alphabetic).count();
    let is_phonetic = entry::is_meaning(text) && entry::clean_meaning(text).is_empty();
    if is_undecoded {
        return Content::Explanations;
    } else if !text.contains(char::is_alphabetic)
        || text.starts_with(['#', '{'])
        || text.contains("://")
        || is_phonetic && !text.contains('\u{FFFD}')
    {
        return Content::Labels;
    }
    let (word, meaning) = entry::split(text);
    let word = entry::clean_word(&word.replace('\u{FFFD}', "e"));
    let is_long = word.split(' ').count() > 3 || word.contains(' ') && word.len() > LONGEST;
    if entry::is_meaning(text) || is_long || word.contains(entry::is_foreign) {
        Content::Explanations
    } else if meaning.is_some() || word.contains(['/', ',', ';']) {
        Content::Entries
    } else {
        Content::Words
    }
}

/// One column of a table.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub content: Content,
    /// What its header says that it holds.
    pub named: Option<Holds>,
    /// Whether its cells have more than two words on average.
    pub is_wordy: bool,
}

impl Profile {
    pub fn of<'a>(header: Option<&str>, cells: impl Iterator<Item = &'a str>) -> Profile {
        let cells: Vec<&str> = cells.take(SAMPLE).collect();
        let filled: Vec<&str> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
        let kinds: Vec<Content> = filled.iter().map(|cell| content_of_cell(cell)).collect();
        let count = |content| kinds.iter().filter(|&&kind| kind == content).count();
        let distinct = filled.iter().collect::<HashSet<_>>().len();
        let repeats = filled.len() >= 4 && 2 * distinct <= filled.len();
        let are_labels = filled.iter().all(|cell| names::is_label(cell));
        let is_named = header.and_then(names::holds).is_some();
        let content = if filled.is_empty() || !is_named && 3 * filled.len() < cells.len() {
            Content::Empty
        } else if 2 * count(Content::Labels) > filled.len() || repeats || are_labels {
            Content::Labels
        } else if 2 * count(Content::Explanations) > filled.len() {
            Content::Explanations
        } else if 4 * count(Content::Words) >= 3 * filled.len() {
            Content::Words
        } else {
            Content::Entries
        };
        let words = filled
            .iter()
            .flat_map(|cell| cell.split_whitespace())
            .filter(|word| word.starts_with(char::is_alphabetic))
            .count();
        Profile {
            content,
            named: header.and_then(names::holds),
            is_wordy: words > 2 * filled.len(),
        }
    }

    pub fn is_playable(self) -> bool {
        matches!(self.content, Content::Words | Content::Entries)
    }
}

/// The column of the words: by its name, or else the first that can be played.
pub fn word_column(columns: &[Profile]) -> Option<usize> {
    let rank = |column: &Profile| match (column.named, column.content) {
        (_, Content::Empty) => None,
        (Some(Holds::Words), content) if content != Content::Explanations => Some(0),
        (Some(Holds::Language), _) if column.is_playable() => Some(1),
        (None, _) if column.is_playable() => Some(if column.is_wordy { 3 } else { 2 }),
        (Some(Holds::Meanings), _) if column.is_playable() => Some(4),
        (Some(Holds::Words | Holds::Language), _) => Some(5),
        _ => None,
    };
    let ranked = columns.iter().enumerate().filter_map(|(at, column)| Some((rank(column)?, at)));
    ranked.min().map(|(_, at)| at)
}

/// The column of the meanings: by its name, or else the nearest that is no label.
pub fn meaning_column(columns: &[Profile], words: usize) -> Option<usize> {
    let rank = |column: &Profile| match (column.named, column.content) {
        (_, Content::Empty) | (Some(Holds::Other), _) => None,
        (Some(Holds::Meanings), _) => Some(0),
        (_, Content::Labels) => None,
        _ => Some(1),
    };
    let others = columns.iter().enumerate().filter(|&(at, _)| at != words);
    let ranked = others.filter_map(|(at, column)| Some((rank(column)?, at < words, at)));
    ranked.min().map(|(.., at)| at)
}
