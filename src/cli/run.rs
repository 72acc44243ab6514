//! `fangkuai run`.

use anyhow::{Result, bail};

/// Compile and run a graphics.h program
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<()> {
    bail!("`run` is not built yet")
}
