//! The fonts in which the video card writes text.

use std::sync::LazyLock;

use fangkuai_bgi::borland;

pub const LETTER_WIDTH: usize = 8;

fn from_hex(text: &str) -> Vec<u8> {
    let digits = text.lines().filter(|line| !line.starts_with(';')).flat_map(str::chars);
    let digits: Vec<_> = digits.filter_map(|digit| digit.to_digit(16)).collect();
    digits.as_chunks().0.iter().map(|[high, low]| (16 * high + low) as u8).collect()
}

/// The rows of a letter in the font that is 8, 14 or 16 high. The highest bit is the left pixel.
pub fn letter(byte: u8, height: usize) -> &'static [u8] {
    static HIGH_8: LazyLock<Vec<u8>> = LazyLock::new(|| borland::glyphs().flatten().collect());
    static HIGH_14: LazyLock<Vec<u8>> = LazyLock::new(|| from_hex(fangkuai_fonts::VGA_8X14));
    static HIGH_16: LazyLock<Vec<u8>> = LazyLock::new(|| from_hex(fangkuai_fonts::VGA_8X16));
    let font: &[u8] = match height {
        8 => &HIGH_8,
        14 => &HIGH_14,
        _ => &HIGH_16,
    };
    &font[usize::from(byte) * height..][..height]
}

/// Draws rows of bits at the start of `pixels`, which is `width` wide. `paint` makes each pixel
/// from the old one and its bit.
pub fn draw<T: Copy>(rows: &[u8], pixels: &mut [T], width: usize, paint: impl Fn(T, bool) -> T) {
    for (bits, row) in rows.iter().zip(pixels.chunks_mut(width)) {
        for (pixel, column) in row.iter_mut().zip(0..LETTER_WIDTH) {
            *pixel = paint(*pixel, bits << column & 0x80 != 0);
        }
    }
}
