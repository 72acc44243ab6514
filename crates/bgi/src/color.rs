//! The sixteen palette indices and the colours that they show.

/// A palette index, named for the colour that it shows at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "COLORS")]
#[repr(u8)]
pub enum Color {
    /// Index 0, `#000000`.
    Black,
    /// Index 1, `#0000AA`.
    Blue,
    /// Index 2, `#00AA00`.
    Green,
    /// Index 3, `#00AAAA`.
    Cyan,
    /// Index 4, `#AA0000`.
    Red,
    /// Index 5, `#AA00AA`.
    Magenta,
    /// Index 6, `#AA5500`.
    Brown,
    /// Index 7, `#AAAAAA`.
    LightGray,
    /// Index 8, `#555555`.
    DarkGray,
    /// Index 9, `#5555FF`.
    LightBlue,
    /// Index 10, `#55FF55`.
    LightGreen,
    /// Index 11, `#55FFFF`.
    LightCyan,
    /// Index 12, `#FF5555`.
    LightRed,
    /// Index 13, `#FF55FF`.
    LightMagenta,
    /// Index 14, `#FFFF55`.
    Yellow,
    /// Index 15, `#FFFFFF`.
    White,
}

impl Color {
    /// The colour with this index. Only the low four bits count.
    ///
    /// ```
    /// # use fangkuai_bgi::Color;
    /// assert_eq!(Color::from_index(14), Color::Yellow);
    /// assert_eq!(Color::Yellow as u8, 14);
    /// ```
    pub const fn from_index(index: u8) -> Color {
        use Color::*;
        const ALL: [Color; 16] = [
            Black,
            Blue,
            Green,
            Cyan,
            Red,
            Magenta,
            Brown,
            LightGray,
            DarkGray,
            LightBlue,
            LightGreen,
            LightCyan,
            LightRed,
            LightMagenta,
            Yellow,
            White,
        ];
        ALL[index as usize % ALL.len()]
    }
}

/// The EGA colour that each index shows at the start.
pub(crate) const START_EGA: [u8; 16] = [0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63];

/// [`START_EGA`] as red, green and blue.
pub(crate) const START_PALETTE: [[u8; 3]; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut index = 0;
    while index < palette.len() {
        palette[index] = ega_rgb(START_EGA[index]);
        index += 1;
    }
    palette
};

/// Red, green and blue of an EGA colour, whose bits are `rgbRGB`. A small letter adds a third of
/// full brightness, and a capital two thirds.
pub(crate) const fn ega_rgb(ega: u8) -> [u8; 3] {
    const fn level(bits: u8) -> u8 {
        (bits & 1) * 0xAA + (bits >> 3 & 1) * 0x55
    }
    [level(ega >> 2), level(ega >> 1), level(ega)]
}
