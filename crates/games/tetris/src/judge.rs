//! How good a place for a piece is, for the players of the menu's previews.
//!
//! The eight features and their weights, here in hundredths, are those of Thiery and Scherrer's
//! BCTS controller.

use super::well::{Cells, Well};

const LANDING_HEIGHT: i32 = -1263;
const ERODED_CELLS: i32 = 660;
const ROW_TRANSITIONS: i32 = -922;
const COLUMN_TRANSITIONS: i32 = -1977;
const HOLES: i32 = -1308;
const WELL_DEPTHS: i32 = -1049;
const HOLE_DEPTH: i32 = -161;
const ROWS_WITH_HOLES: i32 = -2404;

/// What comes of settling a piece. Higher values are better.
pub struct Outcome {
    pub well: Well,
    /// The value of landing low and clearing rows.
    pub move_value: i32,
    /// The value of the stack that is left.
    pub stack_value: i32,
}

impl Outcome {
    pub fn of(mut well: Well, cells: Cells) -> Outcome {
        let cleared = well.settle(cells);
        let own_cells_cleared = cells.iter().filter(|(_, y)| cleared >> y & 1 == 1).count() as i32;
        let heights: i32 = cells.iter().map(|(_, y)| well.rows().len() as i32 - y).sum();
        let move_value = LANDING_HEIGHT * heights / cells.len() as i32
            + ERODED_CELLS * own_cells_cleared * cleared.count_ones() as i32;
        Outcome { well, move_value, stack_value: stack_value(&well) }
    }

    pub fn value(&self) -> i32 {
        self.move_value + self.stack_value
    }
}

fn count(bits: u16) -> i32 {
    bits.count_ones() as i32
}

fn stack_value(well: &Well) -> i32 {
    let full = well.full_row();
    let empty_rows = well.rows().iter().take_while(|&&row| row == 0).count();
    let stack = &well.rows()[empty_rows..];
    // An empty row has a transition at each wall.
    let mut value = ROW_TRANSITIONS * 2 * empty_rows as i32;
    // Each of these has a bit for each column: the cells of the row above, the cells of all rows
    // above, and the row above's shafts, which are empty cells between two solid ones.
    let mut above = 0;
    let mut covered = 0;
    let mut shafts_above = 0;
    let mut depths = [0; u16::BITS as usize];
    for &row in stack {
        let walled = row << 1 | 1 | 2 << well.width();
        let holes = covered & !row;
        value += ROW_TRANSITIONS * count((walled ^ walled >> 1) & (full << 1 | 1))
            + COLUMN_TRANSITIONS * count(row ^ above)
            + HOLES * count(holes)
            + ROWS_WITH_HOLES * i32::from(holes != 0);
        let shafts = !row & walled & walled >> 2 & full;
        let mut rest = shafts;
        while rest != 0 {
            let x = rest.trailing_zeros() as usize;
            depths[x] = if shafts_above >> x & 1 == 1 { depths[x] + 1 } else { 1 };
            value += WELL_DEPTHS * depths[x];
            rest &= rest - 1;
        }
        above = row;
        covered |= row;
        shafts_above = shafts;
    }
    value += COLUMN_TRANSITIONS * count(above ^ full);
    let mut gaps_below = 0;
    for &row in stack.iter().rev() {
        value += HOLE_DEPTH * count(row & gaps_below);
        gaps_below |= !row;
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_feature_of_a_stack_is_counted() {
        let well = Well::new(4, 4).with(&["#...", "#.#.", ".##."]);
        let expected = ROW_TRANSITIONS * (2 + 2 + 4 + 4)
            + COLUMN_TRANSITIONS * (3 + 1 + 1 + 1)
            + HOLES
            + ROWS_WITH_HOLES
            + HOLE_DEPTH * 2
            + WELL_DEPTHS * (1 + 1 + (1 + 2));
        assert_eq!(stack_value(&well), expected);
    }

    #[test]
    fn clearing_rows_beats_covering_a_gap() {
        let well = Well::new(4, 6).with(&["##..", "##.."]);
        let square = |x, y| Outcome::of(well, [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
        assert!(square(2, 4).well.is_empty());
        assert!(square(2, 4).value() > square(0, 2).value());
        assert!(square(0, 2).value() > square(1, 2).value());
    }
}
