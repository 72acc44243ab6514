//! Online rooms, with no socket and no clock: the protocol, the server's room and the client.
//!
//! A game that can be played in a room declares a [`RoomMode`], whose rounds are a [`Match`]. The
//! server's [`Room`] gives every action a tick, writes it in a journal and passes it on. Everybody
//! plays that journal by the game's own rules, so a match is an ordinary replay.
//!
//! A [`Client`] does not wait for the journal. In each frame it copies the match as the server has
//! confirmed it, and plays the copy on to the present with the player's own actions. One method
//! thus serves three kinds of game:
//!
//! - On a shared board, the client's clock runs just far enough ahead that its actions reach the
//!   server before their ticks. Only other people's actions can correct the picture.
//! - A game of turns is a shared board on which little happens.
//! - Where each player has a field with a clock of its own, the field moves only by its player's
//!   [`RUN`] actions, and takes attacks through an [`Inbox`]. It then comes out the same whichever
//!   ticks the server gives those actions, and is never corrected.
//!
//! The host provides a [`Connection`]. [`simulation`] provides one with delays and cuts, for tests.

mod client;
mod game;
mod inbox;
mod journal;
mod link;
mod pace;
mod prediction;
pub mod protocol;
mod referee;
mod refusal;
mod room;
pub mod simulation;

pub use client::{Client, Connection, Incoming};
pub use game::{Fork, LEAVE, Lineup, Match, RUN, RoomMode, RoomModes, Sitter, button_seat, places};
pub use inbox::Inbox;
pub use link::{CODE_LETTERS, Link, OWN_CODE_LENGTH, PORT, SHORT_CODE_LENGTH, plain_code};
pub use prediction::Prediction;
pub use refusal::Refusal;
pub use room::{MOST_MEMBERS, Peer, QuestionId, Room, SavedRoom};
