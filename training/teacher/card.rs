//! A position and a verdict on it, in the form that the worker reads. `cards.py` is the other end.

use bytemuck::{Pod, Zeroable};
use fangkuai::internal::engine::network::weights::head_number;
use fangkuai::internal::engine::{Cell, CellSet, Position, Stone, candidates, is_allowed};

/// A verdict names at most so many moves.
pub const MOVES: usize = 32;
/// A row of the board takes so many bytes.
const STRIDE: usize = 16;

/// The bits of a point, from the view of the side to move.
const OWN: u8 = 1;
const OTHER: u8 = 2;
const SENSIBLE: u8 = 4;
const FORBIDDEN: u8 = 8;
const OWN_FOUR: u8 = 16;
const OTHER_FOUR: u8 = 32;
const OTHER_DOUBLE_FOUR: u8 = 64;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Card {
    /// The last byte, which is off the board, is the number of the head.
    points: [u8; STRIDE * STRIDE],
    moves: [u8; MOVES],
    /// How likely each move is to be the best. A move that is not used has 0.
    shares: [f32; MOVES],
    /// The chance that the side to move wins.
    pub chance: f32,
}

// SAFETY: all fields are plain numbers, and their sizes leave no padding.
unsafe impl Zeroable for Card {}
unsafe impl Pod for Card {}

fn index(cell: Cell) -> usize {
    cell.y() * STRIDE + cell.x()
}

impl Card {
    /// A position in which nobody can make five, with no verdict yet.
    pub fn of(position: &mut Position, side: Stone) -> Card {
        let (mut card, mut sensible) = (Card::zeroed(), candidates(position, side));
        let mut mark = |cells: &CellSet, bit: u8| {
            cells.iter().for_each(|cell| card.points[index(cell)] |= bit);
        };
        if position.rule().has_fouls(Stone::Black) {
            let is_forbidden = |&cell: &Cell| !is_allowed(position, cell, Stone::Black);
            let forbidden: CellSet = position.empty().iter().filter(is_forbidden).collect();
            mark(&forbidden, FORBIDDEN);
            if side == Stone::Black {
                forbidden.iter().for_each(|cell| sensible.set(cell, false));
            }
        }
        mark(&sensible, SENSIBLE);
        mark(position.stones(side), OWN);
        mark(position.stones(side.other()), OTHER);
        mark(&position.threats(side).fours, OWN_FOUR);
        mark(&position.threats(side.other()).fours, OTHER_FOUR);
        mark(&position.threats(side.other()).double_fours, OTHER_DOUBLE_FOUR);
        card.points[STRIDE * STRIDE - 1] = head_number(position.rule(), side) as u8;
        card
    }

    pub fn with_chance(self, chance: f32) -> Card {
        Card { chance, ..self }
    }

    #[cfg(test)]
    pub fn has_board_of(&self, other: &Card) -> bool {
        self.points == other.points
    }

    /// The moves of the verdict, with their shares.
    pub fn choices(&self) -> impl Iterator<Item = (Cell, f32)> {
        let cell = |index: u8| Cell::at((index % STRIDE as u8, index / STRIDE as u8));
        self.moves.into_iter().map(cell).zip(self.shares).filter(|&(_, share)| share > 0.0)
    }

    /// Replaces the moves of the verdict. Any that is not sensible is left out.
    pub fn set_choices(&mut self, choices: impl Iterator<Item = (Cell, f32)>) {
        self.shares = [0.0; MOVES];
        let sensible = choices.filter(|&(cell, _)| self.points[index(cell)] & SENSIBLE != 0);
        for (place, (cell, share)) in sensible.take(MOVES).enumerate() {
            (self.moves[place], self.shares[place]) = (index(cell) as u8, share);
        }
    }
}
