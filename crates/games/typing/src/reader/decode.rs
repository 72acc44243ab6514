//! Turning a list's bytes into text. A document or a spreadsheet is refused, with advice on how
//! to save it as text.

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::UnicodeNormalization;

/// Invisible characters that come with text pasted from a web page or joined from two files, and
/// the end-of-file mark of DOS.
const INVISIBLE: [char; 7] =
    ['\u{AD}', '\u{200B}', '\u{200E}', '\u{200F}', '\u{2060}', '\u{FEFF}', '\u{1A}'];
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";

pub struct Decoded {
    /// The text, with `\n` between its lines.
    pub text: String,
    /// The name of the encoding that was tried, if the file has bytes that are not valid in it.
    pub failed_encoding: Option<&'static str>,
}

/// Decodes a file by its byte-order mark, or else by `encoding`, or else as UTF-8.
pub fn decode(
    extension: &str,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
) -> Result<Decoded> {
    refuse_documents(extension, bytes)?;
    let (mut text, used, has_errors) = encoding.unwrap_or(UTF_8).decode(bytes);
    if has_errors && used == UTF_8 {
        // The file is in some other encoding, so whatever decoded beyond ASCII did so by chance.
        text = text.replace(|c: char| !c.is_ascii(), "\u{FFFD}").into();
    }
    ensure!(
        !text.contains('\0'),
        "this is not a text file. Save it as UTF-8 text, or name its encoding with --encoding"
    );
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{B}', '\u{2028}'], "\n");
    let text = text.replace(INVISIBLE, "").replace(['‘', '’', '´', 'ʼ'], "'");
    let failed_encoding = if has_errors { Some(used.name()) } else { None };
    Ok(Decoded { text: text.nfc().collect(), failed_encoding })
}

fn refuse_documents(extension: &str, bytes: &[u8]) -> Result<()> {
    const SPREADSHEET: &str = "choose File > Save As, and the type \"CSV UTF-8\" (.csv)";
    const DOCUMENT: &str = "choose File > Save As, the type \"Plain Text\" (.txt), and UTF-8";
    match extension {
        "xlsx" | "xls" | "ods" | "numbers" => {
            bail!("a spreadsheet cannot be read as it is. Open it, {SPREADSHEET}")
        }
        _ if ["docx", "doc", "odt", "pages", "rtf"].contains(&extension)
            || bytes.starts_with(b"{\\rtf") =>
        {
            bail!("a document cannot be read as it is. Open it, {DOCUMENT}")
        }
        "apkg" => bail!("in Anki, choose File > Export, and \"Notes in Plain Text\" (.txt)"),
        _ if bytes.starts_with(b"%PDF") => {
            bail!("a PDF cannot be read. Copy its words into a text file, and save that as UTF-8")
        }
        _ if bytes.starts_with(ZIP) || bytes.starts_with(OLD_OFFICE) => bail!(
            "this is not a text file. Save a spreadsheet as \"CSV UTF-8\" (.csv), and a document \
             as \"Plain Text\" (.txt)"
        ),
        _ => Ok(()),
    }
}
