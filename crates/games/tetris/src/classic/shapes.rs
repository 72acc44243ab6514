//! The original's 19 shapes, and which turns into which.

use crate::well::{Cells, shifted};

pub const SHAPES: usize = 19;

/// The rows of each shape's box.
const PICTURES: [[&str; 4]; SHAPES] = [
    [".#..", ".#..", ".#..", ".#.."],
    ["....", "....", "....", "####"],
    ["....", "....", ".##.", ".##."],
    ["....", "....", "##..", ".##."],
    ["....", "..#.", ".##.", ".#.."],
    ["....", "....", ".##.", "##.."],
    ["....", ".#..", ".##.", "..#."],
    ["....", "....", ".#..", "###."],
    ["....", "#...", "##..", "#..."],
    ["....", "....", "###.", ".#.."],
    ["....", ".#..", "##..", ".#.."],
    ["....", "..#.", "..#.", ".##."],
    ["....", "....", ".#..", ".###"],
    ["....", ".##.", ".#..", ".#.."],
    ["....", "....", ".###", "...#"],
    ["....", ".#..", ".#..", ".##."],
    ["....", "....", ".###", ".#.."],
    ["....", ".##.", "..#.", "..#."],
    ["....", "....", "...#", ".###"],
];
/// The next shape of each shape's group.
const TURNED: [usize; SHAPES] = [1, 0, 2, 4, 3, 6, 5, 8, 9, 10, 7, 12, 13, 14, 11, 16, 17, 18, 15];
/// The leftmost column of a new piece's box.
const ENTRY_COLUMN: i32 = 4;

const CELLS: [Cells; SHAPES] = {
    let mut cells = [[(0, 0); 4]; SHAPES];
    let (mut index, mut found) = (0, 0);
    while index < SHAPES * 16 {
        let (shape, y, x) = (index / 16, index / 4 % 4, index % 4);
        if PICTURES[shape][y].as_bytes()[x] == b'#' {
            cells[shape][found % 4] = (x as i32, y as i32);
            found += 1;
        }
        index += 1;
    }
    cells
};

/// A shape, and the top left corner of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    shape: usize,
    x: i32,
    y: i32,
}

impl Piece {
    pub fn new(shape: usize) -> Piece {
        Piece { shape, x: ENTRY_COLUMN, y: 0 }
    }

    pub fn cells(self) -> Cells {
        shifted(CELLS[self.shape], self.x, self.y)
    }

    pub fn moved(self, dx: i32, dy: i32) -> Piece {
        Piece { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub fn turned(self) -> Piece {
        Piece { shape: TURNED[self.shape], ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cells in order, pushed into the top left corner.
    fn outline(mut cells: Cells) -> Cells {
        cells.sort_unstable();
        let top = cells.iter().map(|cell| cell.1).min().unwrap();
        shifted(cells, -cells[0].0, -top)
    }

    #[test]
    fn the_shapes_are_all_different() {
        let outlines: std::collections::BTreeSet<_> = CELLS.map(outline).into();
        assert_eq!(outlines.len(), SHAPES);
    }

    #[test]
    fn every_turn_is_a_quarter_turn_and_four_bring_the_piece_back() {
        for piece in (0..SHAPES).map(Piece::new) {
            let quarters =
                [1, -1].map(|way| outline(piece.cells().map(|(x, y)| (-way * y, way * x))));
            assert!(quarters.contains(&outline(piece.turned().cells())), "{piece:?}");
            assert_eq!(piece.turned().turned().turned().turned(), piece);
        }
    }
}
