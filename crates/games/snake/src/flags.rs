//! Snake's flags, and what they do to a setup.

use anyhow::{Context, Result};
use fangkuai_kit::{AcceptedFiles, Flag, Flags, Setup, Takes};

use super::pace::Delay;
use super::{arena, snk};

const BOARD_FILE: Takes = Takes::File(AcceptedFiles {
    limit: arena::LIMIT,
    extensions: &["snk"],
    folder: "snake",
    recognises: |_| false,
    review: None,
});
const SECONDS: Takes = Takes::Checked(|text| Delay::from_seconds(text).map(drop));

pub static BOARD: Flag = Flag::new(
    "board",
    "BOARD.snk",
    BOARD_FILE,
    "The board to play on, of at most 1 MiB (classic and versus)",
)
.positional()
.naming_the_round();
pub static DELAY: Flag =
    Flag::new("delay", "SECONDS", SECONDS, "How long a step takes [default: 0.2]").short('d');

pub fn take_delay(flags: &Flags, delay: &mut Delay) -> Result<()> {
    if let Some(seconds) = flags.text(&DELAY) {
        *delay = Delay::from_seconds(seconds)?;
    }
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
    match read.warning(&file.name) {
        Some(warning) => Ok(vec![warning]),
        None => Ok(Vec::new()),
    }
}
