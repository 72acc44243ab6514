//! The worker's part in a puzzle or a lesson: finding the goal, judging a move, and the solution.

use fangkuai_gomoku_engine::solver::{Solution, Solver, position_of};
use fangkuai_gomoku_engine::{Diagram, Effort, Engine, Limits, Point, Proof};
use fangkuai_kit::{Action, DecisionKind, Seat};
use serde::{Deserialize, Serialize};

use crate::advice::{Purpose, Remark, five_points, punishment, rows_of, shape};
use crate::problem::{Goal, after, before, is_playable, passed};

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
    /// The move still wins, with so many more after this reply. In a defence, it was a four that
    /// only put the threat off.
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
    let Some(Searched { line, proof }) = search(diagram, stop) else { return Goal::Unknown };
    let is_defence =
        || has_win(&passed(diagram), stop) && !has_win(&after(diagram, &line[..1]), stop);
    match proof {
        Some(Proof::WinsIn(moves)) => Goal::Win(as_length(moves)),
        None if is_defence() => Goal::Defend,
        _ => Goal::Unknown,
    }
}

fn has_win(diagram: &Diagram, stop: &dyn Fn() -> bool) -> bool {
    Solver::new(diagram, COUNTER_NODES, stop).find_win().is_some()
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
    match solver().find_win() {
        Some(win) => refuted(diagram, win),
        None => answered(diagram.assess(Effort::Review, stop).best),
    }
}

/// The last move is wrong, since the other side now has this win.
fn refuted(diagram: &Diagram, win: Solution) -> Vec<Ruling> {
    let reason = punishment(diagram, win);
    let mut rulings = vec![Ruling::Remark(reason.remark)];
    for point in reason.line {
        rulings.push(Ruling::Line(point));
    }
    rulings.push(Ruling::Wrong);
    rulings
}

/// The last move is wrong, although the other side has no win but only this answer.
fn answered(answer: Option<Point>) -> Vec<Ruling> {
    match answer {
        Some(point) => vec![Ruling::Line(point), Ruling::Wrong],
        None => vec![Ruling::Wrong],
    }
}

/// Judges a defence that does not lose. A four may be one, but if the threat is still there after
/// its block, the real defence has yet to be found.
fn judge_defence(diagram: &Diagram, stop: &dyn Fn() -> bool) -> Ruling {
    if let [block] = five_points(&rows_of(diagram, diagram.turn.other()))[..]
        && is_playable(diagram, block)
        && has_win(&passed(&after(diagram, &[block])), stop)
    {
        return Ruling::Reply(block, 0);
    }
    Ruling::Right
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
    if let Some(win) = Solver::new(diagram, COUNTER_NODES, stop).find_win() {
        return refuted(diagram, win);
    }
    if goal == Goal::Defend {
        return vec![judge_defence(diagram, stop)];
    }
    if let Some(loss) = Solver::new(diagram, NODES, stop).find_loss() {
        return vec![Ruling::Reply(loss.line[0], loss.length)];
    }
    let Some(Searched { line, proof }) = search(diagram, stop) else { return answered(None) };
    match proof {
        Some(Proof::LosesIn(moves)) => vec![Ruling::Reply(line[0], as_length(moves))],
        _ => answered(Some(line[0])),
    }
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
