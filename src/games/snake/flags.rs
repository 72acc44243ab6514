//! Snake's flags.

use anyhow::{Context, Result};

use super::pace::Delay;
use super::{PLAY_LIMIT, snk};
use crate::kit::{FileKind, Flag, Flags, Setup, Takes};

pub static BOARD: Flag = Flag::new(
    "board",
    "BOARD.snk",
    Takes::File(FileKind { limit: PLAY_LIMIT, extensions: &["snk"], folder: "snake" }),
    "The board to play on, of at most 1 MiB (classic and versus)",
)
.positional()
.naming_the_round();
pub static DELAY: Flag = Flag::new(
    "delay",
    "SECONDS",
    Takes::Checked(|text| Delay::from_seconds(text).map(drop)),
    "How long a step takes [default: 0.2]",
)
.short('d');

pub fn take_delay(flags: &Flags, delay: &mut Delay) -> Result<()> {
    *delay = flags.text(&DELAY).map_or(Ok(*delay), Delay::from_seconds)?;
    Ok(())
}

/// Gives a setup the board that is named, and checks that it can be played. Returns warnings.
pub fn take_board<S: Setup>(
    flags: &Flags,
    setup: &mut S,
    set: fn(&mut S, String),
) -> Result<Vec<String>> {
    let Some(file) = flags.file(&BOARD) else { return Ok(Vec::new()) };
    let read = snk::parse(file.bytes.clone()).with_context(|| file.name.clone())?;
    set(setup, read.board.rows().join("\n"));
    setup.open(0).with_context(|| file.name.clone())?;
    let strays = format!("{}: {} snake piece(s) have no tail and stay put", file.name, read.strays);
    Ok(Vec::from_iter((read.strays > 0).then_some(strays)))
}
