//! A game as the arcade sees it: the rules, the review and the questions for the engine.

mod chart;
mod coach;
pub mod layout;
pub mod panels;
mod review;
pub mod rules;
pub mod seating;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use anyhow::Result;
use fangkuai_gomoku_engine::{Diagram, Stone};
use fangkuai_kit::{
    Action, AfterEnd, ArcadeGame, Asker, Button, Editor, Frame, Game, Mode, Mouse, Phrase, Rect,
    Request, Screen, Sound, Status, Study, StudyCounts, read_progress,
};
use serde_json::{Value, json};

use self::coach::Coach;
use self::review::{Review, Sides};
use self::rules::{Hint, Rules};
use self::view::View;
use super::board::position_state;
use super::controls::{self, ARROWS, Finger};
use super::demo::Demo;
use super::grid::SETTLED;
use super::opening::{Opening, Player, Task};
use super::question::{Answer, Question, Wanted};
use super::record::psq;
use super::setup::{GomokuSetup, Progress};

/// The review of a record waits this long before it asks the engine, so that a script which only
/// reads the result need not sit through a verdict on every move.
const TICKS_BEFORE_JUDGING: u32 = 10;
/// A player's progress keeps so many of their latest missed wins.
const MOST_MISSED_WINS: usize = 100;

#[derive(Clone)]
pub struct Gomoku {
    /// Copies of the round share it, since it may carry a large tree.
    setup: Arc<GomokuSetup>,
    rules: Rules,
    coach: Coach,
    seed: u64,
    /// While the review is open, the game stands still. It takes the arrows and clicks, so what
    /// opens and closes it during play is part of the frozen rules.
    review: Option<Review>,
    /// Rises whenever a review opens, takes a verdict or closes.
    review_changes: u64,
    ticks_before_judging: u32,
    /// Whether the stones show their move numbers.
    numbers_in_play: bool,
    numbers_in_review: bool,
    demo: Demo,
    finger: Finger,
    /// The ticks since the last move, for its effects.
    age: u32,
    /// Where the player goes for another game, and to try variations.
    play_mode: &'static Mode,
    analysis_mode: &'static Mode,
}

fn new_review(rules: &Rules) -> Review {
    let is_you = |&stone: &Stone| rules.is_persons(stone) && !seating::is_neutral(rules);
    let you = Stone::BOTH.into_iter().find(is_you);
    Review::new(&rules.board, Sides { opening_stones: rules.turns.opening_stones(), you })
}

impl Gomoku {
    /// A record of a finished game opens on its review.
    pub fn new(
        setup: &GomokuSetup,
        seed: u64,
        [play_mode, analysis_mode]: [&'static Mode; 2],
    ) -> Result<Gomoku> {
        let rules = Rules::new(setup)?;
        let is_over = rules.outcome().is_some();
        Ok(Gomoku {
            setup: Arc::new(setup.clone()),
            review: is_over.then(|| new_review(&rules)),
            coach: Coach::new(setup),
            ticks_before_judging: if is_over { TICKS_BEFORE_JUDGING } else { 0 },
            rules,
            seed,
            review_changes: 0,
            numbers_in_play: false,
            numbers_in_review: true,
            demo: Demo::new(seed),
            finger: Finger::default(),
            age: SETTLED,
            play_mode,
            analysis_mode,
        })
    }

    fn view(&self) -> View<'_> {
        let numbers =
            if self.review.is_some() { self.numbers_in_review } else { self.numbers_in_play };
        let is_classic = self.setup.is_classic();
        View {
            rules: &self.rules,
            review: self.review.as_ref(),
            coach: &self.coach,
            numbers,
            is_classic,
            next_level: self.next_level(),
            age: self.age,
        }
    }

    /// The computer's level, if a whole game against it was won.
    fn beaten(&self) -> Option<u8> {
        (self.status().score > 0).then_some(self.setup.level)
    }

    fn next_level(&self) -> Option<u8> {
        self.beaten().and(self.setup.next_level())
    }

    fn new_game(&self, level: u8) -> Vec<Request> {
        let setup = json!(GomokuSetup { level, ..self.setup.emptied() });
        vec![Request::GoTo { mode: self.play_mode, setup }]
    }

    /// What the engine should be asked, if anything.
    fn wanted(&self) -> Option<Wanted> {
        if let Some(review) = &self.review {
            let is_due =
                self.ticks_before_judging == 0 && review.pending(&self.rules.board).is_some();
            return is_due.then_some(Wanted::Verdict);
        }
        if !self.rules.computer_to_move() {
            return (self.rules.hint == Hint::Asked).then_some(Wanted::Hint);
        }
        let level = self.rules.level;
        let seed = self.seed;
        Some(match self.rules.task() {
            Task::Choose { .. } => Wanted::Swap2Choice { level, seed },
            Task::Open(_) if self.rules.board.moves().is_empty() => Wanted::Swap2Opening { seed },
            Task::Move if self.coach.follows_own_move(&self.rules) => {
                Wanted::Reply { level, seed, feedback: self.coach.feedback(&self.rules) }
            }
            _ => Wanted::Move { level, seed },
        })
    }

    fn set_review(&mut self, open: bool) {
        self.review = open.then(|| new_review(&self.rules));
        self.ticks_before_judging = 0;
        self.review_changes += 1;
    }

    /// Gives an action to the review if that is open, and otherwise to the rules.
    fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        let over = self.rules.outcome().is_some();
        let in_review = self.review.is_some();
        let can_review = !in_review && !self.rules.board.moves().is_empty();
        match action {
            Action::Press(controls::NUMBERS) if in_review => {
                self.numbers_in_review = !self.numbers_in_review
            }
            Action::Press(controls::NUMBERS) => self.numbers_in_play = !self.numbers_in_play,
            Action::Press(controls::PLACE) if in_review && !over => return self.set_review(false),
            Action::Press(controls::UNDO) if in_review => self.set_review(false),
            Action::Press(controls::REVIEW | controls::VARIATIONS) if can_review => {
                self.rules.helped |= !over;
                self.set_review(true);
            }
            Action::Press(button) if over && can_review && ARROWS.contains(&button) => {
                self.set_review(true);
            }
            _ => {}
        }
        if let Some(review) = &mut self.review {
            let verdicts = review.verdicts.len();
            review.act(&self.rules.board, action);
            self.review_changes += (review.verdicts.len() - verdicts) as u64;
        }
        if self.review.is_none() || matches!(action, Action::Release(_)) {
            let (changes, was_persons_turn) = (self.rules.changes, !self.rules.computer_to_move());
            self.coach.act(&self.rules, action);
            self.rules.act(action, sounds);
            if was_persons_turn && self.rules.changes != changes {
                self.coach.forget();
            }
        }
    }

    /// A new game from just before the move that the review shows. This one is kept as it is.
    fn retry(&self) -> Option<Request> {
        let kept = self.review.as_ref()?.kept_for_retry(&self.rules.board)?;
        let mut record = self.rules.record();
        let (played, _) = record.moves[kept];
        record.moves.truncate(kept);
        let setup = GomokuSetup { record, retry: Some(played), ..self.setup.emptied() };
        Some(Request::GoTo { mode: self.play_mode, setup: json!(setup) })
    }

    /// The game on the analysis board, at the move on show.
    fn analysis_setup(&self) -> Value {
        json!(self.setup.analysing(&self.rules.record(), self.view().moves().len()))
    }
}

impl Game for Gomoku {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.age = self.age.saturating_add(1);
        for &action in actions {
            let before = self.rules.board.moves().len();
            self.act(action, sounds);
            let after = self.rules.board.moves().len();
            if after != before {
                self.age = if after > before { 0 } else { SETTLED };
            }
        }
        match &mut self.review {
            Some(review) => review.tick(&self.rules.board),
            None => self.rules.tick(sounds),
        }
    }

    fn status(&self) -> Status {
        self.rules.status()
    }

    fn state(&self) -> Value {
        let rules = &self.rules;
        let mut state = position_state(&rules.board.diagram(), rules.outcome(), rules.cursor);
        if !self.setup.is_classic() {
            state["rule"] = json!(self.setup.rule);
        }
        if rules.turns.opening() == Opening::Swap2 {
            let player = rules.player_to_act();
            let task = rules.task();
            let colours = Player::BOTH.map(|player| rules.turns.colour(player));
            state["swap2"] =
                json!({ "player": player as u8, "task": task.name(), "colours": colours });
        }
        if let Some(clocks) = &rules.clocks {
            state["clocks"] = json!(Player::BOTH.map(|player| clocks.left(player)));
        }
        state
    }

    fn draw(&self, screen: &mut Screen) {
        self.view().draw(screen);
    }
}

impl ArcadeGame for Gomoku {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        self.view().draw_preview(screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        if !self.demo.is_due() {
            return Vec::new();
        }
        match self.demo.choose(&self.rules.board) {
            Some(point) if self.rules.computer_to_move() => vec![Answer::Move(point).to_action()],
            Some((x, y)) => vec![Action::Point(x, y)],
            None => Vec::new(),
        }
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        let mut missed = read_progress::<Progress>(stored)?.missed;
        // The puzzles offer the last first, and that should be the shortest of the latest game.
        for problem in self.coach.missed_wins().into_iter().rev() {
            missed.retain(|other| *other != problem);
            missed.push(problem);
        }
        missed.drain(..missed.len().saturating_sub(MOST_MISSED_WINS));
        Ok(Some(json!(Progress { beaten: self.beaten(), missed })))
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        Some(self.view().panels().pad())
    }

    fn asker(&mut self) -> Option<&mut dyn Asker> {
        Some(self)
    }

    fn editor(&mut self) -> Option<&mut dyn Editor> {
        Some(self)
    }

    fn after_end(&mut self) -> Option<&mut dyn AfterEnd> {
        Some(self)
    }

    fn study(&self) -> Option<&dyn Study> {
        Some(self)
    }
}

impl Editor for Gomoku {
    fn mouse(&mut self, mouse: Mouse, x: i32, y: i32, frame: Frame) -> Vec<Action> {
        match self.view().click((x, y), frame) {
            Some(action) if mouse == Mouse::Press => vec![action],
            _ => Vec::new(),
        }
    }

    fn tap(&mut self, x: i32, y: i32, frame: Frame) -> Option<Vec<Action>> {
        let point = self.view().grid(frame).point_at((x, y))?;
        // A tap in the review only looks at a move, so it needs no second one.
        self.review.is_none().then(|| vec![self.finger.tap(point, self.rules.cursor)])
    }

    fn requests(&mut self, button: Button) -> Vec<Request> {
        // A game that could still rank must be marked as helped before the player sees the engine's
        // moves. In such a game the button is therefore played, and opens the review.
        let is_unhelped = self.rules.may_rank() && !self.rules.board.moves().is_empty();
        match button {
            controls::SAVE => {
                let bytes = psq::write(&self.rules.record()).into_bytes();
                vec![Request::Export { extension: "psq", bytes }]
            }
            controls::PLACE if self.review.is_none() => {
                self.next_level().map(|level| self.new_game(level)).unwrap_or_default()
            }
            controls::UNDO => Vec::from_iter(self.retry()),
            controls::NEW_GAME if self.rules.loaded => self.new_game(self.setup.level),
            controls::OPEN => vec![Request::OpenFile],
            controls::VARIATIONS if !is_unhelped => {
                vec![Request::GoTo { mode: self.analysis_mode, setup: self.analysis_setup() }]
            }
            _ => Vec::new(),
        }
    }
}

impl AfterEnd for Gomoku {
    fn reopened_by(&self, action: Action) -> bool {
        action == Action::Press(controls::UNDO) && self.rules.can_undo()
    }

    /// This cannot change the state: the rules of a finished game ignore every action but an undo,
    /// and an undo goes to `tick`.
    fn review(&mut self, actions: &[Action]) {
        self.ticks_before_judging = self.ticks_before_judging.saturating_sub(1);
        for &action in actions {
            self.act(action, &mut Vec::new());
        }
        if let Some(review) = &mut self.review {
            review.tick(&self.rules.board);
        }
    }
}

impl Study for Gomoku {
    fn counts(&self) -> StudyCounts {
        StudyCounts { steps: self.rules.changes as u32, faults: 0 }
    }

    fn practice(&self) -> Option<(&'static Mode, Value)> {
        Some((self.analysis_mode, self.analysis_setup()))
    }
}

impl Asker for Gomoku {
    fn question_number(&self) -> Option<u64> {
        self.wanted().map(|_| self.rules.changes + self.review_changes)
    }

    fn question(&self) -> Value {
        let board = &self.rules.board;
        let moves = self.review.as_ref().and_then(|review| review.pending(board));
        let diagram = Diagram::after(board.size(), board.rule(), moves.unwrap_or(board.moves()));
        json!(self.wanted().map(|wanted| Question { diagram, wanted }))
    }

    fn take_answer(&mut self, answer: Value) -> Vec<Action> {
        let answers: Vec<Answer> = serde_json::from_value(answer).unwrap_or_default();
        answers.into_iter().map(Answer::to_action).collect()
    }
}
