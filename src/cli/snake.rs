//! What `fangkuai snake` offers besides its window: `snake step`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, FromArgMatches};
use fangkuai_kit::FileKind;
use fangkuai_snake::snk::{self, BoardFile};
use fangkuai_system::files::{self, Durability, MIB};
use fangkuai_system::terminal::warn;

use super::game::{Extra, Session};

pub const EXTRA: Extra = Extra {
    game: "snake",
    extend: |command| command.subcommand(Step::augment_args(clap::Command::new("step"))),
    run,
};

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

fn run(session: &mut Session) -> Result<bool> {
    let Some(matches) = session.matches.subcommand_matches("step") else { return Ok(false) };
    step(Step::from_arg_matches(matches)?)?;
    Ok(true)
}

fn step(args: Step) -> Result<()> {
    if let Some(output) = &args.output {
        files::check_output(output, FileKind::Other, &[])?;
    }
    let BoardFile { mut board, snakes, .. } = match &args.input {
        Some(path) => load_file(path, snk::LIMIT)?,
        None if args.stdin => load("standard input", io::stdin().lock(), 0, snk::LIMIT)?,
        None => snk::parse(snk::DEFAULT.into())?,
    };
    if board.has_padding() {
        warn("spaces at the end of a line are empty cells, so fruit may grow outside the wall");
    }
    let name = args.input.map_or("standard input".into(), |path| path.display().to_string());
    board.run(snakes, args.steps).context(name)?;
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
    if let Some(warning) = file.warning(name) {
        warn(&warning);
    }
    Ok(file)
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
