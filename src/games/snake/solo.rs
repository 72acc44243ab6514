//! A round for one player: the classic game, or a level with its goal and its rivals.

use anyhow::Result;
use serde_json::{Value, json};

use super::arena::{Arena, Runner, Side};
use super::controls::{self, Order};
use super::pace::{Delay, Pace};
use super::pilot::{Pilot, Sight};
use super::{levels, view};
use crate::kit::{Action, Game, Rect, Screen, Sound, Status};

/// In a level, the snakes that the computer steers. Any more drift.
const LEVEL_SIDES: [Side; 4] = [Side::First, Side::Rival, Side::Rival, Side::Rival];
/// In a level, a dead rival is gone after this many steps, so that it blocks no door.
const SWEPT_AFTER: u32 = 10;
/// A fruit is worth this divided by the ticks of the slowest step towards it, within `POINTS`.
const POINTS_BY_TICKS: u32 = 120;
const POINTS: (u32, u32) = (1, 30);
const BONUS_PER_LEVEL: u32 = 100;

/// What a level asks for.
#[derive(Clone, Copy)]
pub struct Quest {
    pub level: u32,
    /// The fruits to eat before any rival has as many.
    pub goal: u32,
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
    pub quest: Option<Quest>,
    pub pace: Pace,
    pub ticks: u32,
    pub score: u32,
    pub on_autopilot: bool,
    pub was_helped: bool,
    pub end: Option<End>,
    is_custom: bool,
    /// The slowest step since the last fruit.
    slowest: Option<Delay>,
    pilot: Pilot,
}

impl Solo {
    pub fn classic(board: Option<&str>, delay: Delay, seed: u64) -> Result<Solo> {
        let arena = Arena::new(board.unwrap_or(super::snk::DEFAULT), &[Side::First], 1, seed)?;
        Ok(Solo { is_custom: board.is_some(), ..Solo::new(arena, delay, seed) })
    }

    pub fn level(board: &str, quest: Quest, delay: Delay, seed: u64) -> Result<Solo> {
        let arena = Arena::new(board, &LEVEL_SIDES, 1, seed)?;
        Ok(Solo { quest: Some(quest), ..Solo::new(arena, delay, seed) })
    }

    fn new(arena: Arena, delay: Delay, seed: u64) -> Solo {
        Solo {
            pilot: Pilot::new(&arena, seed),
            arena,
            quest: None,
            pace: Pace::new(delay),
            ticks: 0,
            score: 0,
            on_autopilot: false,
            was_helped: false,
            end: None,
            is_custom: false,
            slowest: None,
        }
    }

    pub fn player(&self) -> &Runner {
        &self.arena.contestants()[0]
    }

    /// What the leading rival has eaten, if the level has rivals.
    pub fn rival_eaten(&self) -> Option<u32> {
        self.arena.contestants()[1..].iter().map(|rival| rival.eaten).max()
    }

    fn obey(&mut self, order: Order, sounds: &mut Vec<Sound>) {
        match order {
            Order::Key(0, direction) if !self.on_autopilot => {
                sounds.extend(self.arena.queue_turn(0, direction).then_some(Sound::Turn));
            }
            Order::Computer(contestant, direction) if contestant > 0 || self.on_autopilot => {
                self.arena.turn(contestant, direction);
            }
            Order::Key(..) | Order::Computer(..) => {}
            Order::Slower => self.pace.delay = self.pace.delay.slower(),
            Order::Faster => self.pace.delay = self.pace.delay.faster(),
            Order::Autopilot => {
                self.on_autopilot ^= true;
                self.was_helped = true;
                self.arena.forget_turns(0);
            }
        }
    }

    fn step(&mut self, sounds: &mut Vec<Sound>) {
        let (eaten, rival_eaten) = (self.player().eaten, self.rival_eaten());
        self.arena.step_in_order();
        self.arena.sweep(SWEPT_AFTER);
        let slowest = self.slowest.take().map_or(self.pace.delay, |d| d.max(self.pace.delay));
        if self.player().eaten > eaten {
            self.score += (POINTS_BY_TICKS / slowest.ticks()).clamp(POINTS.0, POINTS.1);
            sounds.push(Sound::Hit);
        } else {
            self.slowest = Some(slowest);
        }
        sounds.extend((self.rival_eaten() > rival_eaten).then_some(Sound::Miss));
        self.end = self.verdict();
        if self.end == Some(End::Won) {
            self.score += self.quest.map_or(0, |quest| quest.level * BONUS_PER_LEVEL);
        }
        sounds
            .extend(self.end.map(|end| if end == End::Won { Sound::Win } else { Sound::GameOver }));
    }

    fn verdict(&self) -> Option<End> {
        let reaches_goal = |eaten| self.quest.is_some_and(|quest| eaten >= quest.goal);
        if self.player().died.is_some() {
            Some(End::Crashed)
        } else if self.arena.board.is_full() || reaches_goal(self.player().eaten) {
            Some(End::Won)
        } else {
            self.rival_eaten().is_some_and(reaches_goal).then_some(End::Beaten)
        }
    }
}

impl Game for Solo {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.ticks += 1;
        // The computer has turned only if it saw the step coming, so no order brings one forward,
        // and a step waits a tick for an autopilot that has just taken over.
        let (is_due, was_on_autopilot) = (self.pace.is_due(), self.on_autopilot);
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

    fn status(&self) -> Status {
        Status {
            score: self.score.into(),
            level: self.quest.map_or(1, |quest| quest.level),
            over: self.end.is_some(),
            ranked: !self.is_custom && !self.was_helped,
        }
    }

    fn state(&self) -> Value {
        let mut state = json!({
            "board": self.arena.board.rows(),
            "head": self.player().column_and_row(),
            "length": self.player().length,
            "eaten": self.player().eaten,
            "delay": self.pace.delay,
            "autopilot": self.on_autopilot,
            "won": self.end == Some(End::Won),
        });
        if let Some(quest) = self.quest {
            state["goal"] = quest.goal.into();
            state["rival_eaten"] = self.rival_eaten().into();
        }
        state
    }

    fn draw(&self, screen: &mut Screen) {
        view::solo::draw(screen, self);
    }
}

impl crate::kit::ArcadeGame for Solo {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::field::draw(screen, area, &self.arena, 0);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let turn = self.pace.is_due().then(|| self.pilot.turn(&self.arena, 0, Sight::FULL));
        turn.flatten().map(|direction| controls::press(0, direction)).into_iter().collect()
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        if !self.pace.is_due() {
            return Vec::new();
        }
        let rival_sight = levels::rival_sight(self.status().level);
        let steered = usize::from(!self.on_autopilot)..self.arena.contestants().len();
        let turn = |contestant| {
            let sight = if contestant == 0 { Sight::FULL } else { rival_sight };
            let direction = self.pilot.turn(&self.arena, contestant, sight)?;
            Some(controls::computer_turn(contestant, direction))
        };
        steered.filter_map(turn).collect()
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        let passed = self.quest.filter(|_| self.end == Some(End::Won) && !self.was_helped);
        passed.map(|quest| levels::progress_after(stored, quest.level)).transpose()
    }
}
