//! A breadth-first look at what lies beyond one step, of bounded cost on any board.
//!
//! The snake's own pieces count as open once its tail will have left them. Were they walls, the
//! way to a fruit would change with every step, and the snake could pace to and fro for ever.

use super::super::arena::Runner;
use super::super::board::Board;
use super::super::cell::{Cell, Direction, Place};

/// The most cells that one look visits.
const HORIZON: usize = 4096;
/// A snake can wait in a closed room that has this many cells for each step until it opens.
const ROOMY: usize = 3;

/// From how many steps away a snake notices a fruit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sight(pub u32);

impl Sight {
    pub const FULL: Sight = Sight(u32::MAX);
}

/// What a step one way leads to.
pub struct Outlook {
    /// Whether the snake can go on from there: it can follow its trail, or has room to wait.
    pub is_safe: bool,
    /// The cells seen. That is all there are, unless the way is safe.
    pub room: usize,
    /// The further steps to the nearest fruit in sight.
    pub fruit: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// The snake's own piece, with so many more between it and the tail's end.
    Own(u16),
    Seen,
}

/// How the head would get to a cell.
#[derive(Clone, Copy)]
struct Arrival {
    place: Place,
    /// Counted from the look's first cell.
    distance: u32,
    /// The steps that the tail has taken by then: all but those with a meal.
    tail_steps: u16,
}

/// Memory that every look reuses.
#[derive(Clone, Default)]
pub struct Search {
    /// By index in the board's text. All `None` between looks.
    marks: Vec<Mark>,
    queue: Vec<Arrival>,
    /// The steps until the first of the snake's own pieces that has barred the way is gone.
    wait: usize,
}

impl Search {
    pub fn look(
        &mut self,
        board: &Board,
        runner: &Runner,
        way: Direction,
        sight: Sight,
    ) -> Outlook {
        self.marks.resize(board.text().len(), Mark::None);
        let trail = || board.body(runner.snake).take(HORIZON).filter_map(|p| board.index(p));
        (0..).zip(trail()).for_each(|(nth, index)| self.marks[index] = Mark::Own(nth));
        self.wait = runner.length as usize;
        let mut outlook = Outlook { is_safe: false, room: 0, fruit: None };
        self.visit(
            board,
            Arrival { place: runner.snake.head.next(way), distance: 0, tail_steps: 0 },
        );
        while let Some(&here) = self.queue.get(outlook.room) {
            outlook.room += 1;
            let (cell, in_sight) = (board.get(here.place), here.distance < sight.0);
            if in_sight && cell == Cell::Fruit {
                outlook.fruit.get_or_insert(here.distance);
            }
            outlook.is_safe |= !cell.is_open() || outlook.room >= HORIZON.min(ROOMY * self.wait);
            let has_seen_enough = outlook.fruit.is_some() || !in_sight || outlook.room >= HORIZON;
            if outlook.is_safe && has_seen_enough {
                break;
            }
            for place in Direction::ALL.map(|direction| here.place.next(direction)) {
                self.visit(board, Arrival { place, distance: here.distance + 1, ..here });
            }
        }
        let seen = self.queue.drain(..).filter_map(|arrival| board.index(arrival.place));
        seen.chain(trail()).for_each(|index| self.marks[index] = Mark::None);
        outlook
    }

    /// Queues a cell if the head may enter it. `tail_steps` does not count this step yet.
    fn visit(&mut self, board: &Board, mut arrival: Arrival) {
        let Some(index) = board.index(arrival.place) else { return };
        let cell = Cell::from_byte(board.text()[index]);
        let may_enter = match self.marks[index] {
            Mark::None => cell.is_open(),
            Mark::Own(nth) if nth < arrival.tail_steps => true,
            Mark::Own(nth) => {
                self.wait = self.wait.min(usize::from(nth) + 2);
                false
            }
            Mark::Seen => false,
        };
        if may_enter {
            self.marks[index] = Mark::Seen;
            arrival.tail_steps += u16::from(cell != Cell::Fruit);
            self.queue.push(arrival);
        }
    }
}
