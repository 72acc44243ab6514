//! What reading a list has found: its words, what was left out, and what had to be guessed.

use std::collections::{HashMap, HashSet};

use super::entry::{clean_meaning, clean_word};
use crate::word::{Entry, LONGEST_MEANING, Reason, fault};

/// Some text of the file that is not played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// The number of its line, or `None` in a JSON file.
    pub line: Option<usize>,
    pub text: String,
    pub reason: Reason,
}

/// Which way a table was read that can be read in two. Columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    /// The words are those of one column, though the other could be played as well.
    Column { words: usize, other: usize },
    /// Every cell is a word, though the first column could be words and the rest their meanings.
    EveryCell,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Each word once, in the file's order.
    pub entries: Vec<Entry>,
    pub left_out: Vec<LeftOut>,
    /// The encoding that the file was read in, if it turned out not to be in it.
    pub failed_encoding: Option<&'static str>,
    pub taken: Option<Taken>,
    /// How many columns there are to choose from, or 0 if the list is no table.
    pub columns: usize,
    /// Each word's index in `entries`, and the texts in `left_out`. `finish` frees both.
    places: HashMap<String, usize>,
    named: HashSet<String>,
}

impl Reading {
    /// Adds a word, or notes why it cannot be played. A word that comes again gains the meaning.
    pub(super) fn add(&mut self, line: Option<usize>, word: &str, meaning: &str) {
        let word = clean_word(word);
        let is_number = !word.chars().any(char::is_alphabetic);
        match fault(&word) {
            _ if word.is_empty() => {}
            Some(reason) => self.leave_out(line, &word, reason),
            None if word.contains('(') != word.contains(')') => {
                self.leave_out(line, &word, Reason::NotAWord)
            }
            None if is_number => self.leave_out(line, &word, Reason::Number),
            None => {
                let place = *self.places.entry(word).or_insert_with_key(|word| {
                    self.entries.push(Entry { word: word.clone(), meaning: String::new() });
                    self.entries.len() - 1
                });
                add_meaning(&mut self.entries[place].meaning, &clean_meaning(meaning));
            }
        }
    }

    /// Text that could not be decoded is not named: one warning speaks for all of it.
    pub(super) fn leave_out(&mut self, line: Option<usize>, text: &str, reason: Reason) {
        let text = text.trim();
        let is_undecoded =
            self.failed_encoding.is_some() && text.contains(char::REPLACEMENT_CHARACTER);
        if !is_undecoded && self.named.insert(text.to_owned()) {
            self.left_out.push(LeftOut { line, text: text.to_owned(), reason });
        }
    }

    /// A list of nothing but numbers is for practising them, so there they are the words.
    pub(super) fn finish(&mut self) {
        let is_number = |left_out: &LeftOut| left_out.reason == Reason::Number;
        let only_numbers = self.entries.is_empty() && self.left_out.iter().all(is_number);
        if only_numbers && self.failed_encoding.is_none() {
            let entry = |left_out: LeftOut| Entry { word: left_out.text, meaning: String::new() };
            self.entries = self.left_out.drain(..).map(entry).collect();
        }
        self.places = HashMap::new();
        self.named = HashSet::new();
    }
}

fn add_meaning(known: &mut String, meaning: &str) {
    if !meaning.is_empty() && !known.contains(meaning) {
        let joined = if known.is_empty() { meaning.into() } else { format!("{known}; {meaning}") };
        *known = joined.chars().take(LONGEST_MEANING).collect::<String>().trim_end().into();
    }
}
