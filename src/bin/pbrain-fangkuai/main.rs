//! The Gomoku engine as a program of its own.

mod board;
mod brain;
mod budget;
mod lines;
mod player;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::{Parser, Subcommand};

/// The Gomoku engine of fangkuai. It speaks the Gomocup protocol on standard input and output.
#[derive(Parser)]
#[command(name = "pbrain-fangkuai", version, after_help = EXAMPLE)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLE: &str = r"Example:
  printf 'START 15\nINFO timeout_turn 200\nTURN 7,7\nEND\n' | pbrain-fangkuai";

#[derive(Subcommand)]
enum Command {
    /// Searches fixed positions, and prints a repeatable node count and the nodes a second
    Bench,
}

fn bench() -> io::Result<()> {
    let began = Instant::now();
    let nodes = fangkuai_gomoku_engine::bench();
    let speed = nodes as f64 / began.elapsed().as_secs_f64();
    writeln!(io::stdout(), "{nodes} nodes {speed:.0} nps")
}

fn main() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(Cli { command: Some(Command::Bench) }) => bench(),
        Ok(Cli { command: None }) => brain::serve(io::stdin().lock(), io::stdout()),
        Err(usage) if usage.use_stderr() => {
            let code = if usage.print().is_ok() { 1 } else { 255 };
            return ExitCode::from(code);
        }
        Err(help) => help.print(),
    };
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::from(255)
        }
        _ => ExitCode::SUCCESS,
    }
}
