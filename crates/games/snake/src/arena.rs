//! A board in play: whose snake is whose, the turns that wait, and one step of them all.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use anyhow::{Result, ensure};
use fangkuai_kit::Random;

use super::board::{Board, Move, Snake};
use super::cell::{Cell, Direction, Food, Place, Side};
use super::motion::{BurstKind, Motion, Slide, Stride};
use super::snk;

/// The largest board in play, in bytes. A replay carries its board and is verified within a second.
pub const LIMIT: u64 = 1 << 20;
/// The most fruits that one game may grow, and the most random places tried for each. These too
/// bound the time that verifying a replay can take.
const MOST_FRUITS: u32 = 10_000;
const MOST_DRAWS: u64 = 1024;
const QUEUED_TURNS: usize = 3;
/// Snakes that nobody steers (drifters) turn at random once in this many steps.
const DRIFT_EVERY: u32 = 6;

/// A snake that was alive at the start.
#[derive(Clone)]
pub struct Runner {
    pub snake: Snake,
    pub side: Side,
    pub length: u32,
    pub eaten: u32,
    /// The number of the step that killed it.
    pub died: Option<u32>,
    /// Where it was before the last step.
    before: Snake,
    turns: VecDeque<Direction>,
    /// Whether the current step kills it. Only `step_at_once` sets this.
    will_crash: bool,
}

impl Runner {
    /// Where its head is, as the `state` line says it.
    pub fn column_and_row(&self) -> [i32; 2] {
        [self.snake.head.column, self.snake.head.row]
    }

    /// How it moved in the last step, if it did.
    pub fn stride(&self) -> Option<Stride> {
        let slide = |from: Place, to: Place| {
            let way = Direction::ALL.into_iter().find(|&way| from.next(way) == to)?;
            Some(Slide { from, to, way })
        };
        let head = slide(self.before.head, self.snake.head)?;
        let tail = slide(self.before.tail, self.snake.tail);
        Some(Stride { side: self.side, head, tail, meal: tail.is_none().then_some(Food::Fruit) })
    }
}

#[derive(Clone)]
pub struct Arena {
    pub board: Board,
    /// First the contestants, alive or dead, and then the living drifters. A contestant is a snake
    /// that a person or the computer steers.
    runners: Vec<Runner>,
    contestants: usize,
    /// The owner of each piece of snake, by its index in the board's text.
    sides: Vec<Side>,
    steps: u32,
    fruits_left: u32,
    random: Random,
}

impl Arena {
    /// The first living snakes are the contestants, one for each of the `sides`, of which the
    /// first `needed` must be there. The other snakes drift.
    pub fn new(text: &str, sides: &[Side], needed: usize, seed: u64) -> Result<Arena> {
        ensure!(text.len() as u64 <= LIMIT, "a board in play is at most {} KiB", LIMIT >> 10);
        let snk::BoardFile { board, mut snakes, .. } = snk::parse(text.into())?;
        snakes.retain(|&snake| board.heading(snake).is_some());
        ensure!(!snakes.is_empty(), "the board has no living snake; draw one, such as d>D");
        ensure!(snakes.len() >= needed, "this mode needs a board with {needed} living snakes");
        let runner = |(nth, &snake)| Runner {
            snake,
            side: sides.get(nth).copied().unwrap_or(Side::Rival),
            length: board.body(snake).count() as u32,
            eaten: 0,
            died: None,
            before: snake,
            turns: VecDeque::new(),
            will_crash: false,
        };
        let mut arena = Arena {
            runners: snakes.iter().enumerate().map(runner).collect(),
            contestants: sides.len().min(snakes.len()),
            sides: vec![Side::Nobody; board.text().len()],
            board,
            steps: 0,
            fruits_left: MOST_FRUITS,
            random: Random::new(seed),
        };
        for nth in 0..snakes.len() {
            arena.paint(nth, arena.runners[nth].side);
        }
        arena.board.fence_off(&arena.reachable());
        arena.reseed(seed);
        Ok(arena)
    }

    /// Gives the fruit and the drifters' turns another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.random = Random::new(seed);
        let register = NonZeroU32::new(self.random.next_u64() as u32);
        self.board.set_fruit_register(register.unwrap_or(NonZeroU32::MIN), MOST_DRAWS);
    }

    fn paint(&mut self, nth: usize, side: Side) {
        for place in self.board.body(self.runners[nth].snake) {
            if let Some(index) = self.board.index(place) {
                self.sides[index] = side;
            }
        }
    }

    /// For each index of the board's text, whether some living snake could ever get there.
    fn reachable(&self) -> Vec<bool> {
        let mut reached = vec![false; self.sides.len()];
        let mut waiting: Vec<Place> = self.runners.iter().map(|r| r.snake.head).collect();
        while let Some(place) = waiting.pop() {
            for next in Direction::ALL.map(|direction| place.next(direction)) {
                let Some(index) = self.board.index(next) else { continue };
                let passable = self.board.get(next).is_open() || self.sides[index] != Side::Nobody;
                if passable && !reached[index] {
                    reached[index] = true;
                    waiting.push(next);
                }
            }
        }
        reached
    }

    pub fn contestants(&self) -> &[Runner] {
        &self.runners[..self.contestants]
    }

    /// How the snakes moved in the last step.
    pub fn strides(&self) -> impl Iterator<Item = Stride> {
        self.runners.iter().filter_map(Runner::stride)
    }

    /// Starts the bursts of the contestants' meals and crashes in the last step. `points` is what a
    /// fruit gave the first snake, if that is to be shown.
    pub fn add_bursts(&self, motion: &mut Motion, points: Option<u32>) {
        for runner in self.contestants() {
            if runner.died == Some(self.steps) {
                motion.burst(runner.snake.head, BurstKind::Crash);
            } else if let Some(Stride { head, meal: Some(food), .. }) = runner.stride() {
                motion.eat(head, food, points.filter(|_| runner.side == Side::First));
            }
        }
    }

    /// Whether the board has more than one snake that lives or is a contestant.
    pub fn has_company(&self) -> bool {
        self.runners.len() > 1
    }

    /// Who owns the piece of snake in this place.
    pub fn side(&self, place: Place) -> Side {
        self.board.index(place).map_or(Side::Nobody, |index| self.sides[index])
    }

    /// Queues a player's turn, to be taken at a step of its own, and returns whether it was kept.
    /// A turn is dropped if it leads into the neck or changes nothing, or if the queue is full.
    pub fn queue_turn(&mut self, contestant: usize, direction: Direction) -> bool {
        let Runner { snake, turns, .. } = &mut self.runners[contestant];
        let is_useless = match turns.back() {
            Some(&last) => direction == last || direction == last.opposite(),
            None => {
                let is_straight_on = self.board.heading(*snake) == Some(direction)
                    && self.board.is_neck(*snake, direction.opposite());
                is_straight_on || self.board.is_neck(*snake, direction)
            }
        };
        let is_kept = !is_useless && turns.len() < QUEUED_TURNS;
        if is_kept {
            turns.push_back(direction);
        }
        is_kept
    }

    pub fn forget_turns(&mut self, contestant: usize) {
        self.runners[contestant].turns.clear();
    }

    /// Turns a contestant at once, if it exists and is alive.
    pub fn turn(&mut self, contestant: usize, direction: Direction) {
        if let Some(runner) = self.contestants().get(contestant).filter(|r| r.died.is_none()) {
            self.board.turn(runner.snake, direction);
        }
    }

    /// Whether a living snake's head stands in this place, and which way it faces.
    pub fn living_head(&self, place: Place) -> Option<Direction> {
        match self.board.get(place) {
            Cell::Head(direction) if self.side(place) != Side::Nobody => Some(direction),
            _ => None,
        }
    }

    /// The course's step: each snake moves in its turn, and sees what the earlier ones did.
    pub fn step_in_order(&mut self) {
        self.take_turns();
        for nth in 0..self.runners.len() {
            if self.advance(nth) == Move::Ate {
                self.add_fruit();
            }
        }
        self.drop_dead_drifters();
    }

    /// A step in which every snake sees the board as it was, and two that want one cell both die.
    pub fn step_at_once(&mut self) {
        self.take_turns();
        for nth in 0..self.runners.len() {
            self.runners[nth].will_crash = !self.has_clear_way(self.runners[nth].snake);
        }
        let mut eaten = 0;
        for nth in 0..self.runners.len() {
            if self.advance(nth) == Move::Ate {
                eaten += 1;
            }
        }
        for _ in 0..eaten {
            self.add_fruit();
        }
        self.drop_dead_drifters();
    }

    /// Whether the cell ahead is open, and no other snake is about to enter it.
    fn has_clear_way(&self, snake: Snake) -> bool {
        let Some(heading) = self.board.heading(snake) else { return false };
        let target = snake.head.next(heading);
        let is_entered_from =
            |side: &Direction| self.living_head(target.next(*side)) == Some(side.opposite());
        self.board.get(target).is_open()
            && Direction::ALL.into_iter().filter(is_entered_from).count() == 1
    }

    fn take_turns(&mut self) {
        self.steps += 1;
        for nth in 0..self.contestants {
            if let Some(direction) = self.runners[nth].turns.pop_front() {
                self.turn(nth, direction);
            }
        }
        if self.steps.is_multiple_of(DRIFT_EVERY) {
            for drifter in &self.runners[self.contestants..] {
                let quarters = 1 + 2 * self.random.below(2);
                if let Some(heading) = self.board.heading(drifter.snake) {
                    self.board.turn(drifter.snake, heading.turned(quarters));
                }
            }
        }
    }

    fn advance(&mut self, nth: usize) -> Move {
        let runner = &mut self.runners[nth];
        if runner.died.is_some() {
            return Move::Crashed;
        }
        runner.before = runner.snake;
        let outcome = if runner.will_crash {
            self.board.crash(runner.snake)
        } else {
            self.board.advance(&mut runner.snake)
        };
        if outcome == Move::Ate {
            runner.length += 1;
            runner.eaten += 1;
        }
        if outcome == Move::Crashed {
            runner.died = Some(self.steps);
            self.paint(nth, Side::Nobody);
        } else if let Some(index) = self.board.index(runner.snake.head) {
            self.sides[index] = runner.side;
        }
        outcome
    }

    fn add_fruit(&mut self) {
        if self.fruits_left > 0 {
            self.fruits_left -= 1;
            self.board.add_fruit();
        }
    }

    fn drop_dead_drifters(&mut self) {
        self.runners.extract_if(self.contestants.., |runner| runner.died.is_some()).for_each(drop);
    }

    /// Takes off the board the contestants that died exactly `steps_ago` steps ago.
    pub fn sweep(&mut self, steps_ago: u32) {
        for runner in &self.runners[..self.contestants] {
            if runner.died.is_some_and(|step| step + steps_ago == self.steps) {
                self.board.remove(runner.snake);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Down, Left, Right, Up};

    use super::*;

    fn arena(board: &str, sides: &[Side], seed: u64) -> Arena {
        Arena::new(&board.replace('/', "\n"), sides, sides.len(), seed).unwrap()
    }

    fn picture(arena: &Arena) -> String {
        arena.board.rows().join("/")
    }

    fn after_a_step_at_once(board: &str) -> String {
        let mut arena = arena(board, &[Side::First, Side::Second], 0);
        arena.step_at_once();
        picture(&arena)
    }

    #[test]
    fn turns_wait_for_a_step_each_and_useless_ones_are_dropped() {
        let mut arena = arena("    /    /d>D ", &[Side::First], 0);
        let kept = [Right, Left, Up, Up, Down, Left, Up, Right].map(|d| arena.queue_turn(0, d));
        assert_eq!(kept, [false, false, true, false, false, true, true, false]);
        for _ in 0..3 {
            arena.step_in_order();
        }
        assert_eq!(picture(&arena), " W  / ^a /    ");
    }

    #[test]
    fn a_head_drawn_askew_still_knows_its_neck() {
        let mut arena = arena("    /d>W ", &[Side::First], 0);
        assert!(!arena.queue_turn(0, Left));
        assert!(arena.queue_turn(0, Up) && arena.queue_turn(0, Left));
    }

    #[test]
    fn drifters_turn_left_or_right_on_the_sixth_step() {
        let board = "dD        /          /dD        /          ";
        let headings = (0..8).map(|seed| {
            let mut arena = arena(board, &[Side::First], seed);
            for _ in 0..5 {
                arena.step_in_order();
            }
            assert_eq!(arena.board.rows()[2], "     dD   ");
            arena.step_in_order();
            arena.board.heading(arena.runners[1].snake).unwrap()
        });
        let headings: Vec<_> = headings.collect();
        assert!(headings.contains(&Up) && headings.contains(&Down) && !headings.contains(&Right));
    }

    #[test]
    fn at_once_two_heads_that_meet_both_die() {
        assert_eq!(after_a_step_at_once("#dD Aa#"), "#dx xa#");
        assert_eq!(after_a_step_at_once("#dD*Aa#"), "#dx*xa#");
        assert_eq!(after_a_step_at_once("#dDAa#"), "#dxxa#");
    }

    #[test]
    fn at_once_a_tail_kills_whichever_snake_is_numbered_first() {
        assert_eq!(after_a_step_at_once("dDdD "), "dx dD");
        assert_eq!(after_a_step_at_once(" AaAa"), "Aa xa");
    }

    #[test]
    fn a_stray_head_contests_no_cell() {
        assert_eq!(after_a_step_at_once("dD A/dD "), " dDA/ dD");
    }

    #[test]
    fn walled_off_cells_get_no_fruit_and_need_no_filling() {
        for seed in 0..8 {
            let mut arena = arena("  #dD* # *  ", &[Side::First], seed);
            arena.step_in_order();
            assert_eq!(picture(&arena), "  #d>D*# *  ");
            arena.step_in_order();
            assert!(arena.board.is_full());
        }
    }

    #[test]
    fn the_player_has_the_first_living_snake() {
        let arena = arena("dx d>D ", &[Side::First], 0);
        assert_eq!(arena.contestants()[0].length, 3);
    }
}
