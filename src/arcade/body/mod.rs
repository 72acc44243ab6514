//! The arcade itself: its ticks, and the commands of its screens.

#[cfg(target_arch = "wasm32")]
mod exchange;
mod files;
mod pages;
mod rounds;
mod ticks;

pub use ticks::{Arcade, Errand, Hosts, Options};
