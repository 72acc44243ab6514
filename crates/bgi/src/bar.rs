//! The fill style, and bars.

use crate::canvas::Canvas;
use crate::color::Color;
use crate::raster::{Point, Rect, clamp_coordinate};
use crate::style::Fill;

/// # Fills and bars
impl Canvas {
    /// Sets the pattern and colour of everything that is filled.
    #[doc(alias("setfillstyle", "setfillpattern"))]
    pub fn set_fill_style(&mut self, fill: Fill, color: Color) {
        self.state.fill = fill;
        self.state.fill_color = color as u8;
    }

    /// The pattern and colour of fills.
    #[doc(alias("getfillsettings", "getfillpattern"))]
    pub fn fill_style(&self) -> (Fill, Color) {
        (self.state.fill, Color::from_index(self.state.fill_color))
    }

    /// Fills a rectangle, with no outline. The corners may come in any order.
    ///
    /// ```
    /// # use fangkuai_bgi::{Canvas, Color, Fill};
    /// let mut canvas = Canvas::new();
    /// canvas.set_fill_style(Fill::Interleave, Color::Green);
    /// canvas.bar(0, 0, 4, 0);
    /// assert_eq!(canvas.pixels()[..6], [2, 2, 0, 0, 2, 0]);
    /// ```
    pub fn bar(&mut self, left: i32, top: i32, right: i32, bottom: i32) {
        self.fill_between(self.on_screen(left, top), self.on_screen(right, bottom));
    }

    /// Draws a filled and outlined bar, with the outline of a side `depth` pixels wide, and of a
    /// top if `lid` is set.
    #[doc(alias = "bar3d")]
    pub fn bar_3d(&mut self, left: i32, top: i32, right: i32, bottom: i32, depth: i32, lid: bool) {
        // Borland orders the edges as unsigned numbers, so a negative one counts as the greater.
        let order = |a: i32, b: i32| {
            if (a as u32) < b as u32 { (a, b) } else { (b, a) }
        };
        let (left, right) = order(left, right);
        let (top, bottom) = order(top, bottom);
        let (left, top) = self.on_screen(left, top);
        let (right, bottom) = self.on_screen(right, bottom);
        let face = Rect::between((left, top), (right, bottom));
        self.fill_between((face.left + 1, face.top + 1), (face.right - 1, face.bottom - 1));
        self.trace(&[(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]);
        self.state.pen = (right, bottom);
        if depth == 0 {
            return;
        }
        let rise = i32::from(depth.wrapping_mul(3) as u16 / 4);
        let behind = |x: i32, y: i32| (x + clamp_coordinate(depth), y - rise);
        self.trace(&[(right, bottom), behind(right, bottom), behind(right, top)]);
        if lid {
            self.trace(&[behind(right, top), behind(left, top), (left, top)]);
            self.trace(&[(right, top), behind(right, top)]);
        }
        self.state.pen = behind(right, top);
    }

    /// Fills the rectangle between two points of the screen, as far as it is not clipped.
    pub(crate) fn fill_between(&mut self, a: Point, b: Point) {
        let Some(rect) = Rect::between(a, b).intersect(self.state.clip) else {
            return;
        };
        match self.state.fill {
            Fill::Empty => self.raster.fill(rect, self.state.gap),
            Fill::Solid => self.raster.fill(rect, self.state.fill_color),
            fill => {
                self.raster.fill_pattern(rect, fill.rows(), self.state.fill_color, self.state.gap)
            }
        }
    }
}
