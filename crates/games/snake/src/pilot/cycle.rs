//! A Hamiltonian cycle of an empty room (the tour), and the short cuts that cannot trap a snake.
//!
//! A snake whose pieces lie in the tour's order has only open cells between its head and its
//! tail, so it may jump ahead to any of them. It cannot use the skipped cells until its tail has
//! passed them, so it keeps enough cells ahead of it to grow into meanwhile.

use crate::arena::{Arena, Runner};
use crate::board::Board;
use crate::cell::{Cell, Direction, Place};

/// In a larger room a tour takes longer than anyone would watch.
const MOST_CELLS: usize = 10_000;
/// A short cut leaves at least one in this many of the room's cells open ahead of the snake.
const SPARE_SHARE: i32 = 4;

#[derive(Clone)]
pub struct Cycle {
    /// The room's top left cell.
    corner: Place,
    /// The tour sweeps an even number of lanes, and comes back along their first cells.
    lanes: i32,
    lane_length: i32,
    lanes_are_rows: bool,
}

impl Cycle {
    /// The tour, if the snake is alone in a rectangle with an even side.
    pub fn of(arena: &Arena) -> Option<Cycle> {
        let board = &arena.board;
        let runner = &arena.contestants()[0];
        let cells = board.counts().empty + board.counts().fruit + runner.length as usize;
        if arena.has_company() || cells > MOST_CELLS {
            return None;
        }
        let is_floor = |place| board.get(place).is_open() || arena.side(place) == runner.side;
        let last_floor = |from: Place, way| {
            let line = std::iter::successors(Some(from), |place| Some(place.next(way)));
            line.take_while(|&place| is_floor(place)).last()
        };
        let corner = last_floor(last_floor(runner.snake.head, Direction::Up)?, Direction::Left)?;
        let rows = last_floor(corner, Direction::Down)?.row - corner.row + 1;
        let columns = last_floor(corner, Direction::Right)?.column - corner.column + 1;
        let cell =
            |nth| Place { row: corner.row + nth / columns, column: corner.column + nth % columns };
        let area = rows * columns;
        let is_bare = area as usize == cells && (0..area).map(cell).all(is_floor);
        let lanes_are_rows = rows % 2 == 0;
        let (lanes, lane_length) = if lanes_are_rows { (rows, columns) } else { (columns, rows) };
        let cycle = Cycle { corner, lanes, lane_length, lanes_are_rows };
        (is_bare && lanes % 2 == 0 && lane_length > 1).then_some(cycle)
    }

    fn cells(&self) -> i32 {
        self.lanes * self.lane_length
    }

    /// A cell's number on the tour, which runs down the lanes' first cells and sweeps back up.
    fn number(&self, place: Place) -> i32 {
        let (row, column) = (place.row - self.corner.row, place.column - self.corner.column);
        let (lane, along) = if self.lanes_are_rows { (row, column) } else { (column, row) };
        if along == 0 {
            return lane;
        }
        let lanes_swept = self.lanes - 1 - lane;
        let width = self.lane_length - 1;
        let within_lane = if lane % 2 == 1 { along - 1 } else { width - along };
        self.lanes + lanes_swept * width + within_lane
    }

    /// The steps along the tour from one cell to another.
    fn steps(&self, from: Place, to: Place) -> i32 {
        let ahead = self.number(to) - self.number(from);
        if ahead < 0 { ahead + self.cells() } else { ahead }
    }

    /// Where the tour goes from a cell of the room.
    pub fn onward(&self, place: Place) -> Direction {
        let (rows, columns) = if self.lanes_are_rows {
            (self.lanes, self.lane_length)
        } else {
            (self.lane_length, self.lanes)
        };
        let is_next = |way: &Direction| {
            let next = place.next(*way);
            (0..rows).contains(&(next.row - self.corner.row))
                && (0..columns).contains(&(next.column - self.corner.column))
                && self.steps(place, next) == 1
        };
        Direction::ALL.into_iter().find(is_next).expect("the tour is closed")
    }

    /// The way to go, if the snake lies in the tour's order.
    pub fn lead(&self, board: &Board, runner: &Runner) -> Option<Direction> {
        let (head, tail) = (runner.snake.head, runner.snake.tail);
        let progress = board.body(runner.snake).map(|place| self.steps(tail, place));
        if !progress.is_sorted() {
            return None;
        }
        let fruits = memchr::memchr_iter(Cell::Fruit.byte(), board.text());
        let to_fruit = fruits.map(|index| self.steps(head, board.place(index))).min();
        let spare = self.cells() / SPARE_SHARE + board.counts().fruit as i32 + 2;
        let is_short = 2 * runner.length < self.cells() as u32;
        // A snake that fills half the room takes no more short cuts.
        let wanted = if is_short { to_fruit.unwrap_or(1) } else { 1 };
        let furthest = wanted.min(self.steps(head, tail) - spare).max(1);
        let open = Direction::ALL.into_iter().filter(|&way| board.get(head.next(way)).is_open());
        let jumps = open.map(|way| (self.steps(head, head.next(way)), way));
        let jump = jumps.filter(|&(steps, _)| steps <= furthest).max_by_key(|&(steps, _)| steps);
        jump.map(|(_, way)| way)
    }
}
