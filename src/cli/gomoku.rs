//! What `fangkuai gomoku` offers besides its window: the console.

use anyhow::Result;
use clap::{Arg, ArgAction, Command};

use super::game::{Extra, Session};
use super::gomoku_console;

pub const EXTRA: Extra = Extra { game: "gomoku", extend, run };

fn extend(command: Command) -> Command {
    let console = Arg::new("console").long("console").action(ArgAction::SetTrue);
    let help = "Play in the terminal by typing x,y, without a window";
    command.arg(console.help(help).conflicts_with_all(["script", "record"]))
}

fn run(session: &mut Session) -> Result<bool> {
    if !session.matches.get_flag("console") {
        return Ok(false);
    }
    let setup = session.setup()?.to_json();
    gomoku_console::run(setup, session.common.lang(session.program), session.common.seed()?)?;
    Ok(true)
}
