//! Every place that shifts, soft drops and quarter turns reach, found for all rows at once.

use std::sync::LazyLock;

use super::board::{Board, COLUMNS, FIELD_ROWS, Move, ROWS, SHAPES, height};
use crate::attack::{CORNERS, Spin, UPGRADING_TEST};
use crate::piece::{Kind, Piece, kicks};

/// Empty words on each side of the columns, so that no kick needs a test for the walls.
const MARGIN: usize = 4;
/// Above a stack no higher than this, a piece can take every facing and column.
const OPEN_SKY: i32 = 16;

/// For one facing: bit `y` of word `MARGIN + x` stands for the piece with its origin there.
type Places = [u32; COLUMNS + 2 * MARGIN + 2];
const NOWHERE: Places = [0; COLUMNS + 2 * MARGIN + 2];

/// How a quarter turn moves the origin in each of its tests, with rows counted upwards.
type Tests = [(i32, i32); 5];

/// The kick tests by kind and facing: first of a clockwise turn, then of an anticlockwise one.
static TURNS: LazyLock<[[[Tests; 2]; 4]; 7]> = LazyLock::new(|| {
    let tests = |kind: Kind, from: usize, to: usize| {
        let [old, new] = [from, to].map(|facing| SHAPES[kind as usize][facing].origin);
        std::array::from_fn(|test| {
            let (dx, dy) = if test == 0 { (0, 0) } else { kicks(kind, from, to)[test - 1] };
            (dx + new.0 - old.0, old.1 - new.1 - dy)
        })
    };
    Kind::ALL
        .map(|kind| [0, 1, 2, 3].map(|from| [1, 3].map(|by| tests(kind, from, (from + by) % 4))))
});

/// Where one kind of piece fits on a board, and which of those places it has reached so far.
struct Survey {
    kind: Kind,
    free: [Places; 4],
    reached: [Places; 4],
    /// Where a turn ends, and where one ends by the upgrading test.
    turned: [Places; 4],
    upgraded: [Places; 4],
}

/// Appends each placement once. Where a T can get there by a spin, the spin is the one listed.
pub fn find_moves(board: &Board, kind: Kind, moves: &mut Vec<Move>) {
    let none = [NOWHERE; 4];
    let mut survey = Survey { kind, free: none, reached: none, turned: none, upgraded: none };
    survey.find_room(board);
    if height(board.used_rows()) <= OPEN_SKY {
        survey.reached = survey.free.map(|places| places.map(straight_drop));
    } else {
        survey.enter();
    }
    let corners = (kind == Kind::T).then(|| survey.find_corners(board));
    let may_spin =
        corners.is_some_and(|corners| corners.iter().any(|(three, _)| *three != NOWHERE));
    if may_spin || survey.reached != survey.free {
        while survey.spread() {}
    }
    let distinct = kind.distinct_facings();
    for facing in 0..distinct {
        for (x, word) in (MARGIN..MARGIN + COLUMNS).enumerate() {
            let reached =
                survey.reached[facing][word] | survey.reached[(facing + distinct) % 4][word];
            let mut resting = reached & !(survey.free[facing][word] << 1) & ((1 << FIELD_ROWS) - 1);
            let (spun, full) = corners.as_ref().map_or((0, 0), |corners| {
                let (three, front) = &corners[facing];
                let spun = three[word] & survey.turned[facing][word];
                (spun, spun & (front[word] | survey.upgraded[facing][word]))
            });
            while resting != 0 {
                let y = resting.trailing_zeros();
                let spin = if full >> y & 1 == 1 {
                    Spin::Full
                } else if spun >> y & 1 == 1 {
                    Spin::Mini
                } else {
                    Spin::None
                };
                moves.push(Move { kind, facing: facing as u8, x: x as u8, y: y as u8, spin });
                resting &= resting - 1;
            }
        }
    }
}

/// The rows in which an origin may be.
const ALL_ROWS: u32 = (1 << ROWS) - 1;

/// The free places of a column that lie above its highest blocked one.
fn straight_drop(free: u32) -> u32 {
    let blocked = [1, 2, 4, 8, 16].iter().fold(!free & ALL_ROWS, |rows, by| rows | rows >> by);
    free & !blocked
}

/// These places, and those that a piece falls through from them.
fn fall(mut places: u32, mut free: u32) -> u32 {
    for rows in [1, 2, 4, 8, 16] {
        places |= free & places >> rows;
        free &= free >> rows;
    }
    places
}

impl Survey {
    fn find_room(&mut self, board: &Board) {
        for (free, shape) in self.free.iter_mut().zip(&SHAPES[self.kind as usize]) {
            for x in 0..=COLUMNS - shape.width {
                let hit = shape.cells.iter().fold(0, |hit, &(dx, dy)| hit | board.0[x + dx] >> dy);
                free[MARGIN + x] = !hit & ALL_ROWS;
            }
        }
    }

    /// Starts where the piece enters, or one row lower if that is free.
    fn enter(&mut self) {
        let Move { x, y, .. } = Move::of(Piece::new(self.kind), Spin::None);
        let (word, entry) = (MARGIN + usize::from(x), 1 << y);
        let free = self.free[0][word];
        if free & entry != 0 {
            self.reached[0][word] = if free & entry >> 1 != 0 { entry >> 1 } else { entry };
        }
    }

    /// For each facing of a T: the resting places with three solid corners, and those with both
    /// corners beside the nub solid.
    fn find_corners(&self, board: &Board) -> [(Places, Places); 4] {
        // With a wall on each side and the floor as bit 0.
        let mut solid = [!0; COLUMNS + 4];
        solid[1..=COLUMNS].copy_from_slice(&board.0.map(|column| column << 1 | 1));
        std::array::from_fn(|facing| {
            let (left, bottom) = SHAPES[Kind::T as usize][facing].origin;
            let (mut three, mut front) = (NOWHERE, NOWHERE);
            for x in 0..COLUMNS {
                let corners = CORNERS
                    .map(|(dx, dy)| solid[x + (1 + dx - left) as usize] >> (1 + bottom - dy));
                let [a, b, c, d] = corners;
                let at_least_three = a & b & (c | d) | c & d & (a | b);
                let free = self.free[facing][MARGIN + x];
                let resting = free & !(free << 1);
                three[MARGIN + x] = at_least_three & resting;
                front[MARGIN + x] = corners[facing] & corners[(facing + 1) % 4];
            }
            (three, front)
        })
    }

    /// Tries every shift, drop and turn from every place reached. Returns whether that found more.
    fn spread(&mut self) -> bool {
        let before = self.reached;
        for from in 0..4 {
            let (reached, free) = (&mut self.reached[from], &self.free[from]);
            for word in MARGIN..MARGIN + COLUMNS {
                reached[word] |= reached[word - 1] & free[word];
            }
            for word in (MARGIN..MARGIN + COLUMNS).rev() {
                reached[word] |= reached[word + 1] & free[word];
            }
            for (places, &free) in reached.iter_mut().zip(free) {
                *places = fall(*places, free);
            }
            if self.kind != Kind::O {
                let [clockwise, anticlockwise] = &TURNS[self.kind as usize][from];
                self.turn(from, (from + 1) % 4, clockwise);
                self.turn(from, (from + 3) % 4, anticlockwise);
            }
        }
        self.reached != before
    }

    fn turn(&mut self, from: usize, to: usize, tests: &Tests) {
        /// The columns, rounded up to what vector instructions take.
        const SPAN: usize = 12;
        let mut untried = self.reached[from];
        let mut arrived = NOWHERE;
        for (&(dx, dy), test) in tests.iter().zip(1..) {
            let (up, down) = (dy.max(0), (-dy).max(0));
            let target = MARGIN.wrapping_add_signed(dx as isize);
            let free = &self.free[to][target..target + SPAN];
            let untried = &mut untried[MARGIN..MARGIN + SPAN];
            let fits: [u32; SPAN] = std::array::from_fn(|x| untried[x] << up >> down & free[x]);
            for (x, arrived) in arrived[target..target + SPAN].iter_mut().enumerate() {
                untried[x] &= !(fits[x] << down >> up);
                *arrived |= fits[x];
            }
            if test == UPGRADING_TEST {
                for (upgraded, new) in self.upgraded[to][target..].iter_mut().zip(fits) {
                    *upgraded |= new;
                }
            }
        }
        for (word, arrived) in arrived.into_iter().enumerate() {
            self.reached[to][word] |= arrived;
            self.turned[to][word] |= arrived;
        }
    }
}
