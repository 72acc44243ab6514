//! The screens of online play.
//!
//! The `door` asks which room to open or enter. The `room` then holds a `fangkuai_online::Client`,
//! and shows either the `lobby` or the `arena`, in which the match is played. The arcade ticks the
//! room itself, since a match goes on behind a dialog or another screen.

mod arena;
mod door;
mod invitation;
mod lobby;
mod room;
mod rows;
mod terms;

pub use door::{Door, PLAY_ONLINE};
pub use room::RoomScreen;
pub use terms::RoomEntry;
