//! The buttons that are this game's own.

use crate::kit::Button;

pub const PLACE: Button = Button::new("place");
pub const UNDO: Button = Button::new("undo");
pub const HINT: Button = Button::new("hint");
pub const REVIEW: Button = Button::new("review");
pub const NUMBERS: Button = Button::new("numbers");
pub const SAVE: Button = Button::new("save");
