//! What the solver has to say about a move: why it was a mistake, or what it is good for.
//!
//! Whatever takes `stop` searches, and so runs on the worker.

#[cfg(test)]
mod tests;

use fangkuai_gomoku_engine::solver::{Means, Row, RowKind, Solution, Solver, position_of, rows};
use fangkuai_gomoku_engine::{Diagram, Effort, Point, Stone};
use fangkuai_kit::{Action, DecisionKind, Seat};
use serde::{Deserialize, Serialize};

use crate::problem::{after, before, passed};

/// The solver's nodes for a position in a review, for one that the engine thinks won, and for a hint.
pub const REVIEW_NODES: u64 = 60_000;
pub const WON_NODES: u64 = 1_000_000;
const HINT_NODES: u64 = 400_000;
/// Each of the computer's moves waits for this search.
const MISSED_WIN_NODES: u64 = 15_000;
/// A longer win would make too hard a puzzle for the player who missed it.
const LONGEST_MISSED_WIN: u8 = 7;

/// A kind, and a length or a point.
const REMARK: DecisionKind<3> = DecisionKind::new("remark");
/// A kind, and a length.
const PURPOSE: DecisionKind<2> = DecisionKind::new("purpose");

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Remark {
    /// Its player had a win of this length.
    MissedWin(u8),
    /// The other side makes five at this point.
    LeftFour(Point),
    /// The other side wins by its open three, which has a stone at this point.
    LeftThree(Point),
    /// The other side wins by so many fours.
    LosesToFours(u8),
    /// The other side has a win of this length.
    Loses(u8),
}

/// A remark and its proof. The line of a missed win begins before the move, and any other after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub remark: Remark,
    pub line: Vec<Point>,
}

impl Reason {
    /// Whether the move let the other side win.
    pub fn is_a_loss(&self) -> bool {
        !matches!(self.remark, Remark::MissedWin(_))
    }
}

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Five,
    BlocksFour,
    /// It begins a win of this length.
    Wins(u8),
    StopsThree,
    /// It stops the other side's win of this length.
    StopsWin(u8),
    Four,
    Three,
    /// It makes neither a four nor an open three, and stops none.
    Quiet,
    /// It does none of those either, but leaves a win by fours of this length to follow.
    Threatens(u8),
    /// The other side still has a win of this length.
    TooLate(u8),
}

pub fn rows_of(diagram: &Diagram, side: Stone) -> Vec<Row> {
    rows(&position_of(diagram), side)
}

/// The points at which one side makes five, given its rows.
pub fn five_points(rows: &[Row]) -> Vec<Point> {
    let mut points = Vec::new();
    for row in rows.iter().filter(|row| row.kind == RowKind::Four) {
        for point in &row.points {
            if !points.contains(point) {
                points.push(*point);
            }
        }
    }
    points
}

/// The win that the player of the last move had, if that move let it go.
fn missed(diagram: &Diagram, nodes: u64, stop: &dyn Fn() -> bool) -> Option<Solution> {
    let (earlier, played) = before(diagram)?;
    let win = Solver::new(&earlier, nodes, stop).find_win()?;
    let still_wins =
        win.line[0] == played || Solver::new(diagram, 4 * nodes, stop).find_loss().is_some();
    if still_wins { None } else { Some(win) }
}

/// The length of a win that the last move missed, if it would make a puzzle.
pub fn missed_win(diagram: &Diagram, stop: &dyn Fn() -> bool) -> Option<u8> {
    let win = missed(diagram, MISSED_WIN_NODES, stop)?;
    (win.length <= LONGEST_MISSED_WIN).then_some(win.length)
}

/// How the side to move wins, said as the fault of the last move.
pub fn punishment(diagram: &Diagram, win: Solution) -> Reason {
    let first = win.line[0];
    let is_begun = |row: &Row| row.kind == RowKind::OpenThree && row.points.contains(&first);
    let three = rows_of(diagram, diagram.turn).into_iter().find(is_begun);
    let remark = match (win.length, three) {
        (1, _) => Remark::LeftFour(first),
        (2, Some(three)) => Remark::LeftThree(three.stones[1]),
        (3.., _) if win.is_by_fours => Remark::LosesToFours(win.length - 1),
        (length, _) => Remark::Loses(length),
    };
    Reason { remark, line: win.line }
}

/// What was wrong with the last move. If it both missed a win and allowed one, the shorter counts.
pub fn explain(diagram: &Diagram, nodes: u64, stop: &dyn Fn() -> bool) -> Option<Reason> {
    if diagram.stones.is_empty() || diagram.winner().is_some() {
        return None;
    }
    let allowed = Solver::new(diagram, nodes, stop).find_win();
    match missed(diagram, nodes.min(REVIEW_NODES), stop) {
        Some(win) if allowed.as_ref().is_none_or(|allowed| win.length <= allowed.length) => {
            Some(Reason { remark: Remark::MissedWin(win.length), line: win.line })
        }
        _ => Some(punishment(diagram, allowed?)),
    }
}

/// A good move, and what it does.
pub fn hint(diagram: &Diagram, stop: &dyn Fn() -> bool) -> Option<(Point, Purpose)> {
    if let Some(win) = Solver::new(diagram, HINT_NODES, stop).find_win() {
        let purpose = if win.length == 1 { Purpose::Five } else { Purpose::Wins(win.length) };
        return Some((win.line[0], purpose));
    }
    let point = diagram.assess(Effort::Hint, stop).best?;
    Some((point, purpose(diagram, point, stop)))
}

/// What a move does, where its player has no win.
fn purpose(diagram: &Diagram, point: Point, stop: &dyn Fn() -> bool) -> Purpose {
    let solver = |diagram: &Diagram| Solver::new(diagram, HINT_NODES, stop);
    let (shape, next) = (shape(diagram, point), after(diagram, &[point]));
    if let Some(loss) = solver(&next).find_win() {
        // A block is worth naming even in a lost game, unless a four or an open three is left.
        let is_in_vain = loss.length <= 2 || shape == Purpose::Quiet;
        return if is_in_vain { Purpose::TooLate(loss.length) } else { shape };
    }
    // Finding no win is not yet a proof that the threat is gone, since the nodes may have run out.
    if matches!(shape, Purpose::Three | Purpose::Quiet)
        && let Some(threat) = solver(&passed(diagram)).find_win()
        && solver(&next).shortest_win(Means::Threats(threat.length)) == Ok(None)
    {
        return Purpose::StopsWin(threat.length);
    }
    if shape == Purpose::Quiet
        && let Ok(Some(length)) = solver(&passed(&next)).shortest_win(Means::Fours)
    {
        return Purpose::Threatens(length);
    }
    shape
}

/// What a move does, as far as that shows without a search.
pub fn shape(diagram: &Diagram, point: Point) -> Purpose {
    let (own, other, next) = (diagram.turn, diagram.turn.other(), after(diagram, &[point]));
    let completes = |side| five_points(&rows_of(diagram, side)).contains(&point);
    let makes = |kind| {
        rows_of(&next, own).iter().any(|row| row.kind == kind && row.stones.contains(&point))
    };
    let threes = |diagram| {
        rows_of(diagram, other).iter().filter(|row| row.kind == RowKind::OpenThree).count()
    };
    if completes(own) {
        Purpose::Five
    } else if completes(other) {
        Purpose::BlocksFour
    } else if makes(RowKind::Four) {
        Purpose::Four
    } else if threes(&next) < threes(diagram) {
        Purpose::StopsThree
    } else if makes(RowKind::OpenThree) {
        Purpose::Three
    } else {
        Purpose::Quiet
    }
}

impl Remark {
    /// The point that its sentence names.
    pub fn point(self) -> Option<Point> {
        match self {
            Remark::LeftFour(point) | Remark::LeftThree(point) => Some(point),
            Remark::MissedWin(_) | Remark::LosesToFours(_) | Remark::Loses(_) => None,
        }
    }

    pub fn to_action(self) -> Action {
        let (kind, (a, b)) = match self {
            Remark::MissedWin(length) => (0, (length, 0)),
            Remark::LeftFour(point) => (1, point),
            Remark::LeftThree(point) => (2, point),
            Remark::LosesToFours(fours) => (3, (fours, 0)),
            Remark::Loses(length) => (4, (length, 0)),
        };
        REMARK.by(Seat::FIRST, [kind, a.into(), b.into()])
    }

    pub fn from_action(action: Action) -> Option<Remark> {
        let (_, [kind, a, b]) = REMARK.read(action)?;
        let (a, b) = (u8::try_from(a).ok()?, u8::try_from(b).ok()?);
        match kind {
            0 => Some(Remark::MissedWin(a)),
            1 => Some(Remark::LeftFour((a, b))),
            2 => Some(Remark::LeftThree((a, b))),
            3 => Some(Remark::LosesToFours(a)),
            4 => Some(Remark::Loses(a)),
            _ => None,
        }
    }
}

impl Purpose {
    pub fn to_action(self) -> Action {
        let (kind, length) = match self {
            Purpose::Five => (0, 0),
            Purpose::BlocksFour => (1, 0),
            Purpose::Wins(length) => (2, length),
            Purpose::StopsThree => (3, 0),
            Purpose::StopsWin(length) => (4, length),
            Purpose::Four => (5, 0),
            Purpose::Three => (6, 0),
            Purpose::Quiet => (7, 0),
            Purpose::Threatens(length) => (8, length),
            Purpose::TooLate(length) => (9, length),
        };
        PURPOSE.by(Seat::FIRST, [kind, length.into()])
    }

    pub fn from_action(action: Action) -> Option<Purpose> {
        let (_, [kind, length]) = PURPOSE.read(action)?;
        let length = u8::try_from(length).ok()?;
        match kind {
            0 => Some(Purpose::Five),
            1 => Some(Purpose::BlocksFour),
            2 => Some(Purpose::Wins(length)),
            3 => Some(Purpose::StopsThree),
            4 => Some(Purpose::StopsWin(length)),
            5 => Some(Purpose::Four),
            6 => Some(Purpose::Three),
            7 => Some(Purpose::Quiet),
            8 => Some(Purpose::Threatens(length)),
            9 => Some(Purpose::TooLate(length)),
            _ => None,
        }
    }
}
