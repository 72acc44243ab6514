//! Renju's forbidden points.

use crate::cells::{Cell, CellSet, DIRECTIONS, ones};
use crate::line::{Runs, open_four_points, row_length};
use crate::position::{Position, REACH, locate};
use crate::rules::{Foul, Stone};

/// Black stones that are imagined on the board, the newest first.
struct Imagined<'a> {
    cell: Cell,
    earlier: Option<&'a Imagined<'a>>,
}

/// What a black stone makes, as far as its own four lines show.
enum Made {
    Five,
    Foul(Foul),
    /// For each direction, the bits of the line at which a three would become an open four.
    Threes([u32; DIRECTIONS]),
}

impl Imagined<'_> {
    /// The black stones and the empty points of a line through the newest stone, and its bit.
    #[inline(always)]
    fn line(&self, position: &Position, direction: usize) -> (u32, u32, u32) {
        let (line, place) = position.line(self.cell, direction);
        let (mut added, mut earlier) = (1 << place, self.earlier);
        while let Some(stone) = earlier {
            let (number, bit) = locate(stone.cell, direction);
            added |= u32::from(number == locate(self.cell, direction).0) << bit;
            earlier = stone.earlier;
        }
        (line.stones[Stone::Black] | added, line.empty & !added, place)
    }

    fn makes(&self, position: &Position) -> Made {
        let (mut overline, mut fours, mut threes) = (false, 0, [0; DIRECTIONS]);
        for (direction, three) in threes.iter_mut().enumerate() {
            let (own, empty, place) = self.line(position, direction);
            // A line with fewer than two other black stones in reach cannot hold even a three.
            let neighbours = own >> (place - REACH) & 0b1_1110_1111;
            if neighbours & neighbours.wrapping_sub(1) == 0 {
                continue;
            }
            match row_length(own, place) {
                5 => return Made::Five,
                6.. => overline = true,
                _ => match Runs::new(own, empty, true).fours_through(place) {
                    0 => *three = open_four_points(own, empty, place),
                    count => fours += count,
                },
            }
        }
        match (overline, fours) {
            (true, _) => Made::Foul(Foul::Overline),
            (_, 2..) => Made::Foul(Foul::DoubleFour),
            _ => Made::Threes(threes),
        }
    }

    /// Whether two of the threes are real: an allowed move can turn each into an open four.
    fn has_two_real_threes(&self, position: &Position, threes: [u32; DIRECTIONS]) -> bool {
        let is_real = |&direction: &usize| {
            let place = locate(self.cell, direction).1 as i32;
            ones(threes[direction]).any(|bit| {
                let cell = self.cell.step(direction, bit as i32 - place);
                let next = Imagined { cell, earlier: Some(self) };
                // A move that makes five ends the game, and so makes no open four.
                matches!(next.makes(position),
                    Made::Threes(threes) if !next.has_two_real_threes(position, threes))
            })
        };
        has_two_directions(threes) && (0..DIRECTIONS).filter(is_real).nth(1).is_some()
    }
}

fn has_two_directions(threes: [u32; DIRECTIONS]) -> bool {
    threes.iter().filter(|&&points| points != 0).count() > 1
}

/// Why `side` may not play on this empty cell.
#[inline]
pub fn foul(position: &Position, cell: Cell, side: Stone) -> Option<Foul> {
    if !position.rule().has_fouls(side) {
        return None;
    }
    let stone = Imagined { cell, earlier: None };
    match stone.makes(position) {
        Made::Five => None,
        Made::Foul(foul) => Some(foul),
        Made::Threes(threes) => {
            stone.has_two_real_threes(position, threes).then_some(Foul::DoubleThree)
        }
    }
}

#[inline]
pub fn is_allowed(position: &Position, cell: Cell, side: Stone) -> bool {
    foul(position, cell, side).is_none()
}

/// Whether the cell is allowed wherever the opponent adds a stone. One that is allowed only because
/// a three is false may not stay so.
#[inline]
pub fn stays_allowed(position: &Position, cell: Cell, side: Stone) -> bool {
    if !position.rule().has_fouls(side) {
        return true;
    }
    let stone = Imagined { cell, earlier: None };
    match stone.makes(position) {
        Made::Five => true,
        Made::Foul(_) => false,
        Made::Threes(threes) => !has_two_directions(threes),
    }
}

/// The empty cells on which `side` may play.
pub fn allowed_cells(position: &Position, side: Stone) -> CellSet {
    position.empty().iter().filter(|&cell| is_allowed(position, cell, side)).collect()
}
