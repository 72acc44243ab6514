//! The arcade itself: its ticks, and the commands of its screens.

mod class;
mod dispatch;
mod exchange;
mod files;
mod lesson;
mod online;
mod pages;
mod players;
mod rounds;
mod ticks;

pub use ticks::{Arcade, HostRequest, Hosts, Options};
