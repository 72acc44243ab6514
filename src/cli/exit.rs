//! How a command ends.

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use fangkuai_system::terminal;

/// Exit codes, those of the CS61C course's programs for every command.
const USAGE: u8 = 1;
const BAD_INPUT: u8 = 2;
/// `run --no-compiler` met a program that needs one.
const NEEDS_COMPILER: u8 = 3;
const CANNOT_READ_OR_WRITE: u8 = 255;

/// A `clap::Error` counts as wrong usage, an `io::Error` as a file that cannot be read or written,
/// and any other error as bad input. A closed pipe is a quiet end.
pub fn exit_code(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        if usage.use_stderr() {
            terminal::say(&usage.render().to_string());
            return USAGE.into();
        }
        // With nowhere to print the help, there is nothing left to say.
        let _ = usage.print();
        return ExitCode::SUCCESS;
    }
    let io_error = error.chain().find_map(|cause| cause.downcast_ref::<io::Error>());
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    terminal::say(&format!("error: {error:#}"));
    if error.is::<fangkuai_coursework::NeedsCompiler>() {
        return NEEDS_COMPILER.into();
    }
    if io_error.is_some() { CANNOT_READ_OR_WRITE } else { BAD_INPUT }.into()
}
