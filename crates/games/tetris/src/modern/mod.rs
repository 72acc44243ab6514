//! The modern modes, a file or a folder each, and what they share.

pub mod autoplay;
pub mod controls;
mod demo;
pub mod dig;
mod fumen;
pub mod marathon;
pub mod practice;
mod rules;
pub mod settings;
mod solo;
pub mod sprint;
mod state;
#[cfg(test)]
mod tests;
pub mod ultra;
pub mod versus;
mod view;
