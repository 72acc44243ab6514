//! Everything that touches the world: window, scripts, clock, store, sound, worker and pictures.

mod arcade;
pub mod desktop;
pub mod files;
pub mod gif;
pub mod image;
mod keyboard;
pub mod script;
mod signal;
#[cfg(feature = "sound")]
mod sound;
pub mod store;
mod thinker;
pub mod window;

pub use arcade::{Arcade, Launch, Options, seed_or_new};
