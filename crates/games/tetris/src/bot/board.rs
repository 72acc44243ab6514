//! The stack as the search sees it: one word a column, with rows counted up from the floor.

use crate::attack::Spin;
use crate::piece::{CELLS, Kind, Piece};

pub const COLUMNS: usize = 10;
/// The rows of the well, with those above the field.
pub const WELL_ROWS: i32 = 40;
/// A piece that locks wholly above this many rows loses the game.
pub const FIELD_ROWS: u32 = 20;
/// The search ignores cells above these rows, which leaves a word room for a piece on top.
pub const ROWS: u32 = 26;

/// A piece in one facing, measured from its leftmost column and its lowest row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub cells: [(usize, u32); 4],
    pub width: usize,
    /// Where that column and row are in the piece's box, whose rows count downwards.
    pub origin: (i32, i32),
}

pub static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[Shape { cells: [(0, 0); 4], width: 0, origin: (4, 0) }; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        let (shape, cells) = (&mut shapes[index / 4][index % 4], CELLS[index / 4][index % 4]);
        let mut cell = 0;
        while cell < 4 {
            let ((x, y), (left, bottom)) = (cells[cell], shape.origin);
            shape.origin = (if x < left { x } else { left }, if y > bottom { y } else { bottom });
            cell += 1;
        }
        while cell > 0 {
            cell -= 1;
            let x = (cells[cell].0 - shape.origin.0) as usize;
            shape.cells[cell] = (x, (shape.origin.1 - cells[cell].1) as u32);
            shape.width = if x < shape.width { shape.width } else { x + 1 };
        }
        index += 1;
    }
    shapes
};

/// A place for a piece, by the origin of its [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub kind: Kind,
    pub facing: u8,
    pub x: u8,
    pub y: u8,
    pub spin: Spin,
}

impl Move {
    /// The same place as a piece that is inside the well.
    pub fn of(piece: Piece, spin: Spin) -> Move {
        let (left, bottom) = SHAPES[piece.kind as usize][piece.facing].origin;
        let (x, y) = ((piece.x + left) as u8, (WELL_ROWS - 1 - piece.y - bottom) as u8);
        Move { kind: piece.kind, facing: piece.facing as u8, x, y, spin }
    }

    pub fn shape(self) -> &'static Shape {
        &SHAPES[self.kind as usize][usize::from(self.facing)]
    }

    pub fn piece(self) -> Piece {
        let (left, bottom) = self.shape().origin;
        let (x, y) = (i32::from(self.x) - left, WELL_ROWS - 1 - i32::from(self.y) - bottom);
        Piece { kind: self.kind, facing: self.facing.into(), x, y }
    }
}

/// Bit `y` of column `x` is set where a cell is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board(pub [u32; COLUMNS]);

impl Board {
    /// From rows that count up from the floor, with bit `x` for column `x`.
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
        let [.., a, b, c, d, _, _, _] = self.0;
        ((a | b | c) >> FIELD_ROWS & 3) | (d >> FIELD_ROWS & 1) != 0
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

/// The row above the highest bit, which must not be the word's last.
#[inline]
pub fn height(column: u32) -> i32 {
    (column << 1 | 1).ilog2() as i32
}
