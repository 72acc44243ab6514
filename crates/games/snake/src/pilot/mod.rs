//! The computer's steering, for the autopilot and for rivals. No rule reads any of it.

mod cycle;
mod search;

use std::cmp::Reverse;

use cycle::Cycle;
use fangkuai_kit::Random;
use search::Search;
pub use search::Sight;

use super::arena::Arena;
use super::cell::Direction;

/// One step in so many, a snake that sees no fruit turns for no reason.
const WANDER: usize = 5;
/// One time in so many that a snake passes up a fruit as too risky, it roams for a while.
const ROAM: usize = 4;
const LONGEST_ROAM: usize = 60;

/// What keeps a snake from circling for ever by a fruit that it dare not take.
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
    /// By contestant.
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
        let heading = arena.board.heading(runner.snake).filter(|_| runner.died.is_none())?;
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
        let (board, runner) = (&arena.board, &arena.contestants()[contestant]);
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
        let far_fruit = (nearest.is_none() && sight == Sight::FULL).then(|| board.fruit_near(head));
        let wanders = (roams || nearest.is_none()) && self.random.below(WANDER) == 0;
        let preferred =
            if wanders { heading.turned(1 + 2 * self.random.below(2)) } else { heading };
        let onto_tour = self.cycle.as_ref().map(|cycle| cycle.onward(head));
        let best = outlooks.into_iter().max_by_key(|(way, outlook)| {
            let target = head.next(*way);
            let room = if outlook.is_safe { usize::MAX } else { outlook.room };
            let fruit = outlook.fruit.or(far_fruit.flatten().map(|far| far.distance(target)));
            let fruit = fruit.filter(|_| !roams).unwrap_or(u32::MAX);
            (room, !is_contested(*way), onto_tour == Some(*way), Reverse(fruit), *way == preferred)
        });
        best.map(|(way, _)| way)
    }
}
