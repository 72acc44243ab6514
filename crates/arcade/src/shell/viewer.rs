//! Watching a replay, with pause, speed, single steps and seeking.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    Action, Button, END_EFFECT_TICKS, Event, Frame, Key, PADDING, Pen, Rect, Screen, Seat, Sound,
    Study, TICKS_PER_SECOND, clock, phrases, text_width, words,
};
use serde_json::Value;

use super::command::Command;
use super::footer::{self, FOOTER, GO_ON, Hint, LEAVE, LEFT_RIGHT, UP_DOWN};
use crate::round::{Phase, Playback, Round};

/// Speeds in quarters of a tick for each tick, with their names.
const SPEEDS: [(u32, &str); 7] =
    [(1, "1/4x"), (2, "1/2x"), (4, "1x"), (8, "2x"), (16, "4x"), (32, "8x"), (64, "16x")];
const NORMAL_SPEED: usize = 2;
const SEEK: i32 = 5 * TICKS_PER_SECOND as i32;
/// The bar grows a cell at a time, which keeps a GIF small.
const CELL: i32 = 10;
/// The player's keys take the footer's place, and light up for at least so many ticks.
const LIT_TICKS: u32 = 6;
const BY_TICK: [Key; 2] = [Key::Char('['), Key::Char(']')];
const BY_PIECE: [Key; 2] = [Key::Char(','), Key::Char('.')];
const PRACTICE_KEY: Key = Key::Char('p');
const KEYS_KEY: Key = Key::Char('k');

phrases! {
    width 64, size 1, lines 1 {
        SEEKING = "Seek", "跳转";
        SPEED = "Speed", "速度";
        STEP = "Step", "单步";
        PIECE = "Piece", "逐块";
        PRACTISE = "Practise", "接着练";
        ONCE_MORE = "Again", "再看";
        INPUT = "Input", "按键";
    }
}

/// The bar that shows how much has been played.
fn bar(frame: Frame) -> Rect {
    let mut area = frame.area();
    if frame.is_phone() { area.take_bottom(4) } else { Rect { y: FOOTER.y - 2, h: 4, ..FOOTER } }
}

/// Where a click goes to that moment of the replay.
fn seeking_area(frame: Frame) -> Rect {
    frame.area().take_bottom(if frame.is_phone() { Frame::TARGET } else { FOOTER.h + 2 + PADDING })
}

pub struct Viewer {
    playback: Playback,
    paused: bool,
    speed: usize,
    /// Quarters of a tick that are due and not yet played.
    quarters: u32,
    /// The ticks by which the game has made each of its steps, and each fault.
    steps: Vec<u32>,
    faults: Vec<u32>,
    shows_keys: bool,
    /// For how many ticks the end has been in view, while its effects last.
    ticks_at_end: u32,
}

impl Viewer {
    pub fn new(mut playback: Playback) -> Viewer {
        playback.seek(0);
        let mut steps = Vec::new();
        let mut faults = Vec::new();
        let counts = |round: &Round| round.game().study().map(Study::counts);
        let mut before = counts(playback.round());
        // This also lays the checkpoints that make seeking quick.
        playback.advance(playback.length(), |round, _| {
            let (Some(now), Some(before)) = (counts(round), &mut before) else { return };
            if now.steps > before.steps {
                steps.push(round.ticks());
            }
            if now.faults > before.faults {
                faults.push(round.ticks());
            }
            *before = now;
        });
        playback.seek(0);
        let speed = NORMAL_SPEED;
        Viewer {
            playback,
            paused: false,
            speed,
            quarters: 0,
            steps,
            faults,
            shows_keys: false,
            ticks_at_end: 0,
        }
    }

    pub fn round(&self) -> &Round {
        self.playback.round()
    }

    pub fn replay(&self) -> &crate::round::Replay {
        self.playback.replay()
    }

    pub fn state(&self) -> Value {
        self.round().state(if self.paused { Phase::Paused } else { Phase::Playing })
    }

    fn is_at_end(&self) -> bool {
        self.round().ticks() == self.playback.length()
    }

    fn jump(&mut self, ticks: i32) {
        self.playback.seek(self.round().ticks().saturating_add_signed(ticks));
    }

    fn step_by_piece(&mut self, forward: bool) {
        let now = self.round().ticks();
        let tick = if forward {
            self.steps.iter().find(|&&tick| tick > now).copied()
        } else {
            self.steps.iter().rfind(|&&tick| tick < now).copied().or(Some(0))
        };
        self.playback.seek(tick.unwrap_or(self.playback.length()));
        self.paused = true;
    }

    pub fn handle(&mut self, event: Event, frame: Frame) -> Option<Command> {
        match event {
            Event::Down(Key::Esc) => return Some(Command::Leave),
            Event::Down(Key::RESTART) => self.playback.seek(0),
            Event::Down(Key::Space | Key::Enter) if self.is_at_end() => {
                self.playback.seek(0);
                self.paused = false;
            }
            Event::Down(Key::Space | Key::Enter) => self.paused = !self.paused,
            Event::Down(Key::Left) => self.jump(-SEEK),
            Event::Down(Key::Right) => self.jump(SEEK),
            Event::Down(Key::Up) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Event::Down(Key::Down) => self.speed = self.speed.saturating_sub(1),
            Event::Down(KEYS_KEY) if !frame.is_phone() => self.shows_keys = !self.shows_keys,
            Event::Down(PRACTICE_KEY) => {
                let (mode, setup) = self.round().game().study()?.practice()?;
                self.paused = true;
                return Some(Command::GoTo(mode, setup));
            }
            Event::Down(key) if BY_TICK.contains(&key) => {
                self.paused = true;
                self.jump(if key == BY_TICK[0] { -1 } else { 1 });
            }
            Event::Down(key) if BY_PIECE.contains(&key) && !self.steps.is_empty() => {
                self.step_by_piece(key == BY_PIECE[1]);
            }
            Event::Click(x, y) if y >= seeking_area(frame).y => {
                let width = bar(frame).w;
                let share = x.clamp(0, width) as u64 * u64::from(self.playback.length());
                self.playback.seek((share / width as u64) as u32);
            }
            Event::Click(..) => return self.handle(Event::Down(Key::Space), frame),
            Event::Wheel(notches) => self.jump(notches.clamp(-100, 100) * SEEK / 5),
            _ => {}
        }
        None
    }

    /// Returns whether the picture may have changed.
    pub fn tick(&mut self, sounds: &mut Vec<Sound>) -> bool {
        if self.is_at_end() {
            let has_effects_left = self.ticks_at_end < END_EFFECT_TICKS;
            self.ticks_at_end += u32::from(has_effects_left);
            return has_effects_left;
        }
        self.ticks_at_end = 0;
        if self.paused {
            return false;
        }
        self.quarters += SPEEDS[self.speed].0;
        let audible = self.speed <= NORMAL_SPEED;
        self.playback.advance(self.quarters / 4, |_, heard| {
            if audible {
                sounds.extend(heard);
            }
        });
        self.quarters %= 4;
        true
    }

    /// The footer's, which leave room for the time, or a phone's pads'.
    pub fn hints(&self, frame: Frame) -> Vec<Hint> {
        if self.shows_keys && !frame.is_phone() {
            return vec![Hint::new(KEYS_KEY, INPUT)];
        }
        let space = if self.is_at_end() {
            ONCE_MORE
        } else if self.paused {
            GO_ON
        } else {
            words::PAUSE
        };
        let mut hints = vec![Hint::new(Key::Space, space), Hint::new(Key::Esc, LEAVE)];
        if self.steps.is_empty() || frame.is_phone() {
            hints.push(Hint::pair(LEFT_RIGHT, SEEKING));
        }
        hints.push(Hint::pair(UP_DOWN, SPEED));
        if !self.steps.is_empty() {
            hints.extend([Hint::pair(BY_PIECE, PIECE), Hint::new(PRACTICE_KEY, PRACTISE)]);
        } else if !frame.is_phone() {
            hints.push(Hint::pair(BY_TICK, STEP));
        }
        hints.push(Hint::new(Key::HELP, words::KEYS));
        hints
    }

    pub fn all_hints(&self) -> Vec<Hint> {
        let mut hints = vec![
            Hint::new(Key::Space, words::PAUSE),
            Hint::pair(LEFT_RIGHT, SEEKING),
            Hint::pair(UP_DOWN, SPEED),
            Hint::pair(BY_TICK, STEP),
        ];
        if !self.steps.is_empty() {
            hints.push(Hint::pair(BY_PIECE, PIECE));
        }
        if self.round().game().study().and_then(Study::practice).is_some() {
            hints.push(Hint::new(PRACTICE_KEY, PRACTISE));
        }
        let rest = [(KEYS_KEY, INPUT), (Key::RESTART, words::AGAIN), (Key::Esc, LEAVE)];
        hints.extend(rest.map(|(key, label)| Hint::new(key, label)));
        hints
    }

    fn is_lit(&self, button: Button) -> bool {
        let latest_first = self.round().actions().iter().rev();
        let mut lately =
            latest_first.take_while(|(tick, _)| tick + LIT_TICKS >= self.round().ticks());
        self.round().held().contains(&button) || lately.any(|&(_, a)| a == Action::Press(button))
    }

    fn draw_keys(&self, screen: &mut Screen) {
        let mut room = Rect::new(80, FOOTER.y + 3, FOOTER.w - 180, FOOTER.h - 4);
        for (binding, _) in screen.keys.bindings() {
            let (button, label) = (binding.button, screen.keys.label(binding.button));
            let width = text_width(&label, 1) + 2 * PADDING;
            if button.seat() == Seat::FIRST && !label.is_empty() && width <= room.w {
                let (ground, ink) = if self.is_lit(button) {
                    (Color::Yellow, Color::Black)
                } else {
                    (Color::DarkGray, Color::White)
                };
                let area = Rect { w: width - 3, ..room.take_left(width) };
                screen.fill(area, ground);
                screen.text(area, Pen::new(ink).centred(), label);
            }
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        let (frame, bar) = (screen.frame, bar(screen.frame));
        screen.ticks_since_end = self.ticks_at_end;
        draw_with_progress(screen, &self.playback, &self.hints(frame));
        screen.target(seeking_area(frame));
        for &tick in &self.faults {
            let x = u64::from(tick) * (bar.w - 2) as u64 / u64::from(self.playback.length());
            screen.fill(Rect::new(x as i32, bar.y - 3, 2, bar.h + 3), Color::LightRed);
        }
        let speed = if self.paused { "||" } else { SPEEDS[self.speed].1 };
        let time = format!("{speed} {}", clock(self.round().ticks(), self.paused));
        if !frame.is_phone() {
            if self.shows_keys {
                self.draw_keys(screen);
            }
            screen.text(Rect { w: FOOTER.w - PADDING, ..FOOTER }, Pen::WHITE.right(), time);
        } else if self.paused || self.speed != NORMAL_SPEED {
            // A phone's time lies over the game, so it shows only when it has something to say.
            let width = text_width(&time, 1) + PADDING;
            let area = Rect::new(bar.w - width, bar.y - 14, width, 14);
            screen.fill(area, Color::Black);
            screen.text(area, Pen::WHITE.centred(), time);
        }
    }
}

/// A replay's frame, with a bar along the footer that shows how much of it has been played.
pub fn draw_with_progress(screen: &mut Screen, playback: &Playback, hints: &[Hint]) {
    let pointer = screen.pointer.take();
    let names = playback.replay().end.names();
    playback.round().game().draw(&mut Screen { canvas: screen.canvas, names: &names, ..*screen });
    screen.reset_viewport();
    screen.pointer = pointer;
    footer::draw(screen, hints);
    let bar = bar(screen.frame);
    let share = u64::from(playback.round().ticks()) * (bar.w / CELL) as u64;
    let cells = share / u64::from(playback.length().max(1));
    screen.fill(bar, Color::DarkGray);
    screen.fill(Rect { w: cells as i32 * CELL, ..bar }, Color::LightCyan);
}
