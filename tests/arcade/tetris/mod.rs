//! `fangkuai tetris`, played through scripts.

mod classic;
mod effects;
mod modern;
mod modern_screens;
mod phones;
mod player;
mod study;
mod versus;

/// Leaves a modern mode's title and waits until the first tick has been played.
const START: &str = "press enter; wait 72";
/// Waits until a finished round's results have counted up.
const SETTLE: &str = "wait 180";
