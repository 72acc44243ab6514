//! Reading a teacher's file, in three steps that she can each overrule.
//!
//! 1. The bytes become text, by an encoding (`source`).
//! 2. The text becomes a `Grid` of cells, by a [`Separator`] (`delimited`, `lines`) or by its own
//!    structure (`json`, `xml`, `settled`).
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
mod separator;
pub mod settled;
mod source;
#[cfg(feature = "spreadsheets")]
pub mod spreadsheet;
mod table;
#[cfg(test)]
mod tests;
mod xml;

use anyhow::Result;
use fangkuai_kit::{GivenFile, has_extension};

pub use self::columns::Column;
pub use self::entry::one_line;
use self::grid::{Formality, Grid};
pub use self::separator::Separator;
pub use self::source::{LARGEST_FILE, is_spreadsheet, recognises, text_of, tidy};
pub use self::table::{Choices, Row, Table};

/// Reads a list. The file's name only settles what its contents leave open. A list without one
/// playable word is returned too, since its struck rows tell why.
pub fn read(file: &GivenFile, choices: &Choices) -> Result<Table> {
    let text = text_of(file)?;
    if let Some(grid) = settled::grid(&text) {
        return Table::new(&grid, choices);
    }
    let is_sheet = text.starts_with(source::SHEET);
    let text = tidy(&text);
    let is_named_table = is_sheet || has_extension(&file.name, &["csv", "tsv"]);
    let grid = match choices.separator {
        None if is_sheet => delimited::split(&text, Separator::Sign('\t'), true),
        None if json::is_json(&file.name, &text) => json::grid(&text)?,
        None if xml::is_xml(&file.name, &text) => xml::grid(&text)?,
        None => find_grid(&text, is_named_table, &choices.words),
        Some(sign @ (Separator::Sign(_) | Separator::Gaps)) => {
            delimited::split(&text, sign, is_named_table)
        }
        Some(separator) => lines::split(&text, separator, is_named_table),
    };
    Table::new(&grid, choices)
}

fn find_grid(text: &str, is_named_table: bool, words: &Column) -> Grid {
    let wants_columns = matches!(words, Column::Number(_) | Column::Named(_));
    if let Some(grid) = delimited::find(text, is_named_table, wants_columns) {
        // `cat, dog` on every line is a plain list, though it has the shape of a table.
        let is_plain = grid.formality == Formality::Typed && grid.is_all_words();
        if wants_columns || !is_plain {
            return grid;
        }
    }
    if *words == Column::All {
        return lines::split(text, Separator::Spaces, is_named_table);
    }
    let (separator, guess) = lines::find(text);
    Grid { guess, ..lines::split(text, separator, is_named_table) }
}
