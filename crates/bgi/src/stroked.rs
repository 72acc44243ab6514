//! Stroked fonts: their letters, and Borland's `.CHR` format.

use std::fmt;
use std::sync::Arc;

use crate::font;
use crate::raster::clamp_coordinate;

/// A fraction that lengths are multiplied by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    numerator: i32,
    denominator: i32,
}

impl Scale {
    pub const fn new(numerator: i32, denominator: i32) -> Scale {
        Scale { numerator, denominator }
    }

    /// Scales a length, rounding towards zero.
    pub fn times(self, length: i32) -> i32 {
        let scaled = i64::from(length) * i64::from(self.numerator) / i64::from(self.denominator);
        clamp_coordinate(scaled.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}

/// A move of the pen to a point of a letter, counted right and up from the start of its baseline.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub x: i8,
    pub y: i8,
    pub draws: bool,
}

#[derive(Clone, Default)]
struct Letter {
    width: u8,
    /// The last stroke leaves the pen where the next letter starts.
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

    pub(crate) fn strokes(&self, c: char) -> &[Stroke] {
        &self.letter(c).strokes
    }

    pub(crate) fn width(&self, text: &str) -> i32 {
        text.chars().fold(0, |sum, c| sum.saturating_add(self.letter(c).width.into()))
    }

    pub(crate) fn ascent(&self) -> i32 {
        self.0.ascent
    }

    pub(crate) fn height(&self) -> i32 {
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
    let count = word(data, 1)?;
    let first = usize::from(header[4]);
    let strokes_at = word(data, 5)?;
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
