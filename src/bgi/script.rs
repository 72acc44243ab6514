//! The `.bgi` script: one drawing call a line.

use std::fmt;

use super::Canvas;

/// Why a script was refused.
#[derive(Debug)]
pub struct ScriptError {
    line: usize,
    cause: String,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for ScriptError {}

/// Draws a script on a new canvas.
pub fn run(source: &str) -> Result<Canvas, ScriptError> {
    let mut canvas = Canvas::new();
    for (text, line) in source.lines().zip(1..) {
        let mut words = text.split_whitespace();
        let Some(name) = words.next().filter(|name| !name.starts_with('#')) else {
            continue;
        };
        let numbers: Result<Vec<i32>, _> = words.map(str::parse).collect();
        match (name, numbers.as_deref()) {
            ("line", Ok(&[a, b, c, d])) => canvas.line(a, b, c, d),
            ("bar", Ok(&[a, b, c, d])) => canvas.bar(a, b, c, d),
            _ => {
                return Err(ScriptError { line, cause: format!("unknown call `{name}`") });
            }
        }
    }
    Ok(canvas)
}
