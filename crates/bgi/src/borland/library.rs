//! The state of Borland's library, and the calls that change it. Each call takes its numbers as
//! `n`, in the order of its usage in [`CALLS`](super::CALLS).

use super::names::{self, meaning};
use super::palette::Palette;
use crate::{Canvas, Color, Direction, Fill, LineStyle, StrokedFont, Thickness, Typeface};

/// The stroked fonts of a drawing: Borland's where they were given, and the built-in ones
/// otherwise.
#[derive(Clone, Default)]
pub struct Fonts([Option<StrokedFont>; Typeface::ALL.len()]);

impl Fonts {
    /// Uses `font` in place of the built-in font for `typeface`.
    pub fn set(&mut self, typeface: Typeface, font: StrokedFont) {
        self.0[typeface as usize] = Some(font);
    }

    fn get(&mut self, typeface: Typeface) -> StrokedFont {
        self.0[typeface as usize].get_or_insert_with(|| StrokedFont::built_in(typeface)).clone()
    }
}

/// The numbers that were last accepted, as Borland's `get` calls give them back.
#[derive(Clone, Copy)]
pub struct Settings {
    /// The drawing colour.
    pub color: i32,
    /// The background colour.
    pub background: i32,
    /// The pattern and the colour.
    pub fill: [i32; 2],
    /// The rows of `setfillpattern`.
    pub user_pattern: [u8; 8],
    /// The style, the user's bits and the thickness.
    pub line: [i32; 3],
    /// The font, the direction and the size.
    pub text: [i32; 3],
    /// The horizontal and the vertical justification.
    pub justify: [i32; 2],
    /// The two fractions of `setusercharsize`.
    user_scale: [i32; 4],
}

impl Settings {
    const START: Settings = Settings {
        color: Color::White as i32,
        background: 0,
        fill: [1, Color::White as i32],
        user_pattern: [0xFF; 8],
        line: [0, 0, names::NORM_WIDTH],
        text: [0, 0, 1],
        justify: [0, 2],
        user_scale: [1; 4],
    };
}

/// What Borland's library keeps beside the canvas. A number that it would ignore is ignored here
/// too, and leaves an error.
pub struct Library {
    /// What the `get` calls report.
    pub settings: Settings,
    /// The VGA's colour registers.
    pub palette: Palette,
    /// The fonts that `settextstyle` chooses from.
    pub fonts: Fonts,
    /// What `graphresult` will return.
    pub error: i32,
}

/// The palette index that a colour number means.
pub(super) fn color(number: i32) -> Color {
    Color::from_index(number as u8)
}

impl Library {
    /// The state after `initgraph`.
    pub fn new(fonts: Fonts) -> Self {
        Self { settings: Settings::START, palette: Palette::START, fonts, error: 0 }
    }

    pub(super) fn restore_defaults(&mut self, canvas: &mut Canvas, _: &[i32]) {
        canvas.restore_defaults();
        self.palette.restore_defaults(canvas);
        self.settings = Settings::START;
    }

    pub(super) fn set_color(&mut self, canvas: &mut Canvas, n: &[i32]) {
        self.settings.color = n[0];
        canvas.set_color(color(n[0]));
    }

    pub(super) fn set_background(&mut self, canvas: &mut Canvas, n: &[i32]) {
        let index = n[0];
        if (0..16).contains(&index) {
            let register = if index == 0 { 0 } else { self.palette.selected[index as usize] };
            self.palette.select(canvas, 0, register.into());
            self.settings.background = index;
        }
    }

    pub(super) fn set_palette(&mut self, canvas: &mut Canvas, n: &[i32]) {
        self.palette.select(canvas, n[0], n[1]);
    }

    pub(super) fn set_whole_palette(&mut self, canvas: &mut Canvas, n: &[i32]) {
        for (&register, index) in n.iter().zip(0..) {
            self.palette.select(canvas, index, register);
        }
    }

    pub(super) fn set_rgb_palette(&mut self, canvas: &mut Canvas, n: &[i32]) {
        self.palette.set_register(canvas, n[0], [n[1], n[2], n[3]]);
    }

    pub(super) fn set_fill_style(&mut self, canvas: &mut Canvas, n: &[i32]) {
        match meaning(&names::FILLS, n[0]) {
            None | Some(Fill::User(_)) => self.error = names::ERROR,
            Some(fill) => {
                canvas.set_fill_style(fill, color(n[1]));
                self.settings.fill = [n[0], n[1]];
            }
        }
    }

    pub(super) fn set_fill_pattern(&mut self, canvas: &mut Canvas, n: &[i32]) {
        let index = n[8];
        if !(0..16).contains(&index) {
            self.error = names::ERROR;
            return;
        }
        self.settings.user_pattern = std::array::from_fn(|row| n[row] as u8);
        self.settings.fill = [names::USER_FILL, index];
        canvas.set_fill_style(Fill::User(self.settings.user_pattern), color(index));
    }

    pub(super) fn set_line_style(&mut self, canvas: &mut Canvas, n: &[i32]) {
        let style = match (meaning(&names::LINE_STYLES, n[0]), n[2]) {
            (Some(LineStyle::User(_)), 0..=names::THICK_WIDTH) => LineStyle::User(n[1] as u16),
            (Some(style), 0..=names::THICK_WIDTH) => style,
            _ => {
                self.error = names::ERROR;
                return;
            }
        };
        let thick = n[2] == names::THICK_WIDTH;
        canvas.set_line_style(style, if thick { Thickness::Thick } else { Thickness::Normal });
        self.settings.line = [n[0], n[1] & 0xFFFF, n[2]];
    }

    pub(super) fn set_viewport(&mut self, canvas: &mut Canvas, n: &[i32]) {
        canvas.set_viewport(n[0], n[1], n[2], n[3], n[4] != 0);
        let view = canvas.viewport();
        if [view.left, view.top, view.right, view.bottom] != n[..4] {
            self.error = names::ERROR;
        }
    }

    pub(super) fn set_text_justify(&mut self, canvas: &mut Canvas, n: &[i32]) {
        match meaning(&names::HORIZONTAL, n[0]).zip(meaning(&names::VERTICAL, n[1])) {
            Some((horizontal, vertical)) => {
                canvas.set_text_justify(horizontal, vertical);
                self.settings.justify = [n[0], n[1]];
            }
            None => self.error = names::ERROR,
        }
    }

    /// An unknown font brings back the 8×8 font at size 1.
    pub(super) fn set_text_style(&mut self, canvas: &mut Canvas, n: &[i32]) {
        let known = (0..names::FONTS.len() as i32).contains(&n[0]);
        if !known {
            self.error = names::INVALID_FONT_NUMBER;
        }
        self.settings.text = if known { [n[0], n[1], n[2]] } else { Settings::START.text };
        let [font, direction, size] = self.settings.text;
        let direction = meaning(&names::DIRECTIONS, direction).unwrap_or(Direction::Vertical);
        if font > 0 {
            canvas.set_font(Some(self.fonts.get(Typeface::ALL[font as usize - 1])));
        } else {
            canvas.set_font(None);
        }
        // To a stroked font the size is unsigned, so a negative one is the largest.
        canvas.set_text_style(direction, if font > 0 && size < 0 { i32::MAX } else { size });
        if size == names::USER_CHAR_SIZE {
            let scale = self.settings.user_scale;
            canvas.set_text_scale((scale[0], scale[1]), (scale[2], scale[3]));
        }
    }

    pub(super) fn set_user_char_size(&mut self, canvas: &mut Canvas, n: &[i32]) {
        if n[1] != 0 && n[3] != 0 {
            self.settings.user_scale = [n[0], n[1], n[2], n[3]];
            self.settings.text[2] = names::USER_CHAR_SIZE;
            canvas.set_text_scale((n[0], n[1]), (n[2], n[3]));
        }
    }
}
