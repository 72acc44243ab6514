//! What the store knows of the round in play.

use fangkuai_kit::Action;

use crate::round::{End, Phase, Replay, Start};

/// What has happened in a round since the store last heard of it.
pub struct RoundUpdate {
    /// In a round's first update.
    pub start: Option<Start>,
    /// In the first update of a resumed round: its save, and the ticks that this holds.
    pub resumed: Option<(String, u32)>,
    pub actions: Vec<(u32, Action)>,
    pub end: End,
}

/// What this run has written of a save.
#[derive(Clone, Copy)]
pub struct Written {
    pub actions: usize,
    pub save_bytes: usize,
    pub journal_bytes: usize,
}

pub struct Current {
    pub replay: Replay,
    pub id: Option<String>,
    /// The save that the round was resumed from, until it has a name of its own.
    pub resumed: Option<String>,
    /// `None` if the save must next be written whole.
    pub written: Option<Written>,
    pub stored_ticks: u32,
    pub recorded_ticks: u32,
}

impl Current {
    pub fn ticks(&self) -> u32 {
        self.replay.end.outcome().tick
    }

    pub fn is_over(&self) -> bool {
        self.replay.end.outcome().phase == Phase::Over
    }
}
