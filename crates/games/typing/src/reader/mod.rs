//! Reading a teacher's file, in three steps that she can each overrule.
//!
//! 1. The bytes become text, by an encoding (`source`).
//! 2. The text becomes a `Grid` of cells, by a [`Separator`] (`delimited`, `lines`) or by its own
//!    structure (`json`, `xml`).
//! 3. Two of the grid's columns become the [`Table`] of words and meanings.
//!
//! One separator holds for the whole file, and no later step cuts a cell. Text that is not played
//! stays in the table as a struck row, with its line and the reason.

mod columns;
mod delimited;
mod entry;
mod grid;
mod headings;
mod json;
mod lines;
mod names;
mod source;
#[cfg(feature = "spreadsheets")]
pub mod spreadsheet;
mod table;
#[cfg(test)]
mod tests;
mod xml;

use anyhow::Result;
use fangkuai_kit::{GivenFile, has_extension};

pub use self::entry::one_line;
use self::grid::{Cells, Formality, Grid};
pub use self::source::{is_spreadsheet, recognises, text_of, tidy};
pub use self::table::{Row, Table};
use crate::list_choices::{Choices, Column, Separator};
use crate::settled;

/// Reads a list. The file's name only settles what its contents leave open. A list without one
/// playable word is returned too, since its struck rows tell why.
pub fn read(file: &GivenFile, choices: &Choices) -> Result<Table> {
    let text = text_of(file)?;
    if let Some(rows) = settled::rows(&text) {
        let rows = rows.map(|(line, cells)| Cells::new(line, cells.map(String::from).into()));
        return Table::new(&Grid::new(rows.collect(), None, Formality::Settled), choices);
    }
    let is_sheet = text.starts_with(settled::SHEET);
    let text = tidy(&text);
    let grid = match choices.separator {
        None if is_sheet => delimited::split(&text, Separator::Sign('\t'), true),
        None if json::is_json(&file.name, &text) => json::grid(&text)?,
        None if xml::is_xml(&file.name, &text) => xml::grid(&text)?,
        None => find_grid(&text, has_extension(&file.name, &["csv", "tsv"]), &choices.words),
        Some(sign @ (Separator::Sign(_) | Separator::Gaps)) => delimited::split(&text, sign, true),
        Some(separator) => lines::split(&text, separator),
    };
    Table::new(&grid, choices)
}

fn find_grid(text: &str, is_named_table: bool, words: &Column) -> Grid {
    let wants_columns = matches!(words, Column::Number(_) | Column::Named(_));
    if let Some(grid) = delimited::find(text, is_named_table, wants_columns) {
        return grid;
    } else if is_named_table && !text.contains([',', ';', '\t']) {
        return delimited::split(text, Separator::Sign(','), true);
    }
    let is_by_word = *words == Column::All;
    let (separator, guess) = if is_by_word { (Separator::Spaces, None) } else { lines::find(text) };
    Grid { guess, ..lines::split(text, separator) }
}
