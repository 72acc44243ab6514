//! Tetris: the Turbo C original and the modern modes.

mod attack;
pub mod bot;
pub mod buttons;
pub mod classic;
mod judge;
pub mod modern;
mod piece;
mod well;

use crate::kit::{Action, Button, Mode};

pub const MODES: &[&Mode] =
    &[&classic::MODE, &modern::MARATHON, &modern::SPRINT, &modern::ULTRA, &modern::PRACTICE];

/// Ticks between the keys of the player in the menu's preview.
const DEMO_PACE: u32 = 6;

/// A button going down and up.
fn tap(button: Button) -> [Action; 2] {
    [Action::Press(button), Action::Release(button)]
}

crate::kit::phrases! {
    width 128, size 1, lines 1 {
        TETRIS = "Tetris", "俄罗斯方块";
        CLASSIC_TETRIS = "Classic Tetris", "经典方块";
        MODERN_TETRIS = "Modern Tetris", "现代方块";
    }
}

pub static GAME: crate::kit::GameEntry = crate::kit::GameEntry {
    name: "tetris",
    title: TETRIS,
    help: "Play Tetris",
    examples: &[
        "tetris",
        "tetris --mode sprint --das 7 --arr 0 --soft-drop 0",
        "tetris --mode practice --board tspin.txt --queue TIO",
    ],
    modes: MODES,
    controls: &[&classic::CONTROLS, &modern::PRACTICE_CONTROLS],
    settings: &[
        &modern::options::DAS,
        &modern::options::ARR,
        &modern::options::SOFT_DROP,
        &modern::options::PATTERNS,
    ],
    try_out: Some(&modern::PRACTICE),
    numbered_decision: modern::numbered_decision,
    ..crate::kit::GameEntry::EMPTY
};

/// What the benchmarks use.
pub mod internal {
    pub use super::modern::Autoplay;
}
