//! The fonts that fangkuai embeds, as the bytes of their files.
//!
//! The renderer reads the 8×8 font and the stroked ones, the kit reads Unifont, and
//! coursework reads the video card's fonts. A program contains only the fonts that it uses.
//! The Python scripts beside the files generate them.
//!
//! ```
//! assert!(fangkuai_fonts::UNIFONT_PHRASES.starts_with(b"OTTO"));
//! ```

/// BGI's 8×8 font as TrueType, which `make_bgi8x8.py` builds from [`BGI_8X8_PICTURES`].
pub static BGI_8X8: &[u8] = include_bytes!("../bgi8x8.ttf");
/// Each character of the 8×8 font, as rows of `.` and `#`.
pub static BGI_8X8_PICTURES: &str = include_str!("../bgi8x8.txt");

/// The video card's text font of 14 rows, in hexadecimal with one byte a row.
pub static VGA_8X14: &str = include_str!("../vga8x14.txt");
/// The video card's text font of 16 rows, in the same form.
pub static VGA_8X16: &str = include_str!("../vga8x16.txt");

/// The part of GNU Unifont that has every character of the program's own phrases.
pub static UNIFONT_PHRASES: &[u8] = include_bytes!("../unifont-phrases.otf");
/// GNU Unifont's first plane and its rarer Chinese characters, as many small compressed fonts.
/// `pack.py` describes the format.
pub static UNIFONT_PACK: &[u8] = include_bytes!("../unifont.pack");
/// A line for each sheet of [`UNIFONT_PACK`]: its first code point in hexadecimal, its start and
/// its end.
pub static UNIFONT_INDEX: &str = include_str!("../unifont.index");

/// Hershey's stroked fonts in Borland's `.CHR` format, each named for the font that it stands in
/// for.
pub mod hershey {
    pub static TRIPLEX: &[u8] = include_bytes!("../hershey/triplex.strokes");
    pub static SMALL: &[u8] = include_bytes!("../hershey/small.strokes");
    pub static SANS_SERIF: &[u8] = include_bytes!("../hershey/sans-serif.strokes");
    pub static GOTHIC: &[u8] = include_bytes!("../hershey/gothic.strokes");
    pub static SCRIPT: &[u8] = include_bytes!("../hershey/script.strokes");
    pub static SIMPLEX: &[u8] = include_bytes!("../hershey/simplex.strokes");
    pub static TRIPLEX_SCRIPT: &[u8] = include_bytes!("../hershey/triplex-script.strokes");
    pub static COMPLEX: &[u8] = include_bytes!("../hershey/complex.strokes");
    pub static EUROPEAN: &[u8] = include_bytes!("../hershey/european.strokes");
    pub static BOLD: &[u8] = include_bytes!("../hershey/bold.strokes");
}
