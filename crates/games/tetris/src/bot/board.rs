//! The stack as the search sees it: one word a column, with rows counted up from the floor.

use crate::attack::Spin;
use crate::piece::{CELLS, Kind, Piece};
use crate::route::Placement;
use crate::well::Cells;

pub const COLUMNS: usize = 10;
/// The rows of the well, with those above the field.
pub const WELL_ROWS: i32 = 40;
/// A piece that locks wholly above this many rows loses the game.
pub const FIELD_ROWS: u32 = 20;
/// The search ignores cells above these rows, so that a piece on top still fits in a word.
pub const ROWS: u32 = 26;

/// A piece in one facing, measured from its leftmost column and its lowest row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub cells: [(usize, u32); 4],
    pub width: usize,
    /// Where that column and row are in the piece's box, whose rows count downwards.
    pub origin: (i32, i32),
}

/// The shape of each kind in each facing.
pub static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[Shape::of(CELLS[0][0]); 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        let (kind, facing) = (index / 4, index % 4);
        shapes[kind][facing] = Shape::of(CELLS[kind][facing]);
        index += 1;
    }
    shapes
};

impl Shape {
    const fn of(cells_in_box: Cells) -> Shape {
        let (mut left, mut right, mut bottom) = (i32::MAX, 0, 0);
        let mut index = 0;
        while index < 4 {
            let (x, y) = cells_in_box[index];
            if x < left {
                left = x;
            }
            if x > right {
                right = x;
            }
            if y > bottom {
                bottom = y;
            }
            index += 1;
        }
        let mut cells = [(0, 0); 4];
        let mut index = 0;
        while index < 4 {
            let (x, y) = cells_in_box[index];
            cells[index] = ((x - left) as usize, (bottom - y) as u32);
            index += 1;
        }
        Shape { cells, width: (right - left + 1) as usize, origin: (left, bottom) }
    }
}

/// A place for a piece, by the leftmost column and the lowest row of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub kind: Kind,
    pub facing: u8,
    pub x: u8,
    pub y: u8,
    pub spin: Spin,
}

impl Move {
    /// The place of a piece, which must be inside the well.
    pub(super) fn of(piece: Piece, spin: Spin) -> Move {
        let (left, bottom) = SHAPES[piece.kind as usize][piece.facing].origin;
        let (x, y) = ((piece.x + left) as u8, (WELL_ROWS - 1 - piece.y - bottom) as u8);
        Move { kind: piece.kind, facing: piece.facing as u8, x, y, spin }
    }

    fn shape(self) -> &'static Shape {
        &SHAPES[self.kind as usize][usize::from(self.facing)]
    }

    pub fn piece(self) -> Piece {
        let (left, bottom) = self.shape().origin;
        let (x, y) = (i32::from(self.x) - left, WELL_ROWS - 1 - i32::from(self.y) - bottom);
        Piece { kind: self.kind, facing: self.facing.into(), x, y }
    }
}

impl From<Move> for Placement {
    fn from(place: Move) -> Placement {
        Placement { piece: place.piece(), spin: place.spin }
    }
}

/// Bit `y` of column `x` is set where a cell is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board(pub [u32; COLUMNS]);

impl Board {
    /// Builds a board from rows that count up from the floor, with bit `x` for column `x`.
    pub fn from_rows(rows: &[u16]) -> Board {
        let column =
            |x| rows.iter().zip(0..ROWS).map(|(row, y)| u32::from(row >> x & 1) << y).sum();
        Board(std::array::from_fn(column))
    }

    pub fn heights(&self) -> [i32; COLUMNS] {
        self.0.map(height)
    }

    /// A bit for each row that has a cell.
    pub fn used_rows(&self) -> u32 {
        self.0.iter().fold(0, |rows, column| rows | column)
    }

    /// Whether a cell lies where some piece enters.
    pub fn blocks_entry(&self) -> bool {
        // Pieces enter in two rows of columns 3 to 5. The I also takes the lower row of column 6.
        let middle = self.0[3] | self.0[4] | self.0[5];
        (middle >> FIELD_ROWS & 0b11) | (self.0[6] >> FIELD_ROWS & 1) != 0
    }

    /// Locks a piece, and returns how many rows it cleared.
    #[inline]
    pub fn lock(&mut self, place: Move) -> u32 {
        for (dx, dy) in place.shape().cells {
            self.0[usize::from(place.x) + dx] |= 1 << (u32::from(place.y) + dy);
        }
        let mut full = self.0.iter().fold(!0, |rows, column| rows & column);
        let mut lines = 0;
        while full != 0 {
            // Removes the lowest full row: the rows below it stay, and the others move down.
            let below = (full - 1) & !full;
            self.0 = self.0.map(|column| column & below | column >> 1 & !below);
            full = (full & (full - 1)) >> 1;
            lines += 1;
        }
        lines
    }

    /// Pushes up rows of garbage that share a hole.
    pub fn raise(&mut self, rows: u32, hole: usize) {
        let garbage = (1 << rows) - 1;
        self.0 = self.0.map(|column| (column << rows | garbage) & ((1 << ROWS) - 1));
        self.0[hole] &= !garbage;
    }
}

/// The row above a column's highest cell. Bit 31 must be clear.
#[inline]
pub fn height(column: u32) -> i32 {
    (column << 1 | 1).ilog2() as i32
}
