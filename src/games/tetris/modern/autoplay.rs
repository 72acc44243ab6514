//! The computer playing on and on by the real rules, for the benchmark.

use super::player::{self, Plan};
use super::rules::{Goal, Modern};
use super::setup::ModernSetup;
use crate::bgi::Canvas;
use crate::kit::{Game, Keymap, Lang, Prefs, Screen};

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

    /// Presses a plan's keys in one tick, and lets some more ticks pass.
    pub fn follow(&mut self, plan: &Plan, idle_ticks: u32) {
        let sounds = &mut Vec::new();
        self.0.tick(&plan.keys(usize::MAX), sounds);
        (0..idle_ticks).for_each(|_| self.0.tick(&[], sounds));
    }

    pub fn lines(&self) -> u32 {
        self.0.lines()
    }

    pub fn draw(&self, canvas: &mut Canvas, patterns: bool) {
        let prefs = Prefs { patterns, ..Prefs::default() };
        let keys = Keymap::new(super::PRACTICE.controls, &Default::default());
        self.0.draw(&mut Screen::new(canvas, Lang::En, &prefs, &keys));
    }
}
