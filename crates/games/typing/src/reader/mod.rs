//! Reading a teacher's file: which kind of list it is, and so which reader takes it.

mod columns;
mod decode;
mod delimited;
mod entry;
mod headings;
mod json;
mod lines;
mod names;
mod reading;
mod table;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

pub use self::columns::Column;
use self::decode::Decoded;
pub use self::reading::{LeftOut, Reading, Taken};

/// The largest file, in bytes. Word books in JSON, with their example sentences, reach 10 MB.
pub const LARGEST_FILE: usize = 16 << 20;
/// A replay carries its list, so the words and meanings together are limited too.
const LARGEST_LIST: usize = 4 << 20;

/// Reads a list. The file's name only settles what its contents leave open. A list without one
/// playable word is returned too, since what was left out tells why.
pub fn read(
    name: &str,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    column: &Column,
) -> Result<Reading> {
    ensure!(bytes.len() <= LARGEST_FILE, "larger than the limit of {} MiB", LARGEST_FILE >> 20);
    let extension = name.rsplit_once('.').map(|(_, end)| end.to_lowercase()).unwrap_or_default();
    let Decoded { text, failed_encoding } = decode::decode(&extension, bytes, encoding)?;
    let is_named_table = ["csv", "tsv"].contains(&extension.as_str());
    let mut reading = Reading::default();
    reading.failed_encoding = failed_encoding;
    if json::is_json(&extension, &text) {
        let result = json::read(&text, column, &mut reading);
        // In the wrong encoding, part of a character may read as a backslash and break the JSON.
        match failed_encoding {
            Some(name) => result.with_context(|| {
                format!(
                    "it is not {name} text. Save it as UTF-8, or name its encoding with --encoding"
                )
            })?,
            None => result?,
        }
    } else if *column == Column::All {
        reading.columns =
            delimited::find(&text, is_named_table, true).map_or(0, |table| table.width());
        lines::read_every_word(&text, &mut reading);
    } else {
        let insist = *column != Column::Best;
        let table = delimited::find(&text, is_named_table, insist);
        match table {
            Some(table) if insist || !table.is_grid_of_words() => {
                table.read(column, &mut reading)?
            }
            None if insist && *column != Column::Number(1) => bail!("it has no columns to choose"),
            _ => {
                if let Some(table) = table {
                    table.note_grid(&mut reading);
                }
                lines::read(&text, is_named_table, &mut reading);
            }
        }
    }
    reading.finish();
    let size: usize = reading.entries.iter().map(|e| e.word.len() + e.meaning.len() + 8).sum();
    ensure!(
        size <= LARGEST_LIST,
        "over {} MiB of words and meanings: split it",
        LARGEST_LIST >> 20
    );
    Ok(reading)
}
