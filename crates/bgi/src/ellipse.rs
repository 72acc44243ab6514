//! Circles, arcs, ellipses and sectors.

use crate::canvas::{ArcCoords, Canvas};
use crate::curve::{Ellipse, Offset};
use crate::polygon::Path;
use crate::raster::{Point, Rect};
use crate::style::{LineStyle, Thickness};

fn shifted((x, y): Point, (dx, dy): Offset) -> Point {
    (x.saturating_add(dx), y.saturating_add(dy))
}

/// # Curves
///
/// A radius below 0 or above 32,767 draws nothing.
impl Canvas {
    /// Makes circles, arcs and pie slices `x / y` times as tall as they are wide. A `y` of 0 is
    /// ignored.
    #[doc(alias = "setaspectratio")]
    pub fn set_aspect_ratio(&mut self, x: i32, y: i32) {
        if y != 0 {
            self.state.aspect_ratio = (x, y);
        }
    }

    /// The aspect ratio, which is `(10000, 10000)` at the start.
    #[doc(alias = "getaspectratio")]
    pub fn aspect_ratio(&self) -> (i32, i32) {
        self.state.aspect_ratio
    }

    /// Draws a circle.
    pub fn circle(&mut self, x: i32, y: i32, radius: i32) {
        self.arc(x, y, 0, 360, radius);
    }

    /// Draws part of a circle, anticlockwise from the angle `start` to `end`.
    pub fn arc(&mut self, x: i32, y: i32, start: i32, end: i32, radius: i32) {
        self.ellipse(x, y, start, end, radius, self.vertical_radius(radius));
    }

    /// Draws an ellipse, anticlockwise from the angle `start` to `end`: 0 to 360 for all of it.
    ///
    /// As in Borland's library, a `start` of -1 draws nothing.
    pub fn ellipse(&mut self, x: i32, y: i32, start: i32, end: i32, x_radius: i32, y_radius: i32) {
        if start == -1 {
            return;
        }
        let Some(ellipse) = Ellipse::new(x_radius, y_radius) else {
            return;
        };
        let center = self.begin_curve((x, y), ellipse.at(start), ellipse.at(end));
        let color = self.state.color;
        self.raster.work += 8 * ellipse.quadrant_length();
        match self.state.thickness {
            Thickness::Thick => self.thick_arc(center, ellipse, start, end),
            Thickness::Normal if (start, end) == (0, 360) => ellipse.walk_quadrant(|dx, dy| {
                for (dx, dy) in [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)] {
                    self.plot((center.0 + dx, center.1 + dy), color);
                }
            }),
            Thickness::Normal => {
                ellipse.walk_arc(start, end, |pixel| self.plot(shifted(center, pixel), color))
            }
        }
    }

    /// Fills and outlines an ellipse.
    #[doc(alias = "fillellipse")]
    pub fn fill_ellipse(&mut self, x: i32, y: i32, x_radius: i32, y_radius: i32) {
        let Some(ellipse) = Ellipse::new(x_radius, y_radius) else {
            return;
        };
        let center = self.on_screen(x, y);
        let mut fill_rows = |(dx, dy): Offset| {
            for row in [center.1 - dy, center.1 + dy] {
                self.fill_between((center.0 - dx, row), (center.0 + dx, row));
            }
        };
        // Only the last pixel of each row matters.
        let mut previous: Option<Offset> = None;
        ellipse.walk_quadrant(|dx, dy| {
            if let Some((last_dx, last_dy)) = previous
                && last_dy != dy
            {
                fill_rows((last_dx, last_dy));
            }
            previous = Some((dx, dy));
        });
        if let Some(last) = previous {
            fill_rows(last);
        }
        self.ellipse(x, y, 0, 360, x_radius, y_radius);
    }

    /// Fills and outlines a slice of a circle, like [`sector`](Self::sector).
    #[doc(alias = "pieslice")]
    pub fn pie_slice(&mut self, x: i32, y: i32, start: i32, end: i32, radius: i32) {
        self.sector(x, y, start, end, radius, self.vertical_radius(radius));
    }

    /// Fills and outlines a slice of an ellipse. It runs from the smaller angle to the larger,
    /// so a slice through 0 degrees takes two calls.
    pub fn sector(&mut self, x: i32, y: i32, start: i32, end: i32, x_radius: i32, y_radius: i32) {
        let Some(ellipse) = Ellipse::new(x_radius, y_radius) else {
            return;
        };
        // Borland takes the angles as unsigned 16-bit numbers.
        let within_turn = |degrees: i32| i32::from(degrees as u16 % 360);
        let (a, b) = (within_turn(start), if end == 360 { end } else { within_turn(end) });
        let (start, end) = (a.min(b), a.max(b));
        let (first, last) =
            if start == end { ((0, 0), (0, 0)) } else { (ellipse.at(start), ellipse.at(end)) };
        let center = self.begin_curve((x, y), first, last);
        for quadrant in 0..4 {
            let (from, to) = (start.max(90 * quadrant), end.min(90 * quadrant + 90));
            if from < to {
                let mut path = self.rim(center, ellipse, from, to);
                path.push(center);
                path.close();
                self.fill_path(&path);
                path.shorten(2);
                self.stroke_path(&path);
            }
        }
        self.stroke(center, shifted(center, first));
        self.stroke(center, shifted(center, last));
    }

    /// The centre and ends of the last curve, for joining lines to it.
    ///
    /// ```
    /// # use fangkuai_bgi::Canvas;
    /// let mut canvas = Canvas::new();
    /// canvas.arc(100, 100, 0, 90, 40);
    /// let arc = canvas.arc_coords();
    /// assert_eq!((arc.start, arc.end), ((140, 100), (100, 60)));
    /// ```
    #[doc(alias = "getarccoords")]
    pub fn arc_coords(&self) -> ArcCoords {
        self.state.arc
    }

    /// The rim of a sector within one quadrant. A stretch that lies wholly to one side of what
    /// can be drawn shows no pixel and no edge of the fill, so only its ends are kept.
    fn rim(&mut self, center: Point, ellipse: Ellipse, from: i32, to: i32) -> Path {
        self.raster.work += 3 * ellipse.quadrant_length();
        let Rect { left, top, right, bottom } = self.state.clip.inset(-2);
        let mut path = Path::default();
        let mut last_side = 0;
        let mut last_hidden = None;
        ellipse.walk_rim(from, to, |(dx, dy)| {
            let (x, y) = (center.0 + dx, center.1 + dy);
            // One bit for each edge that the pixel lies beyond.
            let side = u8::from(x < left)
                | u8::from(x > right) << 1
                | u8::from(y < top) << 2
                | u8::from(y > bottom) << 3;
            if side != 0 && side == last_side {
                last_hidden = Some((x, y));
            } else {
                if let Some(point) = last_hidden.take() {
                    path.push(point);
                }
                path.push((x, y));
                last_side = side;
            }
        });
        if let Some(point) = last_hidden {
            path.push(point);
        }
        path
    }

    /// A circle's vertical radius under the aspect ratio.
    fn vertical_radius(&self, radius: i32) -> i32 {
        let (x, y) = self.state.aspect_ratio;
        (i64::from(radius) * i64::from(x) / i64::from(y)).try_into().unwrap_or(i32::MAX)
    }

    /// Records where a curve lies, and returns its centre on the screen.
    fn begin_curve(&mut self, center: (i32, i32), start: Offset, end: Offset) -> Point {
        self.state.arc =
            ArcCoords { center, start: shifted(center, start), end: shifted(center, end) };
        self.state.pen = self.on_screen(center.0, center.1);
        self.state.pen
    }

    /// A thick arc is solid lines from each degree to the next. Borland restores the style
    /// afterwards, but not a user's bits.
    fn thick_arc(&mut self, center: Point, ellipse: Ellipse, start: i32, end: i32) {
        const MOST_DEGREES: i64 = 720;
        let extra_turn = if start as u32 >= end as u32 { 360 } else { 0 };
        let sweep = (i64::from(end) + extra_turn - i64::from(start)).clamp(0, MOST_DEGREES) as i32;
        let path =
            (0..=sweep).map(|step| shifted(center, ellipse.at(start % 360 + step))).collect();
        let style = std::mem::replace(&mut self.state.line_style, LineStyle::Solid);
        self.stroke_path(&path);
        self.state.line_style = match style {
            LineStyle::User(_) => LineStyle::User(0x8000),
            style => style,
        };
    }
}
