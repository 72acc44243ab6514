//! What lessons and puzzles share: the rules of an attempt at a problem, its round, and its screen.

pub mod attempt;
pub mod course;
mod message;
pub mod round;
mod view;
