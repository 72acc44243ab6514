//! Arguments, subcommands and exit codes.

mod draw;
mod gomoku;
mod gomoku_console;
mod manual;
mod play;
mod replay;
mod run;
mod scores;
mod snake;
mod tetris;
mod typing;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Exit codes, those of the CS61C Snake for every command.
const USAGE: u8 = 1;
const BAD_INPUT: u8 = 2;
const CANNOT_READ_OR_WRITE: u8 = 255;

const NOTES: &str = "\
Examples:
  fangkuai                                   the menu
  fangkuai tetris --mode sprint              clear 40 lines against the clock
  fangkuai snake maze.snk                    play on your own board
  fangkuai snake step -i in.snk -o out.snk   one step by the CS61C rules
  fangkuai typing --mode trainer             learn to touch-type
  fangkuai gomoku --level 2 --side white     play the computer
  fangkuai replay best.replay --gif out.gif  turn a round into a GIF
  fangkuai scores --json                     the best ten of every mode
  fangkuai draw house.bgi -o house.png       draw as Turbo C did
  fangkuai completions bash                  completions for your shell
  fangkuai man                               the man page

Arrows move, Enter chooses, Esc pauses, R starts again and F1 shows every key.
FANGKUAI_HOME names the folder for scores, settings and saves.
Exit codes: 1 for wrong usage, 2 for bad input, 255 for a file that cannot be read or written.";

/// Tetris, Snake, a typing game and Gomoku as one retro arcade
#[derive(Parser)]
#[command(name = "fangkuai", version, args_conflicts_with_subcommands = true, after_help = NOTES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: play::Common,
}

#[derive(Subcommand)]
enum Command {
    Tetris(tetris::Args),
    Snake(snake::Args),
    Typing(typing::Args),
    Gomoku(gomoku::Args),
    Replay(replay::Args),
    Scores(scores::Args),
    Draw(draw::Args),
    Run(run::Args),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

fn run(cli: Cli) -> Result<()> {
    let Some(command) = cli.command else { return cli.common.menu() };
    match command {
        Command::Tetris(args) => tetris::run(args),
        Command::Snake(args) => snake::run(args),
        Command::Typing(args) => typing::run(args),
        Command::Gomoku(args) => gomoku::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Scores(args) => scores::run(args),
        Command::Draw(args) => draw::run(args),
        Command::Run(args) => run::run(args),
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::Man(_) => manual::man_page(Cli::command()),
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
    let _ = writeln!(io::stderr(), "error: {error:#}");
    if io_error.is_some() { CANNOT_READ_OR_WRITE } else { BAD_INPUT }.into()
}
