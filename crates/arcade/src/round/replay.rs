//! What a replay holds.

use std::sync::Arc;

use anyhow::Result;
use fangkuai_kit::{Action, Mode, Setup, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A round ends after a day of play or this many actions, so that every replay can be read back.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;
pub const MAX_ACTIONS: usize = 1_000_000;

/// The `phase` of the `state` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Title,
    Playing,
    Paused,
    Over,
}

/// A round's start, its actions by tick and how it stood at the end. A saved game is the replay
/// of a round that is not over.
#[derive(Clone)]
pub struct Replay {
    pub start: Start,
    pub actions: Vec<(u32, Action)>,
    pub end: End,
}

/// All that the rules read besides the actions.
#[derive(Clone)]
pub struct Start {
    pub mode: &'static Mode,
    pub seed: u64,
    /// Shared, since it may hold a large board or a whole book of words.
    pub setup: Arc<Value>,
}

impl Start {
    pub fn load_setup(&self) -> Result<Box<dyn Setup>> {
        (self.mode.setup)(Some(Value::clone(&self.setup)))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct End {
    pub player: String,
    /// RFC 3339, in the player's own time zone.
    pub date: String,
    /// Whether the round may stand among the best ten.
    pub ranked: bool,
    /// The last `state` line.
    pub state: Value,
}

/// The fields that every recorded `state` has.
#[derive(Clone, Copy, Deserialize)]
pub struct Outcome {
    pub phase: Phase,
    pub tick: u32,
    pub score: u64,
    pub level: u32,
}

impl End {
    pub(super) fn try_outcome(&self) -> serde_json::Result<Outcome> {
        Outcome::deserialize(&self.state)
    }

    pub fn outcome(&self) -> Outcome {
        self.try_outcome().expect("a state is checked when it is read")
    }
}
