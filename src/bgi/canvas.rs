//! The pixels and the drawing state.

use super::color::{Color, START_COLORS, ega_rgb};
use super::text::Direction;

/// Pixels across.
pub const WIDTH: usize = 640;
/// Pixels down.
pub const HEIGHT: usize = 480;

/// A fill pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// `Empty`.
    Empty,
    /// `Solid`.
    Solid,
    /// `Line`.
    Line,
    /// `LightSlash`.
    LightSlash,
    /// `Slash`.
    Slash,
    /// `Backslash`.
    Backslash,
    /// `LightBackslash`.
    LightBackslash,
    /// `Hatch`.
    Hatch,
    /// `CrossHatch`.
    CrossHatch,
    /// `Interleave`.
    Interleave,
    /// `WideDot`.
    WideDot,
    /// `CloseDot`.
    CloseDot,
    /// `User([u8; 8])`.
    User([u8; 8]),
}

impl Fill {
    fn rows(self) -> [u8; 8] {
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

/// A VGA screen and the state that drawing calls use.
#[derive(Clone)]
pub struct Canvas {
    pixels: Vec<u8>,
    palette: [[u8; 3]; 16],
    pub(super) color: Color,
    pub(super) fill: (Fill, Color),
    pub(super) text_style: (Direction, i32),
    viewport: [i32; 4],
    clip: [i32; 4],
}

const SCREEN: [i32; 4] = [0, 0, WIDTH as i32 - 1, HEIGHT as i32 - 1];

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl Canvas {
    /// A black screen in the state after `initgraph`.
    pub fn new() -> Self {
        Self::around(vec![0; WIDTH * HEIGHT])
    }

    fn around(pixels: Vec<u8>) -> Self {
        Self {
            pixels,
            palette: START_COLORS.map(ega_rgb),
            color: Color::White,
            fill: (Fill::Solid, Color::White),
            text_style: (Direction::Horizontal, 1),
            viewport: SCREEN,
            clip: SCREEN,
        }
    }

    /// Makes the canvas as new.
    pub fn reset(&mut self) {
        self.pixels.fill(0);
        *self = Self::around(std::mem::take(&mut self.pixels));
    }

    /// Sets the colour of lines and text.
    pub fn set_color(&mut self, color: Color) {
        self.color = color;
    }

    /// Makes index 0 show `color`.
    pub fn set_background(&mut self, color: Color) {
        self.palette[0] = ega_rgb(START_COLORS[color as usize]);
    }

    /// Sets the pattern and colour of fills.
    pub fn set_fill_style(&mut self, fill: Fill, color: Color) {
        self.fill = (fill, color);
    }

    /// Sets what an index shows.
    pub fn set_rgb_color(&mut self, color: Color, rgb: [u8; 3]) {
        self.palette[color as usize] = rgb;
    }

    /// Moves the origin, and may clip. A viewport that leaves the screen is ignored.
    pub fn set_viewport(&mut self, left: i32, top: i32, right: i32, bottom: i32, clip: bool) {
        if 0 <= left
            && left <= right
            && right <= SCREEN[2]
            && 0 <= top
            && top <= bottom
            && bottom <= SCREEN[3]
        {
            self.viewport = [left, top, right, bottom];
            self.clip = if clip { self.viewport } else { SCREEN };
        }
    }

    /// Fills the viewport with index 0.
    pub fn clear_viewport(&mut self) {
        let [left, top, right, bottom] = self.viewport;
        self.block([0, 0, right - left, bottom - top], Fill::Empty, Color::Black);
    }

    /// Sets one pixel.
    pub fn put_pixel(&mut self, x: i32, y: i32, color: Color) {
        let (x, y) = (x.saturating_add(self.viewport[0]), y.saturating_add(self.viewport[1]));
        let [left, top, right, bottom] = self.clip;
        if (left..=right).contains(&x) && (top..=bottom).contains(&y) {
            self.pixels[y as usize * WIDTH + x as usize] = color as u8;
        }
    }

    pub(super) fn block(&mut self, [x1, y1, x2, y2]: [i32; 4], fill: Fill, color: Color) {
        let left = x1.min(x2).saturating_add(self.viewport[0]).max(self.clip[0]);
        let right = x1.max(x2).saturating_add(self.viewport[0]).min(self.clip[2]);
        let top = y1.min(y2).saturating_add(self.viewport[1]).max(self.clip[1]);
        let bottom = y1.max(y2).saturating_add(self.viewport[1]).min(self.clip[3]);
        if left > right || top > bottom {
            return;
        }
        for y in top as usize..=bottom as usize {
            let row = &mut self.pixels[y * WIDTH..][left as usize..=right as usize];
            match fill.rows()[y % 8] {
                0xFF => row.fill(color as u8),
                bits => {
                    for (pixel, x) in row.iter_mut().zip(left..) {
                        *pixel = (bits >> (7 - x % 8) & 1) * color as u8;
                    }
                }
            }
        }
    }

    /// The palette indices, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// What each index shows.
    pub fn palette(&self) -> [[u8; 3]; 16] {
        self.palette
    }

    /// Writes the frame as `0x00RRGGBB`.
    pub fn write_rgb(&self, out: &mut [u32]) {
        let colors = self.palette.map(|[r, g, b]| u32::from_be_bytes([0, r, g, b]));
        for (out, &index) in out.iter_mut().zip(&self.pixels) {
            *out = colors[usize::from(index & 15)];
        }
    }
}
