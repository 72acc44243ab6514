//! Arguments, subcommands and exit codes.

mod data;
mod draw;
mod exit;
mod game;
mod gomoku;
mod gomoku_console;
mod manual;
mod mark;
mod play;
mod players;
mod replay;
mod report;
mod run;
mod scores;
mod snake;
mod standalone;
mod tetris_bot;
mod typing;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, FromArgMatches, Subcommand};
use fangkuai_arcade::Launch;
use fangkuai_catalog::{CATALOG, ROOM_MODES};
use game::{Extra, Session};
use play::{Common, Program};
pub use standalone::Standalone;

const ARCADE: Program = Program {
    name: "fangkuai",
    catalog: CATALOG,
    is_the_arcade: true,
    room_modes: ROOM_MODES,
    answer_on_cores: gomoku::answer_on_cores,
};

/// The games that have more than a window.
const EXTRAS: &[Extra] = &[gomoku::EXTRA, snake::EXTRA, tetris_bot::EXTRA, typing::EXTRA];

const NOTES: &str = "\
Examples:
  fangkuai                                   the menu
  fangkuai tetris --mode sprint              clear 40 lines against the clock
  fangkuai snake maze.snk                    play on your own board
  fangkuai snake step -i in.snk -o out.snk   one step by the CS61C rules
  fangkuai typing --mode course              learn to touch-type
  fangkuai gomoku --level 2 --side white     play the computer
  fangkuai tetris --room LINK                play in a room of a fangkuai-server
  fangkuai --card LINK                       sign in to a class with a pupil's card
  fangkuai replay best.replay --gif out.gif  turn a round into a GIF
  fangkuai scores --json                     the best ten of every mode
  fangkuai players add Ann Ben               add, rename, merge or remove players
  fangkuai report -o class.csv               every player's progress
  fangkuai data export mine.json             all that is stored, as one file
  fangkuai run house.c                       run a graphics.h program
  fangkuai mark lab3 -o lab3.html            a class's programs, as one page
  fangkuai draw house.bgi -o house.png       draw as Turbo C did
  fangkuai completions bash                  completions for your shell
  fangkuai man                               the man page

Arrows move, Enter chooses, Esc pauses, R starts again and F1 shows every key.
FANGKUAI_HOME names the folder for scores, settings and saves.
Exit codes: 1 for wrong usage, 2 for bad input, 255 for a file that cannot be read or written.";

/// The subcommands besides the games'.
#[derive(Subcommand)]
enum Tool {
    Replay(replay::Args),
    Scores(scores::Args),
    Report(report::Args),
    Players(players::Args),
    Data(data::Args),
    Run(run::Args),
    Mark(mark::Args),
    Draw(draw::Args),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

fn extras_of(game: &str) -> impl Iterator<Item = &'static Extra> {
    EXTRAS.iter().filter(move |extra| extra.game == game)
}

fn command() -> clap::Command {
    let games = CATALOG.games.iter().map(|&game| {
        extras_of(game.name).fold(game::command(game, ARCADE), |own, extra| (extra.extend)(own))
    });
    let command = Common::augment_args(clap::Command::new(ARCADE.name).subcommands(games));
    Tool::augment_subcommands(command)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Tetris, Snake, a typing game and Gomoku as one retro arcade")
        .after_help(NOTES)
        .args_conflicts_with_subcommands(true)
}

/// The arguments, with the flags that stand before a game's name moved behind it.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let names_a_game = |&at: &usize| {
        CATALOG.games.iter().any(|game| arguments[at] == game.name)
            && command()
                .try_get_matches_from(&arguments[..at])
                .is_ok_and(|m| m.subcommand().is_none())
    };
    if let Some(at) = (2..arguments.len()).find(names_a_game) {
        arguments[1..=at].rotate_right(1);
    }
    arguments
}

fn run() -> Result<()> {
    let matches = command().try_get_matches_from(arguments())?;
    let Some((name, own)) = matches.subcommand() else {
        return Common::from_arg_matches(&matches)?.run(
            ARCADE,
            Launch::Menu,
            ARCADE.answerer(),
            &[],
        );
    };
    if let Some(game) = CATALOG.game(name) {
        let mut session = Session::new(game, ARCADE, own)?;
        for extra in extras_of(name) {
            if (extra.run)(&mut session)? {
                return Ok(());
            }
        }
        return session.play();
    }
    match Tool::from_arg_matches(&matches)? {
        Tool::Replay(args) => replay::run(args, ARCADE),
        Tool::Scores(args) => scores::run(args, ARCADE),
        Tool::Report(args) => report::run(args, ARCADE),
        Tool::Players(args) => players::run(args, ARCADE),
        Tool::Data(args) => data::run(args, ARCADE),
        Tool::Run(args) => run::run(args),
        Tool::Mark(args) => mark::run(args),
        Tool::Draw(args) => draw::run(args),
        Tool::Completions(args) => manual::completions(args, command()),
        Tool::Man(_) => manual::man_page(command()),
    }
}

/// Runs the `fangkuai` program on this process's arguments, for `main` to return.
pub fn run_arcade() -> ExitCode {
    exit::exit_code(run())
}
