//! One round's rules: whose turn it is, the cursor, undo, hints, the clocks and the score.

use anyhow::Result;
use fangkuai_gomoku_engine::{Foul, Point, Stone};
use fangkuai_kit::{Action, Button, Repeat, Sound, Status, TICKS_PER_SECOND};

use crate::board::{Board, FIVE, Outcome, Refusal};
use crate::clock::Clocks;
use crate::controls::{self, ARROWS, OPTIONS, key_repeat, moved_cursor};
use crate::opening::{FIRST_STONES, Opening, Player, Swap2Decision, Task, Turns};
use crate::question::Answer;
use crate::record::Record;
use crate::setup::{GomokuSetup, Players};

/// A win scores this for each level, so that any win beats all those at lower levels.
const POINTS_A_LEVEL: u64 = 1000;
/// The bonus for a win with five stones. It falls with every further stone, down to `SLOWEST_WIN`.
const QUICKEST_WIN: u64 = 1000;
const COST_OF_A_STONE: u64 = 10;
const SLOWEST_WIN: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    None,
    Asked,
    Given(Point),
}

#[derive(Clone)]
pub struct Rules {
    pub board: Board,
    pub players: Players,
    pub turns: Turns,
    pub clocks: Option<Clocks>,
    pub level: u8,
    pub cursor: Point,
    pub hint: Hint,
    /// The board's forbidden points, and the last of them that was tried in this turn.
    pub forbidden: Vec<(Point, Foul)>,
    pub refused: Option<(Point, Foul)>,
    /// Whether the round began from a file or a position.
    pub loaded: bool,
    /// Whether a move was taken back, the engine asked for a hint or a review, or the coach is on.
    pub helped: bool,
    /// Rises whenever the position changes or a hint is asked for.
    pub changes: u64,
    /// A win on time, or else the board's outcome, which is cached to keep idle ticks cheap.
    outcome: Option<Outcome>,
    /// The milliseconds that each move took.
    millis: Vec<u32>,
    ticks_this_turn: u32,
    repeat: Repeat,
}

impl Rules {
    pub fn new(setup: &GomokuSetup) -> Result<Rules> {
        let board = setup.record.board(setup.rule)?;
        let is_past_the_opening = board.moves().len() > FIRST_STONES || setup.retry.is_some();
        let players = match (setup.retry, setup.players, board.turn()) {
            (None, ..) | (_, Players::TwoPeople, _) => setup.players,
            (.., Stone::Black) => Players::PersonFirst,
            (.., Stone::White) => Players::ComputerFirst,
        };
        Ok(Rules {
            players: players.on(&board),
            turns: Turns::new(if is_past_the_opening { Opening::Free } else { setup.opening }),
            clocks: setup.clock.map(Clocks::new),
            level: setup.level,
            cursor: (board.size() / 2, board.size() / 2),
            hint: Hint::None,
            forbidden: board.forbidden(),
            refused: None,
            loaded: setup.record != Record::default(),
            helped: setup.coach || setup.retry.is_some(),
            changes: 0,
            outcome: board.outcome(),
            millis: setup.record.moves.iter().map(|&(_, millis)| millis).collect(),
            ticks_this_turn: 0,
            repeat: key_repeat(),
            board,
        })
    }

    /// Ends a tick, after its actions.
    pub fn tick(&mut self, sounds: &mut Vec<Sound>) {
        self.ticks_this_turn = self.ticks_this_turn.saturating_add(1);
        if let Some(arrow) = self.repeat.tick() {
            self.move_cursor(arrow);
        }
        let player = self.player_to_act();
        if self.outcome.is_none()
            && let Some(clocks) = &mut self.clocks
            && clocks.tick(player)
        {
            let has_black = self.turns.owner(Stone::Black) == player;
            self.outcome = Some(Outcome::Won(if has_black { Stone::White } else { Stone::Black }));
            self.hint = Hint::None;
            self.repeat = key_repeat();
            sounds.push(self.sound_of_outcome());
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn is_out_of_time(&self) -> bool {
        self.clocks.as_ref().is_some_and(|clocks| clocks.left(self.player_to_act()) == 0)
    }

    pub fn player_to_act(&self) -> Player {
        let (player, _) = self.turns.next(self.board.moves().len());
        player
    }

    /// What the player to act must do.
    pub fn task(&self) -> Task {
        let (_, task) = self.turns.next(self.board.moves().len());
        task
    }

    pub fn is_persons(&self, stone: Stone) -> bool {
        self.players.is_person(self.turns.owner(stone))
    }

    pub fn person_to_move(&self) -> bool {
        self.outcome.is_none() && self.players.is_person(self.player_to_act())
    }

    pub fn computer_to_move(&self) -> bool {
        self.outcome.is_none() && !self.players.is_person(self.player_to_act())
    }

    pub fn is_choosing(&self) -> bool {
        matches!(self.task(), Task::Choose { .. })
    }

    /// Whether a person has placed a stone or made a choice.
    pub fn can_undo(&self) -> bool {
        match (self.players, self.board.moves().len()) {
            (Players::ComputerFirst, stones) => self.turns.second_has_acted(stones),
            (_, stones) => stones > 0,
        }
    }

    pub fn can_hint(&self) -> bool {
        self.person_to_move() && self.task() == Task::Move && !self.board.has_other_rules()
    }

    /// Whether the game could still end in a win that ranks.
    pub fn may_rank(&self) -> bool {
        self.outcome.is_none() && !self.helped && !self.loaded && self.players != Players::TwoPeople
    }

    pub fn status(&self) -> Status {
        let score = self.score();
        let ranked = score > 0 && !self.helped;
        Status { score, level: self.level.into(), over: self.outcome.is_some(), ranked }
    }

    pub fn record(&self) -> Record {
        let moves = self.board.moves().iter().copied().zip(self.millis.iter().copied());
        Record { size: self.board.size(), moves: moves.collect() }
    }

    /// Only a whole game won by five against the computer scores.
    fn score(&self) -> u64 {
        let Some(Outcome::Won(winner)) = self.outcome else { return 0 };
        if self.loaded || self.is_persons(winner.other()) || self.is_out_of_time() {
            return 0;
        }
        let further_stones = (self.board.moves().len().div_ceil(2) - FIVE) as u64;
        let speed = QUICKEST_WIN.saturating_sub(COST_OF_A_STONE * further_stones).max(SLOWEST_WIN);
        POINTS_A_LEVEL * u64::from(self.level) + speed
    }

    pub fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        if self.outcome.is_some() && action != Action::Press(controls::UNDO) {
            return;
        }
        self.repeat.follow(action, &ARROWS);
        if let Some(point) = controls::aimed_point(action, self.board.size()) {
            self.cursor = point;
        }
        match action {
            Action::Press(controls::PLACE) if self.person_to_move() => {
                self.play(self.cursor, sounds)
            }
            Action::Point(x, y) if self.person_to_move() && self.board.contains((x, y)) => {
                self.cursor = (x, y);
                self.play(self.cursor, sounds);
            }
            Action::Press(controls::UNDO) if self.can_undo() => {
                self.undo();
                sounds.push(Sound::Turn);
            }
            Action::Press(controls::HINT) if self.can_hint() => self.ask_for_hint(),
            Action::Press(button) => match OPTIONS.iter().position(|&option| option == button) {
                Some(index) if self.person_to_move() => {
                    self.decide(Swap2Decision::ALL[index], sounds)
                }
                _ => self.move_cursor(button),
            },
            _ => match Answer::from_action(action) {
                Some(Answer::Move(point)) if self.computer_to_move() => self.play(point, sounds),
                Some(Answer::Swap2(decision)) if self.computer_to_move() => {
                    self.decide(decision, sounds)
                }
                Some(Answer::Hint(point)) if self.hint == Hint::Asked => self.give_hint(point),
                _ => {}
            },
        }
    }

    fn move_cursor(&mut self, button: Button) {
        self.cursor = moved_cursor(self.cursor, button, self.board.size());
    }

    fn play(&mut self, point: Point, sounds: &mut Vec<Sound>) {
        let player = self.player_to_act();
        if self.is_choosing() {
            sounds.push(Sound::Miss);
            return;
        }
        match self.board.place(point) {
            Ok(()) => {
                self.millis.push(self.ticks_this_turn.saturating_mul(1000) / TICKS_PER_SECOND);
                self.end_turn(player);
                sounds.push(self.sound_of_outcome());
            }
            Err(Refusal::Forbidden(foul)) => {
                self.refused = Some((point, foul));
                sounds.push(Sound::Miss);
            }
            Err(_) => sounds.push(Sound::Miss),
        }
    }

    fn decide(&mut self, decision: Swap2Decision, sounds: &mut Vec<Sound>) {
        let player = self.player_to_act();
        if self.turns.decide(self.board.moves().len(), decision) {
            self.end_turn(player);
            sounds.push(Sound::Turn);
        }
    }

    fn sound_of_outcome(&self) -> Sound {
        match self.outcome {
            None => Sound::Land,
            Some(Outcome::Won(winner)) if self.is_persons(winner) => Sound::Win,
            Some(_) => Sound::GameOver,
        }
    }

    /// Goes back to the last turn at which a person could act.
    fn undo(&mut self) {
        self.helped = true;
        loop {
            if !self.turns.take_back(self.board.moves().len()) {
                self.board.take_back();
                self.millis.pop();
            }
            if let Some(clocks) = &mut self.clocks {
                clocks.take_back();
            }
            self.begin_turn();
            if self.person_to_move() {
                break;
            }
        }
    }

    fn end_turn(&mut self, player: Player) {
        let next = self.player_to_act();
        if let Some(clocks) = &mut self.clocks {
            clocks.acted(player, next);
        }
        self.begin_turn();
    }

    fn begin_turn(&mut self) {
        self.outcome = self.board.outcome();
        self.forbidden = self.board.forbidden();
        self.refused = None;
        self.hint = Hint::None;
        self.ticks_this_turn = 0;
        self.changes += 1;
        if self.outcome.is_some() {
            // The rules get no release once the game is over, so a held arrow would repeat for ever
            // after an undo.
            self.repeat = key_repeat();
        }
    }

    fn ask_for_hint(&mut self) {
        match self.hint {
            Hint::None => {
                self.hint = Hint::Asked;
                self.helped = true;
                self.changes += 1;
            }
            Hint::Asked => {}
            Hint::Given(point) => self.cursor = point,
        }
    }

    fn give_hint(&mut self, point: Point) {
        if self.board.contains(point) && self.board.stone(point).is_none() {
            self.hint = Hint::Given(point);
            self.cursor = point;
        }
    }
}

#[cfg(test)]
mod tests;
