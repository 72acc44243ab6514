//! Snake: the CS61C rules and files, and three modes to play them in.

mod arena;
mod board;
pub mod buttons;
mod cell;
pub mod classic;
mod controls;
mod flags;
pub mod levels;
mod pace;
mod pilot;
pub mod snk;
mod solo;
#[cfg(test)]
mod tests;
pub mod versus;
mod view;

pub use arena::LIMIT as PLAY_LIMIT;

use crate::kit::Mode;

pub const MODES: &[&Mode] = &[&classic::MODE, &levels::MODE, &versus::MODE];

crate::kit::phrases! {
    width 128, size 1, lines 1 {
        SNAKE = "Snake", "贪吃蛇";
        SNAKE_VERSUS = "Snake versus", "贪吃蛇对战";
    }
}

pub static GAME: crate::kit::GameEntry = crate::kit::GameEntry {
    name: "snake",
    title: SNAKE,
    help: "Play Snake, or step a board by the CS61C rules",
    examples: &["snake maze.snk -d 0.15", "snake --mode versus"],
    modes: MODES,
    controls: &[&controls::SOLO, &controls::VERSUS],
    numbered_decision: controls::numbered_decision,
    ..crate::kit::GameEntry::EMPTY
};

/// What the benchmarks use.
pub mod internal {
    pub use super::buttons::PILOT;
    pub use super::classic::MODE;
    pub use crate::kit::mode::ArcadeGame;
    pub use crate::kit::{Action, Button};
}
