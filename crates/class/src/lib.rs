//! What a pupil's arcade and her class's server have in common, with no socket and no clock.
//!
//! A pupil signs in with a [`Card`], and gets a [`protocol::Membership`] in return. From then on
//! her computer and the server compare the [`RoundKey`]s that each has, and send each other the
//! rounds that are missing. Nothing else has to be remembered about what was sent, so a round
//! arrives once however often the line is cut. Progress needs no protocol of its own, since it
//! follows from the rounds.
//!
//! [`Work`] is what a teacher sets: a mode and its flags. Both sides ask it whether a round was
//! such work. [`Line`] is the pupil's end of the connection, which comes back by itself.

mod card;
mod key;
mod line;
pub mod parts;
pub mod protocol;
mod work;

pub use card::{CARD_LENGTH, Card, card_code, spaced_code};
pub use key::{RoundKey, Stage};
pub use line::Line;
pub use work::{Stretch, Work, WorkFile};
