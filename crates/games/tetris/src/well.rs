//! Which cells of a well are taken, and what clearing full rows does to them.

/// A piece's four `(column, row)`, with rows counted from the top.
pub type Cells = [(i32, i32); 4];

/// The most rows that a well has.
pub const MOST_ROWS: usize = 40;

/// Bit `x` of row `y` is set where a cell is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Well {
    rows: [u16; MOST_ROWS],
    width: i32,
    height: i32,
}

impl Well {
    pub const fn new(width: i32, height: i32) -> Well {
        Well { rows: [0; MOST_ROWS], width, height }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.height as usize]
    }

    /// The bits of a row with every cell taken.
    pub fn full_row(&self) -> u16 {
        (1 << self.width) - 1
    }

    /// Whether a cell is taken or outside the well.
    pub fn is_solid(&self, (x, y): (i32, i32)) -> bool {
        x < 0 || x >= self.width || y < 0 || y >= self.height || self.rows[y as usize] >> x & 1 == 1
    }

    pub fn fits(&self, cells: Cells) -> bool {
        !cells.iter().any(|&cell| self.is_solid(cell))
    }

    /// How many rows these cells can fall.
    pub fn room_below(&self, cells: Cells) -> i32 {
        let mut rows = 0;
        while self.fits(shifted(cells, 0, rows + 1)) {
            rows += 1;
        }
        rows
    }

    /// Fills a cell, which must be inside the well.
    pub fn fill(&mut self, (x, y): (i32, i32)) {
        self.rows[y as usize] |= 1 << x;
    }

    /// Frees a cell, which must be inside the well.
    pub fn free(&mut self, (x, y): (i32, i32)) {
        self.rows[y as usize] &= !(1 << x);
    }

    /// Fills these cells and removes the rows that they complete. Bit `y` of the result is set
    /// if row `y` was removed.
    pub fn settle(&mut self, cells: Cells) -> u64 {
        let mut cleared = 0;
        for (x, y) in cells {
            self.fill((x, y));
            if self.rows[y as usize] == self.full_row() {
                cleared |= 1 << y;
            }
        }
        remove_rows(&mut self.rows, cleared, 0);
        cleared
    }

    pub fn is_empty(&self) -> bool {
        self.rows == [0; MOST_ROWS]
    }

    /// The rows from the top, with `.` for an empty cell and `#` for a taken one.
    pub fn picture(&self) -> Vec<String> {
        let sign = |x, y| if self.is_solid((x, y)) { '#' } else { '.' };
        (0..self.height).map(|y| (0..self.width).map(|x| sign(x, y)).collect()).collect()
    }

    /// The same well with a picture standing on its floor.
    #[cfg(test)]
    pub fn with(mut self, picture: &[&str]) -> Well {
        for (row, y) in picture.iter().zip(self.height - picture.len() as i32..) {
            for (x, _) in row.match_indices('#') {
                self.fill((x as i32, y));
            }
        }
        self
    }
}

pub fn shifted(cells: Cells, dx: i32, dy: i32) -> Cells {
    cells.map(|(x, y)| (x + dx, y + dy))
}

/// Removes the rows whose bits are set in `cleared`. Those above move down.
pub fn remove_rows<Row: Copy>(rows: &mut [Row], mut cleared: u64, empty: Row) {
    while cleared != 0 {
        rows.copy_within(..cleared.trailing_zeros() as usize, 1);
        rows[0] = empty;
        cleared &= cleared - 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_above_cleared_rows_move_down() {
        let mut well = Well::new(4, 5).with(&["#...", "###.", ".##.", "###.", "#.#."]);
        assert_eq!(well.settle([(3, 1), (3, 2), (3, 3), (3, 4)]), 0b1010);
        assert_eq!(well.picture(), ["....", "....", "#...", ".###", "#.##"]);
    }

    #[test]
    fn walls_floor_and_ceiling_are_solid() {
        let well = Well::new(4, 5);
        assert!([(-1, 0), (4, 0), (0, -1), (0, 5)].into_iter().all(|cell| well.is_solid(cell)));
        assert_eq!(well.room_below([(0, 0), (1, 0), (0, 1), (1, 1)]), 3);
    }
}
