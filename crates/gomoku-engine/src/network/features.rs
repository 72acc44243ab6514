//! The features of every empty point, brought up to date from the stones that changed.
//!
//! A point's *local* features come from its four lines. It sends half of them as a message to its
//! neighbours on those lines. Each neighbour sums the messages of a line and multiplies them by
//! its *hearing*, the weights that its own view of that line picks, to get its *relayed* features.

use super::arms::{FARTHEST, Grid, REACH, STEPS, Sights, grid, place};
use super::lanes::{Lanes, Vector};
use super::weights::{BASE, Codebook, GROUPS, HEARING, LOCAL, PEAK_WEIGHT, RELAYED, Row};
use crate::cells::{CELLS, Cell, CellSet, DIRECTIONS};
use crate::position::Position;
use crate::rules::Stone;

const ZERO: Vector = Vector([0; 32]);
const ONES: Vector = Vector([1; 32]);

/// The weights with which a point turns the messages that it hears into relayed features.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Ear {
    /// For the straight lines and for the diagonals, zipped.
    hearing: [[Vector; 2]; 2],
    /// What the relayed features start from, as zipped words.
    base: [Vector; 2],
}

/// The sum of one group over the board.
#[derive(Clone, Copy, Default)]
struct Pool {
    /// The wrapping sum of the features, read two at a time as words.
    pairs: Vector,
    /// The sum of the odd features alone, from which the even ones are recovered.
    odd: Vector,
}

impl Pool {
    #[inline(always)]
    fn add(&mut self, lanes: impl Lanes, features: Vector) {
        self.pairs = lanes.wrapping_add_i16(self.pairs, features);
        self.odd = lanes.wrapping_add_i16(self.odd, lanes.high_bytes(features));
    }

    #[inline(always)]
    fn remove(&mut self, lanes: impl Lanes, features: Vector) {
        self.pairs = lanes.wrapping_sub_i16(self.pairs, features);
        self.odd = lanes.wrapping_sub_i16(self.odd, lanes.high_bytes(features));
    }

    /// The sums in the order of [`Lanes::split`], saturating.
    #[inline(always)]
    fn sums(self, lanes: impl Lanes) -> [Vector; 2] {
        let mut carried = self.odd.words();
        for sum in &mut carried {
            *sum <<= 8;
        }
        let even = lanes.wrapping_sub_i16(self.pairs, Vector::from_words(carried));
        let most = Vector::from_words([i16::MAX; 16]);
        [lanes.min_u16(even, most), lanes.min_u16(self.odd, most)]
    }
}

/// A point whose features have to be worked out again.
#[derive(Clone, Copy, Default)]
struct Change {
    rows: [[u16; 2]; DIRECTIONS],
    place: u16,
    /// The largest that its features may be: 0 if it has none.
    most: u8,
}

pub struct Features {
    size: u8,
    stones: [CellSet; 2],
    sights: Sights,
    /// The empty points with a stone within reach. All other points have no features.
    active: CellSet,
    changes: Box<[Change; CELLS]>,
    ears: Grid<Ear>,
    /// The two local groups, then the relayed one. The first is what the neighbours hear.
    groups: [Grid<Vector>; GROUPS],
    pools: [Pool; GROUPS],
    /// The largest relayed features.
    peaks: Vector,
}

impl Features {
    /// The features of an empty board.
    pub fn new(size: u8) -> Features {
        Features {
            size,
            stones: Default::default(),
            sights: Sights::new(size),
            active: CellSet::default(),
            changes: Box::new([Change::default(); CELLS]),
            ears: grid(),
            groups: [(); GROUPS].map(|()| grid()),
            pools: Default::default(),
            peaks: ZERO,
        }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    #[inline(always)]
    pub fn of(&self, cell: Cell) -> [Vector; GROUPS] {
        let [first, second, relayed] = &self.groups;
        [first[place(cell)], second[place(cell)], relayed[place(cell)]]
    }

    /// The points that have any features.
    #[inline(always)]
    pub fn active(&self) -> &CellSet {
        &self.active
    }

    /// The sum of each group over the board and then the peaks, in the order of [`Lanes::split`].
    #[inline(always)]
    pub fn pooled(&self, lanes: impl Lanes) -> [[Vector; 2]; GROUPS + 1] {
        let [first, second, relayed] = self.pools;
        let [even, odd] =
            [PEAK_WEIGHT, PEAK_WEIGHT << 8].map(|pair| Vector::from_words([pair; 16]));
        let peaks = [lanes.dot_pairs(self.peaks, even), lanes.dot_pairs(self.peaks, odd)];
        [first.sums(lanes), second.sums(lanes), relayed.sums(lanes), peaks]
    }

    /// Catches up with a position on a board of the same size.
    #[inline(always)]
    pub fn update(&mut self, lanes: impl Lanes, codebook: &Codebook, position: &Position) {
        let (mut changed, mut touched) = (CellSet::default(), CellSet::default());
        for side in Stone::BOTH {
            let stones = position.stones(side);
            let differences = self.stones[side].differences(stones);
            for cell in differences.iter() {
                self.sights.set(cell, side, stones.contains(cell));
                touched |= cell.in_line();
            }
            changed |= &differences;
            self.stones[side] = stones.clone();
        }
        if changed.is_empty() {
            return;
        }
        touched &= position.empty();
        touched |= &changed;
        let count = self.list_changes(&touched, position.empty());
        self.look_up(lanes, codebook, count);
        self.relay(lanes);
    }

    /// Lists the touched points in `changes`, and returns their number. Making the list first lets
    /// the processor fetch many rows of the codebook at once.
    #[inline(always)]
    fn list_changes(&mut self, touched: &CellSet, empty: &CellSet) -> usize {
        let mut count = 0;
        for cell in touched.iter() {
            let arms = self.sights.at(place(cell));
            let is_active = empty.contains(cell) & arms.see_a_stone();
            self.active.set(cell, is_active);
            let most = u8::from(is_active) * i8::MAX as u8;
            self.changes[count] = Change { rows: arms.rows(), place: place(cell) as u16, most };
            count += 1;
        }
        count
    }

    /// Works out the local features and the ears of the points that changed.
    #[inline(always)]
    fn look_up(&mut self, lanes: impl Lanes, codebook: &Codebook, count: usize) {
        let (mut pools, [first, second, relayed]) = (self.pools, &mut self.groups);
        let (locals, ears) = ([&mut **first, &mut **second], &mut *self.ears);
        for change in &self.changes[..count] {
            let mut rows = [[&codebook[0]; 2]; DIRECTIONS];
            for (rows, &[black, white]) in rows.iter_mut().zip(&change.rows) {
                *rows = [&codebook[usize::from(black)], &codebook[usize::from(white)]];
            }
            let place = usize::from(change.place);
            for group in LOCAL {
                let [straight, slanting] = pair_sums(lanes, &rows, group);
                let sums = lanes.max_i8(lanes.add_i8(straight, slanting), ZERO);
                let features = lanes.and(sums, Vector([change.most; 32]));
                pools[group].remove(lanes, locals[group][place]);
                pools[group].add(lanes, features);
                locals[group][place] = features;
            }
            relayed[place] = ZERO;
            let [straight, slanting] = pair_sums(lanes, &rows, BASE);
            let [low, high] = lanes.zip(straight, slanting);
            let [a, b, c, d] = parts(lanes, &rows, HEARING);
            ears[place] = Ear {
                hearing: [lanes.zip(a, b), lanes.zip(c, d)],
                base: [lanes.dot_pairs(ONES, low), lanes.dot_pairs(ONES, high)],
            };
        }
        self.pools = pools;
    }

    /// Works out the relayed features of every point.
    #[inline(always)]
    fn relay(&mut self, lanes: impl Lanes) {
        let one_64th = Vector::from_words([512; 16]);
        let (mut pool, [messages, _, relayed]) = (Pool::default(), &mut self.groups);
        let (messages, relayed, ears) = (&**messages, &mut **relayed, &*self.ears);
        let mut peaks = ZERO;
        for place in self.active.iter().map(place) {
            let around: &[Vector; 2 * FARTHEST + 1] =
                messages[place - FARTHEST..].first_chunk().expect("the grid has a margin");
            let mut sums = [ZERO; DIRECTIONS];
            for (sum, step) in sums.iter_mut().zip(STEPS) {
                for distance in 1..REACH + 1 {
                    let ahead = around[FARTHEST + distance * step];
                    let behind = around[FARTHEST - distance * step];
                    // Two features fit in a byte, and this addition is the quicker one.
                    *sum = lanes.add_u8(*sum, lanes.wrapping_add_i16(ahead, behind));
                }
            }
            let ear = &ears[place];
            let (straight, slanting) = (lanes.zip(sums[0], sums[1]), lanes.zip(sums[2], sums[3]));
            let mut heard = [ZERO; 2];
            for (half, heard) in heard.iter_mut().enumerate() {
                let straight = lanes.dot_pairs(straight[half], ear.hearing[0][half]);
                let slanting = lanes.dot_pairs(slanting[half], ear.hearing[1][half]);
                let both = lanes.scale_i16(lanes.add_i16(straight, slanting), one_64th);
                *heard = lanes.wrapping_add_i16(ear.base[half], both);
            }
            relayed[place] = lanes.max_i8(lanes.narrow_i8(heard[0], heard[1]), ZERO);
            pool.add(lanes, relayed[place]);
            peaks = lanes.max_i8(peaks, relayed[place]);
        }
        self.pools[RELAYED] = pool;
        self.peaks = peaks;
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
