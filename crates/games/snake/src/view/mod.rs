//! The picture of a round.

mod bursts;
mod camera;
pub mod field;
pub mod panels;
pub mod party;
mod scene;
pub mod solo;
mod sprites;
#[cfg(test)]
mod tests;
pub mod versus;
