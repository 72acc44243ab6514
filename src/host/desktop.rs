//! The clock that drives the arcade in a window.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::window::{Size, Window};
use super::{Arcade, signal};
use crate::bgi::Canvas;
use crate::kit::{Event, Key, TICKS_PER_SECOND};
use crate::shell::{Shell, WINDOW_TITLE};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall, such as a laptop's sleep, the missed ticks are dropped.
const MOST_CAUGHT_UP: Duration = Duration::from_millis(100);
/// A typist's fingers go on after the round has ended, and an R of theirs would start the next.
const TYPING_RUNS_ON: Duration = Duration::from_millis(600);

fn wished_size(shell: &Shell) -> Size {
    match shell.overrides.scale(&shell.settings) {
        0 => Size::Fit,
        scale => Size::Scale(scale),
    }
}

fn open(shell: &Shell, canvas: &Canvas) -> Result<Window> {
    Window::open(WINDOW_TITLE.get(shell.lang()), canvas, wished_size(shell))
        .map_err(|error| anyhow!("{error}; --script FILE plays without one"))
}

fn drop_keys_typed_on(events: &mut Vec<Event>, shell: &Shell, typing_until: &mut Instant) {
    match shell.play() {
        Some(play) if play.takes_text() => *typing_until = Instant::now() + TYPING_RUNS_ON,
        Some(play) if play.round().is_over() && Instant::now() < *typing_until => {
            if events.iter().any(|event| matches!(event, Event::Char(c) if *c != 'r')) {
                *typing_until = Instant::now() + TYPING_RUNS_ON;
            }
            events.retain(|event| !matches!(event, Event::Down(Key::Char(_))));
        }
        _ => {}
    }
}

/// Plays until the player leaves, the window is closed or a signal comes.
pub fn run(arcade: &mut Arcade) -> Result<()> {
    signal::catch(|| {})?;
    let mut canvas = Canvas::new();
    arcade.shell.draw(&mut canvas);
    let mut window = open(&arcade.shell, &canvas)?;
    let (mut size, mut lang) = (wished_size(&arcade.shell), arcade.shell.lang());
    #[cfg(feature = "sound")]
    let mut speaker = super::sound::Speaker::default();
    let mut due = Instant::now();
    let mut typing_until = due;
    while window.is_open() && !arcade.is_left() {
        if arcade.shell.take_changed() {
            arcade.shell.draw(&mut canvas);
            window.present(&canvas)?;
        }
        window.wait_until(due)?;
        let now = Instant::now();
        if now > due + MOST_CAUGHT_UP {
            due = now;
        }
        while due <= now {
            let mut events = window.take_events();
            drop_keys_typed_on(&mut events, &arcade.shell, &mut typing_until);
            arcade.tick(&events)?;
            due += TICK;
        }
        arcade.autosave();
        #[cfg(feature = "sound")]
        speaker.play(&arcade.shell.effects.sounds, arcade.shell.volume());
        arcade.shell.effects.sounds.clear();
        if size != wished_size(&arcade.shell) {
            size = wished_size(&arcade.shell);
            window = open(&arcade.shell, &canvas)?;
            // The key that changed the size will never be seen to come up.
            arcade.shell.handle(Event::FocusLost);
        }
        if lang != arcade.shell.lang() {
            lang = arcade.shell.lang();
            window.set_title(WINDOW_TITLE.get(lang));
        }
    }
    Ok(())
}
