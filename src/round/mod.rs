//! One game being played, and its replay.

mod format;
mod playback;
mod replay;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use playback::Playback;
pub use replay::{End, Outcome, Replay, Start};

use crate::kit::{Action, Button, Game, Mode, Ranking, Setup, Sound, TICKS_PER_SECOND};

/// A round ends after a day of play or this many actions, so that every replay can be read back.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;
const MAX_ACTIONS: usize = 1_000_000;

/// The `phase` of the `state` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Title,
    Playing,
    Paused,
    Over,
}

/// A game, with everything that was done to it.
pub struct Round {
    start: Start,
    game: Box<dyn Game>,
    actions: Vec<(u32, Action)>,
    ticks: u32,
}

impl Round {
    pub fn new(mode: &'static Mode, setup: &dyn Setup, seed: u64) -> Result<Round> {
        let start = Start { mode, seed, setup: setup.to_json() };
        Ok(Round { game: setup.open(seed)?, start, actions: Vec::new(), ticks: 0 })
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn is_over(&self) -> bool {
        self.is_at_limit() || self.game.status().over
    }

    fn is_at_limit(&self) -> bool {
        self.ticks >= MAX_TICKS || self.actions.len() >= MAX_ACTIONS
    }

    /// Whether a tick with these actions would be played and recorded.
    fn takes(&self, actions: &[Action]) -> bool {
        let reopens = |&action: &Action| self.game.reopened_by(action);
        !self.is_at_limit() && (!self.game.status().over || actions.iter().any(reopens))
    }

    /// Plays a tick with the player's actions and the computer's, or reviews a finished round.
    pub fn tick(&mut self, mut actions: Vec<Action>, sounds: &mut Vec<Sound>) {
        if !self.takes(&actions) {
            return self.game.review(&actions);
        }
        if !self.is_over() {
            actions.extend(self.game.computer_moves());
        }
        actions.truncate(MAX_ACTIONS - self.actions.len());
        self.apply(&actions, sounds);
    }

    /// Plays a tick as the player in the menu's preview would.
    pub fn demonstrate(&mut self) {
        let actions = self.game.demonstrate();
        self.tick(actions, &mut Vec::new());
    }

    fn apply(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.actions.extend(actions.iter().map(|&action| (self.ticks, action)));
        self.game.tick(actions, sounds);
        self.ticks += 1;
    }

    /// A release for every button that the game has seen go down and not come up.
    pub fn releases(&self) -> Vec<Action> {
        let mut held: Vec<Button> = Vec::new();
        for &(_, action) in &self.actions {
            match action {
                Action::Press(b) | Action::Held(b, _) if !held.contains(&b) => held.push(b),
                Action::Release(b) => held.retain(|&other| other != b),
                _ => {}
            }
        }
        held.into_iter().map(Action::Release).collect()
    }

    /// The `state` line. A finished round is `over`, whatever `phase` says.
    pub fn state(&self, phase: Phase) -> Value {
        let status = self.game.status();
        let mut state = self.game.state();
        let over = self.is_over() && phase != Phase::Title;
        state["game"] = json!(self.start.mode.game);
        state["mode"] = json!(self.start.mode.name);
        state["phase"] = json!(if over { Phase::Over } else { phase });
        state["tick"] = json!(self.ticks);
        state["score"] = json!(status.score);
        state["level"] = json!(status.level);
        state
    }

    /// The round so far.
    pub fn replay(&self, phase: Phase, player: &str, date: String) -> Replay {
        let status = self.game.status();
        let ranked = status.over && status.ranked && self.start.mode.ranking != Ranking::Unranked;
        let end = End { player: player.to_owned(), date, ranked, state: self.state(phase) };
        Replay { start: self.start.clone(), actions: self.actions.clone(), end }
    }
}
