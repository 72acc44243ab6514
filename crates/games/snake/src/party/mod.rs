//! The party mode: up to four snakes, people or computers, race for points.
//!
//! `ground` is the board, `rules` the game on it, and `computer` steers. `round` adds sounds and
//! effects, and `setup` has the title's choices and the flags.

pub mod computer;
pub mod ground;
pub mod online;
pub mod round;
pub mod rules;
pub mod setup;
#[cfg(test)]
mod tests;
