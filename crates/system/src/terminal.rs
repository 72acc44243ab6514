//! Messages on standard error.
//!
//! Messages quote other people's files and names, so control characters are escaped.

use std::io::{self, Write};

/// The text with every character that could steer a terminal written out, as in `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for c in text.chars() {
        let changes_direction = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || changes_direction {
            printable.extend(c.escape_default());
        } else {
            printable.push(c);
        }
    }
    printable
}

/// Writes a message of one line or more. A failure is ignored, since there is nowhere to report it.
pub fn say(message: &str) {
    let lines: String = message.trim_end().split('\n').map(|line| printable(line) + "\n").collect();
    let _ = io::stderr().write_all(lines.as_bytes());
}

/// Writes a warning on one line.
pub fn warn(warning: &str) {
    say(&format!("warning: {}", printable(warning)));
}
