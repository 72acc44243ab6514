//! Arguments, subcommands and exit codes.

mod draw;
mod gomoku;
mod gomoku_console;
mod play;
mod snake;
mod tetris;
mod typing;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Exit codes, those of the CS61C Snake for every command.
const USAGE: u8 = 1;
const BAD_INPUT: u8 = 2;
const CANNOT_READ_OR_WRITE: u8 = 255;

#[derive(Parser)]
#[command(name = "fangkuai", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Tetris(tetris::Args),
    Snake(snake::Args),
    Typing(typing::Args),
    Gomoku(gomoku::Args),
    Draw(draw::Args),
}

fn run(cli: Cli) -> Result<()> {
    match cli.command {
        Command::Tetris(args) => tetris::run(args),
        Command::Snake(args) => snake::run(args),
        Command::Typing(args) => typing::run(args),
        Command::Gomoku(args) => gomoku::run(args),
        Command::Draw(args) => draw::run(args),
    }
}

/// Runs the command line. A `clap::Error` counts as wrong usage, an `io::Error` as a file that
/// cannot be read or written, and any other error as bad input. A closed pipe is a quiet end.
pub fn main() -> ExitCode {
    let Err(error) = Cli::try_parse().map_err(anyhow::Error::from).and_then(run) else {
        return ExitCode::SUCCESS;
    };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // With nowhere to print, the exit code is all that is left to say.
        let _ = usage.print();
        return if usage.use_stderr() { USAGE.into() } else { ExitCode::SUCCESS };
    }
    let io_error = error.chain().find_map(|cause| cause.downcast_ref::<io::Error>());
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    if io_error.is_some() { CANNOT_READ_OR_WRITE } else { BAD_INPUT }.into()
}
