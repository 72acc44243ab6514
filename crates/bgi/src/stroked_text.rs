//! How text in a stroked font is scaled, placed and drawn.

use crate::canvas::Canvas;
use crate::raster::{Point, clamp_coordinate};
use crate::stroked::{Scale, Stroke, StrokedFont};
use crate::style::{Direction, Justify, LineStyle, Thickness};

/// The scales of the text sizes 1 to 10.
const SIZES: [Scale; 10] = [
    Scale::new(3, 5),
    Scale::new(2, 3),
    Scale::new(3, 4),
    Scale::new(1, 1),
    Scale::new(4, 3),
    Scale::new(5, 3),
    Scale::new(2, 1),
    Scale::new(5, 2),
    Scale::new(3, 1),
    Scale::new(4, 1),
];

/// # Stroked fonts
impl Canvas {
    /// Sets the font of text: a stroked one, or the 8×8 font for `None`.
    ///
    /// Stroked letters are thin solid lines, which the viewport clips and the write mode affects.
    #[doc(alias = "settextstyle")]
    pub fn set_font(&mut self, font: Option<StrokedFont>) {
        self.state.font = font;
    }

    /// Scales a stroked font by one fraction in width and another in height, until the next
    /// [`set_text_style`](Self::set_text_style). A denominator of 0 makes it do nothing.
    #[doc(alias = "setusercharsize")]
    pub fn set_text_scale(&mut self, width: (i32, i32), height: (i32, i32)) {
        if width.1 != 0 && height.1 != 0 {
            self.state.text_scale =
                Some((Scale::new(width.0, width.1), Scale::new(height.0, height.1)));
        }
    }

    /// The scales of a stroked font's width and height.
    pub(crate) fn text_scales(&self) -> (Scale, Scale) {
        let size = SIZES[(self.state.text_size as usize).min(SIZES.len()) - 1];
        self.state.text_scale.unwrap_or((size, size))
    }

    /// The start of a text's baseline, when the text is justified at a point of the screen.
    pub(crate) fn baseline_start(&self, (x, y): Point, text: &str) -> Point {
        let (length, side) = (self.text_width(text), self.text_height());
        let vertical = self.state.direction == Direction::Vertical;
        let (width, height) = if vertical { (side, length) } else { (length, side) };
        let left = match self.state.horizontal_justify {
            Justify::Start => x,
            Justify::Center => x - width / 2 + 1,
            Justify::End => x - width,
        };
        let bottom = match self.state.vertical_justify {
            Justify::Start => y + height,
            Justify::Center => y + height / 2,
            Justify::End => y,
        };
        (if vertical { left + width } else { left }, bottom)
    }

    /// Draws text that is justified at the pen, and leaves the pen at its end.
    pub(crate) fn stroked_text(&mut self, font: &StrokedFont, text: &str) {
        let (along, up) = self.text_scales();
        let (style, thickness) = self.line_style();
        self.set_line_style(LineStyle::Solid, Thickness::Normal);
        let mut pen = self.baseline_start(self.state.pen, text);
        for c in text.chars() {
            let start = (clamp_coordinate(pen.0), clamp_coordinate(pen.1));
            for &Stroke { x, y, draws } in font.strokes(c) {
                let (forward, upward) = (along.times(x.into()), up.times(y.into()));
                let to = match self.state.direction {
                    Direction::Horizontal => (start.0 + forward, start.1 - upward),
                    Direction::Vertical => (start.0 - upward, start.1 - forward),
                };
                if draws {
                    self.stroke(to, pen);
                }
                pen = to;
            }
        }
        self.state.pen = (clamp_coordinate(pen.0), clamp_coordinate(pen.1));
        self.set_line_style(style, thickness);
    }
}
