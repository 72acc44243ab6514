//! Images in a program's memory, and image files.
//!
//! An image starts with its last column and last row, as 16-bit numbers. Borland's rows follow as
//! four planes of bits, the highest first. WinBGIm's are a colour number for each pixel.

use std::io::Cursor;

use fangkuai_bgi::{Canvas, Image, MAX_SIDE, PutMode};

use crate::colors::{self, RGB_FLAG};
use crate::dialect::Dialect;
use crate::screen::Screen;

/// The width and height between the corners `left, top, right, bottom`, up to the screen's.
fn extent(screen: &Screen, corners: &[i32]) -> (usize, usize) {
    let side = |a: i32, b: i32, most: usize| (a.abs_diff(b) as usize).min(most - 1) + 1;
    let (width, height) = screen.size();
    (side(corners[0], corners[2], width), side(corners[1], corners[3], height))
}

/// `imagesize`. Borland's gives up at 64 KiB; here any image can be had.
pub fn size(screen: &Screen, dialect: Dialect, corners: &[i32]) -> i32 {
    let (width, height) = extent(screen, corners);
    let row = 4 * if dialect == Dialect::WinBgim { width } else { width.div_ceil(8) };
    (6 + row * height) as i32
}

pub fn get(screen: &Screen, dialect: Dialect, corners: &[i32]) -> Vec<u8> {
    let (width, height) = extent(screen, corners);
    let mut bytes = [width, height].map(|side| (side as u16 - 1).to_ne_bytes()).concat();
    let (left, top) = (corners[0].min(corners[2]), corners[1].min(corners[3]));
    if dialect == Dialect::WinBgim {
        for y in 0..height as i32 {
            for x in 0..width as i32 {
                let color = color_at(screen, left.saturating_add(x), top.saturating_add(y));
                bytes.extend(color.to_ne_bytes());
            }
        }
        return bytes;
    }
    let image = screen.canvas.get_image(corners[0], corners[1], corners[2], corners[3]);
    for row in image.indices().chunks(width) {
        for plane in (0..4).rev() {
            let pack = |pixels: &[u8]| {
                pixels
                    .iter()
                    .zip(0..)
                    .fold(0, |bits, (ink, i)| bits | (ink >> plane & 1) << (7 - i))
            };
            bytes.extend(row.chunks(8).map(pack));
        }
    }
    bytes
}

/// The colour at a point of the viewport, or black off the screen.
pub fn color_at(screen: &Screen, x: i32, y: i32) -> i32 {
    let (view, (width, height)) = (screen.canvas.viewport(), screen.size());
    let (x, y) = (x.wrapping_add(view.left) as usize, y.wrapping_add(view.top) as usize);
    if x < width && y < height { screen.color_at(y * width + x) } else { 0 }
}

pub fn put(screen: &mut Screen, dialect: Dialect, at: (i32, i32), bytes: &[u8], mode: PutMode) {
    let Some((&[low, high, ..], rows)) = bytes.split_first_chunk::<4>() else { return };
    let width = usize::from(u16::from_ne_bytes([low, high])) + 1;
    if dialect == Dialect::WinBgim {
        return put_colors(screen, at, width, rows, mode);
    }
    let plane = width.div_ceil(8);
    let indices = rows.chunks_exact(4 * plane).flat_map(|row| {
        (0..width).map(move |x| {
            (0..4).fold(0, |ink, i| ink << 1 | row[i * plane + x / 8] >> (7 - x % 8) & 1)
        })
    });
    if let Some(image) = Image::from_indices(width, indices.collect()) {
        screen.canvas.put_image(at.0, at.1, &image, mode);
    }
}

/// WinBGIm clips an image, and combines colours by their red, green and blue.
fn put_colors(screen: &mut Screen, at: (i32, i32), width: usize, rows: &[u8], mode: PutMode) {
    let standard = standard_colors();
    let rgb =
        |color| standard.get(colors::normal(color) as usize).copied().unwrap_or(color & 0xFF_FFFF);
    for (row, y) in rows.as_chunks().0.chunks_exact(width).zip(0..) {
        for (&bytes, x) in row.iter().zip(0..) {
            let (x, y) = (at.0.saturating_add(x), at.1.saturating_add(y));
            let new = i32::from_ne_bytes(bytes);
            let old = || rgb(color_at(screen, x, y));
            let color = match mode {
                PutMode::Copy => new,
                PutMode::Xor => color_of(&standard, old() ^ rgb(new)),
                PutMode::Or => color_of(&standard, old() | rgb(new)),
                PutMode::And => color_of(&standard, old() & rgb(new)),
                PutMode::Not => color_of(&standard, 0xFF_FFFF ^ rgb(new)),
            };
            screen.put_pixel(x, y, color);
        }
    }
}

/// The sixteen colours as Windows writes them, `0xBBGGRR`.
pub fn standard_colors() -> [i32; 16] {
    colors::palette_of(&Canvas::with_size(1, 1)).map(|rgb| colors::swap_red_and_blue(rgb) as i32)
}

/// The number that `COLOR` gives for `0xBBGGRR`.
fn color_of(standard: &[i32; 16], rgb: i32) -> i32 {
    standard.iter().position(|&known| known == rgb).map_or(RGB_FLAG | rgb, |index| index as i32)
}

/// A BMP or JPEG file, as colour numbers.
pub struct ImageFile {
    width: usize,
    colors: Vec<i32>,
}

impl ImageFile {
    pub fn decode(bytes: &[u8]) -> Option<ImageFile> {
        use zune_jpeg::zune_core::options::DecoderOptions;
        let options = DecoderOptions::default().set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
        let decoded = if zune_bmp::probe_bmp(bytes) {
            let mut decoder = zune_bmp::BmpDecoder::new_with_options(Cursor::new(bytes), options);
            decoder.decode().ok().zip(decoder.dimensions())
        } else {
            let mut decoder = zune_jpeg::JpegDecoder::new_with_options(Cursor::new(bytes), options);
            decoder.decode().ok().zip(decoder.output_dimensions())
        };
        let (samples, (width, height)) = decoded
            .filter(|(samples, (width, height))| (1..=samples.len()).contains(&(width * height)))?;
        let standard = standard_colors();
        let color = |pixel: &[u8]| {
            let [red, green, blue] = pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]);
            color_of(&standard, i32::from_le_bytes([red, green, blue, 0]))
        };
        let colors = samples.chunks_exact(samples.len() / (width * height)).map(color).collect();
        Some(ImageFile { width, colors })
    }

    pub fn pixel_count(&self) -> usize {
        self.colors.len()
    }

    /// Stretches it between the corners `left, top, right, bottom`.
    pub fn draw(&self, screen: &mut Screen, corners: &[i32]) {
        let (width, height) = screen.size();
        // Each place on the screen along one axis, with its place in the image.
        let places = |first: i32, last: i32, side: usize, length: usize| -> Vec<(i32, usize)> {
            let last = if last == i32::MAX { side as i32 - 1 } else { last };
            let span = i64::from(last) - i64::from(first) + 1;
            let source = |at: i32| (i64::from(at) - i64::from(first)) * length as i64 / span;
            (first.max(0)..=last.min(side as i32)).map(|at| (at, source(at) as usize)).collect()
        };
        let columns = places(corners[0], corners[2], width, self.width);
        for (y, row) in places(corners[1], corners[3], height, self.colors.len() / self.width) {
            for &(x, column) in &columns {
                screen.put_pixel(x, y, self.colors[row * self.width + column]);
            }
        }
    }
}
