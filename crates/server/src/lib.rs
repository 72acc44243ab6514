//! fangkuai's server: it serves the page, and holds the online rooms. It names no game.
//!
//! A [`Server`] accepts connections on one thread. Every request passes `guard`, which turns other
//! web sites away. `/socket` leads to the `hall`, which holds each `fangkuai_online::Room` and
//! ticks it sixty times a second. Computers think on threads of their own, and another thread
//! writes the `database`, so that neither delays a message. `limits` has every limit that is not a
//! room's own.

mod app;
mod database;
mod doors;
mod guard;
mod hall;
pub mod limits;
mod owner;
mod qr;
mod server;
mod socket;
mod thinkers;

pub use server::{Options, Server};
