//! Messages on standard error. They quote files and names from anyone, which must stay text.

use std::io::{self, Write};

/// The text with every character that could steer a terminal written out, as in `\u{1b}`.
pub fn printable(text: &str) -> String {
    let is_reordering = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let escape = |c: char| match c.is_control() || is_reordering(c) {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    text.chars().map(escape).collect()
}

/// Writes a message of one line or more. With nowhere to write, there is nothing more to be done.
pub fn say(message: &str) {
    let lines: String = message.trim_end().split('\n').map(|line| printable(line) + "\n").collect();
    let _ = io::stderr().write_all(lines.as_bytes());
}

pub fn warn(warning: &str) {
    say(&format!("warning: {}", printable(warning)));
}
