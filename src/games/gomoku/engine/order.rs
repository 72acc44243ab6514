//! The order in which a node tries its moves, and the depth that each one uses up.
//!
//! Depth is a budget of surprise: a move costs more the less the network expects it, so likely
//! lines are followed far and unlikely ones briefly.

use std::cmp::Reverse;

use super::cells::{CELLS, Cell};
use super::network::{Logits, Network, POLICY_UNIT};
use super::position::{Position, Side};
use super::threats::candidates;

/// The depth that every move uses up.
const BASE_COST: i32 = 5;
/// More for every move of a node, for each unit of the favourite's own surprise.
const DOUBT_COST: i32 = 12;
/// More for each unit of logit by which a move trails the favourite.
const SURPRISE_COST: i32 = 18;

const SHORTLIST: usize = 8;
/// Surprise is kept in these fractions of a logit, above the bits of the cell.
const SURPRISE_STEPS: u16 = 8;
const MAX_SURPRISE: u16 = u16::MAX / CELLS as u16 - 1;

/// A move, and how far it trails the favourite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice(u16);

impl Choice {
    fn new(cell: Cell, logit_gap: i32) -> Choice {
        let surprise = logit_gap / (POLICY_UNIT / i32::from(SURPRISE_STEPS));
        Choice(surprise.min(MAX_SURPRISE.into()) as u16 * CELLS as u16 + cell.index() as u16)
    }

    pub fn cell(self) -> Cell {
        Cell::from_index(usize::from(self.0) % CELLS)
    }

    /// What it costs beyond the favourite.
    pub fn surcharge(self) -> i32 {
        i32::from(self.0 / CELLS as u16) * SURPRISE_COST / i32::from(SURPRISE_STEPS)
    }
}

/// The likeliest moves of a position. The table keeps it, so that coming back needs no network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, packed)]
pub struct Shortlist {
    choices: [Choice; SHORTLIST],
    /// The number of all the sensible moves, up to one more than fit; 0 until they are ranked.
    count: u8,
    /// The depth that the favourite uses up: more where the network is in doubt.
    pub cost: u8,
}

impl Shortlist {
    pub fn is_ranked(&self) -> bool {
        self.count > 0
    }

    pub fn has_all(&self) -> bool {
        usize::from(self.count) <= SHORTLIST
    }

    pub fn choices(self) -> impl Iterator<Item = Choice> {
        self.choices.into_iter().take(self.count.into())
    }
}

/// Ranks the sensible moves of positions in which nobody can make five.
#[derive(Default)]
pub struct Ranker {
    logits: Logits,
}

impl Ranker {
    pub fn shortlist(
        &mut self,
        network: &mut Network,
        position: &mut Position,
        side: Side,
    ) -> Shortlist {
        self.rank(network, position, side);
        let mut best = [(i32::MIN, Cell::default()); SHORTLIST];
        for &(logit, cell) in &self.logits {
            let mut place = SHORTLIST;
            while place > 0 && best[place - 1].0 < logit {
                place -= 1;
                if place + 1 < SHORTLIST {
                    best[place + 1] = best[place];
                }
            }
            if place < SHORTLIST {
                best[place] = (logit, cell);
            }
        }
        let gaps = best.map(|(logit, cell)| (cell, best[0].0.saturating_sub(logit)));
        let odds: f32 = gaps.iter().map(|&(_, gap)| (-gap as f32 / POLICY_UNIT as f32).exp()).sum();
        Shortlist {
            choices: gaps.map(|(cell, gap)| Choice::new(cell, gap)),
            count: self.logits.len().min(SHORTLIST + 1) as u8,
            cost: (BASE_COST + (DOUBT_COST as f32 * odds.ln()) as i32) as u8,
        }
    }

    /// The moves that follow the shortlist, in order.
    pub fn others(
        &mut self,
        network: &mut Network,
        position: &mut Position,
        side: Side,
    ) -> Vec<Choice> {
        self.rank(network, position, side);
        self.logits.sort_by_key(|&(logit, _)| Reverse(logit));
        let choice = |&(logit, cell)| Choice::new(cell, self.logits[0].0 - logit);
        self.logits.iter().skip(SHORTLIST).map(choice).collect()
    }

    fn rank(&mut self, network: &mut Network, position: &mut Position, side: Side) {
        let moves = candidates(position, side);
        network.rank(position, side, &moves, &mut self.logits);
    }
}
