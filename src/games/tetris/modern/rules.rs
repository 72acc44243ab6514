//! A modern round: what the keys do in a tick, and when each mode ends.

use super::CONTROLS;
use super::falling::{Falling, gravity};
use super::piece::Turn;
use super::position::Position;
use super::practice::Practice;
use super::score::{Clear, HARD_DROP, SOFT_DROP};
use super::setup::ModernSetup;
use super::shift::AutoShift;
use super::stack::ROWS;
use crate::games::tetris::modern::options::Handling;
use crate::games::tetris::well::Well;
use crate::kit::{Action, Button, Sound, TICKS_PER_SECOND};

pub const MARATHON_LINES: u32 = 150;
pub const SPRINT_LINES: u32 = 40;
pub const ULTRA_TICKS: u32 = 2 * 60 * TICKS_PER_SECOND;
/// The lines of a marathon's level, and between a sprint's splits.
pub const LAP: u32 = 10;
/// The last seconds of an ultra, which are counted aloud.
const WARNING_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// More rows than a piece can fall.
const ALL_THE_WAY: u32 = ROWS as u32;

/// The ticks in which a sprint reached 10, 20, 30 and 40 lines.
pub type Splits = [u32; (SPRINT_LINES / LAP) as usize];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Marathon,
    Sprint,
    Ultra,
    Practice,
}

/// The last piece that scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct News {
    pub clear: Clear,
    pub tick: u32,
    /// Whether it completed ten more lines.
    pub lap: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modern {
    pub goal: Goal,
    pub handling: Handling,
    pub position: Position,
    pub ticks: u32,
    pub news: Option<News>,
    /// A sprint's splits so far, and those to beat.
    pub splits: Vec<u32>,
    pub best: Option<Splits>,
    pub practice: Option<Practice>,
    first_level: u32,
    shift: AutoShift,
    soft_dropping: bool,
}

impl Modern {
    pub fn new(setup: &ModernSetup, position: Position) -> Modern {
        Modern {
            goal: setup.goal,
            handling: setup.handling,
            practice: (setup.goal == Goal::Practice).then(|| Practice::new(&position)),
            position,
            ticks: 0,
            news: None,
            splits: Vec::new(),
            best: setup.best,
            first_level: setup.level,
            shift: AutoShift::new(setup.handling.das, setup.handling.arr),
            soft_dropping: false,
        }
    }

    pub fn lines(&self) -> u32 {
        self.position.tally.lines
    }

    pub fn level(&self) -> u32 {
        match self.goal {
            Goal::Marathon => self.first_level + self.lines().min(MARATHON_LINES - 1) / LAP,
            _ => 1,
        }
    }

    /// How much of the goal is done, out of how much. Practice has no goal.
    pub fn done(&self) -> Option<(u32, u32)> {
        match self.goal {
            Goal::Marathon => Some((self.lines(), MARATHON_LINES)),
            Goal::Sprint => Some((self.lines(), SPRINT_LINES)),
            Goal::Ultra => Some((self.ticks, ULTRA_TICKS)),
            Goal::Practice => None,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.done().is_some_and(|(done, goal)| done >= goal)
    }

    pub fn is_over(&self) -> bool {
        self.position.falling.is_none()
    }

    /// By how many ticks a split is behind the best sprint's. Ahead is negative.
    pub fn behind(&self, split: usize) -> Option<i64> {
        Some(i64::from(*self.splits.get(split)?) - i64::from(self.best?[split]))
    }

    /// The actions in their order, then held keys, gravity and the lock delay.
    pub fn play(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for &action in actions {
            self.act(action, sounds);
        }
        if let Some(dx) = self.shift.due() {
            self.shift_piece(dx, self.handling.arr == 0, sounds);
        }
        self.shift.end_tick();
        self.fall();
        if let Some(falling) = &mut self.position.falling {
            falling.rest(self.position.stack.well());
        }
        self.lock_if_due(sounds);
        self.ticks += 1;
        if self.goal == Goal::Ultra && !self.is_over() {
            self.run_down_clock(sounds);
        }
        if self.is_over() {
            // No release arrives while the round is over, and an undo may take it up again.
            self.shift.release_all();
            self.soft_dropping = false;
            sounds.push(if self.is_finished() { Sound::Win } else { Sound::GameOver });
        }
    }

    fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        match action {
            Action::Press(crate::games::tetris::buttons::UNDO) => self.undo(sounds),
            Action::Press(crate::games::tetris::buttons::HINT) => {
                self.practice.iter_mut().for_each(Practice::toggle_hint)
            }
            Action::Decision(_) => {
                let Some((_, advice)) = super::practice::ADVICE.read(action) else { return };
                self.practice.iter_mut().for_each(|p| p.take_advice(advice, &self.position));
            }
            // Turning and holding can begin in the countdown. Dropping would be an accident.
            Action::Held(crate::games::tetris::buttons::DROP, _) => {}
            Action::Held(button, ticks) => self.press(button, ticks.into(), sounds),
            Action::Press(button) => self.press(button, 0, sounds),
            Action::Release(Button::LEFT) => self.shift.release(-1),
            Action::Release(Button::RIGHT) => self.shift.release(1),
            Action::Release(Button::DOWN) => self.soft_dropping = false,
            Action::Release(_) | Action::Resumed | Action::Char(_) | Action::Point(..) => {}
        }
    }

    fn press(&mut self, button: Button, charge: u32, sounds: &mut Vec<Sound>) {
        self.catch_up(sounds);
        if self.is_over() {
            return;
        }
        self.position.keys += u32::from(CONTROLS.bindings.iter().any(|b| b.button == button));
        match button {
            Button::LEFT => self.press_direction(-1, charge, sounds),
            Button::RIGHT => self.press_direction(1, charge, sounds),
            crate::games::tetris::buttons::CLOCKWISE => self.turn(Turn::Clockwise, sounds),
            crate::games::tetris::buttons::ANTICLOCKWISE => self.turn(Turn::Anticlockwise, sounds),
            crate::games::tetris::buttons::HALF_TURN => self.turn(Turn::Half, sounds),
            Button::DOWN => {
                self.soft_dropping = true;
                let rows = if self.handling.soft_drop == 0 { ALL_THE_WAY } else { 1 };
                self.lower(SOFT_DROP, |falling, well| falling.fall(well, rows));
            }
            crate::games::tetris::buttons::DROP => {
                self.lower(HARD_DROP, |falling, well| falling.fall(well, ALL_THE_WAY));
                self.lock(sounds);
            }
            crate::games::tetris::buttons::HOLD => self.hold(sounds),
            _ => {}
        }
    }

    /// Lets held keys that act at once do so, before the next key of the same tick.
    fn catch_up(&mut self, sounds: &mut Vec<Sound>) {
        if let Some(dx) = self.shift.due().filter(|_| self.handling.arr == 0) {
            self.shift_piece(dx, true, sounds);
        }
        if self.soft_dropping && self.handling.soft_drop == 0 {
            self.fall();
        }
    }

    fn press_direction(&mut self, dx: i32, charge: u32, sounds: &mut Vec<Sound>) {
        self.position.steering_keys += 1;
        if self.shift.press(dx, charge) {
            self.shift_piece(dx, false, sounds);
        }
    }

    fn shift_piece(&mut self, dx: i32, all_the_way: bool, sounds: &mut Vec<Sound>) {
        let Position { falling, stack, .. } = &mut self.position;
        if falling.as_mut().is_some_and(|falling| falling.shift(stack.well(), dx, all_the_way)) {
            sounds.push(Sound::Move);
            self.lock_if_due(sounds);
        }
    }

    fn turn(&mut self, turn: Turn, sounds: &mut Vec<Sound>) {
        let Position { falling, stack, steering_keys, .. } = &mut self.position;
        *steering_keys += 1;
        if falling.as_mut().is_some_and(|falling| falling.turn(stack.well(), turn)) {
            sounds.push(Sound::Turn);
            self.lock_if_due(sounds);
        }
    }

    /// A tick of gravity, or of soft drop.
    fn fall(&mut self) {
        let speed = gravity(self.level());
        match (self.soft_dropping, self.handling.soft_drop) {
            (false, _) => self.lower(0, |falling, well| falling.pull(well, speed)),
            (true, 0) => self.lower(SOFT_DROP, |falling, well| falling.fall(well, ALL_THE_WAY)),
            (true, times) => {
                self.lower(SOFT_DROP, |falling, well| falling.pull(well, speed * times))
            }
        }
    }

    fn lower(&mut self, points_a_row: u64, fall: impl FnOnce(&mut Falling, &Well) -> u32) {
        let Position { falling: Some(falling), stack, tally, .. } = &mut self.position else {
            return;
        };
        tally.points += points_a_row * u64::from(fall(falling, stack.well()));
    }

    fn hold(&mut self, sounds: &mut Vec<Sound>) {
        if self.position.hold() {
            sounds.push(Sound::Turn);
            self.practice.iter_mut().for_each(|practice| practice.note_hold(&self.position));
        }
    }

    fn lock_if_due(&mut self, sounds: &mut Vec<Sound>) {
        let Position { falling, stack, .. } = &self.position;
        if falling.is_some_and(|falling| falling.must_lock(stack.well())) {
            self.lock(sounds);
        }
    }

    fn lock(&mut self, sounds: &mut Vec<Sound>) {
        let (level, laps) = (self.level(), self.lines() / LAP);
        let Some(clear) = self.position.lock(level) else { return };
        let (lap, tick) = (self.lines() / LAP > laps, self.ticks + 1);
        if clear.points > 0 {
            self.news = Some(News { clear, tick, lap });
        }
        if lap && self.goal == Goal::Sprint {
            self.splits.push(tick);
        }
        if self.is_finished() {
            self.position.falling = None;
        }
        self.practice.iter_mut().for_each(|practice| practice.note_lock(&self.position));
        sounds.push(match clear.lines {
            0 => Sound::Land,
            _ if self.level() > level => Sound::LevelUp,
            _ if clear.is_difficult() || clear.perfect => Sound::BigClear,
            _ => Sound::Clear,
        });
    }

    fn undo(&mut self, sounds: &mut Vec<Sound>) {
        if let Some(position) = self.practice.as_mut().and_then(Practice::undo) {
            (self.position, self.news) = (position, None);
            sounds.push(Sound::Turn);
        }
    }

    fn run_down_clock(&mut self, sounds: &mut Vec<Sound>) {
        match ULTRA_TICKS - self.ticks {
            0 => self.position.falling = None,
            left @ ..=WARNING_TICKS if left.is_multiple_of(TICKS_PER_SECOND) => {
                sounds.push(Sound::Countdown);
            }
            _ => {}
        }
    }
}
