//! Video memory: rectangles of the screen, and the quick ways to fill them.

use super::{Color, HEIGHT, WIDTH};

/// `(x, y)` from the top left corner of the screen, which it may lie outside.
pub(super) type Point = (i32, i32);

/// A rectangle that includes its edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const SCREEN: Rect =
        Rect { left: 0, top: 0, right: WIDTH as i32 - 1, bottom: HEIGHT as i32 - 1 };

    /// The rectangle with these opposite corners.
    pub fn between(a: Point, b: Point) -> Rect {
        Rect { left: a.0.min(b.0), top: a.1.min(b.1), right: a.0.max(b.0), bottom: a.1.max(b.1) }
    }

    pub fn contains(self, (x, y): Point) -> bool {
        self.left <= x && x <= self.right && self.top <= y && y <= self.bottom
    }

    /// What is in both, if anything.
    pub fn intersect(self, other: Rect) -> Option<Rect> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left <= right && top <= bottom).then_some(Rect { left, top, right, bottom })
    }

    /// The rectangle with each edge moved inwards. It may end up containing nothing.
    pub fn inset(self, by: i32) -> Rect {
        let Rect { left, top, right, bottom } = self;
        Rect { left: left + by, top: top + by, right: right - by, bottom: bottom - by }
    }

    pub fn width(self) -> usize {
        (self.right - self.left + 1) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top + 1) as usize
    }
}

/// For each byte, eight bytes that are 0xFF where it has a bit set, the highest bit first.
const MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (bits, pixel) = (i / 8, i % 8);
        if bits & 0x80 >> pixel != 0 {
            masks[bits] |= 0xFF << (8 * pixel);
        }
        i += 1;
    }
    masks
};

/// Eight pixels in `color` where `bits` is set and index 0 elsewhere, as a little-endian word.
pub(super) fn spread(bits: u8, color: Color) -> u64 {
    MASKS[usize::from(bits)] & u64::from_le_bytes([color as u8; 8])
}

/// Repeats eight pixels, given as a little-endian word, along `row`.
pub(super) fn repeat(row: &mut [u8], word: u64) {
    let pixels = word.to_le_bytes();
    let (chunks, rest) = row.as_chunks_mut();
    chunks.fill(pixels);
    for (pixel, value) in rest.iter_mut().zip(pixels) {
        *pixel = value;
    }
}

/// One palette index a pixel. Whatever is passed in must lie on the screen.
#[derive(Clone)]
pub(super) struct Raster(Box<[[u8; WIDTH]; HEIGHT]>);

impl Raster {
    pub fn new() -> Self {
        Self(vec![[0; WIDTH]; HEIGHT].try_into().expect("there are HEIGHT rows"))
    }

    pub fn all(&self) -> &[u8] {
        self.0.as_flattened()
    }

    pub fn all_mut(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }

    pub fn row(&self, y: i32) -> &[u8; WIDTH] {
        &self.0[y as usize]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [u8; WIDTH] {
        &mut self.0[y as usize]
    }

    pub fn set(&mut self, (x, y): Point, color: Color) {
        self.row_mut(y)[x as usize] = color as u8;
    }

    /// The part of each row that lies in `rect`.
    pub fn rows_mut(&mut self, rect: Rect) -> impl Iterator<Item = &mut [u8]> {
        let columns = rect.left as usize..rect.right as usize + 1;
        let rows = &mut self.0[rect.top as usize..rect.bottom as usize + 1];
        rows.iter_mut().map(move |row| &mut row[columns.clone()])
    }

    /// Fills `rect` with one colour.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        match rect.width() {
            1 => self.fill_narrow::<1>(rect, color),
            2..4 => self.fill_narrow::<2>(rect, color),
            4..8 => self.fill_narrow::<4>(rect, color),
            8..16 => self.fill_narrow::<8>(rect, color),
            16..=32 => self.fill_narrow::<16>(rect, color),
            33..=64 => self.fill_narrow::<32>(rect, color),
            WIDTH => self.0[rect.top as usize..=rect.bottom as usize]
                .as_flattened_mut()
                .fill(color as u8),
            _ => self.rows_mut(rect).for_each(|row| row.fill(color as u8)),
        }
    }

    /// Fills rows of `N` to `2 * N` pixels with two stores each, which beats calling `memset`.
    fn fill_narrow<const N: usize>(&mut self, rect: Rect, color: Color) {
        let (first, last) = (rect.left as usize, rect.right as usize + 1 - N);
        for row in &mut self.0[rect.top as usize..rect.bottom as usize + 1] {
            row[first..][..N].fill(color as u8);
            row[last..][..N].fill(color as u8);
        }
    }

    /// Fills `rect` with an 8×8 pattern that is fixed to the screen. Clear bits write index 0.
    pub fn fill_pattern(&mut self, rect: Rect, pattern: [u8; 8], color: Color) {
        for (row, y) in self.rows_mut(rect).zip(rect.top as usize..) {
            repeat(row, spread(pattern[y % 8].rotate_left(rect.left as u32), color));
        }
    }

    /// Draws the set bits of an 8×8 picture.
    pub fn stamp(&mut self, (x, y): Point, picture: [u8; 8], color: Color) {
        for (row, bits) in self.0[y as usize..][..8].iter_mut().zip(picture) {
            if let Some(pixels) = row[x as usize..].first_chunk_mut() {
                let kept = u64::from_le_bytes(*pixels) & !MASKS[usize::from(bits)];
                *pixels = (kept | spread(bits, color)).to_le_bytes();
            }
        }
    }
}
