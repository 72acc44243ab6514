//! The worker's part in a puzzle or a lesson: finding the goal, judging a move, and the solution.

use fangkuai_gomoku_engine::solver::{Solution, Solver, position_of};
use fangkuai_gomoku_engine::{Diagram, Effort, Engine, Limits, Point, Proof};
use fangkuai_kit::{Action, DecisionKind, Seat};
use serde::{Deserialize, Serialize};

use crate::advice::{Purpose, Remark, punishment, shape};
use crate::problem::{Goal, before, passed};

/// The solver's nodes for a win that a problem may hold, and for one that the other side may have.
pub const NODES: u64 = 6_000_000;
const COUNTER_NODES: u64 = 600_000;
/// The engine's nodes, and its nodes where it expects a win that it has not yet proved.
const ENGINE_NODES: [u64; 2] = [15_000, 200_000];
/// The engine's score for a chance of about 95%.
const CLEARLY_AHEAD: i32 = 600;

/// 0 for none, 1 for a win with its length, and 2 for a defence.
const GOAL: DecisionKind<2> = DecisionKind::new("goal");
/// The column and the row of the reply, and the length of the win that is left.
const REPLY: DecisionKind<3> = DecisionKind::new("reply");
const RIGHT: DecisionKind<0> = DecisionKind::new("right");
const WRONG: DecisionKind<0> = DecisionKind::new("wrong");
/// The column and the row of the next move of a line.
pub const LINE: DecisionKind<2> = DecisionKind::new("line");

/// One part of the worker's answer. A replay holds these, and so needs no solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// What a problem turned out to ask. It is `Unknown` if nothing was proved.
    Goal(Goal),
    /// The move still wins, with so many more after this reply.
    Reply(Point, u8),
    /// The move solves the problem.
    Right,
    /// The move fails, by the remark and the line that came before.
    Wrong,
    Remark(Remark),
    Line(Point),
}

/// The engine's line, and what it proves for the side to move.
struct Searched {
    line: Vec<Point>,
    proof: Option<Proof>,
}

/// The engine sees wins that begin with a quiet move, which the solver does not look for.
fn search(diagram: &Diagram, stop: &dyn Fn() -> bool) -> Option<Searched> {
    let mut searched = None;
    for nodes in ENGINE_NODES {
        let limits = Limits { nodes, needs_score: true, ..Limits::until(stop) };
        let finding =
            Engine::for_nodes(nodes).think(&position_of(diagram), diagram.turn, limits)?;
        let line = finding.lines[0].moves.iter().map(|cell| cell.point()).collect();
        let proof = Proof::of(finding.score());
        searched = Some(Searched { line, proof });
        if proof.is_some() || finding.score().abs() < CLEARLY_AHEAD {
            break;
        }
    }
    searched
}

fn as_length(moves: u16) -> u8 {
    u8::try_from(moves).unwrap_or(u8::MAX)
}

/// What a position from a book asks of the side to move.
pub fn find_goal(diagram: &Diagram, stop: &dyn Fn() -> bool) -> Goal {
    if let Some(win) = Solver::new(diagram, NODES, stop).find_win() {
        return Goal::Win(win.length);
    }
    match search(diagram, stop).map(|searched| searched.proof) {
        Some(Some(Proof::WinsIn(moves))) => Goal::Win(as_length(moves)),
        Some(None) if Solver::new(&passed(diagram), COUNTER_NODES, stop).find_win().is_some() => {
            Goal::Defend
        }
        _ => Goal::Unknown,
    }
}

/// A solution from this position on, or else the engine's best move.
pub fn solve(diagram: &Diagram, goal: Goal, stop: &dyn Fn() -> bool) -> Vec<Point> {
    if goal != Goal::Defend
        && let Some(win) = Solver::new(diagram, NODES, stop).find_win()
    {
        return win.line;
    }
    let Some(Searched { mut line, proof }) = search(diagram, stop) else { return Vec::new() };
    if !matches!(proof, Some(Proof::WinsIn(_))) {
        line.truncate(1);
    }
    line
}

/// Judges a lesson's move. A slower win does not count there, since it would miss the point.
pub fn judge_strictly(diagram: &Diagram, goal: Goal, stop: &dyn Fn() -> bool) -> Vec<Ruling> {
    let Goal::Win(length) = goal else { return judge(diagram, goal, stop) };
    let solver = || Solver::new(diagram, COUNTER_NODES, stop);
    if let Some(loss) = solver().find_loss().filter(|loss| loss.length < length) {
        return vec![Ruling::Reply(loss.line[0], loss.length)];
    }
    let answer = || Vec::from_iter(diagram.assess(Effort::Review, stop).best.map(Ruling::Line));
    let mut rulings = solver().find_win().map_or_else(answer, |win| refutation(diagram, win));
    rulings.push(Ruling::Wrong);
    rulings
}

fn refutation(diagram: &Diagram, win: Solution) -> Vec<Ruling> {
    let reason = punishment(diagram, win);
    let line = reason.line.into_iter().map(Ruling::Line);
    [Ruling::Remark(reason.remark)].into_iter().chain(line).collect()
}

/// Judges the last move of the diagram, which made no five.
pub fn judge(diagram: &Diagram, goal: Goal, stop: &dyn Fn() -> bool) -> Vec<Ruling> {
    let made = before(diagram).map(|(earlier, point)| shape(&earlier, point));
    match goal {
        Goal::MakeFour if made == Some(Purpose::Four) => return vec![Ruling::Right],
        Goal::MakeThree if made == Some(Purpose::Three) => return vec![Ruling::Right],
        Goal::MakeFour | Goal::MakeThree | Goal::Choose(_) => return vec![Ruling::Wrong],
        Goal::Win(_) | Goal::Defend | Goal::Unknown | Goal::FollowLine => {}
    }
    let mut rulings = Vec::new();
    if let Some(win) = Solver::new(diagram, COUNTER_NODES, stop).find_win() {
        rulings = refutation(diagram, win);
    } else if goal == Goal::Defend {
        return vec![Ruling::Right];
    } else if let Some(loss) = Solver::new(diagram, NODES, stop).find_loss() {
        return vec![Ruling::Reply(loss.line[0], loss.length)];
    } else if let Some(Searched { line, proof }) = search(diagram, stop) {
        if let Some(Proof::LosesIn(moves)) = proof {
            return vec![Ruling::Reply(line[0], as_length(moves))];
        }
        rulings.push(Ruling::Line(line[0]));
    }
    rulings.push(Ruling::Wrong);
    rulings
}

impl Ruling {
    pub fn to_action(self) -> Action {
        match self {
            Ruling::Goal(Goal::Win(length)) => GOAL.by(Seat::FIRST, [1, length.into()]),
            Ruling::Goal(Goal::Defend) => GOAL.by(Seat::FIRST, [2, 0]),
            Ruling::Goal(_) => GOAL.by(Seat::FIRST, [0, 0]),
            Ruling::Reply((x, y), left) => REPLY.by(Seat::SECOND, [x, y, left].map(i16::from)),
            Ruling::Right => RIGHT.by(Seat::FIRST, []),
            Ruling::Wrong => WRONG.by(Seat::FIRST, []),
            Ruling::Remark(remark) => remark.to_action(),
            Ruling::Line((x, y)) => LINE.by(Seat::FIRST, [x.into(), y.into()]),
        }
    }

    pub fn from_action(action: Action) -> Option<Ruling> {
        let byte = |number: i16| u8::try_from(number).ok();
        if let Some((_, [kind, length])) = GOAL.read(action) {
            return Some(Ruling::Goal(match kind {
                1 => Goal::Win(byte(length)?),
                2 => Goal::Defend,
                _ => Goal::Unknown,
            }));
        } else if let Some((_, [x, y, left])) = REPLY.read(action) {
            return Some(Ruling::Reply((byte(x)?, byte(y)?), byte(left)?));
        } else if let Some((_, [x, y])) = LINE.read(action) {
            return Some(Ruling::Line((byte(x)?, byte(y)?)));
        } else if RIGHT.read(action).is_some() {
            return Some(Ruling::Right);
        } else if WRONG.read(action).is_some() {
            return Some(Ruling::Wrong);
        }
        Remark::from_action(action).map(Ruling::Remark)
    }
}
