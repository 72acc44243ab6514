//! A file as rows of cells, and finding the header among them.

use super::columns::{Content, Profile};
use super::entry::is_foreign;
use super::headings;
use super::names::{self, Holds};
use crate::list_choices::Separator;
use crate::word::{Guess, Reason};

/// A header is looked for in this many rows, since titles may stand above it.
const HEADER_ROWS: usize = 8;
/// A row with more cells is a list of words.
pub const WIDEST: usize = 64;

pub struct Cells {
    /// In JSON and XML it is the number of the record.
    pub line: usize,
    pub cells: Vec<String>,
    pub doubt: Option<Reason>,
}

impl Cells {
    pub fn new(line: usize, cells: Vec<String>) -> Cells {
        Cells { line, cells, doubt: None }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// Gathers records with named fields into a grid, with a column for each name.
#[derive(Default)]
pub struct Records {
    names: Vec<String>,
    rows: Vec<Cells>,
}

impl Records {
    pub fn add(&mut self, fields: impl IntoIterator<Item = (String, String)>) {
        let mut cells = Vec::new();
        for (name, text) in fields {
            let at = self.names.iter().position(|known| *known == name).unwrap_or(self.names.len());
            if at == WIDEST {
                continue;
            } else if at == self.names.len() {
                self.names.push(name);
            }
            cells.resize(cells.len().max(at + 1), String::new());
            cells[at] = text;
        }
        self.rows.push(Cells::new(self.rows.len() + 1, cells));
    }

    pub fn into_grid(self) -> Grid {
        // The cells of arrays have numbers for names, which say nothing.
        let is_named = self.names.first().is_some_and(|name| name != "1");
        Grid::new(self.rows, is_named.then(|| Cells::new(0, self.names)), Formality::Exported)
    }
}

/// How strongly a file's separator and name suggest that it is a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formality {
    /// Commas with spaces after them, or columns made of spaces: as people type plain lists.
    Typed,
    /// Bare commas, in a file that is not named as a table.
    Unclear,
    /// Tabs, or a `.csv`.
    Exported,
    /// Lines that are already divided into a word and its meaning.
    Divided,
    /// The same, and checked by a teacher.
    Settled,
}

pub struct Grid {
    /// The titles and the header, in the file's order.
    pub above: Vec<Cells>,
    pub header: Option<Vec<String>>,
    pub rows: Vec<Cells>,
    pub columns: Vec<Profile>,
    pub formality: Formality,
    /// `None` where the file's own structure gives the cells.
    pub separator: Option<Separator>,
    pub guess: Option<Guess>,
}

/// Whether a row names the columns: surely (`Header`), or perhaps (`Title`).
fn naming(row: &Cells, formality: Formality) -> Option<Reason> {
    let names: Vec<Option<Holds>> = row.filled().map(names::holds).collect();
    let known = names.iter().flatten().count();
    // A column of `Week 1` and one of `Week 2` are both words.
    if names.len() < 2 || row.filled().any(headings::is_section) {
        None
    } else if formality == Formality::Typed {
        let is_header = known == names.len() && names.iter().any(|&n| n < Some(Holds::Other));
        is_header.then_some(Reason::Title)
    } else if known >= 2 && 2 * known >= names.len() {
        Some(Reason::Header)
    } else {
        // In `front,前面` the name is a word, with its meaning.
        let is_explained = names.len() == 2 && row.filled().any(|cell| cell.contains(is_foreign));
        (names.contains(&Some(Holds::Words)) && !is_explained).then_some(Reason::Title)
    }
}

/// Whether the first row is unlike the rest: words above numbers, or capitals above small letters.
fn stands_out(rows: &[Cells]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let differs = |at: usize, above: fn(char) -> bool, below: fn(char) -> bool| {
        first.cell(at).starts_with(above) && rest.iter().all(|row| row.cell(at).starts_with(below))
    };
    let mut columns = 0..first.cells.len();
    let has_numbers = columns.clone().any(|at| differs(at, char::is_alphabetic, char::is_numeric));
    let has_capitals = columns.all(|at| differs(at, char::is_uppercase, char::is_lowercase));
    rest.len() >= 2 && (has_numbers || has_capitals) && !first.filled().all(headings::is_section)
}

/// The header's index, and how sure it is.
fn find_header(rows: &[Cells], formality: Formality) -> Option<(usize, Reason)> {
    if let Some(at) = rows.iter().position(|row| row.doubt == Some(Reason::Header)) {
        return Some((at, Reason::Header));
    }
    let first = rows.iter().take(HEADER_ROWS).take_while(|row| row.filled().count() < 2).count();
    for at in first..(first + 2).min(rows.len().saturating_sub(1)) {
        // Only a title, which is narrower, may stand between the start and the header.
        let may_be_header = at == first || rows[first].filled().count() < rows[at].filled().count();
        if may_be_header && let Some(reason) = naming(&rows[at], formality) {
            return Some((at, reason));
        }
    }
    let is_lone_name = rows.iter().all(|row| row.cells.len() == 1)
        && rows.first().is_some_and(|row| names::holds(row.cell(0)) == Some(Holds::Words));
    let is_unlike = formality == Formality::Exported && stands_out(&rows[first..]);
    if is_lone_name {
        Some((0, Reason::Title))
    } else {
        is_unlike.then_some((first, Reason::Title))
    }
}

impl Grid {
    /// Without a `header`, one is looked for among the first rows.
    pub fn new(mut rows: Vec<Cells>, header: Option<Cells>, formality: Formality) -> Grid {
        let mut header = header.map(|header| header.cells);
        let mut above = Vec::new();
        let is_divided = matches!(formality, Formality::Divided | Formality::Settled);
        if header.is_none()
            && !is_divided
            && let Some((at, reason)) = find_header(&rows, formality)
        {
            above = rows.drain(..=at).collect();
            above[at].doubt = Some(reason);
            header = Some(above[at].cells.clone());
        }
        let widths = header.iter().chain(rows.iter().map(|row| &row.cells)).map(Vec::len);
        let width = widths.max().unwrap_or(0);
        let is_full = |row: &&Cells| row.filled().count() > 1 || header.is_some() || width == 1;
        let profile = |at: usize| {
            let name = header.as_ref().and_then(|names| names.get(at)).map(String::as_str);
            Profile::of(name, rows.iter().filter(is_full).map(|row| row.cell(at)))
        };
        let columns = (0..width).map(profile).collect();
        Grid { above, header, rows, columns, formality, separator: None, guess: None }
    }

    pub fn is_divided(&self) -> bool {
        matches!(self.formality, Formality::Divided | Formality::Settled)
    }

    /// Whether the grid is words in rows and columns, which all are played.
    pub fn is_all_words(&self) -> bool {
        let used = || self.columns.iter().filter(|column| column.content != Content::Empty);
        let is_words = |column: &Profile| column.is_playable() && !column.is_wordy;
        let word_columns = used().filter(|column| is_words(column)).count();
        let is_pairs = self.formality == Formality::Exported && word_columns == 2;
        let are_numbered_lists = word_columns > 2 && used().skip(1).all(is_words);
        let are_words = word_columns > 1 && used().all(is_words) || are_numbered_lists;
        self.header.is_none() && !self.is_divided() && !is_pairs && are_words
    }
}
