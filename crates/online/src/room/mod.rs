//! A room as the server keeps it.

mod member;
mod state;
mod updates;

pub use member::Peer;
pub use state::{MOST_MEMBERS, QuestionId, Room, SavedRoom};
