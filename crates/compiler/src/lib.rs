//! The compiler of coursework: Turbo C++ 3.0's C and C++, and the same with today's small additions.
//!
//! [`compile`] takes each file through `preprocess`, `check` and `emit`, and gives a [`Program`] for
//! [`fangkuai_cpu`]. It reads no file itself: text comes from [`Sources`], and the C library is text
//! too, of which only the declarations that a program names are read. Every [`Diagnostic`] has its
//! place, and its reason in English and Chinese.
//!
//! `fangkuai-machine` is the crate to use. It has the library, and chooses the dialect.

#[macro_use]
mod diagnostic;

mod assembly;
mod check;
mod condition;
mod emit;
mod keywords;
mod library;
mod macros;
mod preprocess;
mod program;
pub mod token;
mod tree;
mod types;

pub use diagnostic::{Cause, Diagnostic, Place, Result, Severity, Text, error, unsupported};
pub use keywords::Language;
pub use library::Library;
pub use preprocess::{Included, Sources};
pub use program::{FunctionInfo, Home, Program, Variable};
pub use types::{Field, Kind, Type, Types};

/// A file that is compiled, with all that it includes.
pub struct Unit {
    pub file: u16,
    pub language: Language,
    /// The `#define` lines that come before it.
    pub predefined: String,
}

pub struct Target<'a> {
    /// Turbo C's rules: an `int` of 16 bits, no padding, floats calculated as doubles, and its order of evaluation.
    pub is_turbo: bool,
    /// The library's declarations. A function without a body is left to the machine.
    pub library: &'a [&'a str],
    /// The bytes of a string's characters beyond ASCII.
    pub encode: &'a dyn Fn(&str) -> Vec<u8>,
}

/// The program, unless there are errors, and all errors and warnings.
pub fn compile(
    sources: &mut dyn Sources,
    units: &[Unit],
    target: &Target,
) -> (Option<Program>, Vec<Diagnostic>) {
    let read = |unit: &Unit| {
        let tokens = preprocess::preprocess(sources, unit.file, &unit.predefined)?;
        Ok((keywords::classify(tokens, unit.language), unit.language.is_cpp))
    };
    let units = match units.iter().map(read).collect::<Result<Vec<_>>>() {
        Ok(units) => units,
        Err(error) => return (None, vec![*error]),
    };
    let library = Library::new(target.library);
    let (checked, mut diagnostics) = check::check(units, library, target.is_turbo, target.encode);
    let program = checked
        .and_then(|checked| emit::emit(checked).map_err(|error| diagnostics.push(*error)).ok());
    (program, diagnostics)
}
