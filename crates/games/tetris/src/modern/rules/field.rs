//! One player's field: what the keys do to it in a tick.

use fangkuai_kit::Sound;

use super::falling::{Falling, gravity};
use super::handling::Handling;
use super::landing::{DANGER_HEIGHT, FLASH_GAP, Landing, rows_filled_by};
use super::position::Position;
use super::score::{Clear, HARD_DROP, SOFT_DROP};
use super::shift::AutoShift;
use super::stack::{ROWS, Stack};
use crate::control::Control;
use crate::piece::Turn;
use crate::well::Well;

/// More rows than a piece can fall.
const ALL_THE_WAY: u32 = ROWS as u32;

/// What a mode decides in the middle of a tick.
pub trait ModeRules {
    /// The level after this many lines.
    fn level(&self, _lines: u32) -> u32 {
        1
    }

    /// Whether pieces fall and lock of their own accord.
    fn has_gravity(&self) -> bool {
        true
    }

    /// Called between one piece and the next. Returns false if the garbage found no room.
    fn raise_garbage(&mut self, _stack: &mut Stack, _clear: &Clear) -> bool {
        true
    }

    /// Called once a piece has locked and the next is in play. `tick` counts from 1.
    fn note_lock(&mut self, _position: &Position, _tick: u32) {}

    fn note_hold(&mut self, _position: &Position) {}

    /// Whether the lock that led to this position has won the round.
    fn is_won(&self, _position: &Position) -> bool {
        false
    }
}

/// The last piece that scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct News {
    pub clear: Clear,
    pub tick: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field<R> {
    pub rules: R,
    pub handling: Handling,
    pub position: Position,
    pub ticks: u32,
    pub news: Option<News>,
    pub landing: Option<Landing>,
    /// The tick of the last clear that was allowed to flash.
    pub flashed_at: Option<u32>,
    shift: AutoShift,
    soft_dropping: bool,
}

impl<R: ModeRules> Field<R> {
    pub fn new(rules: R, handling: Handling, position: Position) -> Field<R> {
        let shift = AutoShift::new(&handling);
        Field {
            rules,
            handling,
            position,
            ticks: 0,
            news: None,
            landing: None,
            flashed_at: None,
            shift,
            soft_dropping: false,
        }
    }

    pub fn lines(&self) -> u32 {
        self.position.tally.lines
    }

    pub fn level(&self) -> u32 {
        self.rules.level(self.lines())
    }

    pub fn is_over(&self) -> bool {
        self.position.falling.is_none()
    }

    /// Handles a key that went down `charge` ticks ago.
    pub fn press(&mut self, control: Control, charge: u16, sounds: &mut Vec<Sound>) {
        self.catch_up(sounds);
        if self.is_over() {
            return;
        }
        self.position.keys += 1;
        match control {
            Control::Left => self.press_direction(-1, charge, sounds),
            Control::Right => self.press_direction(1, charge, sounds),
            Control::Turn(turn) => self.turn(turn, sounds),
            Control::SoftDrop => {
                self.soft_dropping = true;
                let rows = if self.handling.soft_drop == 0 { ALL_THE_WAY } else { 1 };
                self.lower(SOFT_DROP, |falling, well| falling.fall(well, rows));
            }
            Control::HardDrop => {
                let rows = self.lower(HARD_DROP, |falling, well| falling.fall(well, ALL_THE_WAY));
                self.lock(rows as i32, sounds);
            }
            Control::Hold => self.hold(sounds),
        }
    }

    pub fn release(&mut self, control: Control) {
        match control {
            Control::Left => self.shift.release(-1),
            Control::Right => self.shift.release(1),
            Control::SoftDrop => self.soft_dropping = false,
            Control::HardDrop | Control::Turn(_) | Control::Hold => {}
        }
    }

    /// Applies held keys, gravity and the lock delay, after a tick's presses and releases.
    pub fn end_tick(&mut self, sounds: &mut Vec<Sound>) {
        self.shift_piece(self.shift.due(), sounds);
        self.shift.end_tick();
        self.fall();
        if self.rules.has_gravity()
            && let Some(falling) = &mut self.position.falling
        {
            falling.rest(self.position.stack.well());
        }
        self.lock_if_due(sounds);
        self.ticks += 1;
        if self.is_over() {
            // No release arrives while the round is over, and an undo may take it up again.
            self.shift.release_all();
            self.soft_dropping = false;
        }
    }

    /// Applies an instant repeat or soft drop that is due, so that it comes before the next key of
    /// the same tick.
    fn catch_up(&mut self, sounds: &mut Vec<Sound>) {
        if self.handling.arr.0 == 0 {
            self.shift_piece(self.shift.due(), sounds);
        }
        if self.soft_dropping && self.handling.soft_drop == 0 {
            self.fall();
        }
    }

    fn press_direction(&mut self, dx: i32, charge: u16, sounds: &mut Vec<Sound>) {
        self.position.steering_keys += 1;
        if self.shift.press(dx, charge) {
            self.shift_piece(dx, sounds);
        }
    }

    fn shift_piece(&mut self, columns: i32, sounds: &mut Vec<Sound>) {
        let Position { falling, stack, .. } = &mut self.position;
        if columns != 0
            && falling.as_mut().is_some_and(|falling| falling.shift(stack.well(), columns))
        {
            sounds.push(Sound::Move);
            self.lock_if_due(sounds);
        }
    }

    fn turn(&mut self, turn: Turn, sounds: &mut Vec<Sound>) {
        let Position { falling, stack, steering_keys, .. } = &mut self.position;
        *steering_keys += 1;
        if falling.as_mut().is_some_and(|falling| falling.turn(stack.well(), turn)) {
            sounds.push(Sound::Turn);
            self.shift.cut();
            self.lock_if_due(sounds);
        }
    }

    /// A tick of gravity, or of soft drop.
    fn fall(&mut self) {
        let speed = gravity(self.level());
        let times = self.handling.soft_drop;
        if self.soft_dropping && times == 0 {
            self.lower(SOFT_DROP, |falling, well| falling.fall(well, ALL_THE_WAY));
        } else if self.soft_dropping {
            self.lower(SOFT_DROP, |falling, well| falling.pull(well, speed * times));
        } else if self.rules.has_gravity() {
            self.lower(0, |falling, well| falling.pull(well, speed));
        }
    }

    /// Returns how many rows the piece fell.
    fn lower(&mut self, points_a_row: u64, fall: impl FnOnce(&mut Falling, &Well) -> u32) -> u32 {
        let Position { falling: Some(falling), stack, tally, .. } = &mut self.position else {
            return 0;
        };
        let rows = fall(falling, stack.well());
        tally.points += points_a_row * u64::from(rows);
        rows
    }

    fn hold(&mut self, sounds: &mut Vec<Sound>) {
        if self.position.hold() {
            sounds.push(Sound::Turn);
            self.shift.cut();
            self.rules.note_hold(&self.position);
        }
    }

    fn lock_if_due(&mut self, sounds: &mut Vec<Sound>) {
        let Position { falling, stack, .. } = &self.position;
        if self.rules.has_gravity()
            && falling.is_some_and(|falling| falling.must_lock(stack.well()))
        {
            self.lock(0, sounds);
        }
    }

    /// Locks the piece, which a hard drop has brought `dropped` rows down.
    fn lock(&mut self, dropped: i32, sounds: &mut Vec<Sound>) {
        let Some(piece) = self.position.piece() else { return };
        let level = self.level();
        let tick = self.ticks + 1;
        let was_in_danger = self.is_in_danger();
        let cleared = rows_filled_by(piece, &self.position.stack);
        let mut risen = 0;
        let raise = |stack: &mut Stack, clear: &Clear| {
            let height = stack.height();
            let has_room = self.rules.raise_garbage(stack, clear);
            risen = stack.height() - height;
            has_room
        };
        let Some(clear) = self.position.lock(level, raise) else { return };
        if clear.points > 0 {
            self.news = Some(News { clear, tick });
        }
        if self.rules.is_won(&self.position) {
            self.position.falling = None;
        }
        self.shift.cut();
        self.rules.note_lock(&self.position, tick);
        sounds.push(match clear.lines {
            0 => Sound::Land,
            _ if self.level() > level => Sound::LevelUp,
            _ if clear.is_difficult() || clear.perfect => Sound::BigClear,
            _ => Sound::Clear,
        });
        if clear.lines > 0 && self.flashed_at.is_none_or(|last| tick - last >= FLASH_GAP) {
            self.flashed_at = Some(tick);
        }
        let landing = Landing { tick, piece, dropped, cleared, risen, clear };
        landing.add_sounds(sounds);
        self.landing = Some(landing);
        if self.is_in_danger() && !was_in_danger && !self.is_over() {
            sounds.push(Sound::Danger);
        }
    }
}

impl<R> Field<R> {
    pub fn is_in_danger(&self) -> bool {
        self.position.stack.height() >= DANGER_HEIGHT
    }
}
