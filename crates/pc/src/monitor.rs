//! What the monitor shows: the text, the picture, or the one over the other.

use std::time::Duration;

use fangkuai_bgi::Canvas;

use crate::chinese;
use crate::colors;
use crate::console::GREY_ON_BLACK;
use crate::dialect::Dialect;
use crate::frame::Frame;
use crate::pc::{Pc, Showing};

const BLINK: Duration = Duration::from_millis(500);

fn text_palette() -> [u32; 16] {
    colors::palette_of(&Canvas::with_size(1, 1))
}

impl Pc {
    /// Whether there is something on the screen that has come since the user's last key.
    pub fn has_unseen_output(&self) -> bool {
        let is_blank = || self.frame().pixels.windows(2).all(|pair| pair[0] == pair[1]);
        self.changes_when_read.is_none_or(|changes| changes != self.changes && !is_blank())
    }

    /// After the end, brings back a picture that the program left without waiting.
    pub fn show_last_picture(&mut self) {
        if self.showing == Showing::Text
            && self.changes_when_drawn > self.changes_when_read.unwrap_or(0)
        {
            self.showing = Showing::LastPicture;
        }
        self.console.shows_cursor = false;
        self.wait = None;
    }

    /// Whether Chinese text would show now. Borland's graphics have only code page 437.
    pub fn shows_chinese(&self) -> bool {
        let is_borlands = self.showing == Showing::Graphics && self.dialect != Dialect::WinBgim;
        self.chinese.is_some()
            && !is_borlands
            && self.console.letter_height == chinese::LETTER_HEIGHT
    }

    /// The screen, for a file.
    pub fn frame(&self) -> Frame {
        self.frame_with_blinking(false)
    }

    /// The screen at this moment, with the text mode's cursor and blinking.
    pub fn live_frame(&self) -> Frame {
        let blinked_off = self.clock.now().as_millis() / BLINK.as_millis() % 2 == 1;
        let mut frame = self.frame_with_blinking(blinked_off);
        if self.showing == Showing::Text && self.console.shows_cursor && !blinked_off {
            self.console.draw_cursor(&mut frame, text_palette()[usize::from(GREY_ON_BLACK)]);
        }
        frame
    }

    pub(crate) fn frame_with_blinking(&self, blinked_off: bool) -> Frame {
        let overlay = match self.showing {
            Showing::Text => {
                return self.console.frame(&text_palette(), blinked_off, self.chinese.as_ref());
            }
            Showing::Graphics => Some(&self.console),
            Showing::LastPicture => self.last_console.as_ref(),
        };
        let mut frame = self.vga.frame(&self.screen.canvas).unwrap_or_else(|| self.screen.frame());
        if let (Dialect::WinBgim, Some(overlay)) = (self.dialect, overlay) {
            overlay.draw_over(&mut frame, &text_palette(), self.chinese.as_ref());
        }
        frame
    }

    /// How often a monitor shows each row: twice in the PC's mode of 640×200.
    pub fn row_repeats(&self) -> usize {
        let is_low = self.screen.size() == (640, 200) && !self.screen.is_own_window();
        if is_low && self.showing != Showing::Text { 2 } else { 1 }
    }
}
