//! Drawing one character in a cell, with accents at twice the font's resolution.

use std::collections::HashMap;
use std::sync::LazyLock;

use fangkuai_bgi::Color;
use fangkuai_kit::{Pen, Rect, Screen};

use super::latin::take_apart;

/// Measures are in half dots of the 8×8 font, which are pixels in a full-sized cell.
const BASELINE: i32 = 14;
const SMALL_LETTER_TOP: i32 = 4;
/// The height of an accent's picture, and of the accent with the gap below it.
const ACCENT_ROWS: i32 = 4;
const ACCENT_ROOM: i32 = 4;
const COMMA_ABOVE: char = '\u{312}';
const CARON: char = '\u{30C}';
const CARON_BESIDE: char = '\u{315}';
const HORN: char = '\u{31B}';
const COMMA_BELOW: char = '\u{326}';
const CEDILLA: char = '\u{327}';

/// Rows of `#` and `.`.
type Picture = Vec<&'static str>;

/// The letters and accents of `letters.txt`, whose head describes its format.
static PICTURES: LazyLock<HashMap<char, Picture>> = LazyLock::new(|| {
    let mut pictures: HashMap<char, Picture> = HashMap::new();
    let mut names = Vec::new();
    for line in include_str!("letters.txt").lines().filter(|line| !line.starts_with(';')) {
        if line.starts_with(['.', '#']) {
            for (&name, row) in names.iter().zip(line.split_whitespace()) {
                pictures.entry(name).or_default().push(row);
            }
        } else {
            let accent = |name: &str| char::from_u32(0x300 + u32::from_str_radix(name, 16).ok()?);
            let name = |name: &str| name.parse().ok().or_else(|| accent(name));
            names = line.split_whitespace().filter_map(name).collect();
        }
    }
    pictures
});

fn is_above(accent: char) -> bool {
    accent <= COMMA_ABOVE
}

/// The base and the accents as they are written, which is not always as Unicode names them.
fn parts(c: char) -> (char, Vec<char>) {
    let (base, mut accents) = take_apart(c);
    for accent in &mut accents {
        *accent = match (base, *accent) {
            ('d' | 'l' | 't' | 'L', CARON) => CARON_BESIDE,
            ('g', CEDILLA) => COMMA_ABOVE,
            ('k' | 'l' | 'n' | 'r' | 'd' | 'G' | 'K' | 'L' | 'N' | 'R' | 'D', CEDILLA) => {
                COMMA_BELOW
            }
            (_, accent) => accent,
        };
    }
    match base {
        'i' if accents.iter().copied().any(is_above) => ('ı', accents),
        'j' if accents.iter().copied().any(is_above) => ('ȷ', accents),
        base => (base, accents),
    }
}

/// A character in the middle of a cell, as large as fits. A tall letter moves down as far as its
/// accent needs.
pub fn letter(screen: &mut Screen, cell: Rect, c: char, ink: Color) {
    let size = (cell.w.min(cell.h + 2) / 10).clamp(1, 2);
    // The font leaves its last column empty.
    let mut glyph = Rect { x: cell.x + size / 2, ..cell }.centred(8 * size, 8 * size);
    let (base, accents) = if c.is_ascii() { (c, Vec::new()) } else { parts(c) };
    let is_tall = base.is_uppercase() || "bdfhklt".contains(base);
    let mut top = if is_tall { 0 } else { SMALL_LETTER_TOP };
    let above = accents.iter().filter(|&&accent| is_above(accent)).count() as i32;
    if above > 0 {
        let highest = glyph.y + (top - above * ACCENT_ROOM) * size / 2;
        glyph.y += (cell.y + 1 - highest).clamp(0, 3 * size / 2);
    }
    match PICTURES.get(&base) {
        Some(picture) => draw(screen, picture, (2 * glyph.x, 2 * glyph.y), 2 * size, ink),
        None => screen.text(glyph, Pen::new(ink).size(size), base.encode_utf8(&mut [0; 4])),
    }
    // Accents are centred on this column of the base letter.
    let middle = match base {
        'I' | 'l' | 'S' | 'T' | 'z' | 'ʒ' => 6,
        'i' | 'ı' | 'ȷ' | 'Y' | 'æ' | 'Æ' => 8,
        _ => 7,
    };
    for accent in &accents {
        let Some(picture) = PICTURES.get(accent) else { continue };
        let left = middle - picture[0].len() as i32 / 2;
        let (x, y) = match *accent {
            CARON_BESIDE if base == 'd' => (15, 0),
            CARON_BESIDE if base == 'L' => (8, -1),
            CARON_BESIDE => (11, -1),
            HORN => (14, top - 2),
            accent if is_above(accent) => {
                top -= ACCENT_ROOM;
                (left, top + ACCENT_ROOM - ACCENT_ROWS - 1)
            }
            _ => (left, BASELINE),
        };
        draw(screen, picture, (2 * glyph.x + x * size, 2 * glyph.y + y * size), size, ink);
    }
}

/// The corner and the size of a dot are in half pixels.
fn draw(screen: &mut Screen, picture: &Picture, (left, top): (i32, i32), dot: i32, ink: Color) {
    for (y, row) in (0..).zip(picture) {
        for (x, _) in (0..).zip(row.bytes()).filter(|&(_, byte)| byte == b'#') {
            let side = (dot / 2).max(1);
            screen.fill(Rect::new((left + x * dot) / 2, (top + y * dot) / 2, side, side), ink);
        }
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_bgi::Canvas;
    use fangkuai_kit::{Keymap, Lang, Prefs};

    use super::*;
    use crate::latin::EUROPEAN;

    #[test]
    fn every_european_letter_has_a_picture_of_its_own_within_its_cell() {
        let capitals = EUROPEAN.chars().flat_map(char::to_uppercase).filter(|c| !c.is_ascii());
        let (mut seen, cell) = (HashMap::new(), Rect::new(10, 10, 20, 20));
        let (mut canvas, prefs, keys) = (Canvas::new(), Prefs::default(), Keymap::default());
        for c in ('!'..='~').chain(EUROPEAN.chars()).chain(capitals).chain("İẞ¿¡".chars()) {
            letter(&mut Screen::new(&mut canvas, Lang::En, &prefs, &keys), cell, c, Color::White);
            let pixels = (0..40).flat_map(|y| (0..40).map(move |x| (x, y)));
            let ink: Vec<_> =
                pixels.filter(|&(x, y)| canvas.pixel(x, y) == Some(Color::White)).collect();
            let is_stacked = c.is_uppercase() && take_apart(c).1.len() > 1;
            assert!(is_stacked || ink.iter().all(|&at| cell.contains(at)), "{c} leaves its cell");
            // The Icelandic and the Croatian capital are written alike.
            let twin = seen.insert(ink, c).filter(|twin| !"ĐÐ".contains(*twin));
            assert_eq!(twin, None, "{c}");
        }
    }
}
