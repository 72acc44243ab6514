//! The two players of the menu's preview, who need none of the engine's tables.

use fangkuai_gomoku_engine::Point;
use fangkuai_kit::Random;

use super::board::{Board, FIVE};

const TICKS_A_MOVE: u32 = 24;
/// What a run is worth, by the stones of one side in it.
const WORTH: [usize; FIVE] = [1, 8, 60, 500, 20_000];
/// A random number below this is added to the worth of each point, so that games differ.
const NOISE: usize = 40;

#[derive(Clone)]
pub struct Demo {
    random: Random,
    ticks: u32,
}

impl Demo {
    pub fn new(seed: u64) -> Demo {
        Demo { random: Random::new(seed), ticks: 0 }
    }

    /// Counts a tick, and returns whether it is time for a move.
    pub fn is_due(&mut self) -> bool {
        self.ticks = (self.ticks + 1) % TICKS_A_MOVE;
        self.ticks == 0
    }

    pub fn choose(&mut self, board: &Board) -> Option<Point> {
        let forbidden = board.forbidden();
        let is_open = |&point: &Point| {
            board.stone(point).is_none() && forbidden.iter().all(|&(other, _)| other != point)
        };
        board
            .points()
            .filter(is_open)
            .max_by_key(|&point| worth(board, point) + self.random.below(NOISE))
    }
}

/// The sum over the runs through a point. Extending one's own run counts twice as much as blocking.
fn worth(board: &Board, point: Point) -> usize {
    let (own, other) = (board.turn() as usize, board.turn().other() as usize);
    let run_worth = |stones: [u8; 2]| match (stones[own], stones[other]) {
        (built, 0) => 2 * WORTH[usize::from(built)],
        (0, blocked) => WORTH[usize::from(blocked)],
        _ => 0,
    };
    let middle = board.size() / 2;
    // This outweighs the noise, so that the first stone goes to the middle.
    let bonus = if board.moves().is_empty() && point == (middle, middle) { NOISE } else { 0 };
    board.stones_in_runs(point).map(run_worth).sum::<usize>() + bonus
}
