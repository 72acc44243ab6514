//! The 8×8 font: code page 437, and its glyphs as `fontdue` rasterises them.

use std::sync::LazyLock;

use fontdue::{Font, FontSettings};

/// Eight rows from the top; bit 7 is the left pixel.
pub(crate) type Glyph = [u8; 8];

/// What bytes 1 to 31 show.
const LOW: &str = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
/// What bytes 127 to 255 show.
const HIGH: &str = "⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»\
                    ░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
                    αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}";

/// Code page 437 from byte 0 on.
pub(crate) fn code_page() -> impl Iterator<Item = char> {
    ['\0'].into_iter().chain(LOW.chars()).chain(' '..='~').chain(HIGH.chars())
}

/// The characters outside ASCII with their bytes, sorted.
static BYTES: LazyLock<Vec<(char, u8)>> = LazyLock::new(|| {
    let mut bytes: Vec<_> = code_page().zip(0..=u8::MAX).filter(|(c, _)| !c.is_ascii()).collect();
    bytes.sort_unstable();
    bytes
});

/// The glyph of each byte.
static GLYPHS: LazyLock<Vec<Glyph>> = LazyLock::new(|| {
    let data: &[u8] = fangkuai_fonts::BGI_8X8;
    let font = Font::from_bytes(data, FontSettings::default()).expect("the embedded font is valid");
    code_page().map(|c| rasterize(&font, c)).collect()
});

fn rasterize(font: &Font, c: char) -> Glyph {
    let (metrics, coverage) = font.rasterize(c, 8.0);
    let top = 8 - metrics.ymin as usize - metrics.height;
    let mut glyph = Glyph::default();
    for (i, &ink) in coverage.iter().enumerate() {
        if ink > 127 {
            let row = top + i / metrics.width;
            let column = metrics.xmin as usize + i % metrics.width;
            glyph[row] |= 0x80 >> column;
        }
    }
    glyph
}

/// The byte that shows `c`. A control character stands for its own byte, as under DOS.
pub(crate) fn byte_of(c: char) -> Option<u8> {
    if c.is_ascii() {
        return Some(c as u8);
    }
    let found = BYTES.binary_search_by_key(&c, |&(c, _)| c).ok()?;
    let (_, byte) = BYTES[found];
    Some(byte)
}

/// Whether the 8×8 font can show `c`.
pub fn has_glyph(c: char) -> bool {
    byte_of(c).is_some()
}

/// The glyph of `c`, or a question mark.
pub(crate) fn glyph(c: char) -> Glyph {
    GLYPHS[usize::from(byte_of(c).unwrap_or(b'?'))]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_font_shows_the_pictures_that_it_was_built_from() {
        let text = fangkuai_fonts::BGI_8X8_PICTURES;
        let rows = text.lines().filter(|line| line.starts_with(['.', '#']));
        let bits = |row: &str| row.bytes().fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'));
        let glyphs = code_page().skip(1).flat_map(glyph);
        assert_eq!(glyphs.collect::<Vec<_>>(), rows.map(bits).collect::<Vec<_>>());
    }
}
