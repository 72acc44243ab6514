//! What a replay holds.

use std::sync::Arc;

use anyhow::Result;
use fangkuai_kit::{Action, Mode, Setup, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::player::PlayerId;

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

impl Replay {
    /// Whether this is the same round as another, played as far or further.
    pub fn continues(&self, earlier: &Replay) -> bool {
        let (ours, theirs) = (&self.start, &earlier.start);
        let ticks = earlier.end.outcome().tick;
        let until_then = self.actions.partition_point(|&(tick, _)| tick < ticks);
        ours.seed == theirs.seed
            && (ours.mode.id(), ours.mode.rules) == (theirs.mode.id(), theirs.mode.rules)
            && self.end.outcome().tick >= ticks
            && self.actions[..until_then] == earlier.actions
            && ours.setup == theirs.setup
    }
}

impl Replay {
    /// The seats of a match in a room, and the player's own among them.
    fn lineup(&mut self) -> Option<(&mut Vec<Value>, Option<usize>)> {
        let viewer = self.start.setup.get("lineup")?["viewer"].as_u64().map(|seat| seat as usize);
        Some((
            Arc::make_mut(&mut self.start.setup)["lineup"].get_mut("seats")?.as_array_mut()?,
            viewer,
        ))
    }

    /// Puts a seat's number in the place of every name. No rules read a name.
    pub fn forget_names(&mut self) {
        self.end.player.clear();
        for (number, person) in (1..).zip(&mut self.end.people) {
            person.player = format!("#{number}");
            person.player_id = None;
        }
        for (number, seat) in (1..).zip(self.lineup().into_iter().flat_map(|(seats, _)| seats)) {
            if seat["name"].as_str().is_some_and(|name| !name.is_empty()) {
                seat["name"] = format!("#{number}").into();
            }
        }
    }

    /// Gives the player's own seat a name again.
    pub fn name_player(&mut self, name: &str, id: Option<PlayerId>) {
        let mut own = 0;
        if let Some((seats, Some(viewer))) = self.lineup()
            && let Some(seat) = seats.get_mut(viewer).filter(|seat| seat.is_object())
        {
            seat["name"] = name.into();
            own = viewer;
        }
        if let Some(person) = self.end.people.get_mut(own) {
            (person.player, person.player_id) = (name.to_owned(), id.clone());
        }
        (self.end.player, self.end.player_id) = (name.to_owned(), id);
    }
}

impl Start {
    pub fn load_setup(&self) -> Result<Box<dyn Setup>> {
        (self.mode.setup)(Some(Value::clone(&self.setup)))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct End {
    /// The player's name at the time.
    pub player: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player_id: Option<PlayerId>,
    /// The store's stamp of when it was last played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stamp: Option<String>,
    /// By their seats, where several people play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<Person>,
    /// RFC 3339, in the player's own time zone.
    pub date: String,
    /// Whether the round may stand among the best ten.
    pub ranked: bool,
    /// The last `state` line.
    pub state: Value,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub player: String,
    /// `None` for a guest who is no player of this arcade.
    pub player_id: Option<PlayerId>,
    /// The points that rank for them, if any do.
    pub score: Option<u64>,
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
    /// The names of those who played, by their seats.
    pub fn names(&self) -> Vec<String> {
        if self.people.is_empty() {
            return vec![self.player.clone()];
        }
        self.people.iter().map(|person| person.player.clone()).collect()
    }

    pub(super) fn try_outcome(&self) -> serde_json::Result<Outcome> {
        Outcome::deserialize(&self.state)
    }

    pub fn outcome(&self) -> Outcome {
        self.try_outcome().expect("a state is checked when it is read")
    }
}
