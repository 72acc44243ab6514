//! Snake: the CS61C rules and files, and three modes to play them in.

mod arena;
mod board;
mod cell;
pub mod classic;
mod controls;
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
pub use pace::Delay;

use crate::kit::Mode;

pub const MODES: &[&Mode] = &[&classic::MODE, &levels::MODE, &versus::MODE];
