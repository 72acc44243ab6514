//! The rules of one attempt at a problem. Every judgement arrives as a [`Ruling`], which is
//! recorded, so these rules hold whatever the solver later becomes.

use anyhow::{Result, ensure};
use fangkuai_gomoku_engine::{Diagram, Foul, Point, Stone};
use fangkuai_kit::{Action, Button, Repeat, Sound};

use crate::advice::Remark;
use crate::controls::{self, ARROWS, OPTIONS, key_repeat, moved_cursor};
use crate::judge::Ruling;
use crate::problem::{Goal, Problem, after, is_playable, stone_at};

/// A hint first says what kind of move it is, then shows its area, and then its point.
pub const HINT_STEPS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The solver is finding out what the problem asks.
    Preparing,
    Playing,
    /// The player's last move waits for its ruling.
    Judging,
    Wrong,
    Solved,
    /// The player has asked for the solution.
    GivenUp,
    /// Nothing was proved, and the book gives no line either.
    Unproven,
}

#[derive(Clone)]
pub struct Attempt {
    pub start: Diagram,
    /// A win's length falls as the moves are played.
    pub goal: Goal,
    pub stage: Stage,
    /// The right moves with their replies, and then the move that is being judged or was wrong.
    pub moves: Vec<Point>,
    pub cursor: Point,
    /// The forbidden point that was tried last in this turn.
    pub refused: Option<(Point, Foul)>,
    /// Why the last move is wrong, and the line that follows it.
    pub remark: Option<Remark>,
    pub refutation: Vec<Point>,
    /// The solution from the last right move on, as far as it is known.
    pub ahead: Vec<Point>,
    /// The steps of the hint for this move, and the most for any move.
    pub hint: u8,
    pub most_hints: u8,
    pub shows_solution: bool,
    /// Rises whenever the question for the worker may change.
    pub changes: u64,
    /// Whether a wrong move can be taken back. Otherwise it ends the round.
    forgives: bool,
    repeat: Repeat,
}

/// Where the cursor waits: on the stone nearest the centre. Enter also leads to a problem and takes
/// a wrong move back, and a second press of it must not place a stone.
fn resting_point(diagram: &Diagram) -> Point {
    let middle = diagram.size / 2;
    let points = diagram.stones.iter().map(|&(point, _)| point);
    let nearest = points.min_by_key(|&(x, y)| x.abs_diff(middle) + y.abs_diff(middle));
    nearest.unwrap_or((middle, middle))
}

impl Attempt {
    pub fn new(problem: &Problem, forgives: bool) -> Result<Attempt> {
        let (start, ahead) = (problem.diagram()?, problem.solution()?);
        ensure!(start.winner().is_none(), "the problem's game is already won");
        for (played, &point) in ahead.iter().enumerate() {
            let is_allowed = is_playable(&after(&start, &ahead[..played]), point);
            ensure!(is_allowed, "move {} of the solution cannot be played", played + 1);
        }
        Ok(Attempt {
            goal: problem.goal,
            stage: if problem.goal == Goal::Unknown { Stage::Preparing } else { Stage::Playing },
            moves: Vec::new(),
            cursor: resting_point(&start),
            refused: None,
            remark: None,
            refutation: Vec::new(),
            ahead,
            hint: 0,
            most_hints: 0,
            shows_solution: false,
            changes: 0,
            forgives,
            repeat: key_repeat(),
            start,
        })
    }

    pub fn side(&self) -> Stone {
        self.start.turn
    }

    pub fn is_over(&self) -> bool {
        match self.stage {
            Stage::Preparing | Stage::Playing | Stage::Judging => false,
            Stage::Wrong => !self.forgives,
            Stage::Solved | Stage::GivenUp | Stage::Unproven => true,
        }
    }

    /// Whether a stone can be placed now.
    pub fn is_placing(&self) -> bool {
        self.stage == Stage::Playing && !matches!(self.goal, Goal::Choose(_))
    }

    /// The stones on the board. A wrong move is there with its answer.
    pub fn diagram(&self) -> Diagram {
        let answer = self.refutation.get(..1).filter(|_| self.stage == Stage::Wrong);
        after(&after(&self.start, &self.moves), answer.unwrap_or_default())
    }

    /// The position at the player's last turn.
    pub fn at_last_turn(&self) -> Diagram {
        after(&self.start, &self.moves[..self.moves.len() / 2 * 2])
    }

    /// What is left of the problem from there.
    pub fn rest(&self) -> Problem {
        Problem::new(&self.at_last_turn(), self.goal, &self.ahead)
    }

    /// Whether the worker should find the solution from the player's last turn on.
    pub fn needs_solution(&self) -> bool {
        self.ahead.is_empty() && (self.shows_solution || (self.hint > 0 && self.is_placing()))
    }

    /// Ends a tick, after its actions.
    pub fn tick(&mut self) {
        if let Some(arrow) = self.repeat.tick() {
            self.move_cursor(arrow);
        }
    }

    /// Once the round is over, this changes only what is shown of the solution.
    pub fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        if let Some(ruling) = Ruling::from_action(action) {
            return self.follow(ruling, sounds);
        }
        if action == Action::Press(controls::SOLUTION) && !self.forgives {
            return self.show_solution();
        }
        if self.is_over() {
            return;
        }
        self.repeat.follow(action, &ARROWS);
        if let Some(point) = controls::aimed_point(action, self.start.size) {
            self.cursor = point;
        }
        match (action, self.stage) {
            (Action::Press(controls::PLACE | controls::UNDO), Stage::Wrong) => {
                self.moves.truncate(self.moves.len() / 2 * 2);
                self.enter(Stage::Playing);
                self.cursor = resting_point(&self.start);
                self.aim_at_hint();
                sounds.push(Sound::Turn);
            }
            (Action::Press(controls::PLACE), _) if self.is_placing() => self.play(sounds),
            (Action::Point(x, y), _) if self.is_placing() && x.max(y) < self.start.size => {
                self.cursor = (x, y);
                self.play(sounds);
            }
            (Action::Press(controls::HINT), _) if self.is_placing() => {
                self.refused = None;
                self.hint = HINT_STEPS.min(self.hint + 1);
                self.most_hints = self.most_hints.max(self.hint);
                self.aim_at_hint();
            }
            (Action::Press(button), _) => {
                self.choose(button, sounds);
                self.move_cursor(button);
            }
            _ => {}
        }
    }

    fn move_cursor(&mut self, button: Button) {
        self.cursor = moved_cursor(self.cursor, button, self.start.size);
    }

    fn aim_at_hint(&mut self) {
        if self.hint == HINT_STEPS && self.is_placing() {
            self.cursor = self.ahead.first().copied().unwrap_or(self.cursor);
        }
    }

    fn show_solution(&mut self) {
        if self.stage == Stage::Playing {
            self.enter(Stage::GivenUp);
        }
        self.shows_solution = matches!(self.stage, Stage::GivenUp | Stage::Wrong);
    }

    fn choose(&mut self, button: Button, sounds: &mut Vec<Sound>) {
        let taken = OPTIONS.iter().zip(Stone::BOTH).find(|&(&option, _)| option == button);
        if let (Stage::Playing, Goal::Choose(right), Some((_, taken))) =
            (self.stage, self.goal, taken)
        {
            self.end(if taken == right { Stage::Solved } else { Stage::Wrong }, sounds);
        }
    }

    fn play(&mut self, sounds: &mut Vec<Sound>) {
        let (now, point) = (self.diagram(), self.cursor);
        if !is_playable(&now, point) {
            let foul = now.foul(point).filter(|_| stone_at(&now, point).is_none());
            self.refused = foul.map(|foul| (point, foul));
            return sounds.push(Sound::Miss);
        }
        self.moves.push(point);
        self.enter(Stage::Judging);
        sounds.push(Sound::Land);
        if after(&now, &[point]).winner().is_some() {
            self.end(Stage::Solved, sounds);
        } else if self.goal == Goal::FollowLine && self.ahead.first() == Some(&point) {
            match self.ahead[1..] {
                [reply, _, ..] => self.reply(reply, Goal::FollowLine, sounds),
                _ => self.end(Stage::Solved, sounds),
            }
        }
    }

    fn follow(&mut self, ruling: Ruling, sounds: &mut Vec<Sound>) {
        match (ruling, self.stage) {
            (Ruling::Goal(goal), Stage::Preparing) => self.take_goal(goal),
            (Ruling::Reply(point, left), Stage::Judging) if is_playable(&self.diagram(), point) => {
                let goal = if self.goal == Goal::Defend { Goal::Defend } else { Goal::Win(left) };
                self.reply(point, goal, sounds)
            }
            (Ruling::Right, Stage::Judging) => self.end(Stage::Solved, sounds),
            (Ruling::Wrong, Stage::Judging) => self.end(Stage::Wrong, sounds),
            (Ruling::Remark(remark), Stage::Judging) => self.remark = Some(remark),
            (Ruling::Line(point), _) => self.extend_line(point),
            _ => {}
        }
    }

    /// Adds a move to the refutation of the move that is being judged, or else to the solution.
    fn extend_line(&mut self, point: Point) {
        let (from, line) = match self.stage {
            Stage::Judging => (self.diagram(), &mut self.refutation),
            Stage::Playing | Stage::Wrong | Stage::GivenUp => {
                (self.at_last_turn(), &mut self.ahead)
            }
            Stage::Preparing | Stage::Solved | Stage::Unproven => return,
        };
        if is_playable(&after(&from, line), point) {
            line.push(point);
            self.aim_at_hint();
        }
    }

    /// A proven win takes the place of the book's line, which may be slower. The book's line goes
    /// before a defence, since a hard win often has to meet a threat as well.
    fn take_goal(&mut self, goal: Goal) {
        let follows_book = match goal {
            Goal::Win(_) => false,
            Goal::Defend => self.ahead.len() > 2,
            _ => !self.ahead.is_empty(),
        };
        if follows_book {
            self.goal = Goal::FollowLine;
        } else {
            self.goal = goal;
            self.ahead.clear();
        }
        self.enter(if self.goal == Goal::Unknown { Stage::Unproven } else { Stage::Playing });
    }

    fn reply(&mut self, point: Point, goal: Goal, sounds: &mut Vec<Sound>) {
        self.moves.push(point);
        let is_as_expected = self.ahead.starts_with(&self.moves[self.moves.len() - 2..]);
        self.ahead.drain(..if is_as_expected { 2 } else { self.ahead.len() });
        self.goal = goal;
        self.hint = 0;
        self.enter(Stage::Playing);
        sounds.push(Sound::Hit);
    }

    fn end(&mut self, stage: Stage, sounds: &mut Vec<Sound>) {
        self.stage = stage;
        self.changes += 1;
        sounds.push(if stage == Stage::Solved { Sound::Win } else { Sound::Miss });
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.refused = None;
        self.remark = None;
        self.refutation.clear();
        self.changes += 1;
    }
}
