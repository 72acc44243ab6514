//! The clock that drives the arcade in a window.

mod shape;

use std::collections::VecDeque;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, anyhow};
use fangkuai_arcade::shell::Notice;
use fangkuai_arcade::{Arcade, HostRequest};
use fangkuai_bgi::Canvas;
use fangkuai_kit::{Event, Key, KeyMarks, TICKS_PER_SECOND};
use fangkuai_system::signal;
use fangkuai_window::{Input, Window};
use shape::{Shape, wished_size};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer delay the missed ticks are dropped.
const MOST_CAUGHT_UP: Duration = Duration::from_millis(100);
/// After a stall this long, such as a laptop's sleep, the player is no longer ready.
const STALL: Duration = Duration::from_secs(1);

/// Says when ticks are due.
struct Clock {
    due: Instant,
    /// The calendar's time at the last look, since an `Instant` stands still while a laptop sleeps.
    looked: SystemTime,
}

impl Clock {
    fn has_stalled(&mut self) -> bool {
        let before = std::mem::replace(&mut self.looked, SystemTime::now());
        self.due.elapsed() > STALL
            || self.looked.duration_since(before).is_ok_and(|gap| gap > STALL)
    }

    fn take_due_ticks(&mut self) -> u32 {
        let now = Instant::now();
        if now > self.due + MOST_CAUGHT_UP {
            self.due = now;
        }
        let mut ticks = 0;
        while self.due <= now {
            self.due += TICK;
            ticks += 1;
        }
        ticks
    }
}

struct Desktop<'a> {
    arcade: &'a mut Arcade,
    window: Window,
    shape: Shape,
    title: String,
    marks: KeyMarks,
    /// What no tick has taken yet.
    inputs: VecDeque<Input>,
}

/// Whether this begins a tick of its own, so that what came before it has had its effect.
fn ends_a_tick(input: &Input) -> bool {
    matches!(input, Input::Paste | Input::Event(Event::Down(Key::Esc) | Event::FocusLost))
}

impl Desktop<'_> {
    fn tick(&mut self) -> Result<()> {
        let count = self.inputs.iter().skip(1).take_while(|input| !ends_a_tick(input)).count() + 1;
        let mut events = Vec::new();
        for input in self.inputs.drain(..count.min(self.inputs.len())) {
            match input {
                Input::Event(event) => events.push(event),
                Input::WithAlt(Key::Enter) => self.arcade.shell.toggle_full_screen(),
                Input::Paste => {
                    // The keys before it may still be waiting for their screen.
                    self.arcade.settle()?;
                    if self.arcade.shell.takes_paste() {
                        self.arcade.shell.paste(&self.window.paste().unwrap_or_default());
                    }
                }
                _ => {}
            }
        }
        self.arcade.tick(&events)
    }

    fn take_from_window(&mut self) {
        self.inputs.extend(self.window.take_inputs());
        let may_leave = |input: &Input| {
            matches!(input, Input::Event(Event::Down(Key::Esc | Key::Enter) | Event::Click(..)))
        };
        let may_end = !self.window.is_open() || self.inputs.iter().any(may_leave);
        self.shape.tell_shell(&self.window, &mut self.arcade.shell, may_end);
        let marks = self.window.key_labels();
        if marks != self.marks {
            self.marks.clone_from(&marks);
            self.arcade.shell.set_key_marks(marks);
        }
    }

    fn give_to_window(&mut self, canvas: &mut Canvas) -> Result<()> {
        for request in self.arcade.host_requests.drain(..) {
            if let HostRequest::Copy(text) = request
                && self.window.copy(&text)
            {
                self.arcade.shell.notify(Notice::Copied);
            }
        }
        let shell = &mut self.arcade.shell;
        self.shape.follow_wish(&mut self.window, shell);
        if shell.take_changed() {
            shell.draw(canvas);
            self.window.present(canvas)?;
            if self.title != shell.window_title() {
                self.title = shell.window_title();
                self.window.set_title(&self.title);
            }
        }
        Ok(())
    }
}

/// Plays until the player leaves, the window is closed or a signal comes.
pub fn run(arcade: &mut Arcade) -> Result<()> {
    signal::catch(|| {})?;
    let mut canvas = Canvas::new();
    arcade.shell.draw(&mut canvas);
    let title = arcade.shell.window_title();
    let window = Window::open(&title, &canvas, wished_size(&arcade.shell))
        .map_err(|error| anyhow!("{error:#}; --script FILE plays without one"))?;
    let shape = Shape::new(&window, &arcade.shell);
    let mut desktop =
        Desktop { arcade, window, shape, title, marks: vec![], inputs: VecDeque::new() };
    let mut speaker = fangkuai_window::sound::Speaker::default();
    let mut clock = Clock { due: Instant::now(), looked: SystemTime::now() };
    while desktop.window.is_open() && !desktop.arcade.is_left() {
        desktop.give_to_window(&mut canvas)?;
        desktop.window.wait_until(clock.due)?;
        if clock.has_stalled() {
            desktop.window.release_keys();
        }
        desktop.take_from_window();
        for _ in 0..clock.take_due_ticks() {
            desktop.tick()?;
        }
        desktop.arcade.autosave();
        let shell = &mut desktop.arcade.shell;
        speaker.play(&shell.effects.sounds, shell.settings.volume());
        shell.effects.sounds.clear();
    }
    // What came with the closing counts too.
    while !desktop.arcade.is_left()
        && (!desktop.inputs.is_empty() || !desktop.arcade.shell.effects.commands.is_empty())
    {
        desktop.tick()?;
        desktop.arcade.settle()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sleep_that_only_the_calendar_has_seen_is_a_stall() {
        let (due, hour) = (Instant::now() + Duration::from_secs(60), Duration::from_secs(3600));
        assert!(Clock { due, looked: SystemTime::now() - hour }.has_stalled());
        assert!(!Clock { due, looked: SystemTime::now() + hour }.has_stalled());
    }
}
