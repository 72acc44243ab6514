//! Reading lines from a pipe or a terminal, with a limit on their length.

use std::borrow::Cow;
use std::io::{self, BufRead};

use encoding_rs::UTF_8;

/// One line of input.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// The line without its line end, or only its beginning if it is too long.
    pub bytes: Vec<u8>,
    /// Whether the line has more bytes than the reader's limit.
    pub is_too_long: bool,
}

impl Line {
    /// The line as text, without a byte-order mark. Bytes that are not UTF-8 become U+FFFD.
    pub fn text(&self) -> Cow<'_, str> {
        UTF_8.decode(&self.bytes).0
    }
}

/// Reads lines, and never holds more than a limit of bytes, whatever the other side sends.
///
/// A line ends at LF, at CRLF or at the end of the input. A line that is too long is returned, cut
/// and marked, as soon as it passes the limit, so a caller that gives up never waits for the end
/// of an endless line. If the caller reads on, the rest of that line is skipped.
///
/// ```
/// use fangkuai_system::lines::LineReader;
///
/// let mut lines = LineReader::new("far too long\nshort\r\n".as_bytes(), 8);
/// assert!(lines.next_line()?.unwrap().is_too_long);
/// assert_eq!(lines.next_line()?.unwrap().text(), "short");
/// assert_eq!(lines.next_line()?, None);
/// # anyhow::Ok(())
/// ```
pub struct LineReader<R> {
    input: R,
    limit: usize,
    line_ends: &'static [u8],
    /// Whether the last line was too long, so that the input stands in the middle of it.
    is_inside_line: bool,
}

impl<R: BufRead> LineReader<R> {
    /// A reader of lines that have at most `limit` bytes before their LF.
    pub fn new(input: R, limit: usize) -> Self {
        LineReader { input, limit, line_ends: b"\n", is_inside_line: false }
    }

    /// Makes a CR end a line too, as the Gomocup protocol asks. The reader does not wait to see
    /// whether an LF follows, so CRLF then gives an extra, empty line.
    pub fn also_ending_at_cr(self) -> Self {
        LineReader { line_ends: b"\r\n", ..self }
    }

    /// The next line, which may be empty, or `None` at the end of the input.
    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        if self.is_inside_line {
            self.skip_rest_of_line()?;
        }
        let mut bytes = Vec::new();
        loop {
            match self.next_byte()? {
                None if bytes.is_empty() => return Ok(None),
                None => break,
                Some(byte) if self.line_ends.contains(&byte) => break,
                Some(byte) if bytes.len() < self.limit => bytes.push(byte),
                Some(_) => {
                    self.is_inside_line = true;
                    return Ok(Some(Line { bytes, is_too_long: true }));
                }
            }
        }
        if bytes.ends_with(b"\r") {
            bytes.pop();
        }
        Ok(Some(Line { bytes, is_too_long: false }))
    }

    fn skip_rest_of_line(&mut self) -> io::Result<()> {
        while let Some(byte) = self.next_byte()? {
            if self.line_ends.contains(&byte) {
                break;
            }
        }
        self.is_inside_line = false;
        Ok(())
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        io::Read::bytes(&mut self.input).next().transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    /// The text of every line. One that is too long ends in `…`.
    fn all_lines(mut reader: LineReader<&[u8]>) -> Vec<String> {
        let mut lines = Vec::new();
        while let Some(line) = reader.next_line().unwrap() {
            let mark = if line.is_too_long { "…" } else { "" };
            lines.push(format!("{}{mark}", line.text()));
        }
        lines
    }

    #[test]
    fn a_line_ends_at_lf_at_crlf_or_at_the_end_of_the_input() {
        let input = "\u{feff}a\n\nb\r\nc\rd\ne";
        assert_eq!(all_lines(LineReader::new(input.as_bytes(), 8)), ["a", "", "b", "c\rd", "e"]);
    }

    #[test]
    fn a_cr_can_end_a_line_too() {
        let reader = LineReader::new("a\rlong\rb\r\n".as_bytes(), 3).also_ending_at_cr();
        assert_eq!(all_lines(reader), ["a", "lon…", "b", ""]);
    }

    #[test]
    fn a_line_over_the_limit_is_returned_once_and_the_next_is_whole() {
        let input = "abc\nabcd\nabcdefghij\nx\nabcd";
        let lines = all_lines(LineReader::new(input.as_bytes(), 3));
        assert_eq!(lines, ["abc", "abc…", "abc…", "x", "abc…"]);
    }

    #[test]
    fn an_endless_line_is_returned_without_waiting_for_its_end() {
        let mut reader = LineReader::new(BufReader::new(io::repeat(b'x')), 100);
        assert!(reader.next_line().unwrap().unwrap().is_too_long);
    }
}
