//! The two players of the menu's preview, who need none of the engine's tables.

use super::answer::Answer;
use super::board::{Board, FIVE};
use super::engine::Point;
use super::rules::Rules;
use crate::kit::{Action, Random};

const TICKS_A_MOVE: u32 = 24;
/// What a run is worth, by the stones of one side in it.
const WORTH: [usize; FIVE] = [1, 8, 60, 500, 20_000];
/// Enough chance to make every game different.
const WHIM: usize = 40;

#[derive(Clone)]
pub struct Demo {
    random: Random,
    ticks: u32,
}

impl Demo {
    pub fn new(seed: u64) -> Demo {
        Demo { random: Random::new(seed), ticks: 0 }
    }

    /// What either side does in the coming tick.
    pub fn act(&mut self, rules: &Rules) -> Option<Action> {
        self.ticks = (self.ticks + 1) % TICKS_A_MOVE;
        if self.ticks != 0 {
            return None;
        }
        let board = &rules.board;
        let empty = board.points().filter(|&point| board.stone(point).is_none());
        let (x, y) = empty.max_by_key(|&point| worth(board, point) + self.random.below(WHIM))?;
        let by_computer = Answer::Move((x, y)).to_action();
        Some(if rules.computer_to_move() { by_computer } else { Action::Point(x, y) })
    }
}

/// Building counts double, blocking single, and the first stone goes to the middle.
fn worth(board: &Board, point: Point) -> usize {
    let (own, other) = (board.turn() as usize, board.turn().other() as usize);
    let run_worth = |stones: [u8; 2]| match (stones[own], stones[other]) {
        (built, 0) => 2 * WORTH[usize::from(built)],
        (0, blocked) => WORTH[usize::from(blocked)],
        _ => 0,
    };
    let middle = board.size() / 2;
    let opening = board.moves().is_empty() && point == (middle, middle);
    board.stones_in_runs(point).map(run_worth).sum::<usize>() + usize::from(opening) * WHIM
}
