//! The picture of a round.

pub mod field;
pub mod panels;
pub mod solo;
mod sprites;
pub mod versus;
