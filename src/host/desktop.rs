//! The clock that drives the arcade in a window.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::signal;
use super::window::{Size, Window};
use crate::arcade::Arcade;
use crate::bgi::Canvas;
use crate::kit::{Event, TICKS_PER_SECOND};
use crate::shell::Shell;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall, such as a laptop's sleep, the missed ticks are dropped.
const MOST_CAUGHT_UP: Duration = Duration::from_millis(100);

fn wished_size(shell: &Shell) -> Size {
    match shell.settings.window_wish().scale {
        0 => Size::Fit,
        scale => Size::Scale(scale),
    }
}

fn open(shell: &Shell, canvas: &Canvas) -> Result<Window> {
    Window::open(&shell.window_title(), canvas, wished_size(shell))
        .map_err(|error| anyhow!("{error}; --script FILE plays without one"))
}

/// Plays until the player leaves, the window is closed or a signal comes.
pub fn run(arcade: &mut Arcade) -> Result<()> {
    signal::catch(|| {})?;
    let mut canvas = Canvas::new();
    arcade.shell.draw(&mut canvas);
    let mut window = open(&arcade.shell, &canvas)?;
    let (mut size, mut lang) = (wished_size(&arcade.shell), arcade.shell.settings.lang());
    #[cfg(feature = "sound")]
    let mut speaker = super::sound::Speaker::default();
    let mut due = Instant::now();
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
            arcade.tick(&window.take_events())?;
            due += TICK;
        }
        arcade.autosave();
        #[cfg(feature = "sound")]
        speaker.play(&arcade.shell.effects.sounds, arcade.shell.settings.volume());
        arcade.shell.effects.sounds.clear();
        if size != wished_size(&arcade.shell) {
            size = wished_size(&arcade.shell);
            window = open(&arcade.shell, &canvas)?;
            // The key that changed the size will never be seen to come up.
            arcade.shell.handle(Event::FocusLost);
        }
        if lang != arcade.shell.settings.lang() {
            lang = arcade.shell.settings.lang();
            window.set_title(&arcade.shell.window_title());
        }
    }
    Ok(())
}
