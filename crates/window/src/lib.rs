//! A window that shows a canvas, and reports keys and the mouse.
//!
//! A [`Window`] scales each frame to its own [`Size`] through a [`Picture`], and collects keys and
//! clicks as [`Input`]s. A [`sound::Speaker`] plays sounds, if the `sound` feature is on.
//!
//! ```no_run
//! use std::time::{Duration, Instant};
//!
//! use fangkuai_bgi::Canvas;
//! use fangkuai_kit::Event;
//! use fangkuai_window::{Input, Size, Window};
//!
//! let mut canvas = Canvas::new();
//! let mut window = Window::open("Click", &canvas, Size::Fit)?;
//! while window.is_open() {
//!     window.wait_until(Instant::now() + Duration::from_millis(16))?;
//!     for input in window.take_inputs() {
//!         if let Input::Event(Event::Click(x, y)) = input {
//!             canvas.circle(x, y, 20);
//!         }
//!     }
//!     window.present(&canvas)?;
//! }
//! # anyhow::Ok(())
//! ```
//!
//! Scaling needs no display:
//!
//! ```
//! let picture = fangkuai_window::Picture::new((640, 480), (1920, 1080));
//! assert_eq!((picture.size(), picture.corner()), ((1440, 1080), (240, 0)));
//! ```
//!
//! minifb makes the window and paints it. Keyboard layouts, full screen and the rest of what it
//! lacks are in one module for each of X11, Windows and macOS, and all three offer the same
//! `System` type.

mod frame;
mod input;
mod layout;
mod picture;
mod scale;
pub mod sound;
#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11/mod.rs")]
mod system;

use std::time::Instant;

use anyhow::{Result, ensure};
use fangkuai_bgi::Canvas;
use fangkuai_kit::Key;
use fangkuai_system::signal;
pub use input::{Button, Input};
use input::{Inputs, Report};
pub use picture::{Extent, Picture};
use system::System;

/// Room for a title bar and borders, whose size is unknown until the window is open.
const DECORATIONS: Extent = (16, 48);

/// How large a window is when it does not fill the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// As large as fits. A whole multiple of the frame is preferred if it is nearly as large.
    Fit,
    /// This many times the frame.
    Scale(u32),
    /// This width and height, as far as the screen has room.
    Pixels(usize, usize),
}

impl Size {
    fn extent(self, frame: Extent, work_area: Extent) -> Extent {
        let room = (
            work_area.0.saturating_sub(DECORATIONS.0).max(frame.0.min(work_area.0)),
            work_area.1.saturating_sub(DECORATIONS.1).max(frame.1.min(work_area.1)),
        );
        let times = |factor: usize| (frame.0 * factor, frame.1 * factor);
        match self {
            Size::Scale(factor) => times(factor.max(1) as usize),
            Size::Pixels(width, height) => {
                (width.min(work_area.0).max(1), height.min(work_area.1).max(1))
            }
            Size::Fit => {
                let largest = picture::largest_within(frame, room);
                let whole = times(largest.0 / frame.0);
                if 5 * whole.0 >= 4 * largest.0 { whole } else { largest }
            }
        }
    }
}

/// An open window, with the last frame that it showed.
pub struct Window {
    /// Declared first so that it is dropped first: Windows repaints from the picture's memory.
    system: System,
    picture: Picture,
    inputs: Inputs,
    /// Kept, since on X11 what was copied lasts only as long as this does.
    clipboard: Option<arboard::Clipboard>,
}

impl Window {
    /// Opens a window that shows `canvas`.
    pub fn open(title: &str, canvas: &Canvas, size: Size) -> Result<Window> {
        let mut window = Window::open_blank(title, extent_of(canvas), size)?;
        window.present(canvas)?;
        Ok(window)
    }

    /// Opens a black window for frames of this extent.
    pub fn open_blank(title: &str, frame: Extent, size: Size) -> Result<Window> {
        ensure!(frame.0 > 0 && frame.1 > 0, "a window cannot show an empty picture");
        let system = System::open(title, |work_area| size.extent(frame, work_area))?;
        let picture = Picture::new(frame, system.size());
        Ok(Window { system, picture, inputs: Inputs::default(), clipboard: None })
    }

    /// False once the window is closed or lost, or a signal has asked the program to end.
    pub fn is_open(&self) -> bool {
        self.system.is_open() && !signal::is_asked_to_stop()
    }

    pub fn set_title(&mut self, title: &str) {
        if self.system.is_open() {
            self.system.window().set_title(&title.replace('\0', ""));
        }
    }

    /// The size of the window without its title bar and borders.
    pub fn size(&self) -> Extent {
        self.picture.window()
    }

    /// The part of the window's monitor that panels leave free.
    pub fn work_area(&self) -> Extent {
        self.system.work_area()
    }

    /// Asks for a size, and returns it in pixels. The system may take its time, or refuse.
    pub fn set_size(&mut self, size: Size) -> Extent {
        let extent = size.extent(self.picture.frame_size(), self.work_area());
        self.system.resize(extent);
        extent
    }

    pub fn is_full_screen(&self) -> bool {
        self.system.is_full_screen()
    }

    /// Asks to enter or leave full screen. The system may take its time.
    pub fn set_full_screen(&mut self, on: bool) {
        self.system.set_full_screen(on);
    }

    /// Shows a canvas. Only the rows that differ from the last frame are scaled again.
    pub fn present(&mut self, canvas: &Canvas) -> Result<()> {
        let reshaped = self.reshape(extent_of(canvas))?;
        let write_rgb = canvas.rgb_writer();
        let mut rgb = vec![0; canvas.width()];
        for (y, row) in canvas.pixels().chunks(canvas.width()).enumerate() {
            write_rgb(row, &mut rgb);
            self.picture.take_row(y, &rgb);
        }
        self.paint(reshaped)
    }

    /// Shows a frame of `0x00RRGGBB`, row by row. Its extent may differ from the last one's.
    pub fn present_pixels(&mut self, pixels: &[u32], extent: Extent) -> Result<()> {
        ensure!(pixels.len() == extent.0 * extent.1, "not a whole frame");
        let reshaped = self.reshape(extent)?;
        self.picture.take(pixels);
        self.paint(reshaped)
    }

    /// Gets ready for a frame of this extent. Returns whether the extent has changed, in which case
    /// the whole window must be painted.
    fn reshape(&mut self, frame: Extent) -> Result<bool> {
        ensure!(frame.0 > 0 && frame.1 > 0, "a window cannot show an empty picture");
        let reshaped = frame != self.picture.frame_size();
        if reshaped {
            self.picture = Picture::new(frame, self.size());
        }
        Ok(reshaped)
    }

    fn paint(&mut self, whole: bool) -> Result<()> {
        let bands = self.picture.refresh();
        if self.system.is_open() && (whole || !bands.is_empty()) {
            let only = if whole { None } else { Some(&bands[..]) };
            self.system.paint(&self.picture, only)?;
        }
        Ok(())
    }

    /// Collects the system's events, and repaints the last frame if the window needs it.
    pub fn poll(&mut self) -> Result<()> {
        let polled = self.system.poll();
        let size = self.system.size();
        // A minimised window on Windows has no size.
        let resized = size != self.size() && size.0 > 0 && size.1 > 0;
        if resized {
            self.picture.fit(size);
        }
        for report in polled.reports {
            self.inputs.follow(report, &self.picture);
        }
        if resized || polled.uncovered { self.paint(true) } else { Ok(()) }
    }

    /// Sleeps until `due`, and collects the system's events up to that moment.
    pub fn wait_until(&mut self, due: Instant) -> Result<()> {
        loop {
            self.system.wait(due.saturating_duration_since(Instant::now()));
            self.poll()?;
            if Instant::now() >= due || !self.is_open() {
                return Ok(());
            }
        }
    }

    /// Counts every key as released, and reports that as a loss of focus.
    pub fn release_keys(&mut self) {
        self.inputs.follow(Report::FocusLost, &self.picture);
    }

    /// The inputs that were collected since the last call, oldest first.
    pub fn take_inputs(&mut self) -> Vec<Input> {
        self.inputs.take()
    }

    /// The keys that this keyboard marks with something other than their name, and those marks.
    pub fn key_labels(&self) -> Vec<(Key, char)> {
        self.system.key_labels()
    }

    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.clipboard.is_none() {
            self.clipboard = arboard::Clipboard::new().ok();
        }
        self.clipboard.as_mut()
    }

    /// The clipboard's text, if it has any.
    pub fn paste(&mut self) -> Option<String> {
        self.clipboard()?.get_text().ok()
    }

    /// Puts text on the clipboard. Returns whether that worked.
    pub fn copy(&mut self, text: &str) -> bool {
        self.clipboard().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }
}

fn extent_of(canvas: &Canvas) -> Extent {
    (canvas.width(), canvas.height())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_window_fits_the_work_area_and_prefers_a_whole_step() {
        let fit = |work_area| Size::Fit.extent((640, 480), work_area);
        assert_eq!(fit((1366, 728)), (907, 680));
        assert_eq!(fit((1920, 1040)), (1280, 960));
        assert_eq!(fit((640, 480)), (640, 480));
        assert_eq!(fit((1024, 400)), (533, 400));
    }

    #[test]
    fn a_remembered_size_gives_way_to_a_smaller_screen_but_a_scale_does_not() {
        assert_eq!(Size::Pixels(2000, 500).extent((640, 480), (1366, 728)), (1366, 500));
        assert_eq!(Size::Scale(3).extent((640, 480), (1366, 728)), (1920, 1440));
    }
}
