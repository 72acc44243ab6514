//! `fangkuai snake`, and `fangkuai snake step`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::error::ErrorKind;

use super::play::Common;
use crate::games::snake::snk::{self, BoardFile};
use crate::games::snake::{Delay, PLAY_LIMIT, classic, levels, versus};
use crate::host::files::{self, Durability, MIB};
use crate::kit::Setup;

/// Play Snake, or step a board by the CS61C rules
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Example:
  fangkuai snake maze.snk -d 0.15
  fangkuai snake --mode versus"
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// The board to play on, of at most 1 MiB (classic and versus)
    #[arg(value_name = "BOARD.snk")]
    board: Option<PathBuf>,
    /// How long a step takes [default: 0.2]
    #[arg(short, long, value_name = "SECONDS", value_parser = Delay::from_seconds)]
    #[arg(allow_negative_numbers = true)]
    delay: Option<Delay>,
    /// What to play
    #[arg(long, value_enum, default_value = "classic", ignore_case = true)]
    mode: ModeName,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ModeName {
    /// Grow until the board is full
    Classic,
    /// Walls, caves and rivals, one board after another
    Levels,
    /// Two people, or one against the computer
    Versus,
}

#[derive(clap::Subcommand)]
enum Command {
    Step(Step),
}

/// Move every snake of a board, without a window, and write the result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai snake step -i before.snk -o after.snk --steps 3")]
struct Step {
    /// The board to read, of at most 512 MiB [default: the course's board]
    #[arg(short, long, value_name = "FILE", conflicts_with = "stdin")]
    input: Option<PathBuf>,
    /// Read the board from standard input
    #[arg(long)]
    stdin: bool,
    /// Where to write the board; this may be the input [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many steps to run
    #[arg(long, value_name = "N", default_value_t = 1)]
    steps: u64,
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Some(Command::Step(args)) => step(args),
        None => play(args),
    }
}

fn play(args: Args) -> Result<()> {
    let (path, delay) = (args.board.as_deref(), args.delay.unwrap_or_default());
    if args.mode == ModeName::Levels && path.is_some() {
        let message = "--mode levels has its own boards; play BOARD.snk in classic or versus\n";
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message).into());
    }
    let file = path.map(|path| load_file(path, PLAY_LIMIT)).transpose()?;
    let board = file.map(|file| file.board.rows().join("\n"));
    let (mode, setup): (_, Box<dyn Setup>) = match args.mode {
        ModeName::Classic => (&classic::MODE, Box::new(classic::Classic { board, delay })),
        ModeName::Levels => (&levels::MODE, Box::new(levels::Levels::new(delay))),
        ModeName::Versus => (&versus::MODE, Box::new(versus::Versus::new(board, delay))),
    };
    if let Some(path) = path {
        setup.open(0).with_context(|| path.display().to_string())?;
    }
    args.common.play(mode, setup, path.is_some())
}

fn step(args: Step) -> Result<()> {
    let BoardFile { mut board, snakes, .. } = match &args.input {
        Some(path) => load_file(path, snk::LIMIT)?,
        None if args.stdin => load("standard input", io::stdin().lock(), 0, snk::LIMIT)?,
        None => snk::parse(snk::DEFAULT.into())?,
    };
    if board.has_padding() {
        warn("spaces at the end of a line are empty cells, so fruit may grow outside the wall");
    }
    board.run(snakes, args.steps);
    match &args.output {
        Some(path) => files::write(path, board.text(), Durability::Cached),
        None => io::stdout().write_all(board.text()).context("cannot write standard output"),
    }
}

fn load_file(path: &Path, limit: u64) -> Result<BoardFile> {
    let name = path.display().to_string();
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let (size, file) = opened.with_context(|| format!("cannot read {name}"))?;
    load(&name, file, size, limit)
}

/// Reads a board that is known to have at least `size` bytes, and warns of stray pieces.
fn load(name: &str, source: impl Read, size: u64, limit: u64) -> Result<BoardFile> {
    let too_large = || format!("{name}: larger than the limit of {} MiB", limit / MIB);
    ensure!(size <= limit, too_large());
    // The spare byte is for a missing last line feed.
    let mut text = Vec::with_capacity(size as usize + 1);
    prefer_huge_pages(&mut text);
    source.take(limit + 1).read_to_end(&mut text).with_context(|| format!("cannot read {name}"))?;
    ensure!(text.len() as u64 <= limit, too_large());
    let file = snk::parse(text).with_context(|| name.to_owned())?;
    if file.strays > 0 {
        warn(&format!("{name}: {} snake piece(s) have no tail and stay put", file.strays));
    }
    Ok(file)
}

fn warn(warning: &str) {
    // A warning that cannot be shown is no reason to stop.
    let _ = writeln!(io::stderr(), "warning: {warning}");
}

/// Filling small pages one fault at a time would take longer than all else on a large board.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(buffer: &mut Vec<u8>) {
    const HUGE_PAGE: usize = 2 << 20;
    let spare = buffer.spare_capacity_mut();
    if let Some(aligned) = spare.get_mut(spare.as_ptr().align_offset(HUGE_PAGE)..) {
        let length = aligned.len() / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range lies within the buffer, and this advice changes none of its bytes.
        unsafe { libc::madvise(aligned.as_mut_ptr().cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_buffer: &mut Vec<u8>) {}
