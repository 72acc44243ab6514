//! The sixteen palette indices and the colours that they show.

use super::Canvas;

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
pub(super) const START_EGA: [u8; 16] = [0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63];

/// [`START_EGA`] as red, green and blue.
pub(super) const START_PALETTE: [[u8; 3]; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut index = 0;
    while index < palette.len() {
        palette[index] = ega_rgb(START_EGA[index]);
        index += 1;
    }
    palette
};

/// Red, green and blue of an EGA colour, whose bits are `rgbRGB`: a third, then two thirds.
pub(super) const fn ega_rgb(ega: u8) -> [u8; 3] {
    const fn level(bits: u8) -> u8 {
        (bits & 1) * 0xAA + (bits >> 3 & 1) * 0x55
    }
    [level(ega >> 2), level(ega >> 1), level(ega)]
}

/// # Colours
///
/// A change to the palette also recolours the pixels that are already drawn.
impl Canvas {
    /// Sets the colour of lines, outlines and text.
    #[doc(alias = "setcolor")]
    pub fn set_color(&mut self, color: Color) {
        self.state.color = color as u8;
    }

    /// The colour of lines, outlines and text.
    #[doc(alias = "getcolor")]
    pub fn color(&self) -> Color {
        Color::from_index(self.state.color)
    }

    /// Makes index 0 show what `color` shows now. [`Color::Black`] makes it black again.
    #[doc(alias = "setbkcolor")]
    pub fn set_background(&mut self, color: Color) {
        self.state.palette[0] = match color {
            Color::Black => [0; 3],
            _ => self.state.palette[color as usize],
        };
        self.state.background = color;
    }

    /// The colour last given to [`set_background`](Self::set_background).
    #[doc(alias = "getbkcolor")]
    pub fn background(&self) -> Color {
        self.state.background
    }

    /// Makes an index show one of the 64 EGA colours, whose bits are `rgbRGB`.
    ///
    /// ```
    /// # use fangkuai_bgi::{Canvas, Color};
    /// let mut canvas = Canvas::new();
    /// canvas.set_ega_color(Color::Brown, 0b100_110);
    /// assert_eq!(canvas.palette()[6], [0xFF, 0xAA, 0x00]);
    /// ```
    #[doc(alias("setpalette", "setallpalette"))]
    pub fn set_ega_color(&mut self, color: Color, ega: u8) {
        self.set_rgb_color(color, ega_rgb(ega));
    }

    /// Makes an index show any red, green and blue, at 8 bits a channel.
    #[doc(alias = "setrgbpalette")]
    pub fn set_rgb_color(&mut self, color: Color, rgb: [u8; 3]) {
        self.state.palette[color as usize] = rgb;
        if color == Color::Black {
            self.state.background = color;
        }
    }

    /// The red, green and blue that each index shows.
    #[doc(alias = "getpalette")]
    pub fn palette(&self) -> [[u8; 3]; 16] {
        self.state.palette
    }

    /// Writes the screen as `0x00RRGGBB`, row by row, as far as `out` has room.
    pub fn write_rgb(&self, out: &mut [u32]) {
        self.rgb_writer()(self.pixels(), out);
    }

    /// A function that does the same for a part of the pixels, such as one row.
    pub fn rgb_writer(&self) -> impl Fn(&[u8], &mut [u32]) {
        const RUN: usize = 16;
        let colors = self.state.palette.map(|[r, g, b]| u32::from_be_bytes([0, r, g, b]));
        let pairs: [[u32; 2]; 256] = std::array::from_fn(|i| [colors[i % 16], colors[i / 16]]);
        move |pixels, out| {
            let length = out.len().min(pixels.len());
            let (runs, rest) = out[..length].as_chunks_mut::<RUN>();
            for (out, run) in runs.iter_mut().zip(pixels.as_chunks::<RUN>().0) {
                // Most runs are of one colour. The others are looked up two pixels at a time.
                if *run == [run[0]; RUN] {
                    *out = [colors[usize::from(run[0] % 16)]; RUN];
                } else {
                    for (out, &[a, b]) in out.as_chunks_mut().0.iter_mut().zip(run.as_chunks().0) {
                        *out = pairs[usize::from(a | b << 4)];
                    }
                }
            }
            for (out, &index) in rest.iter_mut().zip(&pixels[runs.len() * RUN..]) {
                *out = colors[usize::from(index)];
            }
        }
    }
}
