//! What the searches for fours and for threats share: the board, the count of nodes, and tables.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::cells::{CELLS, Cell};
use crate::forbidden::is_allowed;
use crate::position::Position;
use crate::rules::Stone;

const NODES_BETWEEN_STOPS: u64 = 4096;

/// The nodes ran out, or the solver was told to stop, so the answer is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

#[derive(Clone, Copy)]
pub struct Win {
    pub first: Cell,
    pub length: u8,
}

/// What is known about a position with the attacker to move.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub win: Option<Win>,
    /// There is no win of so many moves, with so many threats that are not fours.
    pub failed_moves: u8,
    pub failed_threats: u8,
}

/// A position's key is a hash already.
#[derive(Default)]
pub struct KeyAsHash(u64);

impl Hasher for KeyAsHash {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are written as u64");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

pub type Table = HashMap<u64, Known, BuildHasherDefault<KeyAsHash>>;

pub struct Prover<'a> {
    pub position: Position,
    pub by_fours: Table,
    pub by_threats: Table,
    /// For each side, how well a move at each cell has done.
    pub history: [[u32; CELLS]; 2],
    nodes_left: u64,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Prover<'a> {
    pub fn new(position: Position, stop: &'a dyn Fn() -> bool) -> Prover<'a> {
        let (by_fours, by_threats) = (Table::default(), Table::default());
        Prover { position, by_fours, by_threats, history: [[0; CELLS]; 2], nodes_left: 0, stop }
    }

    pub fn allow(&mut self, nodes: u64) {
        self.nodes_left = if (self.stop)() { 0 } else { nodes };
    }

    /// Runs a search with one more stone on the board, which counts as a node.
    #[inline]
    pub fn after<T>(
        &mut self,
        cell: Cell,
        side: Stone,
        search: impl FnOnce(&mut Self) -> Result<T, GaveUp>,
    ) -> Result<T, GaveUp> {
        if self.nodes_left.is_multiple_of(NODES_BETWEEN_STOPS) && (self.stop)() {
            self.nodes_left = 0;
        }
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(GaveUp)?;
        self.position.place(cell, side);
        let result = search(self);
        self.position.remove(cell, side);
        result
    }

    /// Nobody may pass, so the game is drawn when a side has no allowed point.
    pub fn can_move(&self, side: Stone) -> bool {
        self.position.empty().iter().any(|cell| is_allowed(&self.position, cell, side))
    }

    /// The one point at which `defender` stops the attacker's four, or `None` if none does.
    pub fn block(&self, defender: Stone) -> Option<Cell> {
        let mut fives = self.position.threats(defender.other()).fives.iter();
        let block = fives.next()?;
        (fives.next().is_none() && is_allowed(&self.position, block, defender)).then_some(block)
    }
}
