//! Gomoku and renju: play against the computer or a friend, a review, and an analysis board.
//!
//! The arcade needs only [`GAME`], which lists the modes classic, club and analysis. All three
//! start from a [`setup::GomokuSetup`], whose fields decide which mode it belongs to. A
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
//! | `record` | reads and writes game files, as a `Record` of one game or as a `Tree` |
//! | `variations` | the tree as a setup holds it, to the analysis board and through a game |
//! | `question` | what a round asks the engine, and the answers |
//! | `grid`, `widgets` | the drawing that play and analysis share |
//!
//! The search is in `fangkuai-gomoku-engine`, and runs on the arcade's worker. Its moves come back
//! as actions, which are recorded, so a replay is verified without a search.

mod analysis;
pub mod board;
mod clock;
mod controls;
mod demo;
mod flags;
mod grid;
mod modes;
pub mod notation;
mod online;
mod opening;
mod play;
mod question;
mod record;
pub mod setup;
#[cfg(test)]
mod tests;
mod variations;
mod widgets;

use fangkuai_kit::{GameEntry, Newcomer};
pub use online::ROOM_MODE;
pub use question::analyse_on;

pub static GAME: GameEntry = GameEntry {
    name: "gomoku",
    title: controls::GOMOKU,
    help: "Play Gomoku or renju against the computer or a friend, or study a game",
    examples: &[
        "gomoku --level 2 --side white",
        "gomoku --rule renju --opening swap2 --clock 5+3",
        "gomoku --mode analysis --position h8i9j10",
    ],
    modes: &[&modes::CLASSIC, &modes::CLUB, &modes::ANALYSIS],
    room_only: &[&online::MODE],
    newcomer: Some(Newcomer { mode: &modes::CLASSIC, choices: r#"{"level": 1}"# }),
    controls: &[&controls::IN_PLAY, &controls::IN_ANALYSIS],
    settings: &[&controls::COORDINATES],
    answer: Some(question::answer),
    mode_of: Some(modes::mode_of),
    ..GameEntry::EMPTY
};
