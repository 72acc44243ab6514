//! The arcade itself: its ticks, and the commands of its screens.

mod dispatch;
mod exchange;
mod files;
mod online;
mod pages;
mod players;
mod rounds;
mod ticks;

pub use ticks::{Arcade, HostRequest, Hosts, Options};
