//! Chinese text. A character is two bytes of GBK, and takes the room of two letters.

use std::cell::RefCell;
use std::collections::HashMap;

use encoding_rs::GBK;
use fangkuai_bgi::{Direction, Justify};

use crate::screen::Screen;
use crate::text_font::{self, LETTER_WIDTH};

pub const LETTER_HEIGHT: usize = 16;
/// `outtextxy` scales its letters to the height of the current font, within these bounds.
const HEIGHTS: (i32, i32) = (16, 1024);
const FIRST_LEAD_BYTE: u8 = 0x81;

/// The rows of one letter, or of half a character. The highest bit is the left pixel.
pub type Letter = [u8; LETTER_HEIGHT];
/// The host's picture of a character, as its left half and its right half.
pub type WideFont = fn(char) -> Option<[Letter; 2]>;

/// Unifont, which a host on the desktop has within it.
pub fn unifont(c: char) -> Option<[Letter; 2]> {
    let tiles = fangkuai_kit::hanzi::glyph(c).tiles;
    let half = |side: usize| std::array::from_fn(|row| tiles[row / 8 * 2 + side][row % 8]);
    Some([half(0), half(1)])
}

/// The font of a program whose strings are GBK.
pub struct ChineseFont {
    font: WideFont,
    known: RefCell<HashMap<[u8; 2], Option<[Letter; 2]>>>,
}

impl ChineseFont {
    pub fn new(font: WideFont) -> ChineseFont {
        ChineseFont { font, known: RefCell::default() }
    }

    fn character(&self, pair: [u8; 2]) -> Option<[Letter; 2]> {
        if pair[0] < FIRST_LEAD_BYTE {
            return None;
        }
        *self.known.borrow_mut().entry(pair).or_insert_with(|| {
            let text = GBK.decode_without_bom_handling_and_without_replacement(&pair)?;
            (self.font)(text.chars().next()?)
        })
    }

    /// A picture for each byte. One that is no half of a character has that of code page 437.
    pub(crate) fn letters(&self, mut bytes: &[u8]) -> Vec<Letter> {
        let mut letters = Vec::with_capacity(bytes.len());
        while let Some(&byte) = bytes.first() {
            if let Some(halves) = bytes.first_chunk().and_then(|&pair| self.character(pair)) {
                letters.extend(halves);
                bytes = &bytes[2..];
            } else {
                let rows = text_font::letter(byte, LETTER_HEIGHT);
                letters.push(std::array::from_fn(|row| rows[row]));
                bytes = &bytes[1..];
            }
        }
        letters
    }
}

/// The length and height of a text of this many bytes, in the picture.
pub fn text_size(screen: &Screen, bytes: usize) -> (i32, i32) {
    let height = screen.canvas.text_height().clamp(HEIGHTS.0, HEIGHTS.1);
    ((bytes as i64 * i64::from(height) / 2).min(i32::MAX.into()) as i32, height)
}

/// WinBGIm's `outtextxy`, which paints the background too.
pub fn draw_text(screen: &mut Screen, (x, y): (i32, i32), letters: &[Letter]) {
    let (length, side) = text_size(screen, letters.len());
    let is_vertical = screen.canvas.text_style().0 == Direction::Vertical;
    let (width, height) = if is_vertical { (side, length) } else { (length, side) };
    let start = |at: i32, size: i32, justify| match justify {
        Justify::Start => at,
        Justify::Center => at.saturating_sub(size / 2),
        Justify::End => at.saturating_sub(size),
    };
    let (across, down) = screen.canvas.text_justify();
    let (left, top) = (start(x, width, across), start(y, height, down));
    let settings = screen.library.settings;
    // No point of the screen is further from the viewport's corner than the screen's size.
    let near = |first: i32, size: i32, most: usize| {
        first.max(-(most as i32))..first.saturating_add(size).min(most as i32)
    };
    let (screen_width, screen_height) = screen.size();
    for y in near(top, height, screen_height) {
        for x in near(left, width, screen_width) {
            let (along, below) =
                if is_vertical { (length - 1 - (y - top), x - left) } else { (x - left, y - top) };
            let [column, row] = [along, below].map(|pixels| {
                (i64::from(pixels) * LETTER_HEIGHT as i64 / i64::from(side)) as usize
            });
            let bits = letters[column / LETTER_WIDTH][row];
            let is_set = bits << (column % LETTER_WIDTH) & 0x80 != 0;
            screen.put_pixel(x, y, if is_set { settings.color } else { settings.background });
        }
    }
}
