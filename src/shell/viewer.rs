//! Watching a replay, with pause, speed, single steps and seeking.

use serde_json::Value;

use super::chrome::{self, FOOTER, Hint, LEAVE, PAUSE};
use super::{Command, Event};
use crate::bgi::Color;
use crate::kit::{Key, Mode, PADDING, Pen, Rect, Screen, Sound, TICKS_PER_SECOND, clock, phrases};
use crate::round::{Phase, Playback};

/// Speeds in quarters of a tick for each tick, with their names.
const SPEEDS: [(u32, &str); 7] =
    [(1, "1/4x"), (2, "1/2x"), (4, "1x"), (8, "2x"), (16, "4x"), (32, "8x"), (64, "16x")];
const NORMAL_SPEED: usize = 2;
const SEEK: i32 = 5 * TICKS_PER_SECOND as i32;
const BAR: Rect = Rect { y: FOOTER.y - 2, h: 4, ..FOOTER };
/// The bar grows a cell at a time, which keeps a GIF small.
const CELL: i32 = 10;

phrases! {
    width 48, size 1, lines 1 {
        SEEKING = "Seek", "跳转";
        SPEED = "Speed", "速度";
        STEP = "Step", "单步";
    }
}

pub const HINTS: [Hint; 5] =
    [("Space", PAUSE), ("←→", SEEKING), ("↑↓", SPEED), ("[]", STEP), ("Esc", LEAVE)];

pub struct Viewer {
    playback: Playback,
    paused: bool,
    speed: usize,
    /// Quarters of a tick that are due and not yet played.
    quarters: u32,
}

impl Viewer {
    pub fn new(mut playback: Playback) -> Viewer {
        playback.seek(0);
        Viewer { playback, paused: false, speed: NORMAL_SPEED, quarters: 0 }
    }

    pub fn mode(&self) -> &'static Mode {
        self.playback.round().start().mode
    }

    pub fn state(&self) -> Value {
        self.playback.round().state(if self.paused { Phase::Paused } else { Phase::Playing })
    }

    fn is_at_end(&self) -> bool {
        self.playback.round().ticks() == self.playback.length()
    }

    fn jump(&mut self, ticks: i32) {
        self.playback.seek(self.playback.round().ticks().saturating_add_signed(ticks));
    }

    pub fn handle(&mut self, event: Event) -> Option<Command> {
        match event {
            Event::Down(Key::Esc) => return Some(Command::Leave),
            Event::Down(Key::RESTART) => self.playback.seek(0),
            Event::Down(Key::Space | Key::Enter) if self.is_at_end() => {
                self.playback.seek(0);
                self.paused = false;
            }
            Event::Down(Key::Space | Key::Enter) => self.paused ^= true,
            Event::Down(Key::Left) => self.jump(-SEEK),
            Event::Down(Key::Right) => self.jump(SEEK),
            Event::Down(Key::Up) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Event::Down(Key::Down) => self.speed = self.speed.saturating_sub(1),
            Event::Down(Key::Char(bracket @ ('[' | ']'))) => {
                self.paused = true;
                self.jump(if bracket == '[' { -1 } else { 1 });
            }
            Event::Click(x, y) if y >= BAR.y - PADDING => {
                let share = x.clamp(0, BAR.w) as u64 * u64::from(self.playback.length());
                self.playback.seek((share / BAR.w as u64) as u32);
            }
            _ => {}
        }
        None
    }

    /// Returns whether the picture may have changed.
    pub fn tick(&mut self, sounds: &mut Vec<Sound>) -> bool {
        if self.paused || self.is_at_end() {
            return false;
        }
        self.quarters += SPEEDS[self.speed].0;
        let audible = self.speed <= NORMAL_SPEED;
        self.playback.advance(self.quarters / 4, |sound| sounds.extend(audible.then_some(sound)));
        self.quarters %= 4;
        true
    }

    pub fn draw(&self, screen: &mut Screen) {
        screen.pointer = None;
        draw_with_progress(screen, &self.playback, &HINTS);
        let speed = if self.paused { "||" } else { SPEEDS[self.speed].1 };
        let time = clock(self.playback.round().ticks(), self.paused);
        let room = Rect { w: FOOTER.w - PADDING, ..FOOTER };
        screen.text(room, Pen::WHITE.right(), format!("{speed} {time}"));
    }
}

/// A replay's frame, with a bar along the footer that shows how much of it has been played.
pub fn draw_with_progress(screen: &mut Screen, playback: &Playback, hints: &[Hint]) {
    playback.round().game().draw(screen);
    screen.reset_viewport();
    chrome::footer(screen, hints);
    let share = u64::from(playback.round().ticks()) * (BAR.w / CELL) as u64;
    let cells = share / u64::from(playback.length().max(1));
    screen.fill(BAR, Color::DarkGray);
    screen.fill(Rect { w: cells as i32 * CELL, ..BAR }, Color::LightCyan);
}
