//! Spreadsheets, as text that the rest of the reader takes.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use calamine::{Reader, SheetType, SheetVisible, open_workbook_auto_from_rs};

use super::entry::one_line;
use crate::settled::SHEET;
use crate::word::LARGEST_FILE;

/// Turns an `.xlsx`, `.xls` or `.ods` file into text that `--words` and the review take in its
/// place. It has a line for each row and tabs between the cells. Visible sheets follow each other,
/// except those with other columns than the longest, of which a heading tells.
pub fn spreadsheet_as_text(bytes: &[u8]) -> Result<String> {
    let mut book = open_workbook_auto_from_rs(Cursor::new(bytes))
        .ok()
        .context("it is damaged, locked, or no spreadsheet. Save it as .xlsx or \"CSV UTF-8\"")?;
    let mut sheets = Vec::new();
    let listed = book.sheets_metadata().to_vec();
    for sheet in listed.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let cells = book.worksheet_range(&sheet.name).context("the spreadsheet is damaged")?;
        if sheet.visible == SheetVisible::Visible && !cells.is_empty() {
            sheets.push((one_line(&sheet.name).replace(',', " "), cells));
        }
    }
    let longest = sheets.iter().rev().max_by_key(|(_, cells)| cells.height());
    let width = longest.map(|(_, cells)| cells.width());
    sheets.sort_by_key(|(_, cells)| Some(cells.width()) != width);
    let mut text = SHEET.to_owned();
    for (index, (name, cells)) in sheets.iter().enumerate() {
        if Some(cells.width()) != width {
            text += &format!("[sheet {name} has other columns]\n");
            continue;
        } else if index > 0 {
            text += &format!("[sheet {name}]\n");
        }
        text += &"\n".repeat(cells.start().map_or(0, |(row, _)| row as usize));
        for row in cells.rows() {
            let quoted =
                |cell| format!("\"{}\"", one_line(&format!("{cell}")).replace('"', "\"\""));
            text += &(row.iter().map(quoted).collect::<Vec<_>>().join("\t") + "\n");
            ensure!(text.len() <= LARGEST_FILE, "over {} MiB of text", LARGEST_FILE >> 20);
        }
    }
    Ok(text)
}
