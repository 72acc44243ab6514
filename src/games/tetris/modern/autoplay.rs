//! The computer playing on and on by the real rules, for the benchmark.

use super::player::{self, Plan};
use super::rules::{Goal, Modern};
use super::setup::ModernSetup;
use crate::kit::Game;

/// A round of practice, which has no end but topping out.
pub struct Autoplay(Modern);

impl Autoplay {
    pub fn new(seed: u64) -> Autoplay {
        Autoplay(ModernSetup::new(Goal::Practice).start(seed).expect("the default setup is valid"))
    }

    /// The plan for the piece in play, or `None` once the round is lost.
    pub fn decide(&self) -> Option<Plan> {
        player::plan(&self.0.position, true)
    }

    /// Presses a plan's keys in one tick.
    pub fn follow(&mut self, plan: &Plan) {
        self.0.tick(&plan.keys(usize::MAX), &mut Vec::new());
    }

    pub fn lines(&self) -> u32 {
        self.0.lines()
    }
}
