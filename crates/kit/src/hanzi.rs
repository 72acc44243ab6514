//! The 16-pixel font for Chinese: subsets of Unifont, rasterised by `fontdue` when first needed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, OnceLock};

use fontdue::{Font, FontSettings};

pub const HEIGHT: i32 = 16;
/// Rows above the baseline.
const ASCENT: i32 = 14;
/// Stands in for a character that neither subset has.
const MISSING: char = '?';

/// Every character of the program's own phrases.
static PHRASES: LazyLock<Font> = LazyLock::new(|| load(fangkuai_fonts::UNIFONT_PHRASES));

thread_local!(static CACHE: RefCell<HashMap<char, Glyph>> = RefCell::default());

/// Common characters, for players' names and file names. `fontdue` reads every outline when it
/// loads a font, so these are kept apart from the few that every Chinese screen needs.
static COMMON: OnceLock<Font> = OnceLock::new();
/// Whether a character has been drawn that needs [`COMMON`].
static IS_COMMON_WANTED: AtomicBool = AtomicBool::new(false);

/// The desktop embeds this font. A web page fetches it once it is wanted, and has none until then.
fn common_font() -> Option<&'static Font> {
    IS_COMMON_WANTED.store(true, Ordering::Relaxed);
    if cfg!(target_arch = "wasm32") {
        COMMON.get()
    } else {
        Some(COMMON.get_or_init(|| load(fangkuai_fonts::UNIFONT_COMMON)))
    }
}

/// Whether a web page should fetch the font of common characters, and call [`load_common_font`].
pub fn lacks_common_font() -> bool {
    IS_COMMON_WANTED.load(Ordering::Relaxed) && COMMON.get().is_none()
}

pub fn load_common_font(bytes: &[u8]) -> anyhow::Result<()> {
    let font = Font::from_bytes(bytes, FontSettings::default()).map_err(anyhow::Error::msg)?;
    COMMON.get_or_init(|| font);
    // The cache holds question marks for the characters that were missing.
    CACHE.take();
    Ok(())
}

/// A character's pixels, as 8×8 tiles: two above two.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub width: i32,
    pub tiles: [[u8; 8]; 4],
}

fn load(bytes: &[u8]) -> Font {
    Font::from_bytes(bytes, FontSettings::default()).expect("the embedded font is valid")
}

pub fn has_glyph(c: char) -> bool {
    PHRASES.has_glyph(c)
}

pub fn glyph(c: char) -> Glyph {
    CACHE.with_borrow_mut(|cache| *cache.entry(c).or_insert_with(|| rasterise(c)))
}

fn rasterise(c: char) -> Glyph {
    let font = if PHRASES.has_glyph(c) { Some(&*PHRASES) } else { common_font() };
    let (metrics, coverage) = match font {
        Some(font) if font.has_glyph(c) => font.rasterize(c, HEIGHT as f32),
        _ => PHRASES.rasterize(MISSING, HEIGHT as f32),
    };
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
