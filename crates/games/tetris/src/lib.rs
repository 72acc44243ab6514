//! Tetris: the Turbo C original and the modern modes.

mod attack;
pub mod bot;
mod buttons;
mod classic;
mod judge;
mod modern;
mod piece;
mod question;
mod well;

use fangkuai_kit::{GameEntry, phrases};
pub use modern::autoplay::Autoplay;

phrases! {
    width 128, size 2, lines 1 {
        TITLE = "Tetris", "俄罗斯方块";
    }
}

pub static GAME: GameEntry = GameEntry {
    name: "tetris",
    title: TITLE,
    help: "Play Tetris",
    examples: &[
        "tetris",
        "tetris --mode sprint --das 7.5 --arr 0 --soft-drop 0",
        "tetris --mode versus --level 4",
        "tetris --mode practice --board tspin.txt --queue TIO",
    ],
    modes: &[
        &classic::MODE,
        &modern::marathon::MODE,
        &modern::sprint::MODE,
        &modern::ultra::MODE,
        &modern::practice::MODE,
        &modern::dig::MODE,
        &modern::versus::MODE,
    ],
    controls: &[&classic::CONTROLS, &modern::controls::WITH_TOOLS, &modern::controls::TWO_PLAYERS],
    settings: &modern::settings::SETTINGS,
    try_out: Some(&modern::practice::MODE),
    answer: Some(question::answer),
    ..GameEntry::EMPTY
};
