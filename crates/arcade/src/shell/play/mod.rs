//! A mode being played: its title, countdown and pause, and keys turned into the round's actions.

mod in_room;
mod input;
mod state;
mod view;

pub use state::Play;
