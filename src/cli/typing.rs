//! What `fangkuai typing` offers besides its window: `--list`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, ArgAction, Command};
use fangkuai_system::terminal;

use super::game::{Extra, Session};

const LIST: &str = "list";

pub const EXTRA: Extra = Extra { game: fangkuai_typing::GAME.name, extend, run };

fn extend(command: Command) -> Command {
    let help = "Print the words as they are read, one a line with a tab before a meaning, and exit";
    command.arg(Arg::new(LIST).long(LIST).action(ArgAction::SetTrue).help(help))
}

fn run(session: &mut Session) -> Result<bool> {
    if !session.matches.get_flag(LIST) {
        return Ok(false);
    }
    let (words, warnings) = fangkuai_typing::list_words(&session.flags()?)?;
    for warning in &warnings {
        terminal::warn(warning);
    }
    io::stdout().write_all(words.as_bytes())?;
    Ok(true)
}
