//! `fangkuai tetris`.

use anyhow::Result;

use super::play::Common;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    common: Common,
}

pub fn run(_args: Args) -> Result<()> {
    anyhow::bail!("tetris cannot be played yet")
}
