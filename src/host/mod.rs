//! The desktop: its window, scripts, files, clock, threads and sound.

pub mod desktop;
pub mod files;
pub mod folder;
pub mod image;
pub mod script;
pub mod signal;
#[cfg(feature = "sound")]
pub mod sound;
pub mod system;
pub mod terminal;
pub mod threads;
pub mod window;
