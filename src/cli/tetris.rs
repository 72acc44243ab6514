//! `fangkuai tetris`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::RangedI64ValueParser;
use clap::error::ErrorKind;

use super::play::Common;
use crate::games::tetris::classic::{self, ClassicSetup};
use crate::games::tetris::modern::{Goal, HandlingFlags, ModernSetup};
use crate::host::files;
use crate::kit::Handling;

/// In bytes. A board of 20 rows has 220.
const BOARD_LIMIT: u64 = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ModeName {
    /// The Turbo C original
    Classic,
    /// Modern rules: 150 lines, faster every 10
    Marathon,
    /// Modern rules: 40 lines against the clock
    Sprint,
    /// Modern rules: the highest score in two minutes
    Ultra,
    /// Modern rules, with undo, hints, and your own board and queue
    Practice,
}

/// Play Tetris
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fangkuai tetris
  fangkuai tetris --mode sprint --das 7 --arr 0 --soft-drop 0
  fangkuai tetris --mode practice --board tspin.txt --queue TIO")]
pub struct Args {
    /// Which rules to play by [default: classic, or practice with --board or --queue]
    #[arg(long, value_enum, ignore_case = true)]
    mode: Option<ModeName>,
    /// Practise on this text picture: 10 wide, . or a space for empty, anything else filled
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Practise with these pieces first, such as TIOLJSZ
    #[arg(long, value_name = "LETTERS")]
    queue: Option<String>,
    /// Ticks (1/60 s) before a held direction repeats, in place of the setting
    #[arg(long, value_name = "TICKS", value_parser = within(Handling::DAS))]
    das: Option<u32>,
    /// Ticks between repeats, in place of the setting; 0 slides to the obstacle at once
    #[arg(long, value_name = "TICKS", value_parser = within(Handling::ARR))]
    arr: Option<u32>,
    /// Soft drop as a multiple of gravity, in place of the setting; 0 is instant
    #[arg(long, value_name = "TIMES", value_parser = within(Handling::SOFT_DROP))]
    soft_drop: Option<u32>,
    #[command(flatten)]
    common: Common,
}

fn within(range: RangeInclusive<u32>) -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(*range.start())..=i64::from(*range.end()))
}

fn conflict(message: &str) -> Result<()> {
    Err(clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).into())
}

pub fn run(args: Args) -> Result<()> {
    let flags = HandlingFlags { das: args.das, arr: args.arr, soft_drop: args.soft_drop };
    let named_round = args.board.is_some() || args.queue.is_some();
    let default = if named_round { ModeName::Practice } else { ModeName::Classic };
    let goal = match args.mode.unwrap_or(default) {
        ModeName::Practice => Goal::Practice,
        _ if named_round => return conflict("--board and --queue are for --mode practice"),
        ModeName::Marathon => Goal::Marathon,
        ModeName::Sprint => Goal::Sprint,
        ModeName::Ultra => Goal::Ultra,
        ModeName::Classic if flags != HandlingFlags::default() => {
            return conflict(
                "--das, --arr and --soft-drop are for --mode marathon, sprint, ultra or practice",
            );
        }
        ModeName::Classic => {
            return args.common.play(&classic::MODE, Box::new(ClassicSetup {}), false);
        }
    };
    let mut setup = ModernSetup::new(goal);
    setup.flags = flags;
    if let Some(path) = &args.board {
        files::parse(path, BOARD_LIMIT, |picture| setup.set_board(picture))?;
    }
    if let Some(letters) = &args.queue {
        setup.set_queue(letters).context("--queue")?;
    }
    args.common.play(goal.mode(), Box::new(setup), named_round)
}
