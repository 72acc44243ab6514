//! fangkuai's server: it serves the page, holds the online rooms and keeps classes. It names no game.
//!
//! A [`Server`] accepts connections on one thread. Every request passes `guard`, which turns other
//! web sites away. `/socket` leads to the `hall`, which holds each `fangkuai_online::Room` and
//! ticks it sixty times a second. Computers think on threads of their own, and another thread
//! writes the `database`, so that neither delays a message. `limits` has every limit that is not a
//! room's own.
//!
//! `school` has teachers, classes, pupils and their rounds in the same database. Three things use
//! it, always on threads of their own: `pupil_socket` for pupils' computers, `teach` for the
//! teachers' pages, and [`commands`] for the command line. `live` has what is not stored: who is
//! there, and a class's `race`.

mod app;
pub mod commands;
mod database;
mod desk;
mod doors;
mod guard;
mod guesses;
mod hall;
pub mod limits;
mod live;
mod owner;
mod pupil_socket;
mod qr;
mod race;
mod school;
mod server;
mod socket;
mod teach;
mod thinkers;
mod upgrade;

pub use server::{Options, Server};
pub use teach::teachers_routes;
