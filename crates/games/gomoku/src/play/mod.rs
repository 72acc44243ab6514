//! A game as the arcade sees it: the rules, the review and the questions for the engine.

mod chart;
mod panels;
mod review;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use anyhow::Result;
use fangkuai_gomoku_engine::Diagram;
use fangkuai_kit::{
    Action, AfterEnd, ArcadeGame, Asker, Button, Editor, Game, Mode, Mouse, Rect, Request, Screen,
    Sound, Status, Study, StudyCounts,
};
use serde_json::{Value, json};

use self::review::Review;
use self::rules::{Hint, Rules};
use self::view::View;
use super::board::position_state;
use super::controls::{self, ARROWS};
use super::demo::Demo;
use super::opening::{Opening, Player, Task};
use super::question::{Answer, Question, Wanted};
use super::record::psq;
use super::setup::GomokuSetup;

/// The review of a record waits this long before it asks the engine, so that a script which only
/// reads the result need not sit through a verdict on every move.
const TICKS_BEFORE_JUDGING: u32 = 10;

#[derive(Clone)]
pub struct Gomoku {
    setup: GomokuSetup,
    rules: Rules,
    seed: u64,
    /// While it is open, the game stands still. What opens and closes it in play is part of the
    /// rules, since it takes the arrows and clicks.
    review: Option<Review>,
    /// Rises whenever a review opens, takes a verdict or closes.
    review_changes: u64,
    ticks_before_judging: u32,
    /// Whether the stones show their move numbers: in play, and in the review.
    numbers: [bool; 2],
    demo: Demo,
    /// Where the player goes to try variations.
    analysis_mode: &'static Mode,
}

impl Gomoku {
    /// A record of a finished game opens on its review.
    pub fn new(setup: &GomokuSetup, seed: u64, analysis_mode: &'static Mode) -> Result<Gomoku> {
        let rules = Rules::new(setup)?;
        Ok(Gomoku {
            setup: setup.clone(),
            review: rules.outcome().map(|_| Review::new(&rules.board)),
            ticks_before_judging: rules.outcome().map_or(0, |_| TICKS_BEFORE_JUDGING),
            rules,
            seed,
            review_changes: 0,
            numbers: [false, true],
            demo: Demo::new(seed),
            analysis_mode,
        })
    }

    fn view(&self) -> View<'_> {
        let numbers = self.numbers[usize::from(self.review.is_some())];
        let is_classic = self.setup.is_classic();
        View { rules: &self.rules, review: self.review.as_ref(), numbers, is_classic }
    }

    fn wanted(&self) -> Option<Wanted> {
        let (level, seed) = (self.rules.level, self.seed);
        match (&self.review, self.rules.next().1) {
            (Some(_), _) if self.ticks_before_judging > 0 => None,
            (Some(review), _) => review.pending(&self.rules.board).map(|_| Wanted::Verdict),
            _ if !self.rules.computer_to_move() => {
                (self.rules.hint == Hint::Asked).then_some(Wanted::Hint)
            }
            (_, Task::Choose { .. }) => Some(Wanted::Swap2Choice { level, seed }),
            (_, Task::Open(_)) if self.rules.board.moves().is_empty() => {
                Some(Wanted::Swap2Opening { seed })
            }
            _ => Some(Wanted::Move { level, seed }),
        }
    }

    fn set_review(&mut self, open: bool) {
        self.review = open.then(|| Review::new(&self.rules.board));
        self.ticks_before_judging = 0;
        self.review_changes += 1;
    }

    /// Gives an action to the review if that is open, and otherwise to the rules.
    fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        let over = self.rules.outcome().is_some();
        let in_review = self.review.is_some();
        let can_review = !in_review && !self.rules.board.moves().is_empty();
        match action {
            Action::Press(controls::NUMBERS) => self.numbers[usize::from(in_review)] ^= true,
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
            self.rules.act(action, sounds);
        }
    }

    /// The game on the analysis board, at the move on show.
    fn analysis_setup(&self) -> Value {
        json!(self.setup.analysing(&self.rules.record(), self.view().moves().len()))
    }
}

impl Game for Gomoku {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        actions.iter().for_each(|&action| self.act(action, sounds));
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
            let (player, task) = rules.next();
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
        let point = self.demo.is_due().then(|| self.demo.choose(&self.rules.board)).flatten();
        let action = |(x, y)| match self.rules.computer_to_move() {
            true => Answer::Move((x, y)).to_action(),
            false => Action::Point(x, y),
        };
        point.map(action).into_iter().collect()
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
    fn mouse(&mut self, mouse: Mouse, x: i32, y: i32) -> Vec<Action> {
        match self.view().click((x, y)) {
            Some(action) if mouse == Mouse::Press => vec![action],
            _ => Vec::new(),
        }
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
