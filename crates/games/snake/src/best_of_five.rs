//! The rules of a match: two snakes that move at once, over the best of five games.

use std::cmp::Ordering;

use anyhow::Result;
use fangkuai_kit::{Action, Random, Sound, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::arena::Arena;
use super::cell::Side;
use super::controls::Order;
use super::motion::Motion;
use super::pace::{Delay, Pace};
use super::pilot::{Pilot, Sight};

/// The usual board.
pub const BOARD: &str = include_str!("versus.snk");
pub const GAMES: usize = 5;
/// The fruits that win a game.
pub const GOAL: u32 = 10;
/// A snake's points for a game won and for a fruit. The hard computer doubles them.
const WIN_POINTS: u64 = 100;
const FRUIT_POINTS: u64 = 10;
/// How long the end of a game stays in view, and how long the next one waits before it starts.
const END_TICKS: u32 = 2 * TICKS_PER_SECOND;
const READY_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    #[default]
    Friend,
    Easy,
    Hard,
}

impl Opponent {
    /// How many people play in a match against this opponent.
    pub fn people(self) -> usize {
        if self == Opponent::Friend { 2 } else { 1 }
    }

    /// How far the computer sees, or `None` for a person.
    pub fn sight(self) -> Option<Sight> {
        match self {
            Opponent::Friend => None,
            Opponent::Easy => Some(Sight(4)),
            Opponent::Hard => Some(Sight::FULL),
        }
    }
}

/// Who took a game, or the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    First,
    Second,
    Draw,
}

impl Winner {
    /// The side with the greater of two figures.
    fn by<T: Ord>([first, second]: [T; 2]) -> Winner {
        match first.cmp(&second) {
            Ordering::Greater => Winner::First,
            Ordering::Less => Winner::Second,
            Ordering::Equal => Winner::Draw,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Playing,
    /// A game has ended, and stays in view for so many more ticks.
    ShowingEnd(u32),
    /// The next game is set up, and starts in so many ticks.
    Ready(u32),
    Over(Winner),
}

#[derive(Clone)]
pub struct Match {
    pub arena: Arena,
    pub opponent: Opponent,
    pub pace: Pace,
    pub stage: Stage,
    pub results: Vec<Winner>,
    /// Each snake's points from the games played.
    pub scores: [u64; 2],
    pub on_usual_board: bool,
    start: Arena,
    random: Random,
    pub pilot: Pilot,
    pub motion: Motion,
}

impl Match {
    pub fn new(board: &str, opponent: Opponent, delay: Delay, seed: u64) -> Result<Match> {
        let start = Arena::new(board, &[Side::First, Side::Second], 2, seed)?;
        Ok(Match {
            arena: start.clone(),
            pilot: Pilot::new(&start, seed),
            start,
            opponent,
            pace: Pace::new(delay),
            stage: Stage::Playing,
            results: Vec::new(),
            scores: [0; 2],
            motion: Motion::default(),
            on_usual_board: board == BOARD,
            random: Random::new(seed),
        })
    }

    /// How many people play, in the first seats.
    pub fn people(&self) -> usize {
        self.opponent.people()
    }

    pub fn wins(&self) -> [usize; 2] {
        let count = |side| self.results.iter().filter(|&&winner| winner == side).count();
        [count(Winner::First), count(Winner::Second)]
    }

    /// The number of the game in view, from 1.
    pub fn game_number(&self) -> usize {
        match self.stage {
            Stage::Playing | Stage::Ready(_) => self.results.len() + 1,
            Stage::ShowingEnd(_) | Stage::Over(_) => self.results.len(),
        }
    }

    pub fn eaten(&self) -> [u32; 2] {
        [0, 1].map(|nth| self.arena.contestants()[nth].eaten)
    }

    pub fn play_tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.motion.tick();
        // The computer turns only when it sees a step coming. This is therefore decided before the
        // orders, or a change of speed could cause a step that the computer has not steered.
        let is_due = self.is_about_to_step();
        for order in actions.iter().copied().filter_map(Order::of) {
            self.obey(order);
        }
        match self.stage {
            Stage::Playing if is_due => self.step(sounds),
            Stage::Playing => self.pace.wait(),
            Stage::ShowingEnd(1) => {
                self.arena.clone_from(&self.start);
                self.arena.reseed(self.random.next_u64());
                self.stage = Stage::Ready(READY_TICKS);
                sounds.push(Sound::Countdown);
            }
            Stage::ShowingEnd(ticks) => self.stage = Stage::ShowingEnd(ticks - 1),
            Stage::Ready(1) => self.stage = Stage::Playing,
            Stage::Ready(ticks) => self.stage = Stage::Ready(ticks - 1),
            Stage::Over(_) => {}
        }
    }

    fn obey(&mut self, order: Order) {
        let is_friend = self.opponent == Opponent::Friend;
        match order {
            // Against the computer, both sets of keys steer the first snake.
            Order::Key(player @ (0 | 1), direction) => {
                self.arena.queue_turn(if is_friend { player } else { 0 }, direction);
            }
            Order::Computer(1, direction) if !is_friend && self.stage == Stage::Playing => {
                self.arena.turn(1, direction);
            }
            Order::Slower => self.pace.delay = self.pace.delay.slower(),
            Order::Faster => self.pace.delay = self.pace.delay.faster(),
            Order::Key(..) | Order::Computer(..) | Order::Autopilot => {}
        }
    }

    fn step(&mut self, sounds: &mut Vec<Sound>) {
        let before = self.eaten();
        self.pace.restart();
        self.arena.step_at_once();
        self.motion.step(self.pace.delay);
        self.arena.add_bursts(&mut self.motion, None);
        if self.eaten() != before {
            sounds.push(Sound::Hit);
        }
        let alive = [0, 1].map(|nth| self.arena.contestants()[nth].died.is_none());
        if alive.contains(&false) {
            sounds.push(Sound::Thud);
            self.end_game(Winner::by(alive), sounds);
        } else if self.eaten().contains(&GOAL) {
            self.end_game(Winner::by(self.eaten()), sounds);
        }
    }

    fn end_game(&mut self, winner: Winner, sounds: &mut Vec<Sound>) {
        self.results.push(winner);
        for (seat, side) in [Winner::First, Winner::Second].into_iter().enumerate() {
            let mut points = FRUIT_POINTS * u64::from(self.eaten()[seat]);
            if winner == side {
                points += WIN_POINTS;
            }
            self.scores[seat] += if self.opponent == Opponent::Hard { 2 * points } else { points };
        }
        let [first, second] = self.wins();
        let left = GAMES - self.results.len();
        if left > 0 && first.abs_diff(second) <= left {
            self.stage = Stage::ShowingEnd(END_TICKS);
            sounds.push(if winner == Winner::Draw { Sound::Miss } else { Sound::LevelUp });
        } else {
            self.stage = Stage::Over(Winner::by([first, second]));
            let is_lost = self.opponent != Opponent::Friend && second > first;
            sounds.push(if is_lost || first == second { Sound::GameOver } else { Sound::Win });
        }
    }

    pub fn is_about_to_step(&self) -> bool {
        self.stage == Stage::Playing && self.pace.is_due()
    }
}
