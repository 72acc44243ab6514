//! The preview's player playing on and on by the real rules, for the benchmark.

use fangkuai_kit::Seat;

use super::controls::steer;
use super::demo::{self, Plan};
use super::rules::field::{Field, ModeRules};
use super::rules::handling::Handling;
use super::rules::position::Position;

/// Rules under which only topping out ends a round.
struct Endless;

impl ModeRules for Endless {}

/// An endless round, played by the player of the menu's preview.
pub struct Autoplay {
    field: Field<Endless>,
}

impl Autoplay {
    pub fn new(seed: u64) -> Autoplay {
        Autoplay { field: Field::new(Endless, Handling::DEFAULT, Position::empty(seed)) }
    }

    /// The plan for the piece in play, or `None` once the round is lost.
    pub fn decide(&self) -> Option<Plan> {
        demo::plan(&self.field.position)
    }

    /// Presses a plan's keys in one tick.
    pub fn follow(&mut self, plan: &Plan) {
        let mut sounds = Vec::new();
        for action in plan.keys(Seat::FIRST) {
            steer(&mut self.field, Seat::FIRST, action, &mut sounds);
        }
        self.field.end_tick(&mut sounds);
    }

    pub fn lines(&self) -> u32 {
        self.field.lines()
    }
}
