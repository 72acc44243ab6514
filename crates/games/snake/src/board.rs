//! The board, kept as its own text, and the CS61C rules that move a snake and place a fruit.

use std::iter;
use std::num::NonZeroU32;

use anyhow::{Result, ensure};

use super::cell::{Cell, Direction, Place};

/// The course places fruit with a linear-feedback shift register. These are its taps.
const TAPS: u32 = 0x8000_0057;

/// One run may draw `DRAWS` random places for its fruits, and `DRAWS_A_CELL` more for each cell.
/// Filling a whole board takes at most about 20 a cell, unless the register cannot reach some cell.
const DRAWS: u64 = 1 << 26;
const DRAWS_A_CELL: u64 = 64;

/// The two ends of a snake. The board holds the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snake {
    pub tail: Place,
    pub head: Place,
}

/// What a step did to one snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Slid,
    Ate,
    Crashed,
}

/// What a parser has counted on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellCounts {
    /// The length of the longest row.
    pub width: usize,
    pub empty: usize,
    pub fruit: usize,
}

#[derive(Clone, Debug)]
pub struct Board {
    /// The rows, each with a line feed after it.
    text: Vec<u8>,
    /// Where each row starts in `text`, and where the last one ends.
    starts: Vec<u32>,
    counts: CellCounts,
    /// The state of the random number generator that places fruit.
    register: u32,
    /// After this many random places that are all taken, a fruit goes to the first empty cell.
    most_draws: u64,
}

impl Board {
    pub(crate) fn new(text: Vec<u8>, starts: Vec<u32>, counts: CellCounts) -> Board {
        let board = Board { text, starts, counts, register: 1, most_draws: 0 };
        Board { most_draws: 65_536 + 32 * board.cells(), ..board }
    }

    fn cells(&self) -> u64 {
        (self.text.len() - self.height()) as u64
    }

    pub(crate) fn set_fruit_register(&mut self, register: NonZeroU32, most_draws: u64) {
        self.register = register.get();
        self.most_draws = most_draws;
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The rows as a `.snk` file has them.
    pub(crate) fn rows(&self) -> Vec<String> {
        let shown = |&byte: &u8| if byte == Cell::Outside.byte() { ' ' } else { char::from(byte) };
        self.lines().map(|row| row.iter().map(shown).collect()).collect()
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.starts.windows(2).map(|ends| &self.text[ends[0] as usize..ends[1] as usize - 1])
    }

    /// Whether a walled board has spaces after the end of some row. Those are cells like any other,
    /// which the author of the file is unlikely to have meant.
    pub fn has_padding(&self) -> bool {
        let is_closed = |row: &[u8]| matches!(row.trim_ascii(), [] | [b'#', .., b'#']);
        self.lines().any(|row| row.ends_with(b" "))
            && self.lines().all(is_closed)
            && self.text.contains(&b'#')
    }

    pub(crate) fn height(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn counts(&self) -> CellCounts {
        self.counts
    }

    /// Where a cell stands in the text.
    pub(crate) fn index(&self, place: Place) -> Option<usize> {
        index(&self.starts, place)
    }

    /// The cell that stands at this index of the text.
    pub(crate) fn place(&self, index: usize) -> Place {
        let row = self.starts.partition_point(|&start| start as usize <= index) - 1;
        Place { row: row as i32, column: index as i32 - self.starts[row] as i32 }
    }

    pub(crate) fn get(&self, place: Place) -> Cell {
        self.index(place).map_or(Cell::Outside, |index| Cell::from_byte(self.text[index]))
    }

    fn set(&mut self, place: Place, cell: Cell) {
        self.text[self.starts[place.row as usize] as usize + place.column as usize] = cell.byte();
    }

    /// A snake's cells, from its tail to its head.
    pub(crate) fn body(&self, snake: Snake) -> impl Iterator<Item = Place> {
        iter::successors(Some(snake.tail), |&place| Some(place.next(self.get(place).onward()?)))
    }

    /// Where a snake faces, unless it is dead.
    pub(crate) fn heading(&self, snake: Snake) -> Option<Direction> {
        match self.get(snake.head) {
            Cell::Head(direction) => Some(direction),
            _ => None,
        }
    }

    /// Whether a snake's neck lies that way from its head.
    pub(crate) fn is_neck(&self, snake: Snake, direction: Direction) -> bool {
        self.get(snake.head.next(direction)).onward() == Some(direction.opposite())
    }

    /// Turns a living snake's head, but not into its neck.
    pub(crate) fn turn(&mut self, snake: Snake, direction: Direction) {
        if self.heading(snake).is_some() && !self.is_neck(snake, direction) {
            self.set(snake.head, Cell::Head(direction));
        }
    }

    pub(crate) fn crash(&mut self, snake: Snake) -> Move {
        self.set(snake.head, Cell::DeadHead);
        Move::Crashed
    }

    /// Moves one snake a cell. The caller replaces a fruit that it eats.
    #[inline]
    pub(crate) fn advance(&mut self, snake: &mut Snake) -> Move {
        let Some(direction) = self.heading(*snake) else { return Move::Crashed };
        let target = snake.head.next(direction);
        let ahead = self.get(target);
        if !ahead.is_open() {
            return self.crash(*snake);
        }
        self.set(snake.head, Cell::Body(direction));
        self.set(target, Cell::Head(direction));
        snake.head = target;
        if ahead == Cell::Fruit {
            self.counts.fruit -= 1;
            return Move::Ate;
        }
        let onward = |board: &Board, place| board.get(place).onward().expect("snakes are whole");
        let tail = snake.tail.next(onward(self, snake.tail));
        self.set(snake.tail, Cell::Empty);
        self.set(tail, Cell::Tail(onward(self, tail)));
        snake.tail = tail;
        Move::Slid
    }

    /// The course's steps: the snakes move one after another, and none turns.
    pub fn run(&mut self, mut snakes: Vec<Snake>, steps: u64) -> Result<()> {
        let limit = DRAWS + DRAWS_A_CELL * self.cells();
        let mut draws = 0;
        for _ in 0..steps {
            snakes.retain_mut(|snake| {
                let outcome = self.advance(snake);
                if outcome == Move::Ate && draws <= limit {
                    draws += self.add_fruit();
                }
                outcome != Move::Crashed
            });
            ensure!(
                draws <= limit,
                "placing the fruit passes the limit of {limit} pairs of draws, since the course's \
                 random numbers seldom or never hit this board's few empty cells"
            );
            if snakes.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn draw_below(&mut self, bound: u32) -> usize {
        self.register = (self.register >> 1) ^ ((self.register & 1) * TAPS);
        (self.register % bound) as usize
    }

    /// Puts a fruit on an empty cell, if there is one. Returns how many random places it tried.
    pub(crate) fn add_fruit(&mut self) -> u64 {
        if self.counts.empty == 0 {
            return 0;
        }
        self.counts.empty -= 1;
        self.counts.fruit += 1;
        for tries in 1..=self.most_draws {
            let row = self.draw_below(self.height() as u32);
            let (start, end) = (self.starts[row], self.starts[row + 1] - 1);
            let index = start as usize + self.draw_below(end - start);
            if self.text[index] == Cell::Empty.byte() {
                self.text[index] = Cell::Fruit.byte();
                return tries;
            }
        }
        let first_empty = memchr::memchr(Cell::Empty.byte(), &self.text);
        self.text[first_empty.expect("an empty cell is counted")] = Cell::Fruit.byte();
        self.most_draws
    }

    /// The nearer of the fruits that come just before and just after a cell in the text.
    pub(crate) fn fruit_near(&self, place: Place) -> Option<Place> {
        let (before, after) = self.text.split_at(self.index(place)?);
        let earlier = memchr::memrchr(Cell::Fruit.byte(), before);
        let later = memchr::memchr(Cell::Fruit.byte(), after).map(|index| before.len() + index);
        let fruits = [earlier, later].into_iter().flatten().map(|index| self.place(index));
        fruits.min_by_key(|fruit| fruit.distance(place))
    }

    /// Takes a snake off the board.
    pub(crate) fn remove(&mut self, snake: Snake) {
        for place in self.body(snake).collect::<Vec<_>>() {
            self.set(place, Cell::Empty);
            self.counts.empty += 1;
        }
    }

    /// Takes the open cells that no snake can reach out of the game, so that they get no fruit and
    /// need no filling. `reached` has an entry for each byte of the text.
    pub(crate) fn fence_off(&mut self, reached: &[bool]) {
        for (byte, _) in self.text.iter_mut().zip(reached).filter(|(_, reached)| !**reached) {
            match Cell::from_byte(*byte) {
                Cell::Empty => {
                    *byte = Cell::Outside.byte();
                    self.counts.empty -= 1;
                }
                Cell::Fruit => self.counts.fruit -= 1,
                _ => {}
            }
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.counts.empty + self.counts.fruit == 0
    }
}

/// Where a cell stands in a text whose rows have these starts.
pub(crate) fn index(starts: &[u32], place: Place) -> Option<usize> {
    // A negative row or column becomes larger than any board.
    let (row, column) = (place.row as u32 as usize, place.column as u32);
    let [start, end, ..] = *starts.get(row..)? else { return None };
    (column < end - start - 1).then(|| (start + column) as usize)
}

#[cfg(test)]
mod tests {
    use crate::snk;

    /// A board, with `/` between its rows, after some steps.
    fn after(board: &str, steps: u64) -> String {
        let mut file = snk::parse(board.replace('/', "\n").into()).unwrap();
        file.board.run(file.snakes, steps).unwrap();
        file.board.rows().join("/")
    }

    #[test]
    fn the_tail_follows_the_head_round_a_bend() {
        assert_eq!(after("dv/ S/  /  ", 1), " s/ v/ S/  ");
    }

    #[test]
    fn a_snake_dies_on_its_own_tail() {
        assert_eq!(after("dv/W<", 1), "dv/x<");
    }

    #[test]
    fn outside_the_text_is_wall() {
        assert_eq!(after("dD/Aa", 1), "dx/xa");
        assert_eq!(after("  s/  S/ ", 1), "  s/  x/ ");
        assert_eq!(after("W/w", 1), "x/w");
    }

    #[test]
    fn a_later_snake_sees_what_an_earlier_one_did() {
        assert_eq!(after("dD Aa", 1), " dDxa");
        assert_eq!(after("dD /W/w", 1), "WdD/w/ ");
    }

    #[test]
    fn snakes_keep_their_numbers_when_their_tails_change_order() {
        // After one step the left snake's tail comes first in the text, yet it still moves second.
        assert_eq!(after("######s/dD   A<", 1), "###### / dD A<a");
        assert_eq!(after("######s/dD   A<", 2), "###### / dxA<a ");
    }

    #[test]
    fn the_last_fruit_on_a_full_board_is_not_replaced() {
        assert_eq!(after("#####/#dD*#/#####", 1), "#####/#d>D#/#####");
    }

    #[test]
    fn a_fruit_goes_to_the_only_empty_cell() {
        assert_eq!(after("######/#dD* #/######", 1), "######/#d>D*#/######");
    }

    #[test]
    fn a_fruit_that_the_register_cannot_place_takes_the_first_empty_cell() {
        // With four rows of four, row 0 only ever comes with column 0 or 2.
        assert_eq!(after("# # /dD*#/####/####", 1), "#*# /d>D#/####/####");
    }

    #[test]
    fn steps_end_once_every_snake_is_dead() {
        assert_eq!(after("dD  ", u64::MAX), "  dx");
    }
}
