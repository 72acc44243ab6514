//! `fangkuai tetris bot`, its tuning, and outside bots as opponents.

mod lines;
mod outside;
mod serve;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use clap::{Args, FromArgMatches};
use fangkuai_kit::FileKind;
use fangkuai_system::files::{self, Durability};
use fangkuai_tetris::bot::Question;
use fangkuai_tetris::bot::tuning::{STAGES, Stage, Tuner};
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
struct Bot {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    Tune(Tune),
}

/// Learn the bot's weights anew, from games against itself
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai tetris bot tune -o src/games/tetris/bot/weights.bin")]
struct Tune {
    /// Where to write the weights, after each stage
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The seed of the first stage
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to tune, in percent of the usual; 100 takes about 13 minutes
    #[arg(long, value_name = "PERCENT", default_value_t = 100.0, value_parser = percentage)]
    length: f64,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number <= 100_000.0);
    number.ok_or("a number above 0 and at most 100000 is needed")
}

fn run(session: &mut Session) -> Result<bool> {
    if let Some(matches) = session.matches.subcommand_matches("bot") {
        match Bot::from_arg_matches(matches)?.command {
            Some(Command::Tune(args)) => tune(&args)?,
            None => serve::run()?,
        }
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
    let (bot, our_own) = (Mutex::new(bot), Arc::clone(&given.answerer));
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

fn tune(args: &Tune) -> Result<()> {
    files::check_output(&args.output, FileKind::Other, &[])?;
    let mut network = None;
    for (stage, number) in STAGES.into_iter().zip(1..) {
        let pieces = (stage.pieces as f64 * args.length / 100.0).ceil() as u64;
        let mut tuner = Tuner::new(network.as_ref(), args.seed.wrapping_add(number - 1));
        tuner.run(&Stage { pieces, ..stage }, |tenth| {
            let attack = tenth.attack as f64 / tenth.pieces as f64;
            let length = tenth.pieces / (2 * tenth.games);
            // Tuning is worth finishing even if nobody reads this.
            let _ = writeln!(
                io::stderr(),
                "stage {number}: {attack:.3} attack a piece, in games of {length} pieces"
            );
        });
        files::write(&args.output, &tuner.network().to_bytes(), Durability::Cached)?;
        network = Some(tuner.network().clone());
    }
    Ok(())
}
