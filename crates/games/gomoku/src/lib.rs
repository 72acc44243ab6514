//! Gomoku, renju and the analysis board, as the arcade lists them.

mod analysis;
pub mod board;
mod clock;
mod controls;
mod demo;
mod flags;
mod grid;
mod modes;
pub mod notation;
mod opening;
mod play;
mod question;
mod record;
pub mod setup;
mod widgets;

use fangkuai_kit::GameEntry;

pub static GAME: GameEntry = GameEntry {
    name: "gomoku",
    title: controls::GOMOKU,
    help: "Play Gomoku or renju against the computer or a friend, or study a game",
    examples: &[
        "gomoku --level 2 --side white",
        "gomoku --rule renju --opening swap2 --clock 5+3",
        "gomoku --mode analysis --position h8i9j10",
    ],
    modes: &[&modes::CLASSIC, &modes::CLUB, &modes::ANALYSIS],
    controls: &[&controls::IN_PLAY, &controls::IN_ANALYSIS],
    settings: &[&controls::COORDINATES],
    answer: Some(question::answer),
    mode_of: Some(modes::mode_of),
    ..GameEntry::EMPTY
};
