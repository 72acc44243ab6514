//! The sixteen palette indices and the colours that they show.

/// A palette index, named for the colour that it shows at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Color {
    /// Index 0.
    Black,
    /// Index 1.
    Blue,
    /// Index 2.
    Green,
    /// Index 3.
    Cyan,
    /// Index 4.
    Red,
    /// Index 5.
    Magenta,
    /// Index 6.
    Brown,
    /// Index 7.
    LightGray,
    /// Index 8.
    DarkGray,
    /// Index 9.
    LightBlue,
    /// Index 10.
    LightGreen,
    /// Index 11.
    LightCyan,
    /// Index 12.
    LightRed,
    /// Index 13.
    LightMagenta,
    /// Index 14.
    Yellow,
    /// Index 15.
    White,
}

/// The EGA colour (bits `rgbRGB`) that each index shows at the start.
pub(super) const START_COLORS: [u8; 16] = [0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63];

/// Red, green and blue of one of the 64 EGA colours.
pub(super) fn ega_rgb(ega: u8) -> [u8; 3] {
    [2, 1, 0].map(|bit| (ega >> bit & 1) * 0xAA + (ega >> (bit + 3) & 1) * 0x55)
}
