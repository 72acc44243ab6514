//! What each column of a table is like, and so which holds the words and which their meanings.

use std::collections::HashSet;

use super::entry;
use super::names::{self, Holds};
use crate::word::LONGEST;

/// How many rows are looked at.
const SAMPLE: usize = 500;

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
    let is_phonetic = entry::is_meaning(text) && entry::clean_meaning(text).is_empty();
    let is_count = cell.split_once(':').is_some_and(|parts| parts.0.parse::<f64>().is_ok());
    let is_code = text.starts_with(['#', '{']) || text.contains("://") || is_count;
    if !text.contains(char::is_alphabetic) || is_code || is_phonetic {
        return Content::Labels;
    }
    let (word, meaning) = entry::split_line(text);
    let word = entry::clean_word(word);
    let is_long = word.split(' ').count() > 5 || word.contains(' ') && word.len() > LONGEST;
    if entry::is_meaning(text) || is_long || word.contains(entry::is_foreign) {
        Content::Explanations
    } else if meaning.is_some() || word.contains([',', ';']) {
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
    /// Whether most of its cells end as sentences do.
    is_sentences: bool,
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
        let named = header.and_then(names::holds);
        let content = if filled.is_empty() || named.is_none() && 3 * filled.len() < cells.len() {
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
        let words = filled.iter().flat_map(|cell| cell.split_whitespace());
        let is_wordy =
            words.filter(|w| w.starts_with(char::is_alphabetic)).count() > 2 * filled.len();
        let is_sentences =
            2 * filled.iter().filter(|c| entry::is_sentence(c)).count() > filled.len();
        Profile { content, named, is_wordy, is_sentences }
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
        (None, _) if column.is_playable() => Some(2),
        (Some(Holds::Meanings), _) if column.is_playable() => Some(3),
        (Some(Holds::Words | Holds::Language), _) => Some(4),
        _ if column.is_playable() => Some(5),
        _ => None,
    };
    let ranked = columns.iter().enumerate().filter_map(|(at, column)| Some((rank(column)?, at)));
    ranked.min().map(|(_, at)| at)
}

/// The column of the meanings: by its name, or else the nearest that is no label. Sentences that
/// follow other sentences are the translations of examples.
pub fn meaning_column(columns: &[Profile], words: usize) -> Option<usize> {
    let is_sentences = |at: usize| at != words && columns.get(at).is_some_and(|c| c.is_sentences);
    let rank = |at: usize| match (columns[at].named, columns[at].content) {
        (_, Content::Empty) | (Some(Holds::Other), _) => None,
        _ if is_sentences(at) && is_sentences(at.wrapping_sub(1)) => None,
        (Some(Holds::Meanings), _) => Some(0),
        (_, Content::Labels) => None,
        _ => Some(if is_sentences(at) { 2 } else { 1 }),
    };
    let others = (0..columns.len()).filter(|&at| at != words);
    others.filter_map(|at| Some((rank(at)?, at < words, at))).min().map(|(.., at)| at)
}
