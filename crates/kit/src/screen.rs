//! The canvas as games see it, with what decides how things look.

use fangkuai_bgi::{Canvas, Color, Fill};

use super::action::Seat;
use super::audit;
use super::frame::Frame;
use super::keymap::Keymap;
use super::phrase::Lang;
use super::prefs::Prefs;
use super::rect::Rect;

/// The part of the canvas that belongs to a game. The shell's footer lies below it.
pub const STAGE: Rect = Frame::Desk.stage();

/// The colour of panels among the EGA's 64. The usual green is too light for text.
const DARK_GREEN: u8 = 16;

/// What a game draws on.
pub struct Screen<'a> {
    /// For all that the methods below do not draw: lines, circles, patterns.
    pub canvas: &'a mut Canvas,
    pub lang: Lang,
    pub prefs: &'a Prefs,
    pub keys: &'a Keymap,
    /// The canvas pixel under the mouse, if the mouse was used since the last key.
    pub pointer: Option<(i32, i32)>,
    /// The canvas's shape. A game from outside always has a computer's.
    pub frame: Frame,
    /// See [`Screen::since_end`].
    pub ticks_since_end: u32,
    /// The names of the people who play, by their seats. A preview has none.
    pub names: &'a [String],
}

impl<'a> Screen<'a> {
    /// Begins a frame: the canvas is reset and filled with the blue ground.
    pub fn new(canvas: &'a mut Canvas, lang: Lang, prefs: &'a Prefs, keys: &'a Keymap) -> Self {
        canvas.reset();
        canvas.set_ega_color(Color::Green, DARK_GREEN);
        let frame = Frame::of(canvas);
        let mut screen = Screen {
            canvas,
            lang,
            prefs,
            keys,
            pointer: None,
            frame,
            ticks_since_end: u32::MAX,
            names: &[],
        };
        screen.fill(frame.area(), Color::Blue);
        screen
    }

    /// The part of the canvas that belongs to the game. On a computer it is [`STAGE`].
    pub fn stage(&self) -> Rect {
        self.frame.stage()
    }

    /// The name of the person in this seat, if it is known.
    pub fn name_of(&self, seat: Seat) -> Option<&'a str> {
        self.names.get(usize::from(seat.0)).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// Declares that this area can be clicked or tapped, so that the tests can measure it.
    pub fn target(&self, area: Rect) {
        audit::check_target(self.frame, area);
    }

    /// Draws a whole stage at two fifths of its size, in the middle of `area`.
    pub fn miniature(&mut self, area: Rect, draw: impl FnOnce(&mut Screen)) {
        let mut whole = Canvas::new();
        draw(&mut Screen::new(&mut whole, self.lang, self.prefs, self.keys));
        let small = area.centred(STAGE.w * 2 / 5, STAGE.h * 2 / 5);
        for (x, y) in (0..small.h).flat_map(|y| (0..small.w).map(move |x| (x, y))) {
            let color = whole.pixel(x * 5 / 2, y * 5 / 2).unwrap_or(Color::Blue);
            self.canvas.put_pixel(small.x + x, small.y + y, color);
        }
    }

    /// Gives the whole canvas back, after a game has clipped its drawing.
    pub fn reset_viewport(&mut self) {
        let Rect { w, h, .. } = self.frame.area();
        self.canvas.set_viewport(0, 0, w - 1, h - 1, true);
    }

    /// Fills an area with one colour.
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
