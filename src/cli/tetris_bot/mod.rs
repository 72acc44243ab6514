//! `fangkuai tetris bot`, and outside bots as opponents.

mod messages;
mod outside;
mod serve;

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use clap::Args;
use fangkuai_tetris::bot::Question;
use outside::OutsideBot;
use serde::Deserialize;
use serde_json::json;

use super::game::{Extra, Session};

pub const EXTRA: Extra = Extra {
    game: "tetris",
    extend: |command| command.subcommand(Bot::augment_args(clap::Command::new("bot"))),
    run,
};

/// Run the computer player as a bot that speaks the Tetris Bot Protocol
#[derive(clap::Args)]
#[command(after_help = "It reads one JSON message a line, and writes its answers likewise.

Example:
  fangkuai tetris --mode versus --opponent 'fangkuai tetris bot'")]
struct Bot {}

fn run(session: &mut Session) -> Result<bool> {
    if session.matches.subcommand_matches("bot").is_some() {
        serve::run()?;
    } else if let Ok(Some(command)) = session.matches.try_get_one::<String>("opponent") {
        play_against(command, session)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// Plays with the questions of versus going to an outside bot, which ends when the arcade does.
fn play_against(command: &str, given: &Session) -> Result<()> {
    // Wrong flags are reported before anything is started.
    given.setup()?;
    let (bot, _running) = OutsideBot::start(command).context("--opponent")?;
    let bot = Mutex::new(bot);
    let our_own = Arc::clone(&given.answerer);
    let mut session = Session::new(&fangkuai_tetris::GAME, given.program, given.matches)?;
    session.answerer =
        Arc::new(move |question, stop| match Question::deserialize(&question.data) {
            Ok(Question { situation, .. }) => {
                json!(bot.lock().unwrap_or_else(PoisonError::into_inner).reply(&situation))
            }
            Err(_) => our_own(question, stop),
        });
    session.play()
}
