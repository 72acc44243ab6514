//! What the network is told of a position: a few dozen facts, each one entry of a table.
//!
//! The weights are stored in the order of these tables, so any change here needs a new tuning.

use super::board::{Board, COLUMNS, height};
use super::state::{Outlook, SIGHT, State};
use crate::piece::Kind;

/// A block of the network's inputs, with an entry for each combination of `N` small numbers.
#[derive(Clone, Copy)]
struct Table<const N: usize> {
    start: usize,
    sizes: [usize; N],
}

impl<const N: usize> Table<N> {
    const fn end(self) -> usize {
        let (mut entries, mut axis) = (1, 0);
        while axis < N {
            entries *= self.sizes[axis];
            axis += 1;
        }
        self.start + entries
    }

    /// The table that follows this one.
    const fn then<const M: usize>(self, sizes: [usize; M]) -> Table<M> {
        Table { start: self.end(), sizes }
    }

    /// The entry for these numbers. One outside its range counts as the nearest inside.
    #[inline(always)]
    fn at(self, numbers: [i32; N]) -> usize {
        let mut entry = 0;
        for (number, size) in numbers.into_iter().zip(self.sizes) {
            entry = entry * size + number.clamp(0, size as i32 - 1) as usize;
        }
        self.start + entry
    }
}

/// The spare piece, and back-to-back.
const SPARE: Table<2> = Table { start: 0, sizes: [7, 2] };
const COMBO: Table<1> = SPARE.then([9]);
/// A column and its height.
const HEIGHT: Table<2> = COMBO.then([COLUMNS, 22]);
const HIGHEST: Table<1> = HEIGHT.then([23]);
/// A column, and the steps up or down to the next two.
const TWO_STEPS: Table<3> = HIGHEST.then([COLUMNS - 2, 9, 9]);
/// Three steps in a row, anywhere.
const THREE_STEPS: Table<3> = TWO_STEPS.then([7, 7, 7]);
/// The lowest column, and how many rows wait only for it.
const WELL: Table<2> = THREE_STEPS.then([COLUMNS, 9]);
/// A row counted from the well's bottom, its empty cells, and whether one of them is covered.
const ROW: Table<3> = WELL.then([6, 11, 2]);
/// The height and the cells of a stack low enough for a perfect clear.
const LOW_STACK: Table<2> = ROW.then([5, 37]);
/// How many rows have a covered cell, and in how many a covered shaft begins.
const ROWS_WITH_HOLES: Table<1> = LOW_STACK.then([18]);
const LIDS: Table<1> = ROWS_WITH_HOLES.then([12]);
/// A column's highest hole: the cells on it, its depth, how many rows with holes lie above it,
/// and whether it is alone in its row.
const HOLE: Table<4> = LIDS.then([9, 4, 4, 2]);
/// The cells to fill before the highest hole opens.
const DIGGING: Table<1> = HOLE.then([32]);
/// A hole that is open to one side: that side, the heights of the next two columns there, its
/// depth and the cells on it.
const OVERHANG: Table<5> = DIGGING.then([2, 4, 6, 3, 3]);
/// The slot of a T-spin double: what its two rows still lack, and the depth of the shaft below.
const DOUBLE_SLOT: Table<3> = OVERHANG.then([4, 5, 3]);
/// The slot of a T-spin triple: what its three rows still lack.
const TRIPLE_SLOT: Table<3> = DOUBLE_SLOT.then([3, 3, 3]);
/// One of the first two known pieces, and its kind.
const COMING: Table<2> = TRIPLE_SLOT.then([2, 7]);
const KNOWN: Table<1> = COMING.then([SIGHT]);
/// A kind that may come next, when none is known.
const IN_BAG: Table<1> = KNOWN.then([7]);
/// T or I, whether one is in sight, and the pieces before it, on average if it is not.
const WAIT: Table<3> = IN_BAG.then([2, 2, 12]);

pub const FEATURES: usize = WAIT.end();

/// Calls `note` with the index of each feature of the pieces to come.
pub fn outlook_features(outlook: &Outlook, mut note: impl FnMut(usize)) {
    let (queue, bag) = (outlook.queue(), outlook.bag());
    note(KNOWN.at([queue.len() as i32]));
    for (place, &kind) in (0..2).zip(queue) {
        note(COMING.at([place, kind as i32]));
    }
    if queue.is_empty() {
        for kind in bag.clone() {
            note(IN_BAG.at([kind as i32]));
        }
    }
    let left = bag.clone().count();
    for (which, wanted) in (0..).zip([Kind::T, Kind::I]) {
        let seen = queue.iter().position(|&kind| kind == wanted);
        let unseen = if bag.clone().any(|kind| kind == wanted) { left / 2 } else { left + 3 };
        note(WAIT.at([which, seen.is_some().into(), seen.unwrap_or(queue.len() + unseen) as i32]));
    }
}

/// Calls `note` with the index of each feature of a player's stack, spare piece and chains.
#[inline(always)]
pub fn state_features(state: &State, mut note: impl FnMut(usize)) {
    note(SPARE.at([state.spare as i32, state.back_to_back.into()]));
    note(COMBO.at([state.combo.into()]));
    let stack = Stack::of(&state.board);
    stack.note_surface(&mut note);
    stack.note_rows(&mut note);
    stack.note_holes(&mut note);
}

struct Stack<'a> {
    board: &'a Board,
    heights: [i32; COLUMNS],
    /// The covered empty cells of each column, and the rows that have any.
    holes: [u32; COLUMNS],
    rows_with_holes: u32,
    /// Each row's count of empty cells: bit `y` of word `n` is bit `n` of the count of row `y`.
    empty: [u32; 4],
}

impl Stack<'_> {
    #[inline(always)]
    fn of(board: &Board) -> Stack<'_> {
        let heights = board.heights();
        let holes: [u32; COLUMNS] = std::array::from_fn(|x| !board.0[x] & ((1 << heights[x]) - 1));
        // Full adders count the empty cells of all rows at once. Each gives a sum and a carry.
        let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
        let [a, b, c, d, e, f, g, h, i, j] = board.0.map(|column| !column);
        let [(a, two_a), (b, two_b), (c, two_c)] = [add(a, b, c), add(d, e, f), add(g, h, i)];
        let (sum, two_d) = add(a, b, c);
        let (twos, four_a) = add(two_a, two_b, two_c);
        let (twos, four_b) = add(twos, two_d, sum & j);
        let empty = [sum ^ j, twos, four_a ^ four_b, four_a & four_b];
        let rows_with_holes = holes.iter().fold(0, |rows, holes| rows | holes);
        Stack { board, heights, holes, rows_with_holes, empty }
    }

    #[inline(always)]
    fn empty_in(&self, y: i32) -> i32 {
        let [ones, twos, fours, eights] = self.empty.map(|word| word.wrapping_shr(y as u32) & 1);
        (ones + 2 * twos + 4 * fours + 8 * eights) as i32
    }

    /// A bit for each row with one empty cell.
    fn nearly_full(&self) -> u32 {
        self.empty[0] & !(self.empty[1] | self.empty[2] | self.empty[3])
    }

    /// The height of a column, where the walls are higher than any.
    fn height(&self, x: i32) -> i32 {
        self.heights.get(x as usize).copied().unwrap_or(99)
    }

    fn column(&self, x: i32) -> u32 {
        self.board.0.get(x as usize).copied().unwrap_or(!0)
    }

    #[inline(always)]
    fn note_surface(&self, note: &mut impl FnMut(usize)) {
        let steps: [i32; COLUMNS - 1] =
            std::array::from_fn(|x| self.heights[x + 1] - self.heights[x]);
        for x in 0..COLUMNS {
            note(HEIGHT.at([x as i32, self.heights[x]]));
        }
        for x in 0..COLUMNS - 2 {
            note(TWO_STEPS.at([x as i32, steps[x] + 4, steps[x + 1] + 4]));
        }
        for x in 0..COLUMNS - 3 {
            note(THREE_STEPS.at([steps[x] + 3, steps[x + 1] + 3, steps[x + 2] + 3]));
        }
    }

    #[inline(always)]
    fn note_rows(&self, note: &mut impl FnMut(usize)) {
        let highest = height(self.board.used_rows());
        note(HIGHEST.at([highest]));
        if highest <= 4 {
            let cells = self.board.0.iter().fold(0, |all, &column| all << 4 | u64::from(column));
            note(LOW_STACK.at([highest, cells.count_ones() as i32]));
        }
        // The height and the column share a number, so that one `min` finds the lowest column.
        let lowest = (0..).zip(self.heights).fold(i32::MAX, |low, (x, top)| low.min(top << 4 | x));
        let (bottom, well) = (lowest >> 4, lowest & 15);
        note(WELL.at([well, (self.nearly_full() >> bottom).trailing_ones() as i32]));
        for row in 0..6 {
            let covered = self.rows_with_holes >> bottom >> row & 1;
            note(ROW.at([row, self.empty_in(bottom + row), covered as i32]));
        }
    }

    #[inline(always)]
    fn note_holes(&self, note: &mut impl FnMut(usize)) {
        let (mut lids, mut columns) = (0, 0_u32);
        for x in 0..COLUMNS {
            lids |= self.holes[x] & self.board.0[x] >> 1;
            columns |= u32::from(self.holes[x] != 0) << x;
        }
        note(ROWS_WITH_HOLES.at([self.rows_with_holes.count_ones() as i32]));
        note(LIDS.at([lids.count_ones() as i32]));
        // The row above the highest closed hole, and the top of its column.
        let mut first_to_dig = (0, 0);
        while columns != 0 {
            let x = columns.trailing_zeros() as i32;
            columns &= columns - 1;
            let (top, y) = (self.height(x), height(self.holes[x as usize]) - 1);
            let depth = y + 1 - height(self.column(x) & ((1 << y) - 1));
            let [left, right] = [-1, 1].map(|side| self.height(x + side) <= y);
            if left {
                self.note_overhang((x, y), -1, depth, note);
            }
            if right {
                self.note_overhang((x, y), 1, depth, note);
            }
            if !left && !right {
                let above = (self.rows_with_holes >> y >> 1).count_ones() as i32;
                let alone = (self.nearly_full() >> y & 1) as i32;
                note(HOLE.at([top - y - 2, depth - 1, (above + 1) / 2, alone]));
                first_to_dig = first_to_dig.max((y + 1, top));
            }
        }
        let (from, to) = first_to_dig;
        note(DIGGING.at([self.heights.iter().map(|&top| (to - top.max(from)).max(0)).sum()]));
    }

    #[inline(always)]
    fn note_overhang(
        &self,
        (x, y): (i32, i32),
        side: i32,
        depth: i32,
        note: &mut impl FnMut(usize),
    ) {
        let (near, far) = (self.height(x + side) - y, self.height(x + 2 * side) - y);
        note(OVERHANG.at([side, -near, far + 2, depth - 1, self.height(x) - y - 2]));
        if depth == 1 && near < 0 && far == 0 {
            note(DOUBLE_SLOT.at([self.empty_in(y - 1) - 1, self.empty_in(y) - 3, -near - 1]));
        }
        if depth >= 4 && near == 0 && far <= 0 {
            let notched = self.column(x + side) >> (y - 2) & 1 == 0;
            if notched && self.column(x - side) >> y & 3 != 0 {
                let lacking =
                    [(1, 1), (2, 2), (3, 1)].map(|(down, own)| self.empty_in(y - down) - own);
                note(TRIPLE_SLOT.at(lacking));
            }
        }
    }
}
