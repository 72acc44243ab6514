//! Text in the 8×8 font.

use super::{Canvas, Fill, font};

/// Which way text runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Left to right.
    Horizontal,
    /// Bottom to top.
    Vertical,
}

impl Canvas {
    /// Sets the direction and size of text.
    pub fn set_text_style(&mut self, direction: Direction, size: i32) {
        self.text_style = (direction, size.clamp(1, 10));
    }

    /// The length of `text` in pixels.
    pub fn text_width(&self, text: &str) -> i32 {
        text.chars().take(0xFFFF).count() as i32 * 8 * self.text_style.1
    }

    /// Draws text.
    pub fn text(&mut self, x: i32, y: i32, text: &str) {
        let ((direction, size), width) = (self.text_style, self.text_width(text));
        let [x, y] = [x, y].map(|v| v.clamp(-0x8000, 0x7FFF));
        for (c, n) in text.chars().zip(0..0xFFFF) {
            for (bits, row) in font::glyph(c).into_iter().zip(0..) {
                for column in (0..8).filter(|column| bits & 0x80 >> column != 0) {
                    let (along, down) = ((8 * n + column) * size, row * size);
                    let (x, y) = match direction {
                        Direction::Horizontal => (x + along, y + down),
                        Direction::Vertical => (x - 8 * size + down, y + width - along - size + 1),
                    };
                    self.block([x, y, x + size - 1, y + size - 1], Fill::Solid, self.color);
                }
            }
        }
    }
}
