//! The styles of fills, lines and text that a canvas can be set to.

/// An 8×8 pattern, fixed to the screen. Its gaps are painted with index 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "fill_patterns")]
pub enum Fill {
    /// All gaps. Polygons and sectors are not filled at all.
    #[doc(alias = "EMPTY_FILL")]
    Empty,
    /// No gaps.
    #[doc(alias = "SOLID_FILL")]
    Solid,
    /// Thick horizontal lines.
    #[doc(alias = "LINE_FILL")]
    Line,
    /// Thin lines that rise to the right.
    #[doc(alias = "LTSLASH_FILL")]
    LightSlash,
    /// Thick lines that rise to the right.
    #[doc(alias = "SLASH_FILL")]
    Slash,
    /// Thick lines that fall to the right.
    #[doc(alias = "BKSLASH_FILL")]
    Backslash,
    /// Thin lines that fall to the right.
    #[doc(alias = "LTBKSLASH_FILL")]
    LightBackslash,
    /// An upright grid.
    #[doc(alias = "HATCH_FILL")]
    Hatch,
    /// A diagonal grid.
    #[doc(alias = "XHATCH_FILL")]
    CrossHatch,
    /// A fine chequer.
    #[doc(alias = "INTERLEAVE_FILL")]
    Interleave,
    /// Dots far apart.
    #[doc(alias = "WIDE_DOT_FILL")]
    WideDot,
    /// Dots close together.
    #[doc(alias = "CLOSE_DOT_FILL")]
    CloseDot,
    /// Eight rows from the top, each with its highest bit on the left.
    #[doc(alias = "USER_FILL")]
    User([u8; 8]),
}

impl Fill {
    pub(crate) fn rows(self) -> [u8; 8] {
        match self {
            Fill::Empty => [0; 8],
            Fill::Solid => [0xFF; 8],
            Fill::Line => [0xFF, 0xFF, 0, 0, 0xFF, 0xFF, 0, 0],
            Fill::LightSlash => [0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80],
            Fill::Slash => [0xE0, 0xC1, 0x83, 0x07, 0x0E, 0x1C, 0x38, 0x70],
            Fill::Backslash => [0xF0, 0x78, 0x3C, 0x1E, 0x0F, 0x87, 0xC3, 0xE1],
            Fill::LightBackslash => [0xA5, 0xD2, 0x69, 0xB4, 0x5A, 0x2D, 0x96, 0x4B],
            Fill::Hatch => [0xFF, 0x88, 0x88, 0x88, 0xFF, 0x88, 0x88, 0x88],
            Fill::CrossHatch => [0x81, 0x42, 0x24, 0x18, 0x18, 0x24, 0x42, 0x81],
            Fill::Interleave => [0xCC, 0x33, 0xCC, 0x33, 0xCC, 0x33, 0xCC, 0x33],
            Fill::WideDot => [0x80, 0, 0x08, 0, 0x80, 0, 0x08, 0],
            Fill::CloseDot => [0x88, 0, 0x22, 0, 0x88, 0, 0x22, 0],
            Fill::User(rows) => rows,
        }
    }
}

/// The dashes of a line. They start afresh at the upper end of what is visible of each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "line_styles")]
pub enum LineStyle {
    /// No gaps.
    #[doc(alias = "SOLID_LINE")]
    Solid,
    /// Two pixels off, two on.
    #[doc(alias = "DOTTED_LINE")]
    Dotted,
    /// Short and long dashes in turn.
    #[doc(alias = "CENTER_LINE")]
    Center,
    /// Three pixels off, five on.
    #[doc(alias = "DASHED_LINE")]
    Dashed,
    /// Sixteen pixels, the lowest bit first. As in Borland's library, a thick circle, arc or
    /// ellipse changes them to `0x8000`.
    #[doc(alias = "USERBIT_LINE")]
    User(u16),
}

impl LineStyle {
    pub(crate) fn bits(self) -> u16 {
        match self {
            LineStyle::Solid => 0xFFFF,
            LineStyle::Dotted => 0xCCCC,
            LineStyle::Center => 0xFC78,
            LineStyle::Dashed => 0xF8F8,
            LineStyle::User(bits) => bits,
        }
    }
}

/// The width of lines and outlines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "line_widths")]
pub enum Thickness {
    /// One pixel.
    #[doc(alias = "NORM_WIDTH")]
    Normal,
    /// Three pixels.
    #[doc(alias = "THICK_WIDTH")]
    Thick,
}

/// How a line combines with the pixels under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteMode {
    /// It replaces them.
    Copy,
    /// The indices are combined by exclusive or, so that drawing it again removes it.
    Xor,
}

/// Which way text runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Left to right.
    #[doc(alias = "HORIZ_DIR")]
    Horizontal,
    /// Bottom to top.
    #[doc(alias = "VERT_DIR")]
    Vertical,
}

/// Which part of a text is put at the given point, along one axis of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "text_just")]
pub enum Justify {
    /// Its left or top edge.
    #[doc(alias("LEFT_TEXT", "TOP_TEXT"))]
    Start,
    /// Its middle.
    #[doc(alias = "CENTER_TEXT")]
    Center,
    /// Its right or bottom edge.
    #[doc(alias("RIGHT_TEXT", "BOTTOM_TEXT"))]
    End,
}
