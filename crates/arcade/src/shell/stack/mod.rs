//! The stack of screens, and the events and ticks that go to them.

mod input;
mod state;

pub use state::{Scene, Shell};
