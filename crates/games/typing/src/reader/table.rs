//! The table of words and meanings that a grid gives, with all that is in doubt.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::columns::{self, Content};
use super::grid::{Cells, Formality, Grid};
use super::names::{Holds, SUMS, is_among, key};
use super::{entry, headings, phonetics};
use crate::list_choices::{Choices, Column, Separator};
use crate::word::{Entry, Guess, LONGEST_MEANING, Reason, characters_in, fault};

/// A replay carries its list, so the words and meanings together are limited.
const LARGEST_LIST: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub word: String,
    pub meaning: String,
    pub doubt: Option<Reason>,
    /// A struck row is not played. One with a `fault` is always struck.
    pub is_struck: bool,
}

#[derive(Clone, Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// `None` where the file's own structure gives the cells.
    pub separator: Option<Separator>,
    /// Whether the rows' numbers count the records of JSON or XML, and not lines.
    pub counts_records: bool,
    /// How many columns there are to choose from.
    pub width: usize,
    /// From 0. Without a column of words, every cell is a word.
    pub words: Option<usize>,
    pub meanings: Option<usize>,
    pub guess: Option<Guess>,
    /// Whether the words are readings, and the meanings begin with their Chinese characters.
    pub is_pinyin: bool,
}

fn word_column(grid: &Grid, column: &Column) -> Result<Option<usize>> {
    let mut names = grid.header.iter().flatten();
    let width = grid.columns.len();
    let found = match column {
        Column::Best | Column::All if grid.is_divided() => Some(0),
        Column::All => return Ok(None),
        Column::Best if grid.is_all_words() => return Ok(None),
        Column::Best => columns::word_column(&grid.columns).or(Some(0)),
        Column::Number(number) => number.checked_sub(1).filter(|&at| at < width),
        Column::Named(name) => names.position(|cell| cell.to_lowercase() == name.to_lowercase()),
    };
    found.map(Some).with_context(|| {
        let names: String =
            grid.header.iter().flatten().map(|name| format!(", {name:?}")).collect();
        format!("it has no such column: --column takes 1 to {width}{names} or all")
    })
}

/// What is said of a choice of columns that could as well have been another.
fn column_guess(grid: &Grid, words: Option<usize>, meanings: Option<usize>) -> Option<Guess> {
    let Some(words) = words else { return Some(Guess::EveryCell) };
    let other = meanings?;
    let column = grid.columns[other];
    let could_be_words = column.content == Content::Words
        && !column.is_wordy
        && column.named != Some(Holds::Meanings);
    let is_sure = grid.is_divided() || grid.columns[words].named == Some(Holds::Words);
    (could_be_words && !is_sure).then_some(Guess::Column { words: words + 1, other: other + 1 })
}

/// Whether a row of a table is a title, a section's heading or a sum.
fn is_heading(grid: &Grid, index: usize, words: usize, meanings: Option<usize>) -> bool {
    let row = &grid.rows[index];
    let text = row.filled().next().unwrap_or_default();
    if row.cell(words).is_empty() {
        return true;
    } else if meanings.is_some_and(|at| row.cell(at).contains(char::is_alphabetic)) {
        return false;
    }
    let is_unlike = grid
        .rows
        .iter()
        .skip(1)
        .take(20)
        .all(|row| row.filled().count() > 1 || row.cell(words).starts_with(char::is_lowercase));
    let is_title = index == 0 && grid.header.is_none() && text.starts_with(char::is_uppercase);
    let is_sum =
        index + 1 == grid.rows.len() && grid.columns.len() > 1 && is_among(SUMS, &key(text));
    is_sum || row.filled().count() == 1 && (headings::is_heading(text) || is_title && is_unlike)
}

impl Table {
    pub(super) fn new(grid: &Grid, choices: &Choices) -> Result<Table> {
        let width = grid.columns.len();
        let words = word_column(grid, &choices.words)?;
        let meanings = words.and_then(|words| match choices.meanings {
            Some(at) => Some(at).filter(|&at| at < width && at != words),
            None if grid.is_divided() => (width == 2).then(|| 1 - words),
            None => columns::meaning_column(&grid.columns, words),
        });
        let is_found = choices.words == Column::Best;
        let guess = grid.guess.or(column_guess(grid, words, meanings).filter(|_| is_found));
        let separator = grid.separator;
        let counts_records = separator.is_none() && !grid.is_divided();
        let mut table =
            Table { separator, counts_records, width, words, meanings, guess, ..Table::default() };
        for row in &grid.above {
            table.add_heading(row, row.doubt.unwrap_or(Reason::Title));
        }
        for index in 0..grid.rows.len() {
            table.add_row(grid, index);
        }
        // A list of nothing but numbers is for practising them, so there they are the words.
        if table.rows.iter().all(|row| row.doubt == Some(Reason::Number)) {
            for row in &mut table.rows {
                (row.doubt, row.is_struck) = (None, false);
            }
        }
        if grid.formality != Formality::Settled && separator != Some(Separator::Nothing) {
            table.settle_plain_phonetics();
        }
        Ok(table)
    }

    /// `bike baik` may be a word and its phonetics. It is, if most of the list is like that, and
    /// otherwise it is a doubt. Alone in a list without meanings it is a phrase, as `bye bye` is.
    fn settle_plain_phonetics(&mut self) {
        let mut played: Vec<&mut Row> = self.rows.iter_mut().filter(|row| !row.is_struck).collect();
        let all = played.len();
        played.retain(|row| phonetics::before_likely(&row.word).is_some());
        let likely = played.len();
        for row in played.into_iter().filter(|row| likely > 1 || !row.meaning.is_empty()) {
            match phonetics::before_likely(&row.word) {
                Some(word) if likely > 2 && 2 * likely > all && !row.meaning.is_empty() => {
                    row.word = word.into();
                }
                _ => row.doubt = row.doubt.or(Some(Reason::Phonetics)),
            }
        }
    }

    fn add_row(&mut self, grid: &Grid, index: usize) {
        let row = &grid.rows[index];
        let Some(words) = self.words else {
            for cell in row.filled() {
                let is_heading = headings::is_heading(cell);
                self.add_cell(
                    row.line,
                    cell,
                    "",
                    is_heading.then_some(Reason::Title).or(row.doubt),
                );
            }
            return;
        };
        let meanings = self.meanings;
        let meaning = |shift: usize| meanings.map_or("", |at| row.cell(at + shift));
        if grid.formality == Formality::Settled {
            self.add(row.line, row.cell(words).into(), entry::one_line(meaning(0)), None);
        } else if row.doubt == Some(Reason::Header) || grid.header.as_ref() == Some(&row.cells) {
            self.add_heading(row, Reason::Header);
        } else if !grid.is_divided() && is_heading(grid, index, words, meanings) {
            self.add_heading(row, Reason::Title);
        } else {
            let is_too_wide = grid.header.as_ref().is_some_and(|h| row.filled().count() > h.len());
            let doubt = row.doubt.or(is_too_wide.then_some(Reason::ExtraCells));
            // A sheet for printing repeats its columns side by side.
            let name = |at: usize| grid.header.as_ref()?.get(at).filter(|name| !name.is_empty());
            for at in words..self.width {
                if at == words || name(at).is_some() && name(at) == name(words) {
                    self.add_cell(row.line, row.cell(at), meaning(at - words), doubt);
                }
            }
        }
    }

    /// The row keeps its word and its meaning, in case the teacher brings it back.
    fn add_heading(&mut self, row: &Cells, reason: Reason) {
        let word = self.words.map(|at| row.cell(at)).filter(|cell| !cell.is_empty());
        let word = word.or(row.filled().next()).unwrap_or_default();
        self.add_cell(row.line, word, self.meanings.map_or("", |at| row.cell(at)), Some(reason));
    }

    /// Without a `meaning`, the cell may hold its own.
    fn add_cell(&mut self, line: usize, cell: &str, meaning: &str, doubt: Option<Reason>) {
        if doubt.is_some_and(Reason::strikes) {
            return self.add(line, entry::one_line(cell), entry::clean_meaning(meaning), doubt);
        }
        let text = entry::without_marker(cell);
        let is_whole = self.separator == Some(Separator::Nothing);
        let (word, rest) = if is_whole { (text, None) } else { entry::split(text) };
        let meaning = if meaning.is_empty() { rest.unwrap_or_default() } else { meaning };
        let word = entry::clean_word(word);
        let doubt = doubt.or(entry::oddity(&word));
        self.add(line, word, entry::clean_meaning(meaning), doubt);
    }

    fn add(&mut self, line: usize, word: String, meaning: String, doubt: Option<Reason>) {
        if !word.is_empty() {
            let is_heading = matches!(doubt, Some(Reason::Title | Reason::Header));
            let doubt = if is_heading { doubt } else { fault(&word).or(doubt) };
            let is_struck = doubt.is_some_and(Reason::strikes);
            self.rows.push(Row { line, word, meaning, doubt, is_struck });
        }
    }

    /// Each word that is not struck, once. A word that comes again gains the meaning.
    /// Chinese words that sound alike stay apart.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut places = HashMap::new();
        for Row { word, meaning, .. } in self.rows.iter().filter(|row| !row.is_struck) {
            let characters = if self.is_pinyin { characters_in(meaning) } else { "" };
            let place = *places.entry((word, characters)).or_insert(entries.len());
            if place == entries.len() {
                entries.push(Entry { word: word.clone(), meaning: String::new() });
            }
            let known = &mut entries[place].meaning;
            if known.is_empty() || !self.is_pinyin && !known.contains(meaning) {
                let all = if known.is_empty() { meaning } else { &format!("{known}; {meaning}") };
                *known = all.chars().take(LONGEST_MEANING).collect::<String>().trim_end().into();
            }
        }
        let size: usize = entries.iter().map(|e| e.word.len() + e.meaning.len() + 8).sum();
        ensure!(size <= LARGEST_LIST, "over {} MiB of words: split it", LARGEST_LIST >> 20);
        Ok(entries)
    }
}
