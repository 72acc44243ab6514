//! The three shapes of the canvas: a computer's, and a phone's upright and sideways.

use fangkuai_bgi::{Canvas, HEIGHT, WIDTH};
use serde::{Deserialize, Serialize};

use crate::rect::Rect;

/// The height of the line of keys under a computer's stage.
const FOOTER_HEIGHT: i32 = 20;

/// A phone's frames are 320 pixels on their short side. On a screen 390 CSS pixels wide, the 8×8
/// font is then over 9 CSS pixels high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Frame {
    /// 640×480.
    #[default]
    Desk,
    /// 320×480.
    Upright,
    /// 480×320.
    Sideways,
}

impl Frame {
    pub const ALL: [Frame; 3] = [Frame::Desk, Frame::Upright, Frame::Sideways];
    /// The shortest side of anything that a finger taps on a phone: 44 CSS pixels.
    pub const TARGET: i32 = 37;

    /// The whole canvas.
    pub const fn area(self) -> Rect {
        match self {
            Frame::Desk => Rect::new(0, 0, WIDTH as i32, HEIGHT as i32),
            Frame::Upright => Rect::new(0, 0, 320, 480),
            Frame::Sideways => Rect::new(0, 0, 480, 320),
        }
    }

    /// The part that belongs to a game. A phone has no footer, since its pads offer those keys.
    pub const fn stage(self) -> Rect {
        match self {
            Frame::Desk => Rect { h: HEIGHT as i32 - FOOTER_HEIGHT, ..self.area() },
            Frame::Upright | Frame::Sideways => self.area(),
        }
    }

    pub const fn is_phone(self) -> bool {
        !matches!(self, Frame::Desk)
    }

    pub fn canvas(self) -> Canvas {
        let Rect { w, h, .. } = self.area();
        Canvas::with_size(w as usize, h as usize)
    }

    /// The frame that has this canvas's width.
    pub fn of(canvas: &Canvas) -> Frame {
        let has_width = |frame: &Frame| frame.area().w as usize == canvas.width();
        Frame::ALL.into_iter().find(has_width).unwrap_or_default()
    }
}
