//! The canvas as games see it, with what decides how things look.

use super::{Keymap, Lang, Prefs, Rect};
use crate::bgi::{Canvas, Color, Fill, HEIGHT, WIDTH};

/// The part of the canvas that belongs to a game. The shell's footer lies below it.
pub const STAGE: Rect = Rect::new(0, 0, WIDTH as i32, HEIGHT as i32 - 20);

pub struct Screen<'a> {
    pub canvas: &'a mut Canvas,
    pub lang: Lang,
    pub prefs: &'a Prefs,
    pub keys: &'a Keymap,
    /// The canvas pixel under the mouse, if the mouse was used since the last key.
    pub pointer: Option<(i32, i32)>,
}

impl<'a> Screen<'a> {
    /// Begins a frame: the canvas is reset and filled with the blue ground.
    pub fn new(canvas: &'a mut Canvas, lang: Lang, prefs: &'a Prefs, keys: &'a Keymap) -> Self {
        canvas.reset();
        let mut screen = Screen { canvas, lang, prefs, keys, pointer: None };
        screen.fill(Rect { h: HEIGHT as i32, ..STAGE }, Color::Blue);
        screen
    }

    /// Gives the whole canvas back, after a game has clipped its drawing.
    pub fn reset_viewport(&mut self) {
        self.canvas.set_viewport(0, 0, WIDTH as i32 - 1, HEIGHT as i32 - 1, true);
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.shade(area, Fill::Solid, color);
    }

    /// Fills with a pattern, whose gaps are black.
    pub fn shade(&mut self, area: Rect, pattern: Fill, color: Color) {
        if area.w > 0 && area.h > 0 {
            self.canvas.set_fill_style(pattern, color);
            self.canvas.bar(area.x, area.y, area.right() - 1, area.bottom() - 1);
        }
    }

    /// A line along the inside of the area's edge.
    pub fn outline(&mut self, area: Rect, color: Color) {
        self.canvas.set_color(color);
        self.canvas.rectangle(area.x, area.y, area.right() - 1, area.bottom() - 1);
    }
}
