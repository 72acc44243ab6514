//! The computer's steering, for the autopilot and for rivals. The rules do not depend on it,
//! because a replay holds the turns that it chose.

mod cycle;
mod search;

use std::cmp::Reverse;

use cycle::Cycle;
use fangkuai_kit::Random;
use search::Search;
pub use search::Sight;

use super::arena::Arena;
use super::cell::Direction;

/// A snake that sees no fruit turns at random in one of this many steps.
const WANDER: usize = 5;
/// A snake that passes up a fruit as too risky starts to roam in one of this many cases.
const ROAM: usize = 4;
const LONGEST_ROAM: usize = 60;

/// A roaming snake ignores fruit for a while. That keeps it from circling for ever by a fruit that
/// is never safe to take.
#[derive(Clone, Copy, Default)]
struct Roaming {
    eaten: u32,
    /// How often it has passed up a fruit since its last meal. The more, the longer it roams.
    passed_up: usize,
    /// The steps for which it still ignores fruit.
    steps_left: usize,
}

impl Roaming {
    /// Whether the snake ignores fruit in this step.
    fn roams(&mut self, eaten: u32, passes_up: bool, random: &mut Random) -> bool {
        if eaten != self.eaten {
            *self = Roaming { eaten, ..Roaming::default() };
        }
        self.steps_left = self.steps_left.saturating_sub(1);
        if passes_up && self.steps_left == 0 {
            self.passed_up += 1;
            if random.below(ROAM) == 0 {
                self.steps_left = random.below(self.passed_up.min(LONGEST_ROAM));
            }
        }
        self.steps_left > 0
    }
}

#[derive(Clone)]
pub struct Pilot {
    /// A tour of the board, if it is one bare room with one snake.
    cycle: Option<Cycle>,
    search: Search,
    /// One for each contestant.
    roamings: Vec<Roaming>,
    random: Random,
}

impl Pilot {
    pub fn new(arena: &Arena, seed: u64) -> Pilot {
        Pilot {
            cycle: Cycle::of(arena),
            search: Search::default(),
            roamings: vec![Roaming::default(); arena.contestants().len()],
            random: Random::new(!seed),
        }
    }

    /// The turn that a contestant should take before the coming step, if any.
    pub fn turn(&mut self, arena: &Arena, contestant: usize, sight: Sight) -> Option<Direction> {
        let runner = &arena.contestants()[contestant];
        if runner.died.is_some() {
            return None;
        }
        let heading = arena.board.heading(runner.snake)?;
        let toured = self.cycle.as_ref().and_then(|cycle| cycle.lead(&arena.board, runner));
        let way = toured.or_else(|| self.forage(arena, contestant, heading, sight));
        way.filter(|&way| way != heading)
    }

    /// The safest way, and among safe ways the one that joins the tour or is nearest to a fruit.
    fn forage(
        &mut self,
        arena: &Arena,
        contestant: usize,
        heading: Direction,
        sight: Sight,
    ) -> Option<Direction> {
        let board = &arena.board;
        let runner = &arena.contestants()[contestant];
        let head = runner.snake.head;
        let open = Direction::ALL.into_iter().filter(|&way| board.get(head.next(way)).is_open());
        let outlooks: Vec<_> =
            open.map(|way| (way, self.search.look(board, runner, way, sight))).collect();
        let nearest = outlooks.iter().filter_map(|(_, outlook)| outlook.fruit).min();
        let is_contested = |way| {
            let beside = Direction::ALL.map(|side| head.next(way).next(side));
            beside.iter().any(|&place| place != head && arena.living_head(place).is_some())
        };
        let passes_up =
            outlooks.iter().all(|(way, o)| !o.is_safe || o.fruit != nearest || is_contested(*way));
        let roams = self.roamings[contestant].roams(runner.eaten, passes_up, &mut self.random);
        let far_fruit =
            if nearest.is_none() && sight == Sight::FULL { board.fruit_near(head) } else { None };
        let wanders = (roams || nearest.is_none()) && self.random.below(WANDER) == 0;
        let preferred =
            if wanders { heading.turned(1 + 2 * self.random.below(2)) } else { heading };
        let onto_tour = self.cycle.as_ref().map(|cycle| cycle.onward(head));
        let best = outlooks.into_iter().max_by_key(|(way, outlook)| {
            let target = head.next(*way);
            let room = if outlook.is_safe { usize::MAX } else { outlook.room };
            let fruit = outlook.fruit.or(far_fruit.map(|far| far.distance(target)));
            let fruit = if roams { u32::MAX } else { fruit.unwrap_or(u32::MAX) };
            // These are compared in order, so each only breaks the ties of those before it.
            (room, !is_contested(*way), onto_tour == Some(*way), Reverse(fruit), *way == preferred)
        });
        best.map(|(way, _)| way)
    }
}
