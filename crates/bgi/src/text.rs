//! Text: its settings and size, and how the 8×8 font is placed and clipped.

use crate::canvas::Canvas;
use crate::font::{self, Glyph};
use crate::raster::{Point, Rect, clamp_coordinate};
use crate::style::{Direction, Justify};

/// The largest size whose letters Borland's driver can measure.
const LARGEST_SIZE: i32 = 31;

/// # Text
impl Canvas {
    /// Sets the direction of text, and its size from 1 to 31: a letter is 8 × `size` pixels square.
    ///
    /// A [stroked font](Self::set_font) has the sizes 1 to 10, of which 4 is its own.
    #[doc(alias = "settextstyle")]
    pub fn set_text_style(&mut self, direction: Direction, size: i32) {
        self.state.direction = direction;
        self.state.text_size = size.clamp(1, LARGEST_SIZE);
        self.state.text_scale = None;
    }

    /// The direction and size of text.
    #[doc(alias = "gettextsettings")]
    pub fn text_style(&self) -> (Direction, i32) {
        (self.state.direction, self.state.text_size)
    }

    /// Sets how text is placed. Vertical text takes a `horizontal` of [`Justify::Start`] as
    /// [`Justify::End`].
    #[doc(alias = "settextjustify")]
    pub fn set_text_justify(&mut self, horizontal: Justify, vertical: Justify) {
        self.state.horizontal_justify = horizontal;
        self.state.vertical_justify = vertical;
    }

    /// How text is placed, horizontally and vertically.
    #[doc(alias = "gettextsettings")]
    pub fn text_justify(&self) -> (Justify, Justify) {
        (self.state.horizontal_justify, self.state.vertical_justify)
    }

    /// The length of `text` in pixels, whichever way it runs.
    #[doc(alias = "textwidth")]
    pub fn text_width(&self, text: &str) -> i32 {
        if let Some(font) = &self.state.font {
            let (across, _) = self.text_scales();
            return across.times(font.width(text));
        }
        i32::try_from(text.chars().count()).unwrap_or(i32::MAX).saturating_mul(self.text_height())
    }

    /// The height of a letter in pixels.
    #[doc(alias = "textheight")]
    pub fn text_height(&self) -> i32 {
        match &self.state.font {
            Some(font) => {
                let (_, up) = self.text_scales();
                up.times(font.height())
            }
            None => 8 * self.state.text_size,
        }
    }

    /// Draws text at a point. A character that code page 437 lacks shows as `?`.
    ///
    /// In the 8×8 font, a letter that does not fit wholly inside a clipping viewport or the
    /// screen is left out, and so is all of a text that starts left of the screen.
    ///
    /// ```
    /// # use fangkuai_bgi::{Canvas, Color, Direction};
    /// let mut canvas = Canvas::new();
    /// canvas.set_text_style(Direction::Horizontal, 2);
    /// canvas.text(10, 10, "█ ← ░");
    /// assert_eq!(canvas.text_width("█ ← ░"), 80);
    /// assert_eq!(canvas.pixel(25, 25), Some(Color::White));
    /// ```
    #[doc(alias = "outtextxy")]
    pub fn text(&mut self, x: i32, y: i32, text: &str) {
        self.state.pen = self.on_screen(x, y);
        if text.is_empty() {
            return;
        }
        if let Some(font) = self.state.font.clone() {
            return self.stroked_text(&font, text);
        }
        let (left, top) = self.text_corner(self.state.pen, text);
        self.state.pen = (left, top);
        if left < 0 {
            return;
        }
        let step = self.text_height() as usize;
        match self.state.direction {
            Direction::Horizontal => {
                for (c, x) in text.chars().zip((left..self.raster.screen().right).step_by(step)) {
                    self.letter((x, top), font::glyph(c));
                }
            }
            Direction::Vertical => {
                for (c, y) in
                    text.chars().rev().zip((top..self.raster.screen().bottom).step_by(step))
                {
                    self.letter((left, y), turned(font::glyph(c)));
                }
            }
        }
    }

    /// Draws text at the current position. Horizontal text that is placed by its left edge moves
    /// the position past itself.
    #[doc(alias = "outtext")]
    pub fn print(&mut self, text: &str) {
        let (x, y) = self.state.position;
        self.text(x, y, text);
        if self.state.direction == Direction::Horizontal
            && self.state.horizontal_justify == Justify::Start
        {
            self.move_by(self.text_width(text), 0);
        }
    }

    /// Paints the box that [`text`](Self::text) would write in, as clearing would.
    pub fn clear_behind_text(&mut self, x: i32, y: i32, text: &str) {
        let point = self.on_screen(x, y);
        let (length, side) =
            (clamp_coordinate(self.text_width(text)), clamp_coordinate(self.text_height()));
        let vertical = self.state.direction == Direction::Vertical;
        let (left, top) = match &self.state.font {
            None => self.text_corner(point, text),
            Some(font) => {
                let (x, y) = self.baseline_start(point, text);
                let (_, up) = self.text_scales();
                let above = up.times(font.ascent());
                if vertical { (x - above, y - length) } else { (x, y - above) }
            }
        };
        let (width, height) = if vertical { (side, length) } else { (length, side) };
        let rect = Rect { left, top, right: left + width - 1, bottom: top + height - 1 };
        if let Some(rect) = rect.intersect(self.state.clip) {
            self.raster.fill(rect, self.state.gap);
        }
    }

    /// Draws an 8×8 picture, its highest bits on the left, as a letter would be drawn.
    pub fn tile(&mut self, x: i32, y: i32, picture: Glyph) {
        self.letter(self.on_screen(x, y), picture);
    }

    /// The top left corner of a text that is justified at a point of the screen.
    fn text_corner(&self, (x, y): Point, text: &str) -> Point {
        let (length, side) = (clamp_coordinate(self.text_width(text)), self.text_height());
        let vertical = self.state.direction == Direction::Vertical;
        let (width, height) = if vertical { (side, length) } else { (length, side) };
        let left = match self.state.horizontal_justify {
            Justify::Start if !vertical => x,
            Justify::Center => x - width / 2 + 1,
            Justify::Start | Justify::End => x - width,
        };
        let top = match self.state.vertical_justify {
            Justify::Start => y,
            Justify::Center => y - height / 2,
            Justify::End => y - height,
        };
        (left, top)
    }

    fn letter(&mut self, (x, y): Point, glyph: Glyph) {
        let (size, color, clip) = (self.state.text_size, self.state.color, self.state.clip);
        if !clip.contains((x, y)) || !clip.contains((x + 8 * size - 1, y + 8 * size - 1)) {
            return;
        }
        if size == 1 {
            return self.raster.stamp((x, y), glyph, color);
        }
        // Each run of set bits in a row becomes one rectangle.
        for (mut bits, row) in glyph.into_iter().zip(0..) {
            while bits != 0 {
                let first = bits.leading_zeros();
                let end = first + (bits << first).leading_ones();
                let (left, right) = (x + first as i32 * size, x + end as i32 * size - 1);
                let top = y + row * size;
                self.raster.fill(Rect { left, top, right, bottom: top + size - 1 }, color);
                bits &= u8::MAX.unbounded_shr(end);
            }
        }
    }
}

/// A glyph after a quarter turn anticlockwise.
fn turned(glyph: Glyph) -> Glyph {
    std::array::from_fn(|row| glyph.iter().fold(0, |turned, bits| turned << 1 | bits >> row & 1))
}
