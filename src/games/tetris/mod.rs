//! Tetris: the Turbo C original.

pub mod classic;
mod judge;
mod well;

use crate::kit::{Action, Button, Mode};

pub const MODES: &[&Mode] = &[&classic::MODE];

/// Ticks between the keys of the player in the menu's preview.
const DEMO_PACE: u32 = 6;

/// A button going down and up.
fn tap(button: Button) -> [Action; 2] {
    [Action::Press(button), Action::Release(button)]
}
