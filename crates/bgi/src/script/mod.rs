//! The `.bgi` script: one of Borland's calls a line.

mod parse;

use std::fmt;

use parse::Arguments;

use crate::borland::{Action, Call, Fonts, Library, names};
use crate::{Canvas, Image, font};

const IMAGE_SLOTS: usize = 8;
/// The most steps of drawing in a script: about a second, or 50,000 fills of the screen.
const MOST_WORK: u64 = 500_000_000;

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
            if let Some((call, arguments)) = parsed {
                statements.push(Statement { line, call, arguments });
            }
        }
        Ok(Self(statements))
    }

    /// Each call's name, numbers and code page 437 text, for giving them to another library.
    pub fn calls(&self) -> impl Iterator<Item = (&'static str, &[i32], Vec<u8>)> {
        self.0.iter().map(|Statement { call, arguments: Arguments { numbers, text }, .. }| {
            (call.name(), &numbers[..], text.chars().filter_map(font::byte_of).collect())
        })
    }

    /// Makes the calls with the built-in fonts, on a canvas that is new or [reset](Canvas::reset).
    pub fn draw(&self, canvas: &mut Canvas) -> Result<(), ScriptError> {
        self.draw_with(canvas, Fonts::default())
    }

    /// Like [`draw`](Self::draw), with these stroked fonts.
    pub fn draw_with(&self, canvas: &mut Canvas, fonts: Fonts) -> Result<(), ScriptError> {
        let mut library = Library::new(fonts);
        let mut images = Images::default();
        canvas.raster.work = 0;
        for Statement { line, call, arguments: Arguments { numbers, text } } in &self.0 {
            let refuse = |cause| ScriptError { line: *line, cause };
            match call.action {
                Action::GetImage => images.get(canvas, numbers).map_err(refuse)?,
                Action::PutImage => images.put(canvas, numbers).map_err(refuse)?,
                _ => call.run(&mut library, canvas, numbers, text),
            }
            if canvas.raster.work > MOST_WORK {
                return Err(refuse(format!(
                    "the calls up to here draw more than the limit of {} million steps",
                    MOST_WORK / 1_000_000
                )));
            }
        }
        Ok(())
    }
}

/// The slots of `getimage` and `putimage`.
#[derive(Default)]
struct Images([Option<Image>; IMAGE_SLOTS]);

impl Images {
    fn slot(&mut self, number: i32) -> Result<&mut Option<Image>, String> {
        let slot = usize::try_from(number).ok().and_then(|slot| self.0.get_mut(slot));
        slot.ok_or_else(|| format!("the slot must be from 0 to {}, not {number}", IMAGE_SLOTS - 1))
    }

    fn get(&mut self, canvas: &mut Canvas, n: &[i32]) -> Result<(), String> {
        let image = self.slot(n[4])?.insert(canvas.get_image(n[0], n[1], n[2], n[3]));
        canvas.raster.work += image.indices().len() as u64 / 16;
        Ok(())
    }

    fn put(&mut self, canvas: &mut Canvas, n: &[i32]) -> Result<(), String> {
        let image = (self.slot(n[2])?.as_ref())
            .ok_or_else(|| format!("slot {} is empty: no `getimage` has filled it", n[2]))?;
        let mode = names::meaning(&names::PUT_MODES, n[3])
            .ok_or_else(|| format!("the operation must be from 0 to 4, not {}", n[3]))?;
        canvas.put_image(n[0], n[1], image, mode);
        Ok(())
    }
}
