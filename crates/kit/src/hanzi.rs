//! The 16-pixel font for Chinese and other scripts: Unifont, rasterised by `fontdue` when needed.
//!
//! `fontdue` reads every outline when it loads a font. So the program's own phrases have a font of
//! their own, and any other character is read from a piece of 32 code points. The pieces come in
//! sheets, which the desktop embeds and a web page fetches. `fonts/pack.py` describes the format.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::ops::Range;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use flate2::bufread::ZlibDecoder;
use fontdue::{Font, FontSettings};

use crate::unicode::{Form, normalized};

pub const HEIGHT: i32 = 16;
/// Rows above the baseline.
const ASCENT: i32 = 14;
/// Stands in for a character that Unifont lacks, or whose sheet has not arrived.
const MISSING: char = '?';
/// The code points of a piece.
const PIECE: u32 = 32;
/// The code points of a sheet.
const SHEET: u32 = 32 * PIECE;

/// Every character of the program's own phrases.
static PHRASES: LazyLock<Font> =
    LazyLock::new(|| load(fangkuai_fonts::UNIFONT_PHRASES).expect("the embedded font is valid"));

thread_local! {
    static CACHE: RefCell<HashMap<char, Glyph>> = RefCell::default();
    /// The sheets that a web page has needed, by their first code points, and the bytes of those
    /// that have arrived.
    static FETCHED: RefCell<BTreeMap<u32, Option<Vec<u8>>>> = RefCell::default();
}

/// The first code points of the sheets that a web page should fetch and give to [`load_sheet`].
pub fn lacking_sheets() -> Vec<u32> {
    FETCHED.with_borrow(|sheets| {
        sheets.iter().filter(|(_, bytes)| bytes.is_none()).map(|(&first, _)| first).collect()
    })
}

/// Takes the sheet that begins at this code point.
pub fn load_sheet(first: u32, bytes: &[u8]) -> Result<()> {
    piece_of(bytes, SHEET - 1).context("this part of the font is damaged")?;
    FETCHED.with_borrow_mut(|sheets| sheets.insert(first, Some(bytes.to_vec())));
    // The cache holds question marks for the characters that were missing.
    CACHE.take();
    Ok(())
}

/// Where in the pack the sheet with this code point lies, if there is one.
fn sheet_range(code: u32) -> Option<Range<usize>> {
    let name = format!("{:x} ", code - code % SHEET);
    let line = fangkuai_fonts::UNIFONT_INDEX.lines().find_map(|line| line.strip_prefix(&name))?;
    let (start, end) = line.split_once(' ')?;
    Some(start.parse().ok()?..end.parse().ok()?)
}

/// The compressed piece that has this code point.
fn piece_of(sheet: &[u8], code: u32) -> Option<&[u8]> {
    let offset = |nth: u32| {
        let bytes = sheet.get(4 * nth as usize..)?.first_chunk()?;
        Some(u32::from_le_bytes(*bytes) as usize)
    };
    let nth = code % SHEET / PIECE;
    sheet.get(offset(nth)?..offset(nth + 1)?)
}

fn font_in(sheet: &[u8], code: u32) -> Option<Font> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(piece_of(sheet, code)?).read_to_end(&mut bytes).ok()?;
    load(&bytes)
}

fn embedded_font(code: u32) -> Option<Font> {
    font_in(&fangkuai_fonts::UNIFONT_PACK[sheet_range(code)?], code)
}

/// There is none until its sheet has arrived, and this call asks for the sheet.
fn fetched_font(code: u32) -> Option<Font> {
    sheet_range(code)?;
    let first = code - code % SHEET;
    FETCHED.with_borrow_mut(|sheets| font_in(sheets.entry(first).or_default().as_ref()?, code))
}

/// Text as it is drawn: letters joined with their accents, Hangul in syllables, and nothing for
/// the invisible characters that Unifont has pictures of.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.contains(is_invisible) {
        normalized(&text.replace(is_invisible, ""), Form::Composed).into_owned().into()
    } else {
        normalized(text, Form::Composed)
    }
}

/// Joiners, marks of direction, and the selectors of a character's variants.
fn is_invisible(c: char) -> bool {
    matches!(u32::from(c), 0x200B..=0x200F | 0x2060 | 0xFE00..=0xFE0F | 0xFEFF | 0xE0100..=0xE01EF)
}

/// A character's pixels, as 8×8 tiles: two above two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub width: i32,
    pub tiles: [[u8; 8]; 4],
}

fn load(bytes: &[u8]) -> Option<Font> {
    Font::from_bytes(bytes, FontSettings::default()).ok()
}

/// Whether the font of the program's own phrases has this character.
pub fn has_glyph(c: char) -> bool {
    PHRASES.has_glyph(c)
}

pub fn glyph(c: char) -> Glyph {
    CACHE.with_borrow_mut(|cache| *cache.entry(c).or_insert_with(|| find(c)))
}

/// A piece is dropped after use, since its outlines take far more memory than a glyph's pixels.
fn find(c: char) -> Glyph {
    if PHRASES.has_glyph(c) {
        return rasterise(&PHRASES, c);
    }
    let code = u32::from(c);
    let font = if cfg!(target_arch = "wasm32") { fetched_font(code) } else { embedded_font(code) };
    match font {
        Some(font) if font.has_glyph(c) => rasterise(&font, c),
        _ => rasterise(&PHRASES, MISSING),
    }
}

fn rasterise(font: &Font, c: char) -> Glyph {
    let (metrics, coverage) = font.rasterize(c, HEIGHT as f32);
    let top = ASCENT - metrics.ymin - metrics.height as i32;
    let mut tiles = [[0; 8]; 4];
    for (index, _) in coverage.iter().enumerate().filter(|&(_, &ink)| ink > 127) {
        let x = metrics.xmin + (index % metrics.width) as i32;
        let y = top + (index / metrics.width) as i32;
        if (0..HEIGHT).contains(&x) && (0..HEIGHT).contains(&y) {
            tiles[(y / 8 * 2 + x / 8) as usize][y as usize % 8] |= 0x80 >> (x % 8);
        }
    }
    Glyph { width: metrics.advance_width.round() as i32, tiles }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_of_a_name_has_a_picture_of_its_own() {
        let scripts = [
            ("李玥王喆堃䶮", 16),
            ("陳偉燈臺灣", 16),
            ("𠀋𡈽𠮟𩸽", 16),
            ("さくらサトウ髙﨑辻", 16),
            ("김민준똠힣", 16),
            ("NguyễnThịĐặư", 8),
            ("Σοφίαἀῷ", 8),
            ("ДмитрійҐәқ", 8),
        ];
        for (letters, width) in scripts {
            let mut seen = vec![glyph(MISSING).tiles, glyph(' ').tiles];
            for c in letters.chars() {
                assert_eq!(glyph(c).width, width, "{c}");
                assert!(!seen.contains(&glyph(c).tiles), "{c}");
                seen.push(glyph(c).tiles);
            }
        }
    }

    #[test]
    fn the_pieces_draw_as_the_font_of_the_phrases_does() {
        for &c in PHRASES.chars().keys().filter(|&&c| u32::from(c) % 8 == 0 && !c.is_control()) {
            let piece = embedded_font(c.into()).unwrap();
            assert_eq!(rasterise(&piece, c), glyph(c), "{c}");
            assert!(piece.chars().len() <= PIECE as usize);
        }
    }

    #[test]
    fn a_character_that_unifont_lacks_is_a_question_mark() {
        for c in ['\u{7}', '\u{E000}', '\u{20000}', char::MAX] {
            assert_eq!(glyph(c), glyph(MISSING), "{c:?}");
        }
    }

    #[test]
    fn decomposed_letters_are_composed() {
        assert_eq!(composed("Nguye\u{302}\u{303}n Thi\u{323}"), "Nguyễn Thị");
        assert_eq!(composed("\u{1100}\u{1175}\u{11B7} か\u{3099} и\u{306}"), "김 が й");
        assert_eq!(composed("辻\u{E0100}\u{200B}"), "辻");
        assert!(matches!(composed("李玥"), Cow::Borrowed(_)));
    }

    #[test]
    fn a_page_asks_for_a_sheet_until_it_has_it_whole() {
        let code = u32::from('玥');
        assert!(fetched_font(char::MAX.into()).is_none() && lacking_sheets().is_empty());
        assert!(fetched_font(code).is_none());
        let sheet = &fangkuai_fonts::UNIFONT_PACK[sheet_range(code).unwrap()];
        for damaged in [&sheet[..sheet.len() - 1], b"", &b"<html>".repeat(99)] {
            assert!(load_sheet(0x7000, damaged).is_err());
        }
        assert_eq!(lacking_sheets(), [0x7000]);
        load_sheet(0x7000, sheet).unwrap();
        assert!(lacking_sheets().is_empty());
        assert_eq!(rasterise(&fetched_font(code).unwrap(), '玥'), glyph('玥'));
    }
}
