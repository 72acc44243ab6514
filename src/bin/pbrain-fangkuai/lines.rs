//! The manager's commands as lines of text, and the words and numbers in them.

use std::io::{self, BufRead};

use fangkuai_system::lines::LineReader;

/// In bytes. This is far more than any command needs, even one that names a folder.
const LINE_LIMIT: usize = 8192;

/// The lines that the manager sends.
pub struct Commands<R>(LineReader<R>);

impl<R: BufRead> Commands<R> {
    pub fn new(input: R) -> Self {
        Commands(LineReader::new(input, LINE_LIMIT).also_ending_at_cr())
    }

    /// The next line that is not blank, trimmed and in capitals; `None` at the end of the input.
    ///
    /// A line that is too long is cut, and ends in `…` so that it cannot pass for a shorter one.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        while let Some(line) = self.0.next_line()? {
            let mut text = line.text().trim().to_ascii_uppercase();
            if text.is_empty() {
                continue;
            }
            if line.is_too_long {
                text.push('…');
            }
            return Ok(Some(text));
        }
        Ok(None)
    }
}

/// The first word of a line, and the rest.
pub fn split_word(line: &str) -> (&str, &str) {
    match line.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, rest.trim()),
        None => (line, ""),
    }
}

/// Exactly `N` whole numbers with commas between them. A number beyond 64 bits is clamped, since
/// a manager may send a huge one to mean "no limit".
pub fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let mut numbers = Vec::new();
    for word in text.split(',') {
        let number: i128 = word.trim().parse().ok()?;
        numbers.push(number.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
    }
    numbers.try_into().ok()
}
