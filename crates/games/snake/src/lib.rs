//! Snake, by the rules and the board files of Berkeley's course CS61C.
//!
//! The arcade needs only [`GAME`], which lists the modes classic, levels, versus and party. The
//! [`snk`] module reads a board file, which can then be stepped without a round:
//!
//! ```
//! let file = fangkuai_snake::snk::parse("#d>D  #".into())?;
//! let mut board = file.board;
//! board.run(file.snakes, 1)?;
//! assert_eq!(board.text(), b"# d>D #\n");
//! # anyhow::Ok(())
//! ```
//!
//! Inside the crate, each of these types builds on the one before:
//!
//! | type | module | job |
//! |---|---|---|
//! | `Board` | `board` | holds the cells as text, moves one snake and places fruit |
//! | `Arena` | `arena` | knows who steers each snake, queues turns and steps all snakes |
//! | `Solo`, `Match` | `solo`, `best_of_five` | time the steps, keep the score and end a round |
//! | the setups | `classic`, `levels`, `versus` | hold a title's choices and open a round |
//!
//! `party` has a board and rules of its own, since its edges and portals do not fit the course's.
//!
//! `rounds` implements the kit's traits for all rounds, and `view` draws them, with the effects
//! that `motion` keeps. `pilot` steers the computer's snakes on the course's boards. Its turns are
//! recorded as actions, so it can be improved without breaking a replay.

mod arena;
mod best_of_five;
mod board;
mod cell;
mod classic;
mod controls;
mod flags;
mod levels;
mod motion;
mod pace;
mod party;
mod pilot;
mod progress;
mod rounds;
pub mod snk;
mod solo;
#[cfg(test)]
mod tests;
mod versus;
mod view;

pub use classic::MODE as CLASSIC;
pub use controls::PILOT;
use fangkuai_kit::{GameEntry, Newcomer};
pub use party::online::ROOM_MODE;

pub static GAME: GameEntry = GameEntry {
    name: "snake",
    title: controls::SNAKE,
    help: "Play Snake, or step a board by the CS61C rules",
    examples: &["snake maze.snk -d 0.15", "snake --mode versus", "snake --mode party --players 2"],
    modes: &[&classic::MODE, &levels::MODE, &versus::MODE, &party::setup::MODE],
    room_only: &[&party::online::MODE],
    newcomer: Some(Newcomer { mode: &levels::MODE, choices: "{}" }),
    controls: &[&controls::SOLO, &controls::VERSUS, &controls::PARTY],
    ..GameEntry::EMPTY
};
