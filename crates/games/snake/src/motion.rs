//! What a round remembers for its effects. No rule reads any of it.

use super::cell::{Direction, Food, Place, Side};
use super::pace::Delay;

/// A slower snake glides for this long and then waits, so that it is seen where it really is.
const LONGEST_GLIDE: u32 = 24;
/// How long a burst lasts.
pub const BURST_TICKS: i32 = 36;

/// One end of a snake on its way to the next cell. Through a portal or round the board's edge, the
/// two cells are not neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub from: Place,
    pub to: Place,
    pub way: Direction,
}

/// How a snake moved in the last step.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub side: Side,
    pub head: Slide,
    /// A snake that grows keeps its tail where it was.
    pub tail: Option<Slide>,
    pub meal: Option<Food>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BurstKind {
    Meal(Food),
    /// Points that rise beside a snake that goes this way.
    Points(u32, Direction),
    Crash,
    /// A piece of a snake that leaves the board.
    Puff(Side),
}

#[derive(Clone, Copy)]
pub struct Burst {
    pub place: Place,
    pub kind: BurstKind,
    /// In ticks. It is negative until the burst begins.
    pub age: i32,
}

#[derive(Clone, Default)]
pub struct Motion {
    since_step: u32,
    glide_ticks: u32,
    bursts: Vec<Burst>,
}

impl Motion {
    /// Called at the start of every tick.
    pub fn tick(&mut self) {
        self.since_step = self.since_step.saturating_add(1);
        self.bursts.retain_mut(|burst| {
            burst.age += 1;
            burst.age < BURST_TICKS
        });
    }

    /// Starts the glide of a step. It moves in this very tick, so that a turn shows at once.
    pub fn step(&mut self, delay: Delay) {
        self.since_step = 1;
        self.glide_ticks = delay.ticks().min(LONGEST_GLIDE);
    }

    pub fn burst(&mut self, place: Place, kind: BurstKind) {
        // A meal bursts when the gliding head is halfway over it.
        let age = match kind {
            BurstKind::Meal(_) | BurstKind::Points(..) => -(self.glide_ticks as i32) / 2,
            BurstKind::Crash | BurstKind::Puff(_) => 0,
        };
        self.bursts.push(Burst { place, kind, age });
    }

    /// The bursts of a meal, with the points that it gave if they are to be shown.
    pub fn eat(&mut self, head: Slide, food: Food, points: Option<u32>) {
        self.burst(head.to, BurstKind::Meal(food));
        if let Some(points) = points {
            self.burst(head.to, BurstKind::Points(points, head.way));
        }
    }

    /// The motion so many ticks on, for a finished round, which gets no more ticks.
    pub fn later(&self, ticks: u32) -> Motion {
        let mut later = self.clone();
        for _ in 0..ticks.min(LONGEST_GLIDE + BURST_TICKS as u32) {
            later.tick();
        }
        later
    }

    /// How many pixels the snakes still are from their cells, where a cell has this size.
    pub fn lag(&self, size: i32) -> i32 {
        let left = self.glide_ticks.saturating_sub(self.since_step);
        size * left as i32 / self.glide_ticks.max(1) as i32
    }

    /// The bursts that have begun.
    pub fn bursts(&self) -> impl Iterator<Item = &Burst> {
        self.bursts.iter().filter(|burst| burst.age >= 0)
    }
}

#[test]
fn a_snake_moves_in_every_tick_and_has_arrived_before_the_next_step() {
    let mut motion = Motion::default();
    motion.step(Delay::default());
    let lags: Vec<i32> = (0..12).map(|ticks| motion.later(ticks).lag(24)).collect();
    assert_eq!(lags, [22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0]);
}
