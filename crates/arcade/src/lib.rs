//! The loop's body that every host shares: events in, commands performed, and what is saved when.
//!
//! It reaches storage, the worker, the clock and the seed through the interfaces of `hosts`.

mod body;
pub mod gif;
mod hosts;
mod launch;
mod queue;
pub mod round;
mod saver;
pub mod script;
pub mod shell;
pub mod store;
#[cfg(test)]
mod tests;
mod thinker;

pub use body::{Arcade, Errand, Hosts, Options};
pub use hosts::{Clock, Moment, OutsideEntry, Storage, Worker};
pub use launch::{Launch, flags_of, pick_mode};
pub use queue::{InlineQueue, Job, Reply, StoreQueue};
pub use store::Store;
