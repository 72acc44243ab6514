//! `fangkuai tetris`, played through scripts.

mod classic;
mod modern;
mod modern_screens;
mod player;
mod study;
mod versus;

/// Leaves a modern mode's title and waits until the first tick has been played.
const START: &str = "press enter; wait 72";
