//! A breadth-first search of what lies beyond one step. Its cost is bounded on any board.
//!
//! The snake's own pieces count as open once its tail will have left them. Were they walls, the
//! way to a fruit would change with every step, and the snake could pace to and fro for ever.

use crate::arena::Runner;
use crate::board::Board;
use crate::cell::{Cell, Direction, Place};

/// The most cells that one search visits.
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
    /// The number of cells visited. If the way is not safe, these are all that can be reached.
    pub room: usize,
    /// The further steps to the nearest fruit in sight.
    pub fruit: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// The snake's own piece, with its index from the tail.
    Own(u16),
    Seen,
}

/// How the head would get to a cell.
#[derive(Clone, Copy)]
struct Arrival {
    place: Place,
    /// Counted from the search's first cell.
    distance: u32,
    /// The steps that the tail has taken by then. It stays put in a step in which the snake eats.
    tail_steps: u16,
}

/// Memory that every search reuses.
#[derive(Clone, Default)]
pub struct Search {
    /// By index in the board's text. All `None` between searches.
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
        for (nth, index) in (0..).zip(trail()) {
            self.marks[index] = Mark::Own(nth);
        }
        self.wait = runner.length as usize;
        let mut outlook = Outlook { is_safe: false, room: 0, fruit: None };
        self.visit(
            board,
            Arrival { place: runner.snake.head.next(way), distance: 0, tail_steps: 0 },
        );
        while let Some(&here) = self.queue.get(outlook.room) {
            outlook.room += 1;
            let cell = board.get(here.place);
            let in_sight = here.distance < sight.0;
            if in_sight && cell == Cell::Fruit {
                outlook.fruit.get_or_insert(here.distance);
            }
            let follows_own_trail = !cell.is_open();
            let has_room_to_wait = outlook.room >= HORIZON.min(ROOMY * self.wait);
            outlook.is_safe |= follows_own_trail || has_room_to_wait;
            let has_seen_enough = outlook.fruit.is_some() || !in_sight || outlook.room >= HORIZON;
            if outlook.is_safe && has_seen_enough {
                break;
            }
            for place in Direction::ALL.map(|direction| here.place.next(direction)) {
                self.visit(board, Arrival { place, distance: here.distance + 1, ..here });
            }
        }
        let seen = self.queue.drain(..).filter_map(|arrival| board.index(arrival.place));
        for index in seen.chain(trail()) {
            self.marks[index] = Mark::None;
        }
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
