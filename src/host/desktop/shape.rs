//! Keeps the window's size and full screen in step with the settings, whichever of them changes.

use std::time::{Duration, Instant};

use fangkuai_arcade::shell::Shell;
use fangkuai_window::{Extent, Size, Window};

/// A window that has kept its shape this long is no longer being dragged, or on its way to another.
const SETTLED: Duration = Duration::from_millis(300);

pub fn wished_size(shell: &Shell) -> Size {
    let wish = shell.settings.window_wish();
    match (wish.size, wish.scale) {
        (Some((width, height)), _) => Size::Pixels(width as usize, height as usize),
        (None, 0) => Size::Fit,
        (None, scale) => Size::Scale(scale),
    }
}

pub struct Shape {
    /// The settings, as far as the window has been asked to follow them.
    size: Size,
    full_screen: bool,
    /// What that size came to, which is not the player's doing.
    expected: Extent,
    /// The window's extent and whether it filled the screen, at the last look.
    seen: (Extent, bool),
    /// When that last changed, until the shell has been told.
    changed: Option<Instant>,
}

impl Shape {
    pub fn new(window: &Window, shell: &Shell) -> Shape {
        let (size, expected) = (wished_size(shell), window.size());
        Shape { size, full_screen: false, expected, seen: (expected, false), changed: None }
    }

    pub fn follow_wish(&mut self, window: &mut Window, shell: &Shell) {
        let (size, full_screen) = (wished_size(shell), shell.settings.window_wish().full_screen);
        if full_screen != self.full_screen {
            window.set_full_screen(full_screen);
            self.full_screen = full_screen;
            self.changed = None;
            if full_screen {
                // This ends the hold of `--scale`, but the window is to come back as it was.
                self.size = size;
            }
        } else if size != self.size && !full_screen && !window.is_full_screen() {
            self.size = size;
            self.expected = window.set_size(size);
            self.changed = None;
        }
    }

    /// Has the shell remember what the player did to the window. With `may_end`, it cannot wait.
    pub fn tell_shell(&mut self, window: &Window, shell: &mut Shell, may_end: bool) {
        let (extent, full_screen) = (window.size(), window.is_full_screen());
        if self.seen != (extent, full_screen) {
            self.seen = (extent, full_screen);
            self.changed = Some(Instant::now());
        }
        let agree = full_screen == self.full_screen;
        if self.changed.take_if(|at| at.elapsed() >= SETTLED || (may_end && agree)).is_none() {
            return;
        }
        if !agree {
            // The window manager has its own key for this.
            shell.toggle_full_screen();
        } else if !full_screen && extent != self.expected {
            shell.window_resized(extent.0 as u32, extent.1 as u32);
            self.size = wished_size(shell);
            self.expected = extent;
        }
    }
}
