//! The computer player.

mod cells;
mod levels;
mod line;
mod network;
mod order;
mod position;
mod score;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod threats;

use std::ops::RangeInclusive;

pub use self::cells::Cell;
pub use self::position::{Position, Side};
pub use self::search::{Engine, Finding, Limits};
pub use super::board::SIZES;

/// A column and a row, from 0.
pub type Point = (u8, u8);

/// What wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// Five or more in a row.
    #[default]
    Freestyle,
    /// Five in a row, and no more.
    ExactlyFive,
}

/// The levels of play. Level 0 moves uniformly at random.
pub const LEVELS: RangeInclusive<u8> = 0..=6;

/// Always wins when it can, blocks fours and open threes, and makes double threats.
pub const DEFAULT_LEVEL: u8 = 3;

/// How long [`assess`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A few tens of milliseconds, for every position of a game.
    Review,
    /// About 0.3 seconds.
    Hint,
}

/// What the engine thinks of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The best move for the side to move; `None` once the game is over.
    pub best: Option<Point>,
    /// Black's chance of winning, from 0 to 100.
    pub black_chance: u8,
}

/// The move of `level` after `moves` (black first, freestyle, `size` from 5 to 22).
///
/// `None` only if the board is full. The same arguments give the same move, unless `stop` ends
/// the search early.
pub fn choose(
    size: u8,
    moves: &[Point],
    level: u8,
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Option<Point> {
    levels::choose(size, moves, level, seed, stop).map(Cell::point)
}

/// The best move after `moves`, and who is winning.
pub fn assess(size: u8, moves: &[Point], effort: Effort, stop: &dyn Fn() -> bool) -> Verdict {
    let side = moves.len() % 2;
    let verdict = |best: Option<Cell>, score: i32| Verdict {
        best: best.map(Cell::point),
        black_chance: score::percent(if side == 0 { score } else { -score }),
    };
    let Some((&last, earlier)) = moves.split_last() else {
        let centre = Position::new(size, Rule::Freestyle).centre().point();
        return Verdict { best: Some(centre), ..assess(size, &[centre], effort, stop) };
    };
    let mut position = Position::after(size, Rule::Freestyle, earlier);
    if position.threats(1 - side).fives.contains(Cell::at(last)) {
        return verdict(None, -score::WIN);
    }
    position.place(Cell::at(last), 1 - side);
    let nodes = match effort {
        Effort::Review => 10_000,
        Effort::Hint => 100_000,
    };
    let limits = Limits { nodes, needs_score: true, ..Limits::until(stop) };
    match Engine::for_nodes(nodes).think(&position, side, limits) {
        Some(finding) => verdict(Some(finding.best), finding.score),
        None => verdict(None, 0),
    }
}
