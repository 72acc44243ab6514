//! The `.bgi` script: one of Borland's calls a line.

mod calls;
mod parse;

use std::fmt;

use super::{Canvas, font};
use calls::{Arguments, Call, Machine};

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

/// One call of a script.
struct Statement {
    line: usize,
    call: &'static Call,
    arguments: Arguments,
}

/// A script that has been read, ready to draw.
pub struct Script(Vec<Statement>);

impl Script {
    /// Reads a script.
    pub fn parse(source: &str) -> Result<Self, ScriptError> {
        let mut statements = Vec::new();
        let lines = source.lines().flat_map(|line| line.split('\r'));
        for (text, line) in lines.zip(1..) {
            let parsed = parse::line(text).map_err(|cause| ScriptError { line, cause })?;
            statements.extend(parsed.map(|(call, arguments)| Statement { line, call, arguments }));
        }
        Ok(Self(statements))
    }

    /// Each call's name, numbers and code page 437 text, for giving them to another library.
    pub fn calls(&self) -> impl Iterator<Item = (&'static str, &[i32], Vec<u8>)> {
        self.0.iter().map(|Statement { call, arguments: Arguments { numbers, text }, .. }| {
            (call.name(), &numbers[..], text.chars().filter_map(font::byte_of).collect())
        })
    }

    /// Makes the calls, on a canvas that is as new.
    pub fn draw(&self, canvas: &mut Canvas) -> Result<(), ScriptError> {
        let mut machine = Machine::new(canvas);
        for Statement { line, call, arguments } in &self.0 {
            call.run(&mut machine, arguments)
                .map_err(|cause| ScriptError { line: *line, cause })?;
        }
        Ok(())
    }
}

/// Draws a script on a new canvas.
pub fn run(source: &str) -> Result<Canvas, ScriptError> {
    let mut canvas = Canvas::new();
    Script::parse(source)?.draw(&mut canvas)?;
    Ok(canvas)
}
