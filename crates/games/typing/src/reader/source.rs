//! What kind of file a list is, and its text. A document is refused, with how to save it as text.

use anyhow::{Result, bail, ensure};
use fangkuai_kit::unicode::{Form, normalized};
use fangkuai_kit::{GivenFile, decode, has_extension};

use crate::settled::{SHEET, is_settled};
use crate::word::LARGEST_FILE;

/// What comes unseen with text that is pasted or joined, and the end-of-file mark of DOS.
const INVISIBLE: &str = "\u{AD}\u{200B}\u{200E}\u{200F}\u{2060}\u{FEFF}\u{1A}";
const DOCUMENTS: &[&str] = &["docx", "doc", "odt", "pages", "rtf"];

/// Whether a file is packed as spreadsheets are, and is not named as something else that is.
pub fn is_spreadsheet(file: &GivenFile) -> bool {
    let is_packed = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"].iter().any(|m| file.bytes.starts_with(*m));
    is_packed && !has_extension(&file.name, DOCUMENTS) && !has_extension(&file.name, &["apkg"])
}

/// Whether a file is surely a word list. Plain text and JSON could be anything.
pub fn recognises(file: &GivenFile) -> bool {
    let marks = [SHEET, "#separator:", "<wordbook"];
    is_settled(&file.bytes)
        || marks.iter().any(|mark| file.bytes.starts_with(mark.as_bytes()))
        || has_extension(&file.name, &["csv", "tsv", "xlsx", "xls", "ods"])
}

pub fn text_of(file: &GivenFile) -> Result<String> {
    let GivenFile { name, bytes, encoding } = file;
    ensure!(bytes.len() <= LARGEST_FILE, "larger than the limit of {} MiB", LARGEST_FILE >> 20);
    if is_spreadsheet(file) {
        #[cfg(feature = "spreadsheets")]
        return super::spreadsheet::spreadsheet_as_text(bytes);
        #[cfg(not(feature = "spreadsheets"))]
        bail!("a spreadsheet cannot be read here. Save it as \"CSV UTF-8\" (.csv)");
    } else if has_extension(name, DOCUMENTS) || bytes.starts_with(b"{\\rtf") {
        bail!("a document cannot be read as it is. Save it as \"Plain Text\" (.txt), in UTF-8");
    } else if has_extension(name, &["apkg"]) {
        bail!("in Anki, choose File > Export, and \"Notes in Plain Text\" (.txt)");
    } else if bytes.starts_with(b"%PDF") {
        bail!("a PDF cannot be read. Copy its words into a text file, and save that as UTF-8");
    }
    let is_ours = is_settled(bytes) || bytes.starts_with(SHEET.as_bytes());
    let text = decode(bytes, if is_ours { None } else { *encoding })?;
    ensure!(
        !text.contains('\0'),
        "this is not a text file. Save it as UTF-8 text, or name its encoding with --encoding"
    );
    Ok(text.into_owned())
}

/// The text with `\n` between its lines, plain apostrophes and nothing invisible. A spreadsheet's
/// lines then have the numbers of its rows.
pub fn tidy(text: &str) -> String {
    let text = text.strip_prefix(SHEET).unwrap_or(text);
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{B}', '\u{2028}'], "\n");
    let text = text.replace(|c| INVISIBLE.contains(c), "");
    normalized(&text.replace(['‘', '’', '´', 'ʼ'], "'"), Form::Composed).into_owned()
}
