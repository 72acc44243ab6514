//! The order in which a node tries its moves, and the depth that each one uses up.
//!
//! Depth is a budget of surprise: a move costs more the less the network expects it, so likely
//! lines are followed far and unlikely ones briefly.

use super::cells::Cell;
use super::network::{Logits, Network, POLICY_UNIT};
use super::position::{Position, Side};
use super::threats::candidates;

/// The depth that every move uses up.
const BASE_COST: i32 = 8;
/// More for every move of a node, for each unit of the favourite's own surprise.
const DOUBT_COST: i32 = 12;
/// More for each unit of logit by which a move trails the favourite.
const SURPRISE_COST: i32 = 16;
/// Moves that are this far below the favourite add nothing to the sum of the chances.
const NEGLIGIBLE: i32 = 4 * POLICY_UNIT;

#[derive(Default)]
pub struct Order {
    /// The moves not yet handed out, with their logits.
    moves: Logits,
    /// The logit from which surprise is measured.
    favourite: i32,
    /// The cost of a move without surprise: more where the network is in doubt.
    least_cost: i32,
}

impl Order {
    /// Takes the sensible moves of `side`, in a position where nobody can make five.
    pub fn fill(&mut self, network: &mut Network, position: &mut Position, side: Side) {
        let moves = candidates(position, side);
        network.rank(position, side, &moves, &mut self.moves);
        self.favourite = self.moves.iter().map(|&(logit, _)| logit).max().unwrap_or(0);
        let gaps = self.moves.iter().map(|&(logit, _)| self.favourite - logit);
        let odds = |gap: i32| (-gap as f32 / POLICY_UNIT as f32).exp();
        let sum: f32 = gaps.filter(|&gap| gap < NEGLIGIBLE).map(odds).sum();
        self.least_cost = BASE_COST + (DOUBT_COST as f32 * sum.max(1.0).ln()) as i32;
    }

    pub fn least_cost(&self) -> i32 {
        self.least_cost
    }

    /// The likeliest move that is left, and its cost. With `all_lost`, every move so far has
    /// lost by force, so that this one is no surprise.
    pub fn next(&mut self, all_lost: bool) -> Option<(Cell, i32)> {
        let (index, _) = self.moves.iter().enumerate().max_by_key(|(_, (logit, _))| *logit)?;
        let (logit, cell) = self.moves.swap_remove(index);
        if all_lost {
            self.favourite = logit;
        }
        Some((cell, self.least_cost + (self.favourite - logit) / (POLICY_UNIT / SURPRISE_COST)))
    }
}
