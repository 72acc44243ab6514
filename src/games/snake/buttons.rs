//! The buttons that are this game's own.

use crate::kit::Button;

pub const SLOWER: Button = Button::new("slower");
pub const FASTER: Button = Button::new("faster");
pub const PILOT: Button = Button::new("pilot");
