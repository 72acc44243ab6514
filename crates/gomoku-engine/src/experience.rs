//! What searches learn as they go. A move's *merit* (the history heuristic) says how often it was
//! the best. The *errors* (correction history) say how far off the network was after certain moves.
//!
//! Stones never move, so what holds for a point in one line of play mostly holds in the next.

use crate::cells::{CELLS, Cell};
use crate::network::POLICY_UNIT;
use crate::position::scrambled;
use crate::rules::Stone;
use crate::score::{DECISIVE, LOGIT, MAX_ESTIMATE};

/// No move gains or loses more logit than this.
const MOST_MERIT: i32 = 3 * POLICY_UNIT / 4;
/// A search of this depth or more moves a merit an eighth of the way to its limit. A shallower
/// search moves it less.
const FULL_WEIGHT_DEPTH: i32 = 128;
const MOST_ERROR: i32 = 3 * LOGIT / 2;
/// The size of the hash table of errors by pair of moves. Pairs may collide.
const PAIRS: usize = 1 << 14;

/// The last move, and the one before it.
pub type LastMoves = [Cell; 2];

pub struct Experience {
    merits: [[i32; CELLS]; 2],
    /// How far searches lately ended above the network's value, by the last move and by the last
    /// two.
    errors_by_move: [[i32; CELLS]; 2],
    errors_by_pair: Vec<i32>,
}

fn pair_index(side: Stone, [last, before]: LastMoves) -> usize {
    scrambled(((last.index() * CELLS + before.index()) * 2 + side as usize) as u64) as usize % PAIRS
}

impl Default for Experience {
    fn default() -> Experience {
        let zero = [[0; CELLS]; 2];
        Experience { merits: zero, errors_by_move: zero, errors_by_pair: vec![0; PAIRS] }
    }
}

impl Experience {
    /// What to add to a move's logit.
    pub fn merit(&self, side: Stone, cell: Cell) -> i32 {
        self.merits[side][cell.index()]
    }

    /// Notes that a move was the best at this depth, though others were likelier.
    pub fn note_best(
        &mut self,
        side: Stone,
        best: Cell,
        likelier: impl Iterator<Item = Cell>,
        depth: i32,
    ) {
        for (cell, end) in likelier.map(|cell| (cell, -MOST_MERIT)).chain([(best, MOST_MERIT)]) {
            let merit = &mut self.merits[side][cell.index()];
            *merit += (end - *merit) * depth.min(FULL_WEIGHT_DEPTH) / (8 * FULL_WEIGHT_DEPTH);
        }
    }

    /// The network's value for `side`, less the errors that it has made after the same moves.
    pub fn corrected(&self, value: i32, side: Stone, moves: LastMoves) -> i32 {
        let by_move = self.errors_by_move[side][moves[0].index()];
        let by_pair = self.errors_by_pair[pair_index(side, moves)];
        (value + (3 * by_move + 4 * by_pair) / 8).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Notes the score that a search of this depth found where the network gave `value`.
    pub fn note_score(
        &mut self,
        value: i32,
        score: i32,
        side: Stone,
        moves: LastMoves,
        depth: i32,
    ) {
        let [value, score] = [value, score].map(|score| score.clamp(-DECISIVE, DECISIVE));
        let error = (score - value).clamp(-MOST_ERROR, MOST_ERROR);
        let weight = (1 + depth / 8).min(12);
        let by_move = &mut self.errors_by_move[side][moves[0].index()];
        *by_move += (error - *by_move) * weight / 32;
        let by_pair = &mut self.errors_by_pair[pair_index(side, moves)];
        *by_pair += (error - *by_pair) * weight / 16;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELL: [Cell; 3] = [Cell::from_index(1), Cell::from_index(2), Cell::from_index(3)];

    #[test]
    fn merits_follow_the_best_moves_of_one_side_within_their_bounds() {
        let mut experience = Experience::default();
        for _ in 0..1000 {
            experience.note_best(Stone::Black, CELL[0], [CELL[1]].into_iter(), 2000);
        }
        let merits = CELL.map(|cell| experience.merit(Stone::Black, cell));
        assert!((MOST_MERIT - 8..=MOST_MERIT).contains(&merits[0]));
        assert_eq!(merits[1..], [-merits[0], 0]);
        assert_eq!(experience.merit(Stone::White, CELL[0]), 0);
    }

    #[test]
    fn an_error_corrects_most_after_the_same_two_moves_and_never_makes_a_proof() {
        let (mut experience, side) = (Experience::default(), Stone::White);
        for _ in 0..50 {
            experience.note_score(0, 29_000, side, [CELL[0], CELL[1]], 100);
        }
        let [same, half, other] = [[0, 1], [0, 2], [2, 1]]
            .map(|moves| experience.corrected(0, side, moves.map(|index| CELL[index])));
        assert!(MOST_ERROR > same && same > half && half > other && other == 0);
        assert_eq!(experience.corrected(MAX_ESTIMATE, side, [CELL[0], CELL[1]]), MAX_ESTIMATE);
    }
}
