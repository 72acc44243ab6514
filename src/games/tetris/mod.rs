//! Tetris: the Turbo C original and the modern modes.

pub mod classic;
mod judge;
pub mod modern;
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
