//! The buttons and helpers that classic and the modern modes share.

use fangkuai_kit::{Action, Button};

pub const DROP: Button = Button::new("drop");

/// Ticks between the keys of the player in the menu's preview.
pub const DEMO_PACE: u32 = 6;

/// A button going down and up.
pub fn tap(button: Button) -> [Action; 2] {
    [Action::Press(button), Action::Release(button)]
}
