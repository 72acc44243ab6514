//! Borland's ten stroked fonts by name, and the built-in fonts that stand in for them.

use fangkuai_fonts::hershey;

use crate::stroked::StrokedFont;

/// One of Borland's stroked fonts. They are its fonts 1 to 10, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "font_names")]
pub enum Typeface {
    /// Bold, with serifs.
    #[doc(alias = "TRIPLEX_FONT")]
    Triplex,
    /// A few pixels high.
    #[doc(alias = "SMALL_FONT")]
    Small,
    /// Two strokes wide, without serifs.
    #[doc(alias = "SANS_SERIF_FONT")]
    SansSerif,
    /// Black letter.
    #[doc(alias = "GOTHIC_FONT")]
    Gothic,
    /// Handwriting.
    #[doc(alias = "SCRIPT_FONT")]
    Script,
    /// One stroke wide, without serifs.
    #[doc(alias = "SIMPLEX_FONT")]
    Simplex,
    /// Bold italics.
    #[doc(alias = "TRIPLEX_SCR_FONT")]
    TriplexScript,
    /// Light, with serifs.
    #[doc(alias = "COMPLEX_FONT")]
    Complex,
    /// Large and wide.
    #[doc(alias = "EUROPEAN_FONT")]
    European,
    /// Large and heavy.
    #[doc(alias = "BOLD_FONT")]
    Bold,
}

impl Typeface {
    /// All ten, in Borland's order.
    pub const ALL: [Typeface; 10] = {
        use Typeface::*;
        [Triplex, Small, SansSerif, Gothic, Script, Simplex, TriplexScript, Complex, European, Bold]
    };

    /// The name of Borland's file, such as `TRIP.CHR`.
    pub fn file_name(self) -> &'static str {
        match self {
            Typeface::Triplex => "TRIP.CHR",
            Typeface::Small => "LITT.CHR",
            Typeface::SansSerif => "SANS.CHR",
            Typeface::Gothic => "GOTH.CHR",
            Typeface::Script => "SCRI.CHR",
            Typeface::Simplex => "SIMP.CHR",
            Typeface::TriplexScript => "TSCR.CHR",
            Typeface::Complex => "LCOM.CHR",
            Typeface::European => "EURO.CHR",
            Typeface::Bold => "BOLD.CHR",
        }
    }
}

impl StrokedFont {
    /// A Hershey font with the widths and height of one of Borland's, so that text takes the same
    /// room. The shapes differ; [`from_chr`](Self::from_chr) reads Borland's own.
    pub fn built_in(typeface: Typeface) -> StrokedFont {
        let bytes: &[u8] = match typeface {
            Typeface::Triplex => hershey::TRIPLEX,
            Typeface::Small => hershey::SMALL,
            Typeface::SansSerif => hershey::SANS_SERIF,
            Typeface::Gothic => hershey::GOTHIC,
            Typeface::Script => hershey::SCRIPT,
            Typeface::Simplex => hershey::SIMPLEX,
            Typeface::TriplexScript => hershey::TRIPLEX_SCRIPT,
            Typeface::Complex => hershey::COMPLEX,
            Typeface::European => hershey::EUROPEAN,
            Typeface::Bold => hershey::BOLD,
        };
        StrokedFont::from_chr(bytes).expect("the embedded font is valid")
    }
}
