//! Stroked fonts: Borland's `.CHR` format, and how its letters are scaled, placed and drawn.

use std::fmt;
use std::sync::Arc;

use super::canvas::near;
use super::raster::Point;
use super::{Canvas, Direction, Justify, LineStyle, Thickness, font};

/// A fraction that lengths are multiplied by.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale(i32, i32);

impl Scale {
    /// Rounds towards zero.
    pub fn times(self, length: i32) -> i32 {
        let scaled = i64::from(length) * i64::from(self.0) / i64::from(self.1);
        near(scaled.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}

/// The sizes 1 to 10.
const SIZES: [Scale; 10] = [
    Scale(3, 5),
    Scale(2, 3),
    Scale(3, 4),
    Scale(1, 1),
    Scale(4, 3),
    Scale(5, 3),
    Scale(2, 1),
    Scale(5, 2),
    Scale(3, 1),
    Scale(4, 1),
];

/// A move of the pen to a point of a letter, counted right and up from the start of its baseline.
#[derive(Clone, Copy)]
struct Stroke {
    x: i8,
    y: i8,
    draws: bool,
}

#[derive(Clone, Default)]
struct Letter {
    width: u8,
    /// The last one leaves the pen where the next letter starts.
    strokes: Vec<Stroke>,
}

struct Letters {
    ascent: i32,
    descent: i32,
    /// By code page 437 byte.
    by_byte: Vec<Letter>,
}

/// A font whose letters are made of lines. Cloning it is cheap.
///
/// ```
/// # use fangkuai_bgi::{Canvas, Direction, StrokedFont, Typeface};
/// let mut canvas = Canvas::new();
/// canvas.set_font(Some(StrokedFont::built_in(Typeface::Triplex)));
/// canvas.set_text_style(Direction::Horizontal, 4);
/// canvas.text(10, 10, "Wi");
/// assert_eq!((canvas.text_width("Wi"), canvas.text_height()), (33, 31));
/// ```
#[derive(Clone)]
pub struct StrokedFont(Arc<Letters>);

impl fmt::Debug for StrokedFont {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("StrokedFont").field("height", &self.height()).finish_non_exhaustive()
    }
}

/// The error of [`StrokedFont::from_chr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidFont;

impl fmt::Display for InvalidFont {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("not a whole Borland stroked font (.CHR)")
    }
}

impl std::error::Error for InvalidFont {}

impl StrokedFont {
    /// Reads the bytes of one of Borland's `.CHR` files.
    pub fn from_chr(bytes: &[u8]) -> Result<StrokedFont, InvalidFont> {
        read_chr(bytes).map(|letters| StrokedFont(Arc::new(letters))).ok_or(InvalidFont)
    }

    fn letter(&self, c: char) -> &Letter {
        &self.0.by_byte[usize::from(font::byte_of(c).unwrap_or(b'?'))]
    }

    pub(super) fn width(&self, text: &str) -> i32 {
        text.chars().fold(0, |sum, c| sum.saturating_add(self.letter(c).width.into()))
    }

    pub(super) fn ascent(&self) -> i32 {
        self.0.ascent
    }

    pub(super) fn height(&self) -> i32 {
        self.0.ascent + self.0.descent
    }
}

/// A file is a notice that ends with the byte 0x1A, and the offset of a header of 16 bytes. After
/// that come each letter's offset, each letter's width, and the strokes.
fn read_chr(file: &[u8]) -> Option<Letters> {
    let word = |bytes: &[u8], at: usize| {
        Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)))
    };
    let notice_end = file.iter().position(|&byte| byte == 0x1A)?;
    let data = file.get(word(file, notice_end + 1)?..)?;
    let header: &[u8; 16] = data.first_chunk()?;
    if !file.starts_with(b"PK") || header[0] != b'+' {
        return None;
    }
    let (count, first, strokes_at) = (word(data, 1)?, usize::from(header[4]), word(data, 5)?);
    let mut by_byte = vec![Letter::default(); 256];
    for (index, letter) in by_byte[first..].iter_mut().take(count).enumerate() {
        letter.width = *data.get(16 + 2 * count + index)?;
        letter.strokes = read_strokes(data.get(strokes_at + word(data, 16 + 2 * index)?..)?)?;
    }
    Some(Letters {
        ascent: (header[8] as i8).into(),
        descent: -i32::from(header[10] as i8),
        by_byte,
    })
}

/// A stroke is two signed 7-bit numbers. Their top bits say: end, fill, move or draw.
fn read_strokes(bytes: &[u8]) -> Option<Vec<Stroke>> {
    const MOST_STROKES: usize = 2000;
    let signed = |byte: u8| (byte << 1) as i8 >> 1;
    let mut strokes = Vec::new();
    for &[x, y] in bytes.as_chunks().0.iter().take(MOST_STROKES) {
        match (x >> 7, y >> 7) {
            (0, 0) => return Some(strokes),
            // Borland's library never fills a letter.
            (0, _) => {}
            (_, draws) => strokes.push(Stroke { x: signed(x), y: signed(y), draws: draws == 1 }),
        }
    }
    None
}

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
            self.state.text_scale = Some((Scale(width.0, width.1), Scale(height.0, height.1)));
        }
    }

    pub(super) fn text_scales(&self) -> (Scale, Scale) {
        let size = SIZES[(self.state.text_size as usize).min(SIZES.len()) - 1];
        self.state.text_scale.unwrap_or((size, size))
    }

    /// Where the baseline starts of a text that is justified at a point of the screen.
    pub(super) fn baseline_start(&self, (x, y): Point, text: &str) -> Point {
        let (length, side) = (self.text_width(text), self.text_height());
        let vertical = self.state.direction == Direction::Vertical;
        let (width, height) = if vertical { (side, length) } else { (length, side) };
        let left = match self.state.justify.0 {
            Justify::Start => x,
            Justify::Center => x - width / 2 + 1,
            Justify::End => x - width,
        };
        let bottom = match self.state.justify.1 {
            Justify::Start => y + height,
            Justify::Center => y + height / 2,
            Justify::End => y,
        };
        (if vertical { left + width } else { left }, bottom)
    }

    /// Draws text that is justified at the pen, and leaves the pen at its end.
    pub(super) fn stroked_text(&mut self, font: &StrokedFont, text: &str) {
        let (along, up) = self.text_scales();
        let styles = self.line_style();
        self.set_line_style(LineStyle::Solid, Thickness::Normal);
        let mut pen = self.baseline_start(self.state.pen, text);
        for c in text.chars() {
            let start = (near(pen.0), near(pen.1));
            for &Stroke { x, y, draws } in &font.letter(c).strokes {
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
        self.state.pen = (near(pen.0), near(pen.1));
        self.set_line_style(styles.0, styles.1);
    }
}
