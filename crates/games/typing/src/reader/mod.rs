//! Reading a teacher's file, in three steps that she can each overrule.
//!
//! 1. The bytes become text, by an encoding (`source`).
//! 2. The text becomes a `Grid` of cells, by a [`Separator`] (`delimited`, `lines`) or by its own
//!    structure (`json`, `xml`).
//! 3. Two of the grid's columns become the [`Table`] of words and meanings. A list of
//!    Chinese words becomes one of readings and characters (`chinese`).
//!
//! One separator holds for the whole file, and no later step cuts a cell. Text that is not played
//! stays in the table as a struck row, with its line and the reason.

mod chinese;
mod columns;
mod delimited;
mod entry;
mod grid;
mod headings;
mod json;
mod lines;
mod names;
mod phonetics;
mod source;
#[cfg(feature = "spreadsheets")]
pub mod spreadsheet;
mod table;
#[cfg(test)]
mod tests;
mod xml;

use anyhow::Result;
use encoding_rs::{BIG5, GBK};
use fangkuai_kit::{GivenFile, has_extension};

pub use self::entry::one_line;
use self::grid::{Cells, Formality, Grid};
pub use self::source::{is_spreadsheet, recognises, text_of, tidy};
pub use self::table::{Row, Table};
use crate::list_choices::{Choices, Column, Separator};
use crate::pinyin::{dictionary, is_hanzi, syllables};
use crate::settled;

/// Reads a list. The file's name only settles what its contents leave open. A list without one
/// playable word is returned too, since its struck rows tell why.
pub fn read(file: &GivenFile, choices: &Choices) -> Result<Table> {
    let text = text_of(file)?;
    if let Some(rows) = settled::rows(&text) {
        let is_pinyin = settled::is_pinyin(&text);
        let rows = rows.map(|(line, [word, meaning])| {
            // The file may have been edited, with tones.
            let word = if is_pinyin { syllables::typed(word) } else { word.into() };
            Cells::new(line, vec![word, meaning.into()])
        });
        let table = Table::new(&Grid::new(rows.collect(), None, Formality::Settled), choices)?;
        return Ok(Table { is_pinyin, ..table });
    }
    let (text, grid) = grid_of(&file.name, &text, choices)?;
    let usual = Table::new(&grid, choices)?;
    Ok(chinese::table(&text, &grid, &usual, choices).unwrap_or(usual))
}

/// Whether this build must be given the readings of Chinese before it reads a file. The teacher
/// may yet choose a Chinese encoding for it, or a column of Chinese meanings as its words.
pub fn lacks_readings(file: &GivenFile) -> bool {
    if dictionary::is_at_hand() || settled::is_settled(&file.bytes) {
        return false;
    }
    let decoded = |encoding| text_of(&GivenFile { encoding, ..file.clone() }).ok();
    let text = [None, Some(GBK), Some(BIG5)].into_iter().find_map(decoded);
    text.is_some_and(|text| text.contains(is_hanzi))
}

/// The tidied text, and its cells.
fn grid_of(name: &str, text: &str, choices: &Choices) -> Result<(String, Grid)> {
    let is_sheet = text.starts_with(settled::SHEET);
    let text = tidy(text);
    // Characters are taken apart only after the list's own structure has been read.
    let grid = match choices.separator.filter(|&separator| separator != Separator::Characters) {
        None if is_sheet => delimited::split(&text, Separator::Sign('\t'), true),
        None if json::is_json(name, &text) => json::grid(&text)?,
        None if xml::is_xml(name, &text) => xml::grid(&text)?,
        None => find_grid(&text, has_extension(name, &["csv", "tsv"]), &choices.words),
        Some(sign @ (Separator::Sign(_) | Separator::Gaps)) => delimited::split(&text, sign, true),
        Some(separator) => lines::split(&text, separator),
    };
    Ok((text, grid))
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
