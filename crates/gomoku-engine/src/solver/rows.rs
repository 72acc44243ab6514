//! The fours and open threes that stand on the board. Finding them takes no search.

use crate::cells::{Cell, DIRECTIONS, ones};
use crate::forbidden::is_allowed;
use crate::line::{open_four_points, row_length};
use crate::position::Position;
use crate::rules::{Point, Stone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    /// One more stone makes five.
    Four,
    /// One more stone, which the rule allows, makes four in a row with room for five at both ends.
    OpenThree,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub kind: RowKind,
    /// In their order along the line.
    pub stones: Vec<Point>,
    /// Where that one more stone can go.
    pub points: Vec<Point>,
}

/// The fours of one side, and then its open threes.
pub fn rows(position: &Position, side: Stone) -> Vec<Row> {
    let threats = position.threats(side);
    let mut rows: Vec<Row> = Vec::new();
    let mut add = |kind: RowKind, cell: Cell, direction: usize| {
        let stones = neighbours(position, cell, direction, side);
        match rows.iter_mut().find(|row| row.stones == stones) {
            Some(row) => row.points.push(cell.point()),
            None => rows.push(Row { kind, stones, points: vec![cell.point()] }),
        }
    };
    for cell in threats.fives.iter() {
        for direction in 0..DIRECTIONS {
            let (line, place) = position.line(cell, direction);
            let length = row_length(line.stones[side] | 1 << place, place);
            if position.rule().wins(side, length as usize) {
                add(RowKind::Four, cell, direction);
            }
        }
    }
    for cell in threats.double_fours.iter() {
        for direction in 0..DIRECTIONS {
            if makes_an_open_four(position, cell, direction, side)
                && !threats.fives.contains(cell)
                && is_allowed(position, cell, side)
            {
                add(RowKind::OpenThree, cell, direction);
            }
        }
    }
    rows
}

fn makes_an_open_four(position: &Position, cell: Cell, direction: usize, side: Stone) -> bool {
    let (line, place) = position.line(cell, direction);
    let own = line.stones[side];
    if position.rule().needs_exactly_five(side) {
        return open_four_points(own, line.empty, place) >> place & 1 != 0;
    }
    let row = row_bits(own | 1 << place, place);
    let ends = (row << 1 | row >> 1) & !row;
    row.count_ones() == 4 && ends & line.empty == ends
}

/// The unbroken row through the stone at `place`.
fn row_bits(own: u32, place: u32) -> u32 {
    let end = place + (own >> place).trailing_ones();
    let length = row_length(own, place);
    ((1 << length) - 1) << (end - length)
}

/// The stones that one at this cell would join into an unbroken row.
fn neighbours(position: &Position, cell: Cell, direction: usize, side: Stone) -> Vec<Point> {
    let (line, place) = position.line(cell, direction);
    let row = row_bits(line.stones[side] | 1 << place, place) & line.stones[side];
    ones(row).map(|bit| cell.step(direction, bit as i32 - place as i32).point()).collect()
}
