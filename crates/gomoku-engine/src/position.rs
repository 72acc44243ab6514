//! The stones, and the fives and fours that each empty point would make, kept up move by move.

use std::array::from_fn;
use std::mem::replace;

use crate::cells::{CELLS, Cell, CellSet, DIRECTIONS, MAX_SIZE, ones};
use crate::line::{Runs, Shapes, row_length};
use crate::rules::{Point, Rule, Stone};

/// How far a run reaches from a point. Lines begin at this bit, so that shifts stay positive.
pub const REACH: u32 = 4;
const LINES: usize = 2 * MAX_SIZE - 1;

/// One row, column or diagonal, with a bit for each point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub stones: [u32; 2],
    pub empty: u32,
    shapes: [Shapes; 2],
}

/// The empty points at which one side's stone would make something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threats {
    pub fives: CellSet,
    /// At least one way to make five next.
    pub fours: CellSet,
    /// At least two: an open four or a double four.
    pub double_fours: CellSet,
    five_counts: [u8; CELLS],
    four_counts: [u8; CELLS],
}

/// A board for searching, on which stones are placed and removed quickly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    size: u8,
    rule: Rule,
    lines: [[Line; LINES]; DIRECTIONS],
    stones: [CellSet; 2],
    empty: CellSet,
    threats: [Threats; 2],
    key: u64,
}

/// Mixes the bits of a number (the finaliser of SplitMix64).
pub fn scrambled(number: u64) -> u64 {
    let number = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

fn stone_key(cell: Cell, side: Stone) -> u64 {
    scrambled((2 * cell.index() + side as usize) as u64)
}

/// Which line of a direction holds a cell, and at which bit.
#[inline(always)]
pub fn locate(cell: Cell, direction: usize) -> (usize, u32) {
    let (x, y) = (cell.x(), cell.y());
    let (line, place) = [(y, x), (x, y), (x + MAX_SIZE - 1 - y, x), (x + y, x)][direction];
    (line, place as u32 + REACH)
}

impl Position {
    /// An empty board of one of the [`SIZES`](crate::SIZES).
    pub fn new(size: u8, rule: Rule) -> Position {
        let empty: CellSet =
            (0..size).flat_map(|y| (0..size).map(move |x| Cell::at((x, y)))).collect();
        let mut lines = [[Line::default(); LINES]; DIRECTIONS];
        for cell in empty.iter() {
            for (direction, lines) in lines.iter_mut().enumerate() {
                let (line, place) = locate(cell, direction);
                lines[line].empty |= 1 << place;
            }
        }
        let threats = Stone::BOTH.map(|_| Threats {
            fives: CellSet::default(),
            fours: CellSet::default(),
            double_fours: CellSet::default(),
            five_counts: [0; CELLS],
            four_counts: [0; CELLS],
        });
        let key = scrambled(u64::from(size) << 32 | (rule as u64) << 40);
        Position { size, rule, lines, stones: Default::default(), empty, threats, key }
    }

    /// The position after these moves, black first.
    pub fn after(size: u8, rule: Rule, moves: &[Point]) -> Position {
        let mut position = Position::new(size, rule);
        for (ply, &point) in moves.iter().enumerate() {
            position.place(Cell::at(point), Stone::after(ply));
        }
        position
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn is_on_board(&self, (x, y): Point) -> bool {
        x.max(y) < self.size
    }

    /// The cell of a point that is on the board and empty.
    pub(crate) fn empty_cell(&self, point: Point) -> Option<Cell> {
        let cell = Cell::at(point);
        (self.is_on_board(point) && self.empty.contains(cell)).then_some(cell)
    }

    pub fn stone_count(&self) -> usize {
        self.stones.iter().map(|stones| stones.iter().count()).sum()
    }

    /// Whether `side` has a winning row.
    pub(crate) fn has_won(&self, side: Stone) -> bool {
        self.stones[side].iter().any(|cell| {
            (0..DIRECTIONS).any(|direction| {
                let (line, place) = self.line(cell, direction);
                self.rule.wins(side, row_length(line.stones[side], place) as usize)
            })
        })
    }

    pub(crate) fn centre(&self) -> Cell {
        Cell::at((self.size / 2, self.size / 2))
    }

    pub fn stones(&self, side: Stone) -> &CellSet {
        &self.stones[side]
    }

    pub fn empty(&self) -> &CellSet {
        &self.empty
    }

    pub fn threats(&self, side: Stone) -> &Threats {
        &self.threats[side]
    }

    /// The line through a cell, and the cell's bit in it.
    #[inline(always)]
    pub(crate) fn line(&self, cell: Cell, direction: usize) -> (&Line, u32) {
        let (line, place) = locate(cell, direction);
        (&self.lines[direction][line], place)
    }

    /// A hash of the position with `side` to move.
    pub(crate) fn key(&self, side: Stone) -> u64 {
        match side {
            Stone::Black => self.key,
            Stone::White => !self.key,
        }
    }

    /// The key after `side` has played at this cell.
    pub(crate) fn key_after(&self, cell: Cell, side: Stone) -> u64 {
        self.key(side.other()) ^ stone_key(cell, side)
    }

    /// Puts a stone on an empty cell.
    pub fn place(&mut self, cell: Cell, side: Stone) {
        debug_assert!(self.empty.contains(cell));
        self.toggle(cell, side, true);
    }

    pub fn remove(&mut self, cell: Cell, side: Stone) {
        debug_assert!(self.stones[side].contains(cell));
        self.toggle(cell, side, false);
    }

    /// The points that would make five after `side` played at this cell, on the cell's lines.
    pub(crate) fn fives_after(&self, cell: Cell, side: Stone) -> CellSet {
        let mut fives = CellSet::default();
        let exactly_five = self.rule.needs_exactly_five(side);
        for direction in 0..DIRECTIONS {
            let (line, place) = self.line(cell, direction);
            let runs =
                Runs::new(line.stones[side] | 1 << place, line.empty ^ 1 << place, exactly_five);
            for bit in ones(runs.fives()) {
                fives.insert(cell.step(direction, bit as i32 - place as i32));
            }
        }
        fives
    }

    /// Whether a four at this cell, once blocked, leaves a three through the cell to go on with.
    pub(crate) fn four_leaves_a_three(&self, cell: Cell, side: Stone) -> bool {
        let exactly_five = self.rule.needs_exactly_five(side);
        (0..DIRECTIONS).any(|direction| {
            let (line, place) = self.line(cell, direction);
            let (own, empty) = (line.stones[side] | 1 << place, line.empty ^ 1 << place);
            let mut runs = Runs::new(own, empty, exactly_five);
            if line.shapes[side].four >> place & 1 != 0 {
                runs = Runs::new(own, empty & !runs.fives(), exactly_five);
            }
            runs.has_three_through(place)
        })
    }

    fn toggle(&mut self, cell: Cell, side: Stone, present: bool) {
        self.stones[side].set(cell, present);
        self.empty.set(cell, !present);
        self.key ^= stone_key(cell, side);
        let places: [_; DIRECTIONS] = from_fn(|direction| locate(cell, direction));
        let (mut stones, mut empty) = ([[0; DIRECTIONS]; 2], [0; DIRECTIONS]);
        for (direction, &(line, place)) in places.iter().enumerate() {
            let line = &mut self.lines[direction][line];
            let (bit, [black, white]) = (1 << place, line.stones);
            let of_black = if side == Stone::Black { bit } else { 0 };
            line.stones = [black ^ of_black, white ^ bit ^ of_black];
            line.empty ^= bit;
            [stones[0][direction], stones[1][direction]] = line.stones;
            empty[direction] = line.empty;
        }
        for side in Stone::BOTH {
            let exactly_five = self.rule.needs_exactly_five(side);
            let [fives, fours, open_fours] = shapes_of_lines(&stones[side], &empty, exactly_five);
            for (direction, &(line, place)) in places.iter().enumerate() {
                let (five, four) = (fives[direction], fours[direction]);
                let shapes = Shapes { five, four, open_four: open_fours[direction] };
                let before = replace(&mut self.lines[direction][line].shapes[side], shapes);
                if shapes != before {
                    let cell_at = |bit: u32| cell.step(direction, bit as i32 - place as i32);
                    self.threats[side].change(before, shapes, cell_at);
                }
            }
        }
    }
}

/// The three parts of the [`Shapes`] of four lines. It is never inlined, because only as a
/// function of its own does it compile to vector instructions.
#[inline(never)]
fn shapes_of_lines(
    own: &[u32; DIRECTIONS],
    empty: &[u32; DIRECTIONS],
    exactly_five: bool,
) -> [[u32; DIRECTIONS]; 3] {
    let mut parts = [[0; DIRECTIONS]; 3];
    for line in 0..DIRECTIONS {
        let shapes = Runs::new(own[line], empty[line], exactly_five).shapes();
        [parts[0][line], parts[1][line], parts[2][line]] =
            [shapes.five, shapes.four, shapes.open_four];
    }
    parts
}

impl Threats {
    /// Updates the counts and sets after the shapes on one line have changed.
    fn change(&mut self, before: Shapes, after: Shapes, cell_at: impl Fn(u32) -> Cell) {
        for bit in ones(before.five ^ after.five) {
            let cell = cell_at(bit);
            let count = &mut self.five_counts[cell.index()];
            *count = *count + (after.five >> bit & 1) as u8 - (before.five >> bit & 1) as u8;
            self.fives.set(cell, *count > 0);
        }
        for bit in ones((before.four ^ after.four) | (before.open_four ^ after.open_four)) {
            let ways = |shapes: Shapes| (shapes.four >> bit & 1) + (shapes.open_four >> bit & 1);
            let cell = cell_at(bit);
            let count = &mut self.four_counts[cell.index()];
            *count = *count + ways(after) as u8 - ways(before) as u8;
            self.fours.set(cell, *count > 0);
            self.double_fours.set(cell, *count > 1);
        }
    }
}
