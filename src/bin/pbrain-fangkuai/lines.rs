//! The manager's lines, whatever bytes they are made of.

use std::io::{self, BufRead};

/// Far more than any command needs, even one that names a folder.
const MAX_LINE: usize = 8192;

/// The next line that is not blank, trimmed and in capitals; `None` at the end of the input.
///
/// A line that is too long is cut, and ends in `…` so that it cannot pass for a shorter one.
pub fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = io::Read::bytes(input).peekable();
    while bytes.peek().is_some() {
        let (mut line, mut cut) = (Vec::new(), "");
        for byte in bytes.by_ref() {
            match byte? {
                b'\r' | b'\n' => break,
                byte if line.len() < MAX_LINE => line.push(byte),
                _ => cut = "…",
            }
        }
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() {
            return Ok(Some(text.to_ascii_uppercase() + cut));
        }
    }
    Ok(None)
}

/// The first word of a line, and the rest.
pub fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// Exactly `N` whole numbers with commas between them.
pub fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let number = |text: &str| text.trim().parse::<i128>().ok();
    let clamped = |number: i128| number.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let numbers: Option<Vec<_>> = text.split(',').map(|text| number(text).map(clamped)).collect();
    numbers?.try_into().ok()
}
