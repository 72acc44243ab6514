//! A canvas's drawing colour and palette, and its pixels as RGB.

use crate::canvas::Canvas;
use crate::color::{Color, ega_rgb};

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

    /// Returns a function that converts any run of pixels, such as one row, as
    /// [`write_rgb`](Self::write_rgb) does.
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
