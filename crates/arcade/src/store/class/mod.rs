//! A signed-in pupil's files, and what goes between them and her class's server.
//!
//! `card` says who is signed in, and gives her a folder of her own. `exchange` finds the rounds
//! that either side lacks. When she signs out, those that the server lacks go to `unsent`, without
//! her name, and her folder is removed.

pub(super) mod card;
mod exchange;
mod post;
mod unsent;

pub use card::SignIn;
pub use post::{ClassReply, ClassRequest, Noted, Post, Source, Standing};
