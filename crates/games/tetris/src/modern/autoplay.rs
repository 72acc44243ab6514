//! The preview's player playing on and on by the real rules, for the benchmark.

use fangkuai_kit::Seat;

use super::controls::steer;
use super::demo::{self, Plan};
use super::rules::field::{Field, ModeRules};
use super::rules::handling::Handling;
use super::rules::position::Position;

/// No end but topping out.
struct Endless;

impl ModeRules for Endless {}

pub struct Autoplay(Field<Endless>);

impl Autoplay {
    pub fn new(seed: u64) -> Autoplay {
        Autoplay(Field::new(Endless, Handling::DEFAULT, Position::empty(seed)))
    }

    /// The plan for the piece in play, or `None` once the round is lost.
    pub fn decide(&self) -> Option<Plan> {
        demo::plan(&self.0.position)
    }

    /// Presses a plan's keys in one tick.
    pub fn follow(&mut self, plan: &Plan) {
        let mut sounds = Vec::new();
        for action in plan.keys(Seat::FIRST, usize::MAX) {
            steer(&mut self.0, Seat::FIRST, action, &mut sounds);
        }
        self.0.end_tick(&mut sounds);
    }

    pub fn lines(&self) -> u32 {
        self.0.lines()
    }
}
