//! A window that shows a canvas, and reports keys and the mouse.

mod input;
mod picture;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use minifb::{Scale, ScaleMode, WindowOptions};

use super::signal;
use crate::bgi::{Canvas, HEIGHT, WIDTH};
use crate::kit::Event;
use input::Input;
use picture::Picture;

/// minifb does not restore a window that was covered.
const PRESENT_AGAIN: Duration = Duration::from_millis(250);
/// minifb polls the mouse button, so quick clicks need quick polling.
const MOUSE_POLL: Duration = Duration::from_millis(4);

/// How large a window opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// As large as fits.
    Fit,
    /// This many times the canvas.
    Scale(u32),
}

pub struct Window {
    /// Declared first so that it is dropped first: Windows repaints from the picture's memory.
    window: minifb::Window,
    picture: Picture,
    input: Input,
    present_by: Instant,
    /// Short at first, since a new window can lose its first frames.
    present_again: Duration,
}

impl Window {
    /// Opens a window that shows `canvas`.
    pub fn open(title: &str, canvas: &Canvas, size: Size) -> Result<Window> {
        let (scale, factor) = match size {
            Size::Fit => (Scale::FitScreen, 1),
            Size::Scale(factor) => (Scale::X1, factor as usize),
        };
        let options =
            WindowOptions { resize: true, scale, scale_mode: ScaleMode::Center, ..<_>::default() };
        let mut window = minifb::Window::new(title, WIDTH * factor, HEIGHT * factor, options)
            .map_err(|error| anyhow!("no display to open a window on ({error})"))?;
        window.set_target_fps(0);
        stop_when_destroyed();
        let input = Input::new(&mut window);
        let mut window = Window {
            window,
            picture: Picture::new(),
            input,
            present_by: Instant::now(),
            present_again: Duration::from_millis(8),
        };
        window.present(canvas)?;
        Ok(window)
    }

    /// False once the window is closed, or a signal has asked the program to end.
    pub fn is_open(&self) -> bool {
        self.window.is_open() && !signal::is_asked_to_stop()
    }

    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    /// Shows a frame. One that is like the last costs only the comparison.
    pub fn present(&mut self, canvas: &Canvas) -> Result<()> {
        let changed = self.picture.take(canvas);
        self.paint(changed)
    }

    fn paint(&mut self, changed: bool) -> Result<()> {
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

    /// Takes in what has happened, and repaints the last frame if the window needs it.
    pub fn poll(&mut self) -> Result<()> {
        self.window.update();
        self.input.poll(&mut self.window, &self.picture);
        self.paint(false)
    }

    /// Sleeps until `due`, and takes in what has happened up to that moment.
    pub fn wait_until(&mut self, due: Instant) -> Result<()> {
        loop {
            let left = due.saturating_duration_since(Instant::now());
            let quick = self.input.has_pointer() && left > MOUSE_POLL;
            thread::sleep(if quick { MOUSE_POLL } else { left });
            self.poll()?;
            if !quick {
                return Ok(());
            }
        }
    }

    /// The events since the last call, in their order.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.input.take_events()
    }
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
