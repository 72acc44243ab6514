//! The settings, their files, and the flags that override them.

mod file;
pub mod general;
mod values;

pub use file::{Change, Scope, SettingsFile};
pub use values::{Overrides, Settings};
