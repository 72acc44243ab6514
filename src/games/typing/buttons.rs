//! The buttons that are this game's own.

use crate::kit::Button;

pub const ERASE: Button = Button::new("erase");
