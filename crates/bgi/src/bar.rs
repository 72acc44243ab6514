//! Fill patterns, and the bars that are filled with them.

use super::canvas::near;
use super::raster::{Point, Rect};
use super::{Canvas, Color};

/// An 8×8 pattern, fixed to the screen. Its gaps are painted with index 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "fill_patterns")]
pub enum Fill {
    /// All gaps. Polygons and sectors are not filled at all.
    #[doc(alias = "EMPTY_FILL")]
    Empty,
    /// No gaps.
    #[doc(alias = "SOLID_FILL")]
    Solid,
    /// Thick horizontal lines.
    #[doc(alias = "LINE_FILL")]
    Line,
    /// Thin lines that rise to the right.
    #[doc(alias = "LTSLASH_FILL")]
    LightSlash,
    /// Thick lines that rise to the right.
    #[doc(alias = "SLASH_FILL")]
    Slash,
    /// Thick lines that fall to the right.
    #[doc(alias = "BKSLASH_FILL")]
    Backslash,
    /// Thin lines that fall to the right.
    #[doc(alias = "LTBKSLASH_FILL")]
    LightBackslash,
    /// An upright grid.
    #[doc(alias = "HATCH_FILL")]
    Hatch,
    /// A diagonal grid.
    #[doc(alias = "XHATCH_FILL")]
    CrossHatch,
    /// A fine chequer.
    #[doc(alias = "INTERLEAVE_FILL")]
    Interleave,
    /// Dots far apart.
    #[doc(alias = "WIDE_DOT_FILL")]
    WideDot,
    /// Dots close together.
    #[doc(alias = "CLOSE_DOT_FILL")]
    CloseDot,
    /// Eight rows from the top, each with its highest bit on the left.
    #[doc(alias = "USER_FILL")]
    User([u8; 8]),
}

impl Fill {
    pub(super) fn rows(self) -> [u8; 8] {
        match self {
            Fill::Empty => [0; 8],
            Fill::Solid => [0xFF; 8],
            Fill::Line => [0xFF, 0xFF, 0, 0, 0xFF, 0xFF, 0, 0],
            Fill::LightSlash => [0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80],
            Fill::Slash => [0xE0, 0xC1, 0x83, 0x07, 0x0E, 0x1C, 0x38, 0x70],
            Fill::Backslash => [0xF0, 0x78, 0x3C, 0x1E, 0x0F, 0x87, 0xC3, 0xE1],
            Fill::LightBackslash => [0xA5, 0xD2, 0x69, 0xB4, 0x5A, 0x2D, 0x96, 0x4B],
            Fill::Hatch => [0xFF, 0x88, 0x88, 0x88, 0xFF, 0x88, 0x88, 0x88],
            Fill::CrossHatch => [0x81, 0x42, 0x24, 0x18, 0x18, 0x24, 0x42, 0x81],
            Fill::Interleave => [0xCC, 0x33, 0xCC, 0x33, 0xCC, 0x33, 0xCC, 0x33],
            Fill::WideDot => [0x80, 0, 0x08, 0, 0x80, 0, 0x08, 0],
            Fill::CloseDot => [0x88, 0, 0x22, 0, 0x88, 0, 0x22, 0],
            Fill::User(rows) => rows,
        }
    }
}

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
        let ((left, right), (top, bottom)) = (order(left, right), order(top, bottom));
        let ((left, top), (right, bottom)) =
            (self.on_screen(left, top), self.on_screen(right, bottom));
        let face = Rect::between((left, top), (right, bottom));
        self.fill_between((face.left + 1, face.top + 1), (face.right - 1, face.bottom - 1));
        self.trace(&[(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]);
        self.state.pen = (right, bottom);
        if depth == 0 {
            return;
        }
        let rise = i32::from(depth.wrapping_mul(3) as u16 / 4);
        let behind = |x: i32, y: i32| (x + near(depth), y - rise);
        self.trace(&[(right, bottom), behind(right, bottom), behind(right, top)]);
        if lid {
            self.trace(&[behind(right, top), behind(left, top), (left, top)]);
            self.trace(&[(right, top), behind(right, top)]);
        }
        self.state.pen = behind(right, top);
    }

    /// Fills the rectangle between two points of the screen, as far as it is not clipped.
    pub(super) fn fill_between(&mut self, a: Point, b: Point) {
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
