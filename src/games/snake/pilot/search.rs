//! A breadth-first look at what lies beyond one step, of bounded cost on any board.

use super::super::arena::Runner;
use super::super::board::Board;
use super::super::cell::{Cell, Direction, Place};
use super::Sight;

/// The most cells that one look visits.
const HORIZON: usize = 4096;
/// Room for this many times a snake's length is safe even where its tail is out of reach.
const ROOMY: usize = 3;

/// What a step one way leads to.
pub struct Outlook {
    /// Whether the snake can go on from there: it can follow its tail, or has room to spare.
    pub is_safe: bool,
    /// The cells seen. That is all there are, unless the way is safe.
    pub room: usize,
    /// The further steps to the nearest fruit in sight.
    pub fruit: Option<u32>,
}

/// Memory that every look reuses.
#[derive(Default)]
pub struct Search {
    /// By index in the board's text. All false between looks.
    seen: Vec<bool>,
    /// Each cell seen, with its index and its distance.
    queue: Vec<(Place, usize, u32)>,
}

impl Search {
    pub fn look(
        &mut self,
        board: &Board,
        runner: &Runner,
        way: Direction,
        sight: Sight,
    ) -> Outlook {
        self.seen.resize(board.text().len(), false);
        let start = runner.snake.head.next(way);
        let eats = board.get(start) == Cell::Fruit;
        let roomy = (ROOMY * runner.length as usize).min(HORIZON);
        let mut outlook = Outlook { is_safe: false, room: 0, fruit: None };
        self.visit(board, start, 0);
        while let Some(&(place, _, distance)) = self.queue.get(outlook.room) {
            outlook.room += 1;
            let in_sight = distance < sight.0;
            if in_sight && board.get(place) == Cell::Fruit {
                outlook.fruit.get_or_insert(distance);
            }
            // A meal holds the tail back a step, and a tail kills.
            let follows_tail = place.distance(runner.snake.tail) == 1 && (distance > 0 || !eats);
            outlook.is_safe |= follows_tail || outlook.room >= roomy;
            if outlook.is_safe && (outlook.fruit.is_some() || !in_sight || outlook.room >= HORIZON)
            {
                break;
            }
            for direction in Direction::ALL {
                self.visit(board, place.next(direction), distance + 1);
            }
        }
        self.queue.drain(..).for_each(|(_, index, _)| self.seen[index] = false);
        outlook
    }

    fn visit(&mut self, board: &Board, place: Place, distance: u32) {
        if let Some(index) = board.index(place)
            && !self.seen[index]
            && board.get(place).is_open()
        {
            self.seen[index] = true;
            self.queue.push((place, index, distance));
        }
    }
}
