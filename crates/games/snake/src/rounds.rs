//! The kinds of round as the arcade sees them: their state, their picture and their computers.

use anyhow::Result;
use fangkuai_kit::{Action, ArcadeGame, Button, Game, Phrase, Rect, Screen, Seat, Sound, Status};
use serde_json::{Value, json};

use super::best_of_five::{Match, Stage};
use super::controls::{AUTOPILOT, FASTER, PILOT, SLOW_DOWN, SLOWER, SPEED_UP, TAKE_OVER};
use super::party::computer::Difficulty;
use super::party::round::PartyRound;
use super::party::rules::Driver;
use super::pilot::Sight;
use super::solo::{End, Solo};
use super::{controls, progress, view};

impl Game for Solo {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play_tick(actions, sounds);
    }

    fn status(&self) -> Status {
        Status {
            score: self.score.into(),
            level: self.level_rules.map_or(1, |rules| rules.level),
            over: self.end.is_some(),
            ranked: !self.is_custom && !self.was_helped,
        }
    }

    fn state(&self) -> Value {
        let mut state = json!({
            "board": self.arena.board.rows(),
            "head": self.player().column_and_row(),
            "length": self.player().length,
            "eaten": self.player().eaten,
            "delay": self.pace.delay,
            "autopilot": self.on_autopilot,
            "won": self.end == Some(End::Won),
        });
        if let Some(rules) = self.level_rules {
            state["goal"] = rules.goal.into();
            state["rival_eaten"] = self.rival_eaten().into();
        }
        state
    }

    fn draw(&self, screen: &mut Screen) {
        view::solo::draw(screen, self);
    }
}

impl ArcadeGame for Solo {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::solo::draw_field(screen, area, self);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        if !self.pace.is_due() {
            return Vec::new();
        }
        match self.pilot.turn(&self.arena, 0, Sight::FULL) {
            Some(direction) => vec![controls::press(0, direction)],
            None => Vec::new(),
        }
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        if !self.pace.is_due() {
            return Vec::new();
        }
        let rival_sight = self.level_rules.map_or(Sight::FULL, |rules| rules.rival_sight);
        let first_steered = if self.on_autopilot { 0 } else { 1 };
        let mut turns = Vec::new();
        for contestant in first_steered..self.arena.contestants().len() {
            let sight = if contestant == 0 { Sight::FULL } else { rival_sight };
            if let Some(direction) = self.pilot.turn(&self.arena, contestant, sight) {
                turns.push(controls::computer_turn(contestant, direction));
            }
        }
        turns
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        if self.end.is_some() {
            return Some(Vec::new());
        }
        let pilot = if self.on_autopilot { TAKE_OVER } else { AUTOPILOT };
        Some(vec![(SLOWER, SLOW_DOWN), (FASTER, SPEED_UP), (PILOT, pilot)])
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        match self.level_rules {
            Some(rules) if self.end == Some(End::Won) && !self.was_helped => {
                Ok(Some(progress::after_winning(stored, rules.level)?))
            }
            _ => Ok(None),
        }
    }
}

impl Game for Match {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play_tick(actions, sounds);
    }

    fn status(&self) -> Status {
        Status {
            score: self.scores[0],
            level: self.game_number() as u32,
            over: matches!(self.stage, Stage::Over(_)),
            ranked: self.on_usual_board,
        }
    }

    fn state(&self) -> Value {
        let heads = [0, 1].map(|nth| self.arena.contestants()[nth].column_and_row());
        json!({
            "board": self.arena.board.rows(),
            "heads": heads,
            "eaten": self.eaten(),
            "delay": self.pace.delay,
            "games": self.results,
            "wins": self.wins(),
            "winner": if let Stage::Over(winner) = self.stage { Some(winner) } else { None },
        })
    }

    fn draw(&self, screen: &mut Screen) {
        view::versus::draw(screen, self);
    }
}

impl ArcadeGame for Match {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::versus::draw_field(screen, area, self, 0);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        if !self.is_about_to_step() {
            return Vec::new();
        }
        let mut presses = Vec::new();
        for player in 0..self.people() {
            if let Some(direction) = self.pilot.turn(&self.arena, player, Sight::FULL) {
                presses.push(controls::press(player, direction));
            }
        }
        presses
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        if self.is_about_to_step()
            && let Some(sight) = self.opponent.sight()
            && let Some(direction) = self.pilot.turn(&self.arena, 1, sight)
        {
            return vec![controls::computer_turn(1, direction)];
        }
        Vec::new()
    }

    fn score_of(&self, seat: Seat) -> Option<u64> {
        self.scores[..self.people()].get(usize::from(seat.0)).copied()
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        if self.status().over {
            return Some(Vec::new());
        }
        Some(vec![(SLOWER, SLOW_DOWN), (FASTER, SPEED_UP)])
    }
}

impl Game for PartyRound {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play_tick(actions, sounds);
    }

    fn status(&self) -> Status {
        Status {
            score: self.party.players()[0].score.into(),
            level: 1,
            over: self.party.is_over(),
            ranked: self.is_ranked,
        }
    }

    fn state(&self) -> Value {
        self.fields()
    }

    fn draw(&self, screen: &mut Screen) {
        view::party::draw(screen, self);
    }
}

impl ArcadeGame for PartyRound {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::party::draw_field(screen, area, self);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let turns = self.turns(Driver::Person, Difficulty::Hard);
        turns.into_iter().map(|(seat, way)| controls::press(seat, way)).collect()
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        let turns = self.turns(Driver::Computer, self.difficulty);
        turns.into_iter().map(|(seat, way)| controls::computer_turn(seat, way)).collect()
    }

    fn score_of(&self, seat: Seat) -> Option<u64> {
        let seat = usize::from(seat.0);
        self.is_person(seat).then(|| self.party.players()[seat].score.into())
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        Some(Vec::new())
    }
}
