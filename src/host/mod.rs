//! Everything that touches the world: window, scripts, clock, store, sound, worker and pictures.

pub mod files;
pub mod image;
