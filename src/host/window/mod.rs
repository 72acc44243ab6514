//! The window, and the clock that drives the arcade in it.

mod input;
mod picture;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use minifb::{Scale, ScaleMode, WindowOptions};

use super::{Arcade, signal};
use crate::bgi::{HEIGHT, WIDTH};
use crate::kit::{Key, Lang, TICKS_PER_SECOND};
use crate::shell::{Event, Shell, WINDOW_TITLE};
use input::Input;
use picture::Picture;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall, such as a laptop's sleep, the missed ticks are dropped.
const MOST_CAUGHT_UP: Duration = Duration::from_millis(100);
/// minifb does not restore a window that was covered.
const PRESENT_AGAIN: Duration = Duration::from_millis(250);
/// minifb polls the mouse button, so quick clicks need quick polling.
const MOUSE_POLL: Duration = Duration::from_millis(4);
/// A typist's fingers go on after the round has ended, and an R of theirs would start the next.
const TYPING_RUNS_ON: Duration = Duration::from_millis(600);

struct Window {
    /// Declared first so that it is dropped first: Windows repaints from the picture's memory.
    window: minifb::Window,
    picture: Picture,
    input: Input,
    scale: u32,
    lang: Lang,
    present_by: Instant,
    /// Short at first, since a new window can lose its first frames.
    present_again: Duration,
    typing_until: Instant,
}

impl Window {
    fn open(shell: &Shell) -> Result<Window> {
        let (scale, lang) = (shell.overrides.scale(&shell.settings), shell.lang());
        let options = WindowOptions {
            resize: true,
            scale: if scale == 0 { Scale::FitScreen } else { Scale::X1 },
            scale_mode: ScaleMode::Center,
            ..WindowOptions::default()
        };
        let [width, height] = [WIDTH, HEIGHT].map(|side| side * scale.max(1) as usize);
        let mut window = minifb::Window::new(WINDOW_TITLE.get(lang), width, height, options)
            .map_err(|error| {
                anyhow!("no display to open a window on ({error}); --script FILE plays without one")
            })?;
        window.set_target_fps(0);
        let input = Input::new(&mut window);
        Ok(Window {
            window,
            picture: Picture::new(),
            input,
            scale,
            lang,
            present_by: Instant::now(),
            present_again: TICK / 2,
            typing_until: Instant::now(),
        })
    }

    /// Follows the settings screen.
    fn adapt(&mut self, shell: &mut Shell) -> Result<()> {
        if self.scale != shell.overrides.scale(&shell.settings) {
            drop(std::mem::replace(self, Window::open(shell)?));
            // The key that changed the size will never be seen to come up.
            shell.handle(Event::FocusLost);
        } else if self.lang != shell.lang() {
            self.lang = shell.lang();
            self.window.set_title(WINDOW_TITLE.get(self.lang));
        }
        Ok(())
    }

    fn poll(&mut self) {
        self.window.update();
        self.input.poll(&mut self.window, &self.picture);
    }

    fn present(&mut self, shell: &mut Shell) -> Result<()> {
        let changed = shell.take_changed() && self.picture.draw(shell);
        let resized = self.picture.fit(self.window.get_size());
        if changed || resized || Instant::now() >= self.present_by {
            let (pixels, width, height) = self.picture.pixels();
            self.window.update_with_buffer(pixels, width, height)?;
            self.input.poll(&mut self.window, &self.picture);
            self.present_by = Instant::now() + self.present_again;
            self.present_again = PRESENT_AGAIN.min(2 * self.present_again);
        }
        Ok(())
    }

    fn take_events(&mut self, shell: &Shell) -> Vec<Event> {
        let mut events = self.input.take_events();
        match shell.play() {
            Some(play) if play.takes_text() => self.typing_until = Instant::now() + TYPING_RUNS_ON,
            Some(play) if play.round().is_over() && Instant::now() < self.typing_until => {
                if events.iter().any(|event| matches!(event, Event::Char(c) if *c != 'r')) {
                    self.typing_until = Instant::now() + TYPING_RUNS_ON;
                }
                events.retain(|event| !matches!(event, Event::Down(Key::Char(_))));
            }
            _ => {}
        }
        events
    }

    /// Sleeps until a tick is due, and takes in the keys up to that moment.
    fn wait(&mut self, due: Instant, watch_mouse: bool) {
        loop {
            let left = due.saturating_duration_since(Instant::now());
            let quick = watch_mouse && self.input.has_pointer() && left > MOUSE_POLL;
            thread::sleep(if quick { MOUSE_POLL } else { left });
            self.poll();
            if !quick {
                return;
            }
        }
    }
}

/// Plays until the player leaves, the window is closed or a signal comes.
pub fn run(arcade: &mut Arcade) -> Result<()> {
    signal::catch(|| {})?;
    let mut window = Window::open(&arcade.shell)?;
    stop_when_destroyed();
    #[cfg(feature = "sound")]
    let mut speaker = super::sound::Speaker::default();
    let mut due = Instant::now();
    while window.window.is_open() && !arcade.is_left() && !signal::is_asked_to_stop() {
        window.present(&mut arcade.shell)?;
        window.wait(due, arcade.shell.uses_mouse());
        let now = Instant::now();
        if now > due + MOST_CAUGHT_UP {
            due = now;
        }
        while due <= now {
            arcade.tick(&window.take_events(&arcade.shell))?;
            due += TICK;
        }
        arcade.autosave();
        #[cfg(feature = "sound")]
        speaker.play(&arcade.shell.effects.sounds, arcade.shell.volume());
        arcade.shell.effects.sounds.clear();
        window.adapt(&mut arcade.shell)?;
    }
    Ok(())
}

/// When another program destroys the window, Xlib would end ours before the round is kept.
#[cfg(all(unix, not(target_os = "macos")))]
fn stop_when_destroyed() {
    use x11_dl::xlib::{BadDrawable, BadWindow, Display, XErrorEvent, Xlib};

    unsafe extern "C" fn on_error(_: *mut Display, error: *mut XErrorEvent) -> std::ffi::c_int {
        // SAFETY: Xlib passes an event that lives until the handler returns.
        if [BadWindow, BadDrawable].contains(&unsafe { (*error).error_code }) {
            signal::ask_to_stop();
        }
        0
    }
    if let Ok(xlib) = Xlib::open() {
        // SAFETY: the handler has Xlib's signature, and calls nothing of Xlib's.
        unsafe { (xlib.XSetErrorHandler)(Some(on_error)) };
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
fn stop_when_destroyed() {}
