//! The protocol's framing: one message of JSON a line.

use std::io::{BufRead, Write};

use anyhow::{Result, ensure};
use fangkuai_system::lines::LineReader;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The limit of a line, in bytes. A `start` has about 3000.
const LONGEST_LINE: usize = 1 << 20;

pub struct MessageReader<R> {
    lines: LineReader<R>,
}

impl<R: BufRead> MessageReader<R> {
    pub fn new(input: R) -> Self {
        MessageReader { lines: LineReader::new(input, LONGEST_LINE) }
    }

    /// The next message, or `None` at the end of the input. Blank lines are skipped.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        while let Some(line) = self.lines.next_line()? {
            ensure!(!line.is_too_long, "longer than the limit of {} KiB", LONGEST_LINE >> 10);
            let text = line.text();
            if !text.trim().is_empty() {
                return Ok(Some(serde_json::from_str(&text)?));
            }
        }
        Ok(None)
    }
}

pub fn write_message(output: &mut impl Write, message: &impl Serialize) -> Result<()> {
    output.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    Ok(output.flush()?)
}
