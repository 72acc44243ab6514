//! The features of every empty point, brought up to date from the stones that changed.
//!
//! A point's *local* features come from its four lines. Along each line it sends a message, made of
//! those features and its view of that line. Its neighbours hear it as well as their own view
//! allows, and that makes their first *relayed* features. These are the messages of the next relay.

use super::super::cells::{CELLS, Cell, CellSet, DIRECTIONS, MAX_SIZE, ones};
use super::super::position::{IN_REACH, Line, Position, REACH};
use super::super::rules::Stone;
use super::lanes::{Lanes, Vector};
use super::weights::{
    GROUP, GROUPS, LOCAL, PEAK_WEIGHT, POOLED, RELAYS, Row, SENDING, base_part, views,
};

const MARGIN: usize = REACH as usize;
/// A grid of messages has a margin of silence, so that nobody has to look for the edge.
const STRIDE: usize = MAX_SIZE + MARGIN + 1;
const STEPS: [usize; DIRECTIONS] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
const FARTHEST: usize = MARGIN * (STRIDE + 1);
const PLACES: usize = MAX_SIZE * STRIDE;
const ZERO: Vector = Vector([0; 32]);
const ONES: Vector = Vector([1; 32]);

/// A vector for each point, at [`FARTHEST`] beyond its [`place`].
type Grid = [Vector; PLACES + 2 * FARTHEST];

/// How a point takes part in one relay.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Ear {
    /// For each line, the weights of what comes from ahead and from behind, zipped.
    hearing: [[Vector; 2]; DIRECTIONS],
    /// What the relayed features start from, as zipped words.
    base: [Vector; 2],
}

pub struct Features {
    size: u8,
    stones: [CellSet; 2],
    /// The empty points with a stone within reach. All other points have no features.
    active: CellSet,
    /// For each point, the lines on which it sees a stone.
    sight: Box<[u8; CELLS]>,
    rows: Box<[[[u16; 2]; DIRECTIONS]; CELLS]>,
    ears: [Box<[Ear; PLACES]>; RELAYS],
    /// The messages of the first relay, for each direction.
    messages: Box<[Grid; DIRECTIONS]>,
    /// The local group, and then the relayed ones.
    groups: [Box<Grid>; GROUPS],
    /// The sum of each group over the board, as zipped words.
    pools: [[Vector; 2]; GROUPS],
    /// The largest features of the last group.
    peak: Vector,
}

#[inline(always)]
fn place(cell: Cell) -> usize {
    cell.y() * STRIDE + cell.x()
}

/// An array that is never on the stack.
fn filled<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("it has N items"))
}

impl Features {
    /// Those of an empty board.
    pub fn new(lanes: impl Lanes, codebook: &[Row], size: u8) -> Features {
        let blank = Position::new(size, Default::default());
        let mut features = Features {
            size,
            stones: Default::default(),
            active: CellSet::default(),
            sight: filled(0),
            rows: filled(Default::default()),
            ears: [(); RELAYS].map(|()| filled(Ear::default())),
            messages: filled([ZERO; _]),
            groups: [(); GROUPS].map(|()| filled(ZERO)),
            pools: Default::default(),
            peak: ZERO,
        };
        for cell in blank.empty().iter() {
            for direction in 0..DIRECTIONS {
                let (line, bit) = blank.line(cell, direction);
                features.read_line(lanes, codebook, line, bit, cell, direction);
            }
        }
        features
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    #[inline(always)]
    pub fn of(&self, cell: Cell, group: usize) -> Vector {
        self.groups[group][FARTHEST + place(cell)]
    }

    /// Whether a point has any features.
    #[inline(always)]
    pub fn is_active(&self, cell: Cell) -> bool {
        self.active.contains(cell)
    }

    /// The sums over the board, by group, side and channel, and then the peak.
    #[inline(always)]
    pub fn pooled(&self) -> [i16; POOLED] {
        let mut pooled = [0; POOLED];
        let (sums, peak) = pooled.split_at_mut(GROUPS * 2 * GROUP);
        for (group, [low, high]) in
            sums.as_chunks_mut::<{ 2 * GROUP }>().0.iter_mut().zip(self.pools)
        {
            let (low, high) = (low.words(), high.words());
            let parts = [&low[..8], &high[..8], &low[8..], &high[8..]];
            group.chunks_exact_mut(8).zip(parts).for_each(|(to, from)| to.copy_from_slice(from));
        }
        peak.iter_mut().zip(self.peak.0).for_each(|(to, from)| *to = i16::from(from) * PEAK_WEIGHT);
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
            self.read_around(lanes, codebook, position, cell, 0, &mut touched);
            self.read_around(lanes, codebook, position, cell, 1, &mut touched);
            self.read_around(lanes, codebook, position, cell, 2, &mut touched);
            self.read_around(lanes, codebook, position, cell, 3, &mut touched);
        }
        let mut pool = self.pools[0];
        for cell in touched.iter() {
            let active = position.empty().contains(cell) && self.sight[cell.index()] != 0;
            self.active.set(cell, active);
            let old = lanes.zip(self.of(cell, 0), ZERO);
            if active {
                self.look_up(lanes, codebook, cell)
            } else {
                self.silence(cell)
            }
            let new = lanes.zip(self.of(cell, 0), ZERO);
            for half in 0..2 {
                let change = lanes.wrapping_sub_i16(new[half], old[half]);
                pool[half] = lanes.wrapping_add_i16(pool[half], change);
            }
        }
        self.pools[0] = pool;
        let [_, first, second] = &mut self.groups;
        let [near, far] = &self.ears;
        (self.pools[1], _) = relay(lanes, &self.active, self.messages.each_ref(), near, first);
        (self.pools[2], self.peak) = relay(lanes, &self.active, [first; DIRECTIONS], far, second);
    }

    /// Reads one line again for the empty points that can see this cell.
    #[inline(always)]
    fn read_around(
        &mut self,
        lanes: impl Lanes,
        codebook: &[Row],
        position: &Position,
        cell: Cell,
        direction: usize,
        touched: &mut CellSet,
    ) {
        let (line, middle) = position.line(cell, direction);
        // A copy stays in registers while the rows are written.
        let line = *line;
        for bit in ones(line.empty & IN_REACH << (middle - REACH)) {
            let neighbour = cell.step(direction, bit as i32 - middle as i32);
            self.read_line(lanes, codebook, &line, bit, neighbour, direction);
            touched.insert(neighbour);
        }
    }

    #[inline(always)]
    fn read_line(
        &mut self,
        lanes: impl Lanes,
        codebook: &[Row],
        line: &Line,
        bit: u32,
        cell: Cell,
        direction: usize,
    ) {
        let [black, white] = views(line, bit, direction);
        self.rows[cell.index()][direction] = [black.row, white.row];
        let rows = [&codebook[usize::from(black.row)], &codebook[usize::from(white.row)]];
        for (relay, ears) in self.ears.iter_mut().enumerate() {
            let (of_black, of_white) = (black.hearing_parts(relay), white.hearing_parts(relay));
            let ahead = lanes.join(&rows[0].0[of_black[0]], &rows[1].0[of_white[0]]);
            let behind = lanes.join(&rows[0].0[of_black[1]], &rows[1].0[of_white[1]]);
            // The last direction's step in a grid is down and to the left, which is backwards.
            ears[place(cell)].hearing[direction] =
                if direction == 3 { lanes.zip(behind, ahead) } else { lanes.zip(ahead, behind) };
        }
        let sees = line.has_stone_in_reach(bit);
        let sight = &mut self.sight[cell.index()];
        *sight = *sight & !(1 << direction) | u8::from(sees) << direction;
    }

    #[inline(always)]
    fn silence(&mut self, cell: Cell) {
        self.groups.iter_mut().for_each(|group| group[FARTHEST + place(cell)] = ZERO);
        self.messages.iter_mut().for_each(|messages| messages[FARTHEST + place(cell)] = ZERO);
    }

    #[inline(always)]
    fn look_up(&mut self, lanes: impl Lanes, codebook: &[Row], cell: Cell) {
        let numbers = &self.rows[cell.index()];
        let mut rows = [[&codebook[0]; 2]; DIRECTIONS];
        for (rows, &[black, white]) in rows.iter_mut().zip(numbers) {
            *rows = [&codebook[usize::from(black)], &codebook[usize::from(white)]];
        }
        let [straight, slanting] = pair_sums(lanes, &rows, LOCAL);
        let local = lanes.add_i8(straight, slanting);
        self.groups[0][FARTHEST + place(cell)] = lanes.max_i8(local, ZERO);
        for (messages, sending) in self.messages.iter_mut().zip(parts(lanes, &rows, SENDING)) {
            let message = lanes.add_i8(local, lanes.add_i8(sending, sending));
            messages[FARTHEST + place(cell)] = lanes.max_i8(message, ZERO);
        }
        for (relay, ears) in self.ears.iter_mut().enumerate() {
            let [straight, slanting] = pair_sums(lanes, &rows, base_part(relay));
            let [low, high] = lanes.zip(straight, slanting);
            ears[place(cell)].base = [lanes.dot_pairs(ONES, low), lanes.dot_pairs(ONES, high)];
        }
    }
}

/// Works out one relayed group of every active point. Returns its sum and its largest features.
#[inline(always)]
fn relay(
    lanes: impl Lanes,
    active: &CellSet,
    messages: [&Grid; DIRECTIONS],
    ears: &[Ear; PLACES],
    group: &mut Grid,
) -> ([Vector; 2], Vector) {
    let one_64th = Vector::from_words([512; 16]);
    let (mut pool, mut peak) = ([ZERO; 2], ZERO);
    for cell in active.iter() {
        let (ear, middle) = (&ears[place(cell)], FARTHEST + place(cell));
        let mut heard = [[ZERO; DIRECTIONS]; 2];
        for (direction, (messages, step)) in messages.into_iter().zip(STEPS).enumerate() {
            let (mut ahead, mut behind) = (messages[middle + step], messages[middle - step]);
            for distance in 2..MARGIN + 1 {
                ahead = lanes.add_u8(ahead, messages[middle + distance * step]);
                behind = lanes.add_u8(behind, messages[middle - distance * step]);
            }
            for (half, sums) in lanes.zip(ahead, behind).into_iter().enumerate() {
                heard[half][direction] = lanes.dot_pairs(sums, ear.hearing[direction][half]);
            }
        }
        let mut words = ear.base;
        for (words, [a, b, c, d]) in words.iter_mut().zip(heard) {
            // In pairs, so that a sum that saturates does so however the board is turned.
            let all = lanes.add_i16(lanes.add_i16(a, b), lanes.add_i16(c, d));
            *words = lanes.add_i16(*words, lanes.scale_i16(all, one_64th));
        }
        let features = lanes.max_i8(lanes.narrow_i8(words[0], words[1]), ZERO);
        group[middle] = features;
        let [low, high] = lanes.zip(features, ZERO);
        pool = [lanes.wrapping_add_i16(pool[0], low), lanes.wrapping_add_i16(pool[1], high)];
        peak = lanes.max_i8(peak, features);
    }
    (pool, peak)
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
