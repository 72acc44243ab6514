//! The buttons that are this game's own.

use crate::kit::Button;

pub const DROP: Button = Button::new("drop");
pub const CLOCKWISE: Button = Button::new("clockwise");
pub const ANTICLOCKWISE: Button = Button::new("anticlockwise");
pub const HALF_TURN: Button = Button::new("half-turn");
pub const HOLD: Button = Button::new("hold");
pub const UNDO: Button = Button::new("undo");
pub const HINT: Button = Button::new("hint");
