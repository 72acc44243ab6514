//! The protocol's framing: one message of JSON a line.

use std::io::{BufRead, Read, Write};

use anyhow::{Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// In bytes. A `start` has about 3000.
const LONGEST_LINE: u64 = 1 << 20;

/// The next message, or `None` at the end of the input. Blank lines do not count.
pub fn read_message<T: DeserializeOwned>(input: &mut impl BufRead) -> Result<Option<T>> {
    loop {
        let mut line = Vec::new();
        let length = input.take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? as u64;
        ensure!(length <= LONGEST_LINE, "longer than the limit of {} KiB", LONGEST_LINE >> 10);
        let text = encoding_rs::UTF_8.decode(&line).0;
        if length == 0 {
            return Ok(None);
        } else if !text.trim().is_empty() {
            return Ok(Some(serde_json::from_str(&text)?));
        }
    }
}

pub fn write_message(output: &mut impl Write, message: &impl Serialize) -> Result<()> {
    output.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    Ok(output.flush()?)
}
