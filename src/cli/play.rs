//! The flags that the menu and every game share, and starting play.

use std::path::PathBuf;

use anyhow::Result;

use crate::kit::{Lang, Mode, Setup};

#[derive(clap::Args)]
pub struct Common {
    /// Start from this seed, so that the same keys give the same round
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Run this script (- for standard input) without a window or sound
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

impl Common {
    /// The language that the flag, the settings or the system asks for.
    pub fn lang(&self) -> Lang {
        Lang::En
    }

    /// Plays a mode until the player leaves. With `named_round`, a file or a queue says what to
    /// play, so an unfinished round is not resumed.
    pub fn play(
        self,
        mode: &'static Mode,
        _setup: Box<dyn Setup>,
        _named_round: bool,
    ) -> Result<()> {
        anyhow::bail!("{} cannot be played yet", mode.game)
    }
}
