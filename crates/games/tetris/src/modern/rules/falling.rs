//! The piece in play: gravity, the lock delay and its resets, and whether it was spun in.

use crate::attack::{Spin, UPGRADING_TEST};
use crate::piece::{Piece, Turn};
use crate::well::Well;

/// The speed of one row a tick.
const ROW: u32 = 1 << 16;
const GRAVITY: [u32; 18] = [
    1093, 1377, 1768, 2311, 3075, 4169, 5759, 8107, 11634, 17026, 25416, 38709, 60169, 95483,
    154742, 256187, 433425, 749597,
];
const TOP_SPEED: u32 = 20 * ROW;
const LOCK_TICKS: u32 = 30;
const RESETS: u32 = 15;

/// The speed of falling at a level from 1.
pub fn gravity(level: u32) -> u32 {
    GRAVITY.get(level as usize - 1).copied().unwrap_or(TOP_SPEED)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Falling {
    piece: Piece,
    /// The part of a row that it has fallen.
    fraction: u32,
    /// The lowest row that it has reached.
    lowest: i32,
    /// Moves and turns since it touched down, unless it has been lower since.
    resets: Option<u32>,
    /// Ticks on the ground since it last moved.
    rested: u32,
    /// The turn and its test, if that is the last thing that it did.
    last_turn: Option<(Turn, u32)>,
}

impl Falling {
    pub fn new(piece: Piece, well: &Well) -> Falling {
        let mut falling =
            Falling { piece, fraction: 0, lowest: 0, resets: None, rested: 0, last_turn: None };
        falling.arrive(well, piece);
        falling
    }

    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// Moves this many columns, negative to the left, or as far as there is room. That is one move.
    /// Returns whether it moved.
    pub fn shift(&mut self, well: &Well, columns: i32) -> bool {
        let mut piece = self.piece;
        for _ in 0..columns.abs() {
            let Some(further) = piece.step(well, columns.signum(), 0) else { break };
            piece = further;
        }
        if piece == self.piece {
            return false;
        }
        self.spend_reset();
        self.arrive(well, piece);
        true
    }

    /// Returns whether it turned.
    pub fn turn(&mut self, well: &Well, turn: Turn) -> bool {
        let Some((piece, test)) = self.piece.turned(well, turn) else { return false };
        // A kick can lift a piece that hovers above the ground, again and again. So a lift
        // counts as touching down, and is refused when the resets are used up.
        if piece.y < self.piece.y {
            let resets = *self.resets.get_or_insert(0);
            if resets >= RESETS {
                return false;
            }
        }
        self.spend_reset();
        self.arrive(well, piece);
        self.last_turn = Some((turn, test));
        true
    }

    /// Falls at most `most` rows, and returns how many.
    pub fn fall(&mut self, well: &Well, most: u32) -> u32 {
        let mut rows = 0;
        while rows < most && self.piece.step(well, 0, rows as i32 + 1).is_some() {
            rows += 1;
        }
        if rows > 0 {
            self.arrive(well, self.piece.moved(0, rows as i32));
        }
        rows
    }

    /// Falls for a tick at this speed, and returns how many rows.
    pub fn pull(&mut self, well: &Well, speed: u32) -> u32 {
        self.fraction += speed;
        let rows = self.fall(well, self.fraction / ROW);
        self.fraction = if self.is_grounded(well) { 0 } else { self.fraction % ROW };
        rows
    }

    /// Counts a tick towards the lock delay.
    pub fn rest(&mut self, well: &Well) {
        if self.is_grounded(well) {
            self.rested += 1;
        }
    }

    pub fn must_lock(&self, well: &Well) -> bool {
        let is_out_of_resets = self.resets.is_some_and(|resets| resets >= RESETS);
        (self.rested > LOCK_TICKS || is_out_of_resets) && self.is_grounded(well)
    }

    /// The spin that the piece scores if it locks here.
    pub fn spin(&self, well: &Well) -> Spin {
        let Some((turn, test)) = self.last_turn else { return Spin::None };
        Spin::of(well, self.piece, turn != Turn::Half && test == UPGRADING_TEST)
    }

    fn is_grounded(&self, well: &Well) -> bool {
        self.piece.step(well, 0, 1).is_none()
    }

    fn spend_reset(&mut self) {
        self.resets = self.resets.map(|resets| resets + 1);
    }

    fn arrive(&mut self, well: &Well, piece: Piece) {
        self.piece = piece;
        self.rested = 0;
        self.last_turn = None;
        if piece.bottom() > self.lowest {
            self.lowest = piece.bottom();
            self.resets = None;
        }
        if self.is_grounded(well) {
            self.resets.get_or_insert(0);
        }
    }
}
