//! Straight lines: their settings, clipping and stepping.

use crate::canvas::Canvas;
use crate::raster::{Point, Rect};
use crate::style::{LineStyle, Thickness, WriteMode};

/// # Lines
impl Canvas {
    /// Sets the dashes and width of lines and outlines. Circles, arcs and ellipses take only the
    /// width.
    #[doc(alias = "setlinestyle")]
    pub fn set_line_style(&mut self, style: LineStyle, thickness: Thickness) {
        self.state.line_style = style;
        self.state.thickness = thickness;
    }

    /// The dashes and width of lines.
    #[doc(alias = "getlinesettings")]
    pub fn line_style(&self) -> (LineStyle, Thickness) {
        (self.state.line_style, self.state.thickness)
    }

    /// Sets the mode of all that is made of straight lines, which includes thick curves and the
    /// outlines of sectors. Thin curves, fills and text always replace what is under them.
    ///
    /// ```
    /// # use fangkuai_bgi::{Canvas, WriteMode};
    /// let mut canvas = Canvas::new();
    /// canvas.set_write_mode(WriteMode::Xor);
    /// canvas.line(10, 10, 200, 90);
    /// canvas.line(10, 10, 200, 90);
    /// assert_eq!(canvas.pixels(), Canvas::new().pixels());
    /// ```
    #[doc(alias = "setwritemode")]
    pub fn set_write_mode(&mut self, mode: WriteMode) {
        self.state.write_mode = mode;
    }

    /// Draws a line, with both its ends.
    pub fn line(&mut self, x1: i32, y1: i32, x2: i32, y2: i32) {
        self.stroke(self.on_screen(x1, y1), self.on_screen(x2, y2));
    }

    /// Draws a line from the current position, and moves to its end.
    ///
    /// As in Borland's library, a curve, [`bar_3d`](Self::bar_3d) or [`text`](Self::text) since the
    /// last move makes the line start where that was drawn. [`move_to`](Self::move_to) avoids it.
    #[doc(alias = "lineto")]
    pub fn line_to(&mut self, x: i32, y: i32) {
        self.stroke(self.on_screen(x, y), self.state.pen);
        self.move_to(x, y);
    }

    /// Like [`line_to`](Self::line_to), with the end given from the current position.
    #[doc(alias = "linerel")]
    pub fn line_by(&mut self, dx: i32, dy: i32) {
        let (x, y) = self.state.position;
        self.line_to(x.saturating_add(dx), y.saturating_add(dy));
    }

    /// Draws the outline of a rectangle, as four lines.
    pub fn rectangle(&mut self, left: i32, top: i32, right: i32, bottom: i32) {
        let (left, top) = self.on_screen(left, top);
        let (right, bottom) = self.on_screen(right, bottom);
        self.trace(&[(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]);
    }

    /// Joins points of the screen with lines.
    pub(crate) fn trace(&mut self, points: &[Point]) {
        for pair in points.windows(2) {
            self.stroke(pair[0], pair[1]);
        }
    }

    /// Draws a line between points of the screen. A thick one is three thin ones side by side.
    pub(crate) fn stroke(&mut self, a: Point, b: Point) {
        self.raster.work += 20;
        if self.state.thickness == Thickness::Normal {
            return self.thin_line(a, b);
        }
        let flat = (b.0 - a.0).abs() >= (b.1 - a.1).abs();
        let inside = self.state.clip.inset(1);
        if inside.contains(a) && inside.contains(b) {
            let side = if flat { self.width() as isize } else { 1 };
            return self.draw_unclipped(a, b, [-side, 0, side]);
        }
        for side in [-1, 0, 1] {
            let (dx, dy) = if flat { (0, side) } else { (side, 0) };
            self.thin_line((a.0 + dx, a.1 + dy), (b.0 + dx, b.1 + dy));
        }
    }

    fn thin_line(&mut self, a: Point, b: Point) {
        let Some((a, b)) = clip_line(a, b, self.state.clip) else {
            return;
        };
        if self.lines_are_plain() && (a.0 == b.0 || a.1 == b.1) {
            self.raster.fill(Rect::between(a, b), self.state.color);
        } else {
            self.draw_unclipped(a, b, [0]);
        }
    }

    fn lines_are_plain(&self) -> bool {
        self.state.line_style == LineStyle::Solid && self.state.write_mode == WriteMode::Copy
    }

    /// Draws a line once at each of these offsets in video memory.
    fn draw_unclipped<const N: usize>(&mut self, a: Point, b: Point, offsets: [isize; N]) {
        let color = self.state.color;
        let plain = self.lines_are_plain();
        let down = self.width() as i32;
        self.raster.work += N as u64 * u64::from(a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)));
        let beside = |at: usize| offsets.into_iter().map(move |by| at.wrapping_add_signed(by));
        let pixels = self.raster.all_mut();
        if plain {
            return step_line(a, b, down, |at| {
                for at in beside(at) {
                    pixels[at] = color;
                }
            });
        }
        // XOR mode keeps the old pixel and copy mode clears it, before the colour is XORed in.
        let kept = if self.state.write_mode == WriteMode::Xor { 0xFF } else { 0 };
        let mut dashes = self.state.line_style.bits();
        step_line(a, b, down, |at| {
            if dashes & 1 != 0 {
                for at in beside(at) {
                    pixels[at] = (pixels[at] & kept) ^ color;
                }
            }
            dashes = dashes.rotate_right(1);
        });
    }
}

/// Visits the offset of each pixel of a line from its upper end, by Bresenham's rule. A tie
/// steps diagonally. `down` is the offset from one row to the next.
fn step_line(a: Point, b: Point, down: i32, mut visit: impl FnMut(usize)) {
    let (from, to) = if b.1 < a.1 { (b, a) } else { (a, b) };
    let (dx, dy) = ((to.0 - from.0).abs(), to.1 - from.1);
    let across = (to.0 - from.0).signum();
    let (long, short, straight) = if dx >= dy { (dx, dy, across) } else { (dy, dx, down) };
    let mut at = from.1 * down + from.0;
    let mut error = 2 * short - long;
    for _ in 0..long + 1 {
        visit(at as usize);
        if error >= 0 {
            at += across + down;
            error += 2 * (short - long);
        } else {
            at += straight;
            error += 2 * short;
        }
    }
}

/// Moves the ends of a line into `clip`, or finds that none of it is inside.
///
/// This is Cohen and Sutherland's method with each move rounded towards zero, and the line is
/// then stepped between the new ends. So a clipped line is not quite a part of the whole one.
fn clip_line(mut a: Point, mut b: Point, clip: Rect) -> Option<(Point, Point)> {
    /// Each end needs two moves, or a few more where rounding takes it past a corner.
    const MOST_MOVES: usize = 16;
    let (dx, dy) = (b.0 - a.0, b.1 - a.1);
    let scale = |length: i32, by: i32, over: i32| {
        (i64::from(length) * i64::from(by)).checked_div(over.into()).map(|moved| moved as i32)
    };
    for _ in 0..MOST_MOVES {
        let end = match (clip.contains(a), clip.contains(b)) {
            (true, true) => return Some((a, b)),
            _ if Rect::between(a, b).intersect(clip).is_none() => return None,
            (false, _) => &mut a,
            (true, false) => &mut b,
        };
        let (x, y) = (end.0.clamp(clip.left, clip.right), end.1.clamp(clip.top, clip.bottom));
        *end = if x != end.0 {
            (x, end.1.checked_add(scale(x - end.0, dy, dx)?)?)
        } else {
            (end.0.checked_add(scale(y - end.1, dx, dy)?)?, y)
        };
    }
    None
}
