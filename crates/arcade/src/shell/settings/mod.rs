//! The settings, their files, and the flags that override them.

mod file;
pub mod general;
mod name;
mod values;

pub use file::{Change, SettingsFile};
pub use name::{NAME_LENGTH, is_same_player, player_key, player_name};
pub use values::{Overrides, Settings};
