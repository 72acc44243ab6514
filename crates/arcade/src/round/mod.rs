//! One game being played, and its replay.

mod format;
mod live;
mod playback;
mod replay;

pub use live::Round;
pub use playback::Playback;
pub use replay::{End, MAX_TICKS, Outcome, Phase, Replay, Start};
