//! `fangkuai tetris`.

use anyhow::Result;

use super::play::Common;
use crate::games::tetris::classic::{self, ClassicSetup};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ModeName {
    /// The Turbo C original
    Classic,
}

/// Play Tetris
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai tetris --seed 1")]
pub struct Args {
    /// Which rules to play by
    #[arg(long, value_enum, default_value = "classic", ignore_case = true)]
    mode: ModeName,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Result<()> {
    match args.mode {
        ModeName::Classic => args.common.play(&classic::MODE, Box::new(ClassicSetup {}), false),
    }
}
