//! A table: finding its header, and playing one of its columns.

use anyhow::{Context, Result};

use super::columns::{self, Column, Content, Profile};
use super::entry::{self, SEPARATORS};
use super::headings;
use super::lines::add_entry;
use super::names::{self, Holds};
use super::reading::{Reading, Taken};
use crate::word::Reason;

/// A header is looked for in this many rows, since titles may stand above it.
const HEADER_ROWS: usize = 8;
/// A cell with more words than this is a list of them, and they do not share a meaning.
const MOST_SYNONYMS: usize = 4;
/// A row with more cells is a list of words.
pub const WIDEST: usize = 64;

pub struct Row {
    pub line: Option<usize>,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn text(&self) -> String {
        self.filled().collect::<Vec<_>>().join(", ")
    }
}

/// How strongly a file's delimiter and name suggest that it is a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formality {
    /// Commas with spaces after them, or columns made of spaces: as people type plain lists.
    Typed,
    /// Bare commas, in a file that is not named as a table.
    Unclear,
    /// Tabs, or a `.csv`.
    Exported,
}

pub struct Table {
    titles: Vec<Row>,
    pub header: Option<Row>,
    pub rows: Vec<Row>,
    pub columns: Vec<Profile>,
    formality: Formality,
}

/// Whether a row names the columns, going by the names alone.
fn has_known_names(row: &Row, formality: Formality) -> bool {
    let names: Vec<Option<Holds>> = row.filled().map(names::holds).collect();
    let known = names.iter().flatten().count();
    let names_words = names.contains(&Some(Holds::Words));
    // A column of `Week 1` and one of `Week 2` are both words.
    let are_sections = row.filled().any(|cell| headings::after_section(cell).is_some());
    let is_enough = match formality {
        Formality::Typed => known == names.len() && names.iter().any(|&n| n < Some(Holds::Other)),
        _ => known >= 2 && 2 * known >= names.len() || names_words,
    };
    names.len() >= 2 && is_enough && !are_sections
}

/// Whether the first row is unlike the rest: words above numbers, or capitals above small letters.
fn stands_out(rows: &[Row]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let all_below = |column: usize, test: fn(&str) -> bool| {
        rest.len() >= 2 && rest.iter().all(|row| test(row.cell(column)))
    };
    let is_number = |cell: &str| cell.parse::<f64>().is_ok();
    let cells = || first.cells.iter().enumerate();
    let names_numbers = |(at, cell): (usize, &String)| {
        cell.contains(char::is_alphabetic) && all_below(at, is_number)
    };
    let is_capital_above = |(at, cell): (usize, &String)| {
        cell.starts_with(char::is_uppercase) && all_below(at, |c| c.starts_with(char::is_lowercase))
    };
    let are_sections = first.filled().all(|cell| headings::after_section(cell).is_some());
    !are_sections && (cells().any(names_numbers) || cells().all(is_capital_above))
}

impl Table {
    /// Without a `header`, one is looked for among the first rows.
    pub fn new(mut rows: Vec<Row>, mut header: Option<Row>, formality: Formality) -> Table {
        let mut titles = Vec::new();
        if header.is_none() {
            let lone = rows.iter().take(HEADER_ROWS).take_while(|row| row.filled().count() < 2);
            let first = lone.count();
            let mut candidates = first..(first + 2).min(rows.len().saturating_sub(1));
            // Only a title, which is narrower, may stand between the start and the header.
            let may_be_header =
                |at: usize| at == first || rows[first].filled().count() < rows[at].filled().count();
            let named =
                candidates.find(|&at| may_be_header(at) && has_known_names(&rows[at], formality));
            let unnamed = || {
                (formality == Formality::Exported && stands_out(&rows[first..])).then_some(first)
            };
            if let Some(at) = named.or_else(unnamed) {
                titles = rows.drain(..=at).collect();
                header = titles.pop();
            }
        }
        let width = header.iter().chain(&rows).map(|row| row.cells.len()).max().unwrap_or(0);
        let profile = |at| {
            let cells = rows.iter().filter(|row| row.filled().count() > 1 || header.is_some());
            Profile::of(header.as_ref().map(|row| row.cell(at)), cells.map(|row| row.cell(at)))
        };
        let columns = (0..width).map(profile).collect();
        Table { titles, header, rows, columns, formality }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn has_words(&self) -> bool {
        columns::word_column(&self.columns).is_some()
    }

    /// Whether the table is words in rows and columns, which all are played as in a plain list.
    pub fn is_grid_of_words(&self) -> bool {
        let used = || self.columns.iter().filter(|column| column.content != Content::Empty);
        let is_words = |column: &Profile| column.is_playable() && !column.is_wordy;
        let word_columns = used().filter(|column| is_words(column)).count();
        let is_pairs = self.formality == Formality::Exported && word_columns == 2;
        let are_numbered_lists = word_columns > 2 && used().skip(1).all(is_words);
        self.header.is_none() && !is_pairs && (used().all(is_words) || are_numbered_lists)
    }

    /// Says that a grid could be read the other way, unless it looks typed as a plain list.
    pub fn note_grid(&self, reading: &mut Reading) {
        reading.columns = self.width();
        reading.taken = (self.formality != Formality::Typed).then_some(Taken::EveryCell);
    }

    fn chosen(&self, column: &Column) -> Result<usize> {
        let header = self.header.iter().flat_map(|header| &header.cells);
        let found = match column {
            Column::Best | Column::All => columns::word_column(&self.columns),
            Column::Number(number) => number.checked_sub(1).filter(|&at| at < self.width()),
            Column::Named(name) => {
                header.clone().position(|cell| cell.to_lowercase() == name.to_lowercase())
            }
        };
        found.with_context(|| {
            let names: String = header.map(|name| format!(", {name:?}")).collect();
            format!("it has no such column: --column takes 1 to {}{names} or all", self.width())
        })
    }

    pub fn read(&self, column: &Column, reading: &mut Reading) -> Result<()> {
        let words = self.chosen(column)?;
        let meanings = columns::meaning_column(&self.columns, words);
        reading.columns = reading.columns.max(self.width());
        let is_sure = *column != Column::Best || self.columns[words].named == Some(Holds::Words);
        let could_be_words = |&at: &usize| {
            let Profile { content, named, is_wordy } = self.columns[at];
            content == Content::Words && !is_wordy && named != Some(Holds::Meanings)
        };
        if let Some(other) = meanings.filter(could_be_words).filter(|_| !is_sure) {
            reading.taken = Some(Taken::Column { words: words + 1, other: other + 1 });
        }
        for title in &self.titles {
            reading.leave_out(title.line, &title.text(), Reason::Title);
        }
        if let Some(header) = self.header.as_ref().filter(|header| header.line.is_some()) {
            reading.leave_out(header.line, &header.text(), Reason::Header);
        }
        // A sheet for printing repeats its columns side by side.
        let name = |at: usize| self.header.as_ref().map(|header| header.cell(at));
        let is_repeat = |&at: &usize| {
            at == words || name(at).is_some_and(|n| !n.is_empty()) && name(at) == name(words)
        };
        let repeats: Vec<usize> = (words..self.width()).filter(is_repeat).collect();
        for (index, row) in self.rows.iter().enumerate() {
            if self.is_heading(index, words) {
                reading.leave_out(row.line, &row.text(), Reason::Title);
            } else if self.header.as_ref().is_none_or(|header| header.cells != row.cells) {
                for &at in &repeats {
                    let meaning = meanings.map_or("", |meanings| row.cell(meanings + at - words));
                    add_cell(row.line, row.cell(at), meaning, reading);
                }
            }
        }
        Ok(())
    }

    /// Whether a row is a title or a section's heading, alone in its row.
    fn is_heading(&self, index: usize, words: usize) -> bool {
        let row = &self.rows[index];
        let text = row.filled().next().unwrap_or_default();
        let is_title = || {
            let others = &self.rows[1..];
            let is_odd = text.contains(' ')
                || others.len() >= 2 && others.iter().all(|row| row.filled().count() > 1)
                || self
                    .rows
                    .get(1)
                    .is_some_and(|next| next.cell(words).starts_with(char::is_lowercase));
            index == 0 && self.header.is_none() && text.starts_with(char::is_uppercase) && is_odd
        };
        row.line.is_some()
            && row.filled().count() == 1
            && (headings::is_heading(text) || row.cell(words).is_empty() || is_title())
    }
}

/// Adds a cell's word, or each of `a, an`. Without a `meaning`, the cell may hold its own.
pub fn add_cell(line: Option<usize>, cell: &str, meaning: &str, reading: &mut Reading) {
    let (words, own_meaning) = entry::split(entry::without_marker(cell));
    let meaning = if meaning.is_empty() { own_meaning.unwrap_or_default() } else { meaning };
    let meaning: String = meaning.chars().take(1000).collect();
    // In `der Hund, -e` the ending is no word.
    let is_word = |&(nth, word): &(usize, &str)| nth == 0 || !word.trim().starts_with(['-', '¨']);
    for (nth, word) in entry::headword(words).split(SEPARATORS).enumerate().filter(is_word) {
        add_entry(line, word, if nth < MOST_SYNONYMS { &meaning } else { "" }, reading);
    }
}
