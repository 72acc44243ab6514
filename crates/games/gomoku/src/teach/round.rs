//! An attempt as the arcade sees it: its state, its questions, and the ways out of it.

use std::sync::Arc;

use anyhow::Result;
use fangkuai_kit::{
    Action, AfterEnd, ArcadeGame, Asker, Button, Editor, Frame, Game, Mouse, Phrase, Rect, Request,
    Screen, Sound, Status,
};
use serde_json::{Value, json};

use super::attempt::{Attempt, Stage};
use super::course::Course;
use super::view::View;
use crate::board::{Outcome, position_state};
use crate::controls::{self, Finger, OPTIONS};
use crate::grid::SETTLED;
use crate::judge::Ruling;
use crate::modes::ANALYSIS;
use crate::problem::{Goal, Problem};
use crate::question::{Question, Wanted};
use crate::record::tree::{Edits, ROOT, Step, Tree};
use crate::setup::GomokuSetup;
use crate::variations::Variations;

/// The preview's ticks between moves.
const TICKS_A_MOVE: u32 = 90;
/// A click this soon after a wrong move is the second half of a double click.
const DOUBLE_CLICK_TICKS: u32 = 30;

#[derive(Clone)]
pub struct Exercise {
    attempt: Attempt,
    course: Arc<dyn Course>,
    finger: Finger,
    /// The ticks since the last stone was placed, and since a line began to be shown.
    stone_age: u32,
    line_age: u32,
    preview_ticks: u32,
}

impl Exercise {
    pub fn new(problem: &Problem, forgives: bool, course: Arc<dyn Course>) -> Result<Exercise> {
        Ok(Exercise {
            attempt: Attempt::new(problem, forgives)?,
            course,
            finger: Finger::default(),
            stone_age: SETTLED,
            line_age: 0,
            preview_ticks: 0,
        })
    }

    fn view(&self) -> View<'_> {
        let Exercise { attempt, course, stone_age, line_age, .. } = self;
        View { attempt, course: course.as_ref(), stone_age: *stone_age, line_age: *line_age }
    }

    fn play(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.stone_age = self.stone_age.saturating_add(1);
        self.line_age = self.line_age.saturating_add(1);
        for &action in actions {
            let stones = self.attempt.diagram().stones.len();
            let shown = (self.attempt.stage, self.attempt.ahead.len());
            self.attempt.act(action, sounds);
            let stones_now = self.attempt.diagram().stones.len();
            if stones_now != stones {
                self.stone_age = if stones_now > stones { 0 } else { SETTLED };
            }
            let is_new = shown != (self.attempt.stage, self.attempt.ahead.len());
            if is_new || action == Action::Press(controls::SOLUTION) {
                self.line_age = 0;
            }
        }
    }

    fn open_question(&self) -> Option<Question> {
        let (attempt, goal) = (&self.attempt, self.attempt.goal);
        let (diagram, wanted) = match attempt.stage {
            Stage::Preparing => (attempt.diagram(), Wanted::Goal),
            Stage::Judging => {
                (attempt.diagram(), Wanted::Ruling { goal, is_strict: self.course.is_lesson() })
            }
            _ if attempt.needs_solution() => (attempt.at_last_turn(), Wanted::Solution { goal }),
            _ => return None,
        };
        Some(Question { diagram, wanted })
    }

    /// The analysis board, with the problem's position and the moves that were played from it.
    fn analysis(&self) -> Request {
        let start = &self.attempt.start;
        let mut tree = Tree::new(start.size, Some(start.rule));
        let points = start.stones.iter().map(|&(point, stone)| (point, Some(stone))).collect();
        *tree.edits_mut(ROOT).expect("the root is a set-up") =
            Edits { points, turn: Some(start.turn) };
        let mut node = ROOT;
        for &(point, stone) in &self.attempt.diagram().stones[start.stones.len()..] {
            node = tree.add(node, Step::Place(stone, point));
        }
        let variations = Some(Variations { shown: Some(0), ..Variations::of_tree(&tree) });
        let setup = GomokuSetup { variations, rule: start.rule, ..GomokuSetup::default() };
        Request::GoTo { mode: &ANALYSIS, setup: json!(setup) }
    }
}

impl Game for Exercise {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play(actions, sounds);
        self.attempt.tick();
    }

    fn status(&self) -> Status {
        Status { level: self.course.number(), over: self.attempt.is_over(), ..Status::default() }
    }

    fn state(&self) -> Value {
        let (attempt, diagram) = (&self.attempt, self.attempt.diagram());
        let mut state =
            position_state(&diagram, diagram.winner().map(Outcome::Won), attempt.cursor);
        let is_solved = attempt.stage == Stage::Solved;
        let (goal, wins_in) = match attempt.goal {
            Goal::Win(length) => ("win", Some(if is_solved { 0 } else { length })),
            Goal::Defend => ("defend", None),
            Goal::MakeFour => ("four", None),
            Goal::MakeThree => ("three", None),
            Goal::Choose(_) => ("choose", None),
            Goal::FollowLine => ("line", None),
            Goal::Unknown => ("unknown", None),
        };
        state["rule"] = json!(diagram.rule);
        state["goal"] = json!(goal);
        state["wins_in"] = json!(wins_in);
        state["solved"] = json!(is_solved);
        state["wrong"] = json!(attempt.stage == Stage::Wrong);
        state["hint"] = json!(attempt.hint);
        self.course.describe(&mut state);
        state
    }

    fn draw(&self, screen: &mut Screen) {
        self.view().draw(screen);
    }
}

impl ArcadeGame for Exercise {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        self.view().draw_preview(screen, area);
    }

    /// Plays the problem's own solution, with the rulings that the worker would give.
    fn demonstrate(&mut self) -> Vec<Action> {
        self.preview_ticks += 1;
        if !self.preview_ticks.is_multiple_of(TICKS_A_MOVE) {
            return Vec::new();
        }
        let action = match (self.attempt.stage, self.attempt.goal, &self.attempt.ahead[..]) {
            (_, Goal::Choose(stone), _) => Action::Press(OPTIONS[stone as usize]),
            (Stage::Playing, _, &[(x, y), ..]) => Action::Point(x, y),
            (Stage::Judging, Goal::Win(length), &[_, reply, ..]) => {
                Ruling::Reply(reply, length.saturating_sub(1)).to_action()
            }
            _ => Ruling::Right.to_action(),
        };
        vec![action]
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        self.course.progress(stored, &self.attempt).map(Some)
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        Some(self.view().commands())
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
}

impl Editor for Exercise {
    fn mouse(&mut self, mouse: Mouse, x: i32, y: i32, frame: Frame) -> Vec<Action> {
        match self.view().click((x, y), frame).filter(|_| mouse == Mouse::Press) {
            Some(Action::Point(..)) if self.attempt.stage == Stage::Wrong => {
                let is_meant = self.line_age >= DOUBLE_CLICK_TICKS;
                if is_meant { vec![Action::Press(controls::UNDO)] } else { Vec::new() }
            }
            action => Vec::from_iter(action),
        }
    }

    fn tap(&mut self, x: i32, y: i32, frame: Frame) -> Option<Vec<Action>> {
        let point = self.view().grid(frame).point_at((x, y))?;
        self.attempt.is_placing().then(|| vec![self.finger.tap(point, self.attempt.cursor)])
    }

    fn requests(&mut self, button: Button) -> Vec<Request> {
        let has_failed = matches!(self.attempt.stage, Stage::Wrong | Stage::GivenUp);
        let request = match button {
            controls::OPEN => Some(Request::OpenFile),
            _ if !self.attempt.is_over() => None,
            controls::PLACE | controls::UNDO if has_failed => self.course.again(&self.attempt),
            controls::PLACE | controls::NEXT => Some(self.course.next()),
            controls::VARIATIONS => Some(self.analysis()),
            _ => None,
        };
        Vec::from_iter(request)
    }
}

impl AfterEnd for Exercise {
    fn reopened_by(&self, _: Action) -> bool {
        false
    }

    fn review(&mut self, actions: &[Action]) {
        self.play(actions, &mut Vec::new());
    }
}

impl Asker for Exercise {
    fn question_number(&self) -> Option<u64> {
        let is_due = matches!(self.attempt.stage, Stage::Preparing | Stage::Judging);
        (is_due || self.attempt.needs_solution()).then_some(self.attempt.changes)
    }

    fn question(&self) -> Value {
        json!(self.open_question())
    }

    fn take_answer(&mut self, answer: Value) -> Vec<Action> {
        let rulings: Vec<Ruling> = serde_json::from_value(answer).unwrap_or_default();
        rulings.into_iter().map(Ruling::to_action).collect()
    }
}
