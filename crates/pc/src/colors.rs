//! WinBGIm's true colour on a canvas of one byte a pixel.
//!
//! Each colour that is drawn with borrows an ink. When the inks run out, the pixels that hold them
//! are marked [`STORED`], and their colours move to a layer beside the page.

use std::collections::HashMap;

use fangkuai_bgi::{Canvas, Ink};

/// Marks a colour number as `0xBBGGRR`.
pub const RGB_FLAG: i32 = 0x0300_0000;
/// The ink of a pixel whose colour is in its page's layer.
pub const STORED: Ink = 255;
/// Black has an ink of its own, since Borland's calls treat index 0 as no colour. The fifteen
/// after it show the usual colours again, for what XOR makes of it.
pub const BLACK: Ink = 16;
const FIRST_BORROWED: usize = 32;

/// A colour number as `getpixel` gives it back.
pub fn normal(color: i32) -> i32 {
    if color >> 24 == RGB_FLAG >> 24 { color } else { color & 15 }
}

/// Exchanges red and blue: between `0xRRGGBB` and Windows' `0xBBGGRR`.
pub fn swap_red_and_blue(color: u32) -> u32 {
    color.swap_bytes() >> 8
}

/// What the sixteen indices show, as `0xRRGGBB`.
pub fn palette_of(canvas: &Canvas) -> [u32; 16] {
    canvas.palette().map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]))
}

#[derive(Default)]
pub struct BorrowedInks {
    colors: Vec<i32>,
    inks: HashMap<i32, Ink>,
}

impl BorrowedInks {
    /// Whether there are inks left for lines, fills, the background and a border.
    pub fn has_room(&self) -> bool {
        FIRST_BORROWED + self.colors.len() + 4 <= usize::from(STORED)
    }

    pub fn ink(&mut self, color: i32) -> Ink {
        match normal(color) {
            0 => BLACK,
            index @ 1..16 => index as Ink,
            _ => *self.inks.entry(color).or_insert_with(|| {
                self.colors.push(color);
                (FIRST_BORROWED + self.colors.len() - 1) as Ink
            }),
        }
    }

    /// The colour number of every ink but [`STORED`].
    pub fn color(&self, ink: Ink) -> i32 {
        let borrowed = usize::from(ink).checked_sub(FIRST_BORROWED);
        borrowed.and_then(|index| self.colors.get(index).copied()).unwrap_or(i32::from(ink % 16))
    }

    /// Moves the colours of a page's borrowed inks to its layer.
    pub fn store(&self, pixels: &mut [Ink], layer: &mut Vec<i32>) {
        layer.resize(pixels.len(), 0);
        for (ink, color) in pixels.iter_mut().zip(layer) {
            if (FIRST_BORROWED..usize::from(STORED)).contains(&usize::from(*ink)) {
                *color = self.color(*ink);
                *ink = STORED;
            }
        }
    }
}
