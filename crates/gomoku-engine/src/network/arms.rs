//! What each point sees along its four lines, and the rows of the codebook that this picks.
//!
//! An *arm* is the four points on one side of a point. Its number has a digit for each, the nearest
//! lowest, and each worth three times the last: 0 off the board, 1 empty, [`OWN`] or [`OTHER`].

use crate::cells::{Cell, DIRECTIONS, MAX_SIZE};
use crate::position;
use crate::rules::Stone;

pub const REACH: usize = position::REACH as usize;
/// The ways to fill an arm, up to the edge: 1 + 3 + 9 + 27 + 81.
pub const ARMS: usize = 121;
/// The ways to fill both arms of a line, whichever way round.
pub const PATTERNS: usize = ARMS * (ARMS + 1) / 2;
const EMPTY: u8 = 1;
pub const OWN: u8 = 2;
pub const OTHER: u8 = 3;

/// A grid has a margin around the board, so that no loop has to check for the edge.
const STRIDE: usize = MAX_SIZE + REACH + 1;
/// From one place of a grid to the next: across, down, and along the two diagonals.
pub const STEPS: [usize; DIRECTIONS] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
/// No point sees one whose place is further from its own.
pub const FARTHEST: usize = REACH * (STRIDE + 1);
pub const PLACES: usize = MAX_SIZE * STRIDE + 2 * FARTHEST;

pub type Grid<T> = Box<[T; PLACES]>;

/// A grid of default values. It is built on the heap, since it could overflow a small stack.
pub fn grid<T: Clone + Default>() -> Grid<T> {
    vec![T::default(); PLACES].try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

/// Where a cell lies in a grid.
#[inline(always)]
pub fn place(cell: Cell) -> usize {
    FARTHEST + cell.y() * STRIDE + cell.x()
}

/// The arms of one point: ahead and behind, by direction, for black and for white.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Arms([[[u8; 2]; DIRECTIONS]; 2]);

impl Arms {
    /// The rows of the codebook, by direction, for black and for white. Those for straight lines
    /// come before those for diagonals.
    #[inline(always)]
    pub fn rows(self) -> [[u16; 2]; DIRECTIONS] {
        let (ahead, behind) = (self.0[0].as_flattened(), self.0[1].as_flattened());
        let mut rows = [[0; 2]; DIRECTIONS];
        for (i, row) in rows.as_flattened_mut().iter_mut().enumerate() {
            let (high, low) = (u16::from(ahead[i].max(behind[i])), ahead[i].min(behind[i]));
            *row = (i / DIRECTIONS * PATTERNS) as u16 + high * (high + 1) / 2 + u16::from(low);
        }
        rows
    }

    /// Whether any arm holds a stone. Only a stone looks different to black and to white.
    #[inline(always)]
    pub fn see_a_stone(self) -> bool {
        let bytes = self.0.as_flattened().as_flattened();
        let bytes = u128::from_le_bytes(bytes.try_into().expect("a point has 16 numbers"));
        (bytes ^ bytes >> 8) & (u128::MAX / 0x101) != 0
    }
}

/// The arms of every point.
#[derive(Clone)]
pub struct Sights(Grid<Arms>);

impl Sights {
    /// The arms on an empty board.
    pub fn new(size: u8) -> Sights {
        let mut sights = Sights(grid());
        for cell in (0..size).flat_map(|y| (0..size).map(move |x| Cell::at((x, y)))) {
            sights.add(cell, u16::from_le_bytes([EMPTY; 2]));
        }
        sights
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> Arms {
        self.0[place]
    }

    /// Puts a stone on an empty cell, or takes it off again.
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, side: Stone, present: bool) {
        let (for_black, for_white) = match side {
            Stone::Black => (OWN, OTHER),
            Stone::White => (OTHER, OWN),
        };
        let digits = u16::from_le_bytes([for_black - EMPTY, for_white - EMPTY]);
        self.add(cell, if present { digits } else { digits.wrapping_neg() });
    }

    /// Adds to the digits of a cell in every arm that holds it: black's and white's as one number.
    #[inline(always)]
    fn add(&mut self, cell: Cell, digits: u16) {
        let around: &mut [Arms; 2 * FARTHEST + 1] =
            self.0[place(cell) - FARTHEST..].first_chunk_mut().expect("the grid has a margin");
        for distance in 1..REACH + 1 {
            let change = digits.wrapping_mul(3u16.pow(distance as u32 - 1));
            for (direction, step) in STEPS.into_iter().enumerate() {
                let viewers = [FARTHEST - distance * step, FARTHEST + distance * step];
                for (way, viewer) in viewers.into_iter().enumerate() {
                    let arm = &mut around[viewer].0[way][direction];
                    *arm = u16::from_le_bytes(*arm).wrapping_add(change).to_le_bytes();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The trainer shares this file, so only plain counting can check it.
    #[test]
    fn an_arm_has_a_digit_for_each_point_up_to_the_edge() {
        let stones = [((1, 0), Stone::Black), ((4, 0), Stone::White), ((2, 3), Stone::White)];
        let mut sights = Sights::new(6);
        for &(point, side) in stones.iter() {
            sights.set(Cell::at(point), side, true);
        }
        sights.set(Cell::at((2, 3)), Stone::White, false);
        let arms = sights.at(place(Cell::at((2, 0))));
        let (right, down) = ([1 + 3 * 3 + 9, 1 + 2 * 3 + 9], [1 + 3 + 9 + 27; 2]);
        assert_eq!(arms.0[0], [right, down, [1 + 3 + 9; 2], [1 + 3; 2]]);
        assert_eq!(arms.0[1], [[2 + 3, 3 + 3], [0; 2], [0; 2], [0; 2]]);
        assert_eq!(arms.rows()[0], [19 * 20 / 2 + 5, 16 * 17 / 2 + 6]);
        assert_eq!(arms.rows()[3], [PATTERNS as u16 + 4 * 5 / 2; 2]);
        assert!(arms.see_a_stone() && !sights.at(place(Cell::at((2, 4)))).see_a_stone());
    }
}
