//! Snake: the CS61C rules and files, and three modes to play them in.

mod arena;
mod best_of_five;
mod board;
mod cell;
mod classic;
mod controls;
mod flags;
mod levels;
mod pace;
mod pilot;
mod progress;
mod rounds;
pub mod snk;
mod solo;
#[cfg(test)]
mod tests;
mod versus;
mod view;

pub use classic::MODE as CLASSIC;
pub use controls::PILOT;
use fangkuai_kit::GameEntry;

pub static GAME: GameEntry = GameEntry {
    name: "snake",
    title: controls::SNAKE,
    help: "Play Snake, or step a board by the CS61C rules",
    examples: &["snake maze.snk -d 0.15", "snake --mode versus"],
    modes: &[&classic::MODE, &levels::MODE, &versus::MODE],
    controls: &[&controls::SOLO, &controls::VERSUS],
    ..GameEntry::EMPTY
};
