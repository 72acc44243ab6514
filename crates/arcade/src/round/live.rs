//! A round in play.

use std::sync::Arc;

use anyhow::Result;
use fangkuai_kit::{Action, ArcadeGame, Button, Controls, Mode, Ranking, Setup, Sound};
use serde_json::{Value, json};

use super::replay::{End, MAX_ACTIONS, MAX_TICKS, Phase, Replay, Start};

/// A round as it stood at some tick, without the actions that led there.
pub(super) struct Checkpoint {
    game: Box<dyn ArcadeGame>,
    held: Vec<Button>,
    pub actions: usize,
    pub ticks: u32,
}

/// A game, with everything that was done to it.
pub struct Round {
    start: Start,
    controls: &'static Controls,
    people: usize,
    game: Box<dyn ArcadeGame>,
    actions: Vec<(u32, Action)>,
    /// The buttons that the game has seen go down and not come up.
    held: Vec<Button>,
    ticks: u32,
}

impl Round {
    pub fn new(mode: &'static Mode, setup: &dyn Setup, seed: u64) -> Result<Round> {
        Round::open(Start { mode, seed, setup: Arc::new(setup.to_json()) }, setup)
    }

    /// The first tick of a round that has been played before.
    pub fn again(start: &Start) -> Result<Round> {
        Round::open(start.clone(), start.load_setup()?.as_ref())
    }

    fn open(start: Start, setup: &dyn Setup) -> Result<Round> {
        let game = setup.open(start.seed)?;
        let controls = setup.controls().unwrap_or(start.mode.controls);
        Ok(Round {
            people: setup.people(),
            game,
            controls,
            start,
            actions: Vec::new(),
            held: Vec::new(),
            ticks: 0,
        })
    }

    pub fn mode(&self) -> &'static Mode {
        self.start.mode
    }

    pub fn controls(&self) -> &'static Controls {
        self.controls
    }

    /// How many people play, in the first seats.
    pub fn people(&self) -> usize {
        self.people
    }

    /// Every action so far, with its tick.
    pub fn actions(&self) -> &[(u32, Action)] {
        &self.actions
    }

    /// The caller may change neither the status nor the state, since replays would not know.
    pub fn game_mut(&mut self) -> &mut dyn ArcadeGame {
        self.game.as_mut()
    }

    /// Shows a game that is played elsewhere. The round's actions then say nothing about it.
    pub(crate) fn replace_game(&mut self, game: Box<dyn ArcadeGame>, ticks: u32) {
        self.game = game;
        self.ticks = ticks;
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn game(&self) -> &dyn ArcadeGame {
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
    pub(super) fn takes(&mut self, actions: &[Action]) -> bool {
        if self.is_at_limit() {
            return false;
        }
        if !self.game.status().over {
            return true;
        }
        let Some(game) = self.game.after_end() else { return false };
        actions.iter().any(|&action| game.reopened_by(action))
    }

    /// Plays a tick with the player's actions and the computer's, or reviews a finished round.
    pub fn tick(&mut self, mut actions: Vec<Action>, sounds: &mut Vec<Sound>) {
        if !self.takes(&actions) {
            if let Some(game) = self.game.after_end() {
                game.review(&actions);
            }
            return;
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

    pub(super) fn apply(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.actions.extend(actions.iter().map(|&action| (self.ticks, action)));
        for &action in actions {
            match action {
                Action::Press(b) | Action::Held(b, _) if !self.held.contains(&b) => {
                    self.held.push(b);
                }
                Action::Release(b) => self.held.retain(|&other| other != b),
                _ => {}
            }
        }
        self.game.tick(actions, sounds);
        self.ticks += 1;
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        let (game, held) = (self.game.snapshot(), self.held.clone());
        Checkpoint { game, held, actions: self.actions.len(), ticks: self.ticks }
    }

    /// Goes back or forward to a checkpoint of the round that has these actions.
    pub(super) fn restore(&mut self, checkpoint: &Checkpoint, actions: &[(u32, Action)]) {
        self.game = checkpoint.game.snapshot();
        self.held = checkpoint.held.clone();
        self.actions.truncate(checkpoint.actions);
        self.actions.extend(&actions[self.actions.len()..checkpoint.actions]);
        self.ticks = checkpoint.ticks;
    }

    pub fn held(&self) -> &[Button] {
        &self.held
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

    /// Whether the round may stand among the best ten.
    pub fn is_ranked(&self) -> bool {
        let status = self.game.status();
        status.over && status.ranked && self.start.mode.ranking != Ranking::Unranked
    }

    /// How the round stands. The date is left for whoever has a clock.
    pub fn end(&self, phase: Phase, player: &str) -> End {
        End {
            player: player.to_owned(),
            player_id: None,
            stamp: None,
            people: Vec::new(),
            date: String::new(),
            ranked: self.is_ranked(),
            state: self.state(phase),
        }
    }

    /// The round so far.
    pub fn replay(&self, phase: Phase, player: &str, date: String) -> Replay {
        let end = End { date, ..self.end(phase, player) };
        Replay { start: self.start.clone(), actions: self.actions.clone(), end }
    }
}
