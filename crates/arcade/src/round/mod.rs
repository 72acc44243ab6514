//! One game being played, and its replay.

mod format;
mod live;
mod plan;
mod playback;
mod replay;

pub use live::Round;
pub use plan::Plan;
pub use playback::Playback;
pub use replay::{End, MAX_TICKS, Outcome, Person, Phase, Replay, Start};
