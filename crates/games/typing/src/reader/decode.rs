//! A list's bytes as text, or the advice on how to save it as text.

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::UnicodeNormalization;

/// What comes unseen with text that is pasted from a web page or joined from two files, and the
/// mark that ended a file under DOS.
const INVISIBLE: [char; 7] =
    ['\u{AD}', '\u{200B}', '\u{200E}', '\u{200F}', '\u{2060}', '\u{FEFF}', '\u{1A}'];
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";

/// The text with `\n` between its lines, and whether all of the file was in its encoding.
pub fn text(
    extension: &str,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
) -> Result<(String, bool)> {
    refuse_documents(extension, bytes)?;
    let (text, used, has_errors) = encoding.unwrap_or(UTF_8).decode(bytes);
    let text = if has_errors && used == UTF_8 { ascii_only(bytes).into() } else { text };
    ensure!(
        !text.contains('\0'),
        "this is not a text file. Save it as UTF-8 text, or name its encoding with --encoding"
    );
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{B}', '\u{2028}'], "\n");
    let text = text.replace(INVISIBLE, "").replace(['‘', '’', '´', 'ʼ'], "'");
    Ok((text.nfc().collect(), !has_errors))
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

/// The ASCII of a file in an unknown encoding, with U+FFFD for all else. Some GBK is valid UTF-8
/// by chance, and the second byte of a Chinese character may look like an ASCII letter or bracket.
fn ascii_only(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let before = [0].iter().chain(bytes);
    let is_ascii = |before: u8, byte: u8| byte < b'@' || byte.is_ascii() && before.is_ascii();
    let character = |(&before, &byte)| {
        if is_ascii(before, byte) { char::from(byte) } else { char::REPLACEMENT_CHARACTER }
    };
    before.zip(bytes).map(character).collect()
}
