//! The seven pieces, where they enter, and how the Super Rotation System turns them.

use serde::{Deserialize, Serialize};

use super::well::{Cells, Well, shifted};

/// The row of the well in which a new piece's box begins: the 22nd from the floor.
const ENTRY_ROW: i32 = 18;
/// How far a piece's box can reach past the left wall or the ceiling.
pub const OVERHANG: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

/// Each kind's letter, the side of its box, and its cells as it enters.
const KINDS: [(char, i32, Cells); 7] = [
    ('I', 4, [(0, 1), (1, 1), (2, 1), (3, 1)]),
    ('J', 3, [(0, 0), (0, 1), (1, 1), (2, 1)]),
    ('L', 3, [(2, 0), (0, 1), (1, 1), (2, 1)]),
    ('O', 2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
    ('S', 3, [(1, 0), (2, 0), (0, 1), (1, 1)]),
    ('T', 3, [(1, 0), (0, 1), (1, 1), (2, 1)]),
    ('Z', 3, [(0, 0), (1, 0), (1, 1), (2, 1)]),
];

/// The cells of each kind in each facing.
pub const CELLS: [[Cells; 4]; 7] = {
    let mut cells = [[[(0, 0); 4]; 4]; 7];
    let mut index = 0;
    while index < 7 * 16 {
        let (kind, facing, cell) = (index / 16, index / 4 % 4, index % 4);
        let (_, box_side, entering_cells) = KINDS[kind];
        cells[kind][facing][cell] = if facing == 0 {
            entering_cells[cell]
        } else {
            let (x, y) = cells[kind][facing - 1][cell];
            (box_side - 1 - y, x)
        };
        index += 1;
    }
    cells
};

impl Kind {
    pub const ALL: [Kind; 7] = [Kind::I, Kind::J, Kind::L, Kind::O, Kind::S, Kind::T, Kind::Z];

    pub fn letter(self) -> char {
        let (letter, ..) = KINDS[self as usize];
        letter
    }

    /// How many of its four facings differ in their cells.
    pub(crate) fn distinct_facings(self) -> usize {
        match self {
            Kind::O => 1,
            Kind::I | Kind::S | Kind::Z => 2,
            Kind::J | Kind::L | Kind::T => 4,
        }
    }

    /// The kind with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }
}

/// The values are quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

/// The shifts that a turn tries when it does not fit in place, with y downwards.
pub const fn kicks(kind: Kind, from: usize, to: usize) -> &'static [(i32, i32)] {
    match (kind, from, to) {
        (Kind::I, 0, 1) | (Kind::I, 3, 2) => &[(-2, 0), (1, 0), (-2, 1), (1, -2)],
        (Kind::I, 1, 0) | (Kind::I, 2, 3) => &[(2, 0), (-1, 0), (2, -1), (-1, 2)],
        (Kind::I, 1, 2) | (Kind::I, 0, 3) => &[(-1, 0), (2, 0), (-1, -2), (2, 1)],
        (Kind::I, 2, 1) | (Kind::I, 3, 0) => &[(1, 0), (-2, 0), (1, 2), (-2, -1)],
        (Kind::I, 0, _) => &[(0, -1)],
        (Kind::I, 1, _) => &[(1, 0)],
        (Kind::I, 2, _) => &[(0, 1)],
        (Kind::I, ..) => &[(-1, 0)],
        (_, 0, 2) => &[(0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0)],
        (_, 2, 0) => &[(0, 1), (-1, 1), (1, 1), (-1, 0), (1, 0)],
        (_, 1, 3) => &[(1, 0), (1, -2), (1, -1), (0, -2), (0, -1)],
        (_, 3, 1) => &[(-1, 0), (-1, -2), (-1, -1), (0, -2), (0, -1)],
        (_, _, 1) => &[(-1, 0), (-1, -1), (0, 2), (-1, 2)],
        (_, 1, _) => &[(1, 0), (1, 1), (0, -2), (1, -2)],
        (_, _, 3) => &[(1, 0), (1, -1), (0, 2), (1, 2)],
        _ => &[(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub kind: Kind,
    /// Quarter turns clockwise since it entered, from 0 to 3.
    pub facing: usize,
    /// The top left corner of its box.
    pub x: i32,
    pub y: i32,
}

impl Piece {
    /// A piece with its flat side down, just above the field.
    pub fn new(kind: Kind) -> Piece {
        Piece { kind, facing: 0, x: if kind == Kind::O { 4 } else { 3 }, y: ENTRY_ROW }
    }

    /// A new piece, one row lower if that is free, or `None` if it does not fit.
    pub fn entering(kind: Kind, well: &Well) -> Option<Piece> {
        let piece = Piece::new(kind);
        if !well.fits(piece.cells()) {
            return None;
        }
        Some(piece.step(well, 0, 1).unwrap_or(piece))
    }

    pub fn cells(self) -> Cells {
        shifted(CELLS[self.kind as usize][self.facing], self.x, self.y)
    }

    /// The cells in an order that is the same for all facings that look the same.
    pub fn sorted_cells(self) -> Cells {
        let mut cells = self.cells();
        cells.sort_unstable();
        cells
    }

    /// The row of its lowest cell.
    pub fn bottom(self) -> i32 {
        self.cells().into_iter().fold(i32::MIN, |bottom, (_, y)| bottom.max(y))
    }

    pub fn moved(self, dx: i32, dy: i32) -> Piece {
        Piece { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// The piece moved, if it fits there.
    pub fn step(self, well: &Well, dx: i32, dy: i32) -> Option<Piece> {
        let moved = self.moved(dx, dy);
        well.fits(moved.cells()).then_some(moved)
    }

    /// The piece against the first obstacle to its left (-1) or right (1).
    pub fn slid(mut self, well: &Well, dx: i32) -> Piece {
        while let Some(further) = self.step(well, dx, 0) {
            self = further;
        }
        self
    }

    pub fn landed(self, well: &Well) -> Piece {
        self.moved(0, well.room_below(self.cells()))
    }

    /// The piece turned, and the number of the test that fitted. Test 1 is no shift.
    pub fn turned(self, well: &Well, turn: Turn) -> Option<(Piece, u32)> {
        let facing = (self.facing + turn as usize) % 4;
        let turned = Piece { facing, ..self };
        let shifts = [(0, 0)].iter().chain(kicks(self.kind, self.facing, facing));
        for (&(dx, dy), test) in shifts.zip(1..) {
            if let Some(kicked) = turned.step(well, dx, dy) {
                return Some((kicked, test));
            }
        }
        None
    }
}
