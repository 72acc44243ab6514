//! The rules of a round for one player: the classic game, or a level with its goal and its rivals.

use anyhow::Result;
use fangkuai_kit::{Action, Phrase, Sound};

use super::arena::{Arena, Runner};
use super::cell::Side;
use super::controls::Order;
use super::motion::Motion;
use super::pace::{Delay, Pace};
use super::pilot::{Pilot, Sight};
use super::snk;

/// The sides of a level's first snakes. Any further snakes drift.
const LEVEL_SIDES: [Side; 4] = [Side::First, Side::Rival, Side::Rival, Side::Rival];
/// In a level, a dead rival is gone after this many steps, so that it blocks no door.
const SWEPT_AFTER: u32 = 10;
/// A fruit is worth this number divided by the ticks of the slowest step towards it, but at least
/// `FEWEST_POINTS` and at most `MOST_POINTS`.
const POINTS_BY_TICKS: u32 = 120;
const FEWEST_POINTS: u32 = 1;
const MOST_POINTS: u32 = 30;
const BONUS_PER_LEVEL: u32 = 100;
/// What earns each star: the length in classic, and in a level the points that a fruit gave on
/// average. Those are any speed, the usual one, and a tenth of a second a step.
pub const STAR_LENGTHS: [u32; 3] = [10, 25, 50];
const STAR_POINTS: [u32; 3] = [FEWEST_POINTS, 10, 20];

/// What a level asks for.
#[derive(Clone, Copy)]
pub struct LevelRules {
    pub level: u32,
    /// The fruits to eat before any rival has as many.
    pub goal: u32,
    pub name: Phrase,
    /// What a level without rivals teaches.
    pub tip: Option<Phrase>,
    pub rival_sight: Sight,
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Won,
    Crashed,
    /// A rival reached the goal first.
    Beaten,
}

#[derive(Clone)]
pub struct Solo {
    pub arena: Arena,
    pub level_rules: Option<LevelRules>,
    pub pace: Pace,
    pub ticks: u32,
    pub score: u32,
    pub on_autopilot: bool,
    pub was_helped: bool,
    pub end: Option<End>,
    pub is_custom: bool,
    /// The slowest step since the last fruit.
    slowest: Option<Delay>,
    pub pilot: Pilot,
    pub motion: Motion,
}

impl Solo {
    pub fn classic(board: Option<&str>, delay: Delay, seed: u64) -> Result<Solo> {
        let arena = Arena::new(board.unwrap_or(snk::DEFAULT), &[Side::First], 1, seed)?;
        Ok(Solo { is_custom: board.is_some(), ..Solo::new(arena, delay, seed) })
    }

    pub fn level(board: &str, rules: LevelRules, delay: Delay, seed: u64) -> Result<Solo> {
        let arena = Arena::new(board, &LEVEL_SIDES, 1, seed)?;
        Ok(Solo { level_rules: Some(rules), ..Solo::new(arena, delay, seed) })
    }

    fn new(arena: Arena, delay: Delay, seed: u64) -> Solo {
        Solo {
            pilot: Pilot::new(&arena, seed),
            arena,
            level_rules: None,
            pace: Pace::new(delay),
            ticks: 0,
            score: 0,
            on_autopilot: false,
            was_helped: false,
            end: None,
            is_custom: false,
            slowest: None,
            motion: Motion::default(),
        }
    }

    pub fn player(&self) -> &Runner {
        &self.arena.contestants()[0]
    }

    /// What the leading rival has eaten, if the level has rivals.
    pub fn rival_eaten(&self) -> Option<u32> {
        self.arena.contestants()[1..].iter().map(|rival| rival.eaten).max()
    }

    /// The stars of a finished round, unless it is one that earns none.
    pub fn stars(&self) -> Option<usize> {
        if self.was_helped || self.is_custom {
            return None;
        }
        let (reached, marks) = match self.level_rules {
            None => (self.player().length, STAR_LENGTHS),
            Some(rules) if self.end == Some(End::Won) => {
                let from_fruit = self.score - rules.level * BONUS_PER_LEVEL;
                (from_fruit / self.player().eaten.max(1), STAR_POINTS)
            }
            Some(_) => return None,
        };
        Some(marks.into_iter().filter(|&mark| reached >= mark).count())
    }

    pub fn play_tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.ticks += 1;
        self.motion.tick();
        // The computer turns only when it sees a step coming. So a change of speed never causes a
        // step in this same tick, and a step waits one tick for an autopilot that has just begun.
        let is_due = self.pace.is_due();
        let was_on_autopilot = self.on_autopilot;
        for order in actions.iter().copied().filter_map(Order::of) {
            self.obey(order, sounds);
        }
        if is_due && (was_on_autopilot || !self.on_autopilot) {
            self.pace.restart();
            self.step(sounds);
        } else {
            self.pace.wait();
        }
    }

    fn obey(&mut self, order: Order, sounds: &mut Vec<Sound>) {
        match order {
            Order::Key(0, direction) if !self.on_autopilot => {
                let is_kept = self.arena.queue_turn(0, direction);
                if is_kept {
                    sounds.push(Sound::Turn);
                }
            }
            Order::Computer(contestant, direction) if contestant > 0 || self.on_autopilot => {
                self.arena.turn(contestant, direction);
            }
            Order::Key(..) | Order::Computer(..) => {}
            Order::Slower => self.pace.delay = self.pace.delay.slower(),
            Order::Faster => self.pace.delay = self.pace.delay.faster(),
            Order::Autopilot => {
                self.on_autopilot = !self.on_autopilot;
                self.was_helped = true;
                self.arena.forget_turns(0);
            }
        }
    }

    fn step(&mut self, sounds: &mut Vec<Sound>) {
        let eaten = self.player().eaten;
        let rival_eaten = self.rival_eaten();
        self.arena.step_in_order();
        self.arena.sweep(SWEPT_AFTER);
        let slowest = self.slowest.take().map_or(self.pace.delay, |d| d.max(self.pace.delay));
        let points = (POINTS_BY_TICKS / slowest.ticks()).clamp(FEWEST_POINTS, MOST_POINTS);
        if self.player().eaten > eaten {
            self.score += points;
            sounds.push(Sound::Hit);
        } else {
            self.slowest = Some(slowest);
        }
        self.motion.step(self.pace.delay);
        self.arena.add_bursts(&mut self.motion, Some(points));
        if self.rival_eaten() > rival_eaten {
            sounds.push(Sound::Miss);
        }
        self.end = self.verdict();
        match self.end {
            Some(End::Won) => {
                self.score += self.level_rules.map_or(0, |rules| rules.level * BONUS_PER_LEVEL);
                sounds.push(Sound::Win);
            }
            Some(End::Crashed) => sounds.extend([Sound::Thud, Sound::GameOver]),
            Some(End::Beaten) => sounds.push(Sound::GameOver),
            None => {}
        }
    }

    fn verdict(&self) -> Option<End> {
        let reaches_goal = |eaten| self.level_rules.is_some_and(|rules| eaten >= rules.goal);
        if self.player().died.is_some() {
            Some(End::Crashed)
        } else if self.arena.board.is_full() || reaches_goal(self.player().eaten) {
            Some(End::Won)
        } else if self.rival_eaten().is_some_and(reaches_goal) {
            Some(End::Beaten)
        } else {
            None
        }
    }
}
