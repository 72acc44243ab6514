//! Gomoku and renju: play against the computer or a friend, a review, an analysis board, lessons
//! and puzzles.
//!
//! The arcade needs only [`GAME`], which lists the modes. Classic, club and analysis all start
//! from a [`setup::GomokuSetup`], whose fields decide which of them it belongs to. A
//! [`board::Board`] referees a game, and [`notation`] names its points:
//!
//! ```
//! use fangkuai_gomoku::board::{Board, Outcome};
//! use fangkuai_gomoku_engine::{Rule, Stone};
//!
//! let mut board = Board::new(15, Rule::Freestyle);
//! for x in 0..4 {
//!     board.place((x, 0)).unwrap(); // Black
//!     board.place((x, 1)).unwrap(); // White
//! }
//! board.place((4, 0)).unwrap();
//! assert_eq!(board.outcome(), Some(Outcome::Won(Stone::Black)));
//! ```
//!
//! | module | job |
//! |---|---|
//! | `modes`, `flags` | turn the title's choices and the command line into a setup |
//! | `play` | a game on a `Board`, with its `opening`, its `clock` and its review |
//! | `online` | a game in a room, with its offers and resigning |
//! | `analysis` | the analysis board, which walks and edits a `Tree` of variations |
//! | `lessons`, `puzzles` | each choose a `problem`, which `teach` plays and draws |
//! | `judge`, `advice` | ask the solver about a problem's move and a game's; `sentences` words it |
//! | `record` | reads and writes game files, as a `Record` of one game or as a `Tree` |
//! | `variations` | the tree as a setup holds it, to the analysis board and through a game |
//! | `question` | what a round asks the engine, and the answers |
//! | `grid`, `marks`, `widgets` | the drawing that the modes share |
//!
//! The search and the solver are in `fangkuai-gomoku-engine`, and run on the arcade's worker. Their
//! answers come back as actions, which are recorded, so a replay is verified without a search.

mod advice;
mod analysis;
pub mod board;
mod clock;
mod controls;
mod demo;
mod flags;
mod grid;
pub mod judge;
mod lessons;
mod marks;
mod modes;
pub mod notation;
mod online;
mod opening;
mod play;
pub mod problem;
mod puzzles;
mod question;
mod record;
mod sentences;
pub mod setup;
mod teach;
#[cfg(test)]
mod tests;
mod variations;
mod widgets;

use fangkuai_kit::{GameEntry, Mode, Newcomer};
pub use online::ROOM_MODE;
pub use question::analyse_on;
pub use record::read_book;
use serde_json::Value;

pub static GAME: GameEntry = GameEntry {
    name: "gomoku",
    title: controls::GOMOKU,
    help: "Play Gomoku or renju against the computer or a friend, learn it, or study a game",
    examples: &[
        "gomoku --level 2 --side white",
        "gomoku --rule renju --opening swap2 --clock 5+3",
        "gomoku --mode analysis --position h8i9j10",
        "gomoku --mode lessons",
        "gomoku --mode puzzles --rule renju --puzzle 120",
    ],
    modes: &[&modes::CLASSIC, &modes::CLUB, &modes::ANALYSIS, &lessons::MODE, &puzzles::MODE],
    room_only: &[&online::MODE],
    newcomer: Some(Newcomer { mode: &modes::CLASSIC, choices: r#"{"level": 1}"# }),
    controls: &[&controls::IN_PLAY, &controls::IN_ANALYSIS, &controls::IN_PROBLEMS],
    settings: &[&controls::COORDINATES, &controls::COACH],
    answer: Some(question::answer),
    mode_of: Some(mode_of),
    ..GameEntry::EMPTY
};

/// The mode to which a setup belongs. A game's setup that has taken a book leads to the puzzles.
fn mode_of(setup: &Value) -> &'static Mode {
    if setup.get("lesson").is_some() {
        &lessons::MODE
    } else if setup.get("puzzle").is_some() || setup.get("book").is_some() {
        &puzzles::MODE
    } else {
        modes::mode_of(setup)
    }
}
