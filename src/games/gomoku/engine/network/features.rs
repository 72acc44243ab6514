//! The features of every empty point, brought up to date from the stones that changed.
//!
//! A point's *local* features come from its four lines. Its neighbours on those lines hear half of
//! them, as well as their own view of that line allows, and that makes their *relayed* features.

use super::super::cells::{CELLS, Cell, CellSet, DIRECTIONS, MAX_SIZE, ones};
use super::super::position::{IN_REACH, Line, Position, REACH};
use super::super::rules::Stone;
use super::lanes::{Lanes, Vector};
use super::weights::{BASE, FEATURES, GROUP, HEARING, LOCAL, Row, row_numbers};

const MARGIN: usize = REACH as usize;
/// The grid of messages has a margin of silence, so that nobody has to look for the edge.
const STRIDE: usize = MAX_SIZE + MARGIN + 1;
const STEPS: [usize; DIRECTIONS] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
const FARTHEST: usize = MARGIN * (STRIDE + 1);
const GRID: usize = MAX_SIZE * STRIDE + 2 * FARTHEST;
const ZERO: Vector = Vector([0; 32]);
const ONES: Vector = Vector([1; 32]);

#[derive(Clone, Copy, Default)]
struct Point {
    /// For the straight lines and for the diagonals, zipped.
    hearing: [[Vector; 2]; 2],
    /// What the relayed features start from, as zipped words.
    base: [Vector; 2],
    /// The two local groups, then the relayed one.
    groups: [Vector; 3],
}

pub struct Features {
    size: u8,
    stones: [CellSet; 2],
    /// The empty points with a stone within reach. All other points have no features.
    active: CellSet,
    /// For each point, the lines on which it sees a stone.
    sight: Vec<u8>,
    rows: Vec<[[u16; 2]; DIRECTIONS]>,
    points: Vec<Point>,
    /// The first local group of every point, packed closely.
    messages: Vec<Vector>,
    /// The sum of each group over the board, as zipped words.
    pools: [[Vector; 2]; 3],
}

#[inline(always)]
fn grid_index(cell: Cell) -> usize {
    cell.y() * STRIDE + cell.x()
}

impl Features {
    /// Those of an empty board.
    pub fn new(size: u8) -> Features {
        let blank = Position::new(size, Default::default());
        let mut features = Features {
            size,
            stones: Default::default(),
            active: CellSet::default(),
            sight: vec![0; CELLS],
            rows: vec![Default::default(); CELLS],
            points: vec![Point::default(); GRID],
            messages: vec![ZERO; GRID],
            pools: Default::default(),
        };
        for cell in blank.empty().iter() {
            for direction in 0..DIRECTIONS {
                let (line, place) = blank.line(cell, direction);
                features.read_line(line, place, cell, direction);
            }
        }
        features
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    #[inline(always)]
    pub fn of(&self, cell: Cell) -> &[Vector; 3] {
        &self.points[grid_index(cell)].groups
    }

    /// Whether a point has any features.
    #[inline(always)]
    pub fn is_active(&self, cell: Cell) -> bool {
        self.active.contains(cell)
    }

    /// The sums over the board, by group, side and channel.
    #[inline(always)]
    pub fn pooled(&self) -> [i16; FEATURES] {
        let mut pooled = [0; FEATURES];
        for (group, [low, high]) in
            pooled.as_chunks_mut::<{ 2 * GROUP }>().0.iter_mut().zip(self.pools)
        {
            let (low, high) = (low.words(), high.words());
            let parts = [&low[..8], &high[..8], &low[8..], &high[8..]];
            group.chunks_exact_mut(8).zip(parts).for_each(|(to, from)| to.copy_from_slice(from));
        }
        pooled.map(|sum| (sum as u16).min(i16::MAX as u16) as i16)
    }

    /// Catches up with a position on a board of the same size.
    #[inline(always)]
    pub fn update(&mut self, lanes: impl Lanes, codebook: &[Row], position: &Position) {
        let mut changed = self.stones[0].differences(position.stones(Stone::Black));
        changed |= &self.stones[1].differences(position.stones(Stone::White));
        if changed.is_empty() {
            return;
        }
        self.stones =
            [position.stones(Stone::Black).clone(), position.stones(Stone::White).clone()];
        let mut touched = changed.clone();
        for cell in changed.iter() {
            self.read_around(position, cell, 0, &mut touched);
            self.read_around(position, cell, 1, &mut touched);
            self.read_around(position, cell, 2, &mut touched);
            self.read_around(position, cell, 3, &mut touched);
        }
        let mut pools = [self.pools[0], self.pools[1]];
        for cell in touched.iter() {
            let active = position.empty().contains(cell) && self.sight[cell.index()] != 0;
            self.active.set(cell, active);
            let before = [lanes.zip(self.of(cell)[0], ZERO), lanes.zip(self.of(cell)[1], ZERO)];
            if active {
                self.look_up(lanes, codebook, cell)
            } else {
                self.silence(cell)
            }
            for (group, pool) in pools.iter_mut().enumerate() {
                let (old, new) = (before[group], lanes.zip(self.of(cell)[group], ZERO));
                for half in 0..2 {
                    let change = lanes.wrapping_sub_i16(new[half], old[half]);
                    pool[half] = lanes.wrapping_add_i16(pool[half], change);
                }
            }
        }
        self.pools = [pools[0], pools[1], self.relay(lanes)];
    }

    /// Reads one line again for the empty points that can see this cell.
    #[inline(always)]
    fn read_around(
        &mut self,
        position: &Position,
        cell: Cell,
        direction: usize,
        touched: &mut CellSet,
    ) {
        let (line, place) = position.line(cell, direction);
        // A copy stays in registers while the rows are written.
        let line = *line;
        for bit in ones(line.empty & IN_REACH << (place - REACH)) {
            let neighbour = cell.step(direction, bit as i32 - place as i32);
            self.read_line(&line, bit, neighbour, direction);
            touched.insert(neighbour);
        }
    }

    #[inline(always)]
    fn read_line(&mut self, line: &Line, place: u32, cell: Cell, direction: usize) {
        self.rows[cell.index()][direction] = row_numbers(line, place, direction);
        let sees = line.has_stone_in_reach(place);
        let sight = &mut self.sight[cell.index()];
        *sight = *sight & !(1 << direction) | u8::from(sees) << direction;
    }

    #[inline(always)]
    fn silence(&mut self, cell: Cell) {
        self.points[grid_index(cell)].groups = [ZERO; 3];
        self.messages[FARTHEST + grid_index(cell)] = ZERO;
    }

    #[inline(always)]
    fn look_up(&mut self, lanes: impl Lanes, codebook: &[Row], cell: Cell) {
        let numbers = &self.rows[cell.index()];
        let mut rows = [[&codebook[0]; 2]; DIRECTIONS];
        for (rows, &[black, white]) in rows.iter_mut().zip(numbers) {
            *rows = [&codebook[usize::from(black)], &codebook[usize::from(white)]];
        }
        let point = &mut self.points[grid_index(cell)];
        for group in LOCAL {
            let [straight, slanting] = pair_sums(lanes, &rows, group);
            point.groups[group] = lanes.max_i8(lanes.add_i8(straight, slanting), ZERO);
        }
        let [straight, slanting] = pair_sums(lanes, &rows, BASE);
        let [low, high] = lanes.zip(straight, slanting);
        point.base = [lanes.dot_pairs(ONES, low), lanes.dot_pairs(ONES, high)];
        let [a, b, c, d] = parts(lanes, &rows, HEARING);
        point.hearing = [lanes.zip(a, b), lanes.zip(c, d)];
        self.messages[FARTHEST + grid_index(cell)] = point.groups[0];
    }

    /// Works out the relayed features of every point, and returns their sum.
    #[inline(always)]
    fn relay(&mut self, lanes: impl Lanes) -> [Vector; 2] {
        let one_64th = Vector::from_words([512; 16]);
        let mut pool = [ZERO; 2];
        for cell in self.active.iter() {
            let around: &[Vector; 2 * FARTHEST + 1] =
                self.messages[grid_index(cell)..].first_chunk().expect("the grid has a margin");
            let mut sums = [ZERO; DIRECTIONS];
            for (direction, sum) in sums.iter_mut().enumerate() {
                for distance in 1..MARGIN + 1 {
                    let ahead = around[FARTHEST + distance * STEPS[direction]];
                    let behind = around[FARTHEST - distance * STEPS[direction]];
                    *sum = lanes.add_u8(*sum, lanes.add_u8(ahead, behind));
                }
            }
            let point = &mut self.points[grid_index(cell)];
            let (straight, slanting) = (lanes.zip(sums[0], sums[1]), lanes.zip(sums[2], sums[3]));
            let mut heard = [ZERO; 2];
            for (half, heard) in heard.iter_mut().enumerate() {
                let straight = lanes.dot_pairs(straight[half], point.hearing[0][half]);
                let slanting = lanes.dot_pairs(slanting[half], point.hearing[1][half]);
                let both = lanes.scale_i16(lanes.add_i16(straight, slanting), one_64th);
                *heard = lanes.add_i16(point.base[half], both);
            }
            point.groups[2] = lanes.max_i8(lanes.narrow_i8(heard[0], heard[1]), ZERO);
            let [low, high] = lanes.zip(point.groups[2], ZERO);
            pool = [lanes.wrapping_add_i16(pool[0], low), lanes.wrapping_add_i16(pool[1], high)];
        }
        pool
    }
}

/// One part of the rows of a point's four lines.
#[inline(always)]
fn parts(lanes: impl Lanes, rows: &[[&Row; 2]; DIRECTIONS], part: usize) -> [Vector; DIRECTIONS] {
    let mut parts = [ZERO; DIRECTIONS];
    for (vector, [black, white]) in parts.iter_mut().zip(rows) {
        *vector = lanes.join(&black.0[part], &white.0[part]);
    }
    parts
}

/// The sums for the straight lines and for the diagonals. Weights stay within ±63, so both fit.
#[inline(always)]
fn pair_sums(lanes: impl Lanes, rows: &[[&Row; 2]; DIRECTIONS], part: usize) -> [Vector; 2] {
    let [a, b, c, d] = parts(lanes, rows, part);
    [lanes.add_i8(a, b), lanes.add_i8(c, d)]
}
