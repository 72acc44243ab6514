//! `fangkuai gomoku`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::gomoku_console;
use super::play::Common;
use crate::games::gomoku::CLASSIC;
use crate::games::gomoku::engine::{DEFAULT_LEVEL, LEVELS};
use crate::games::gomoku::psq::Record;
use crate::games::gomoku::setup::{GomokuSetup, Side};
use crate::host::files::{self, MIB};

/// Play Gomoku: five in a row, against the computer or a friend
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai gomoku --level 2 --side white")]
pub struct Args {
    /// A game to review or go on with, as Piskvork and tournaments save it
    #[arg(value_name = "GAME.psq")]
    game: Option<PathBuf>,
    /// How well the computer plays, from 0 (at random) to 6
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LEVEL)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(*LEVELS.end())))]
    level: u8,
    /// Your stones. Black moves first; both is for two people
    #[arg(long, default_value = "black", ignore_case = true, value_parser = side_parser())]
    side: Side,
    /// Play in the terminal by typing x,y, without a window
    #[arg(long, conflicts_with_all = ["script", "record"])]
    console: bool,
    #[command(flatten)]
    common: Common,
}

fn side_parser() -> impl TypedValueParser<Value = Side> {
    let names = PossibleValuesParser::new(["black", "white", "both"]);
    names.try_map(|name| serde_json::from_value::<Side>(name.to_lowercase().into()))
}

pub fn run(args: Args) -> Result<()> {
    let read = |path| files::parse(path, MIB, Record::parse);
    let record = args.game.as_deref().map(read).transpose()?.unwrap_or_default();
    let setup = GomokuSetup { side: args.side, level: args.level, record };
    if args.console {
        return gomoku_console::run(&setup, args.common.lang(), args.common.seed()?);
    }
    args.common.play(&CLASSIC, Box::new(setup), args.game.is_some())
}
