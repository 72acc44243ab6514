//! Points as small numbers, and sets of them.

use std::ops::{BitAndAssign, BitOrAssign};

use crate::rules::{Point, SIZES};

pub const MAX_SIZE: usize = *SIZES.end() as usize;
const STRIDE: usize = 32;
/// Every [`Cell::index`] is below this.
pub const CELLS: usize = MAX_SIZE * STRIDE;
/// Across, down, down to the right and up to the right.
pub const DIRECTIONS: usize = 4;

/// A point as one number, which can index an array or a [`CellSet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    pub fn at((x, y): Point) -> Cell {
        Cell(u16::from(y) * STRIDE as u16 + u16::from(x))
    }

    pub(crate) const fn from_index(index: usize) -> Cell {
        Cell(index as u16)
    }

    pub fn point(self) -> Point {
        (self.x() as u8, self.y() as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn x(self) -> usize {
        self.index() % STRIDE
    }

    pub fn y(self) -> usize {
        self.index() / STRIDE
    }

    /// The cell this many steps along a direction, which must be on the board.
    pub(crate) fn step(self, direction: usize, steps: i32) -> Cell {
        let stride = STRIDE as i32;
        Cell((i32::from(self.0) + steps * [1, stride, stride + 1, 1 - stride][direction]) as u16)
    }

    /// The steps of a chess king from one cell to the other.
    pub fn distance(self, other: Cell) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    /// The cells that can share a run of five with this one, on the largest board.
    pub(crate) fn in_line(self) -> &'static CellSet {
        &IN_LINE[self.y()][self.x()]
    }
}

static IN_LINE: [[CellSet; MAX_SIZE]; MAX_SIZE] = {
    let mut sets = [const { [const { CellSet([0; CELLS / 64]) }; MAX_SIZE] }; MAX_SIZE];
    // Each cell, with each of the 9×9 around it.
    let mut pair = 0;
    while pair < MAX_SIZE * MAX_SIZE * 81 {
        let (x, y) = (pair / 81 % MAX_SIZE, pair / 81 / MAX_SIZE);
        let (to_x, to_y) = ((x + pair % 9).wrapping_sub(4), (y + pair / 9 % 9).wrapping_sub(4));
        let (dx, dy) = (x.abs_diff(to_x), y.abs_diff(to_y));
        if to_x < MAX_SIZE && to_y < MAX_SIZE && (dx == 0 || dy == 0 || dx == dy) {
            let index = to_y * STRIDE + to_x;
            sets[y][x].0[index / 64] |= 1 << (index % 64);
        }
        pair += 1;
    }
    sets
};

/// A set of cells, with one bit for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; CELLS / 64]);

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub fn set(&mut self, cell: Cell, present: bool) {
        let (word, bit) = (&mut self.0[cell.index() / 64], cell.index() % 64);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn first(&self) -> Option<Cell> {
        if self.is_empty() { None } else { self.iter().next() }
    }

    /// The cells that are in just one of the two sets.
    pub(crate) fn differences(&self, other: &CellSet) -> CellSet {
        CellSet(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }

    /// The cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let cell = Cell(word as u16 * 64 + bits.trailing_zeros() as u16);
            bits &= bits - 1;
            Some(cell)
        })
    }
}

impl BitOrAssign<&CellSet> for CellSet {
    fn bitor_assign(&mut self, other: &CellSet) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }
}

impl BitAndAssign<&CellSet> for CellSet {
    fn bitand_assign(&mut self, other: &CellSet) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word &= other;
        }
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        set.extend(cells);
        set
    }
}

/// The indices of the set bits of a word, from the lowest.
pub fn ones(mut word: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        place
    })
}
