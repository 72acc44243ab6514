//! The two primitives that every field is drawn with, named as in the original Tetris.

use fangkuai_bgi::Color;

use super::{Rect, Screen};

impl Screen<'_> {
    /// An occupied cell: a square of colour in a one-pixel border of the blue ground.
    pub fn fang_kuai(&mut self, x: i32, y: i32, size: i32, color: Color) {
        let cell = Rect::new(x, y, size, size);
        self.fill(cell, Color::Blue);
        self.fill(cell.inset(1), color);
    }

    /// An empty cell, dark grey in the original.
    pub fn clr_fang_kuai(&mut self, x: i32, y: i32, size: i32, color: Color) {
        self.fill(Rect::new(x, y, size, size), color);
    }
}
