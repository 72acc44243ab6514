//! Video memory: rectangles of the screen, and the quick ways to fill them.

/// What a pixel holds. Borland's calls write only the indices 0 to 15; `fangkuai run` gives the
/// others a meaning of its own, for programs in true colour.
pub type Ink = u8;

/// `(x, y)` from the top left corner of the screen, which it may lie outside.
pub(crate) type Point = (i32, i32);

/// Coordinates are clamped to this distance from the screen, so that sums of a few cannot overflow.
const FAR: i32 = 1 << 28;

/// Clamps a coordinate or a length to [`FAR`].
pub(crate) fn clamp_coordinate(value: i32) -> i32 {
    value.clamp(-FAR, FAR)
}

/// A rectangle that includes its edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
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

/// Eight pixels in `ink` where `bits` is set and in `gap` elsewhere, as a little-endian word.
pub(crate) fn spread(bits: u8, ink: Ink, gap: Ink) -> u64 {
    let mask = MASKS[usize::from(bits)];
    mask & u64::from_le_bytes([ink; 8]) | !mask & u64::from_le_bytes([gap; 8])
}

/// Repeats eight pixels, given as a little-endian word, along `row`.
pub(crate) fn repeat(row: &mut [u8], word: u64) {
    let pixels = word.to_le_bytes();
    let (chunks, rest) = row.as_chunks_mut();
    chunks.fill(pixels);
    for (pixel, value) in rest.iter_mut().zip(pixels) {
        *pixel = value;
    }
}

/// The pixels, one ink each. It does not clip: every point and rectangle must lie on the screen.
#[derive(Clone)]
pub(crate) struct Raster {
    pixels: Box<[Ink]>,
    width: usize,
    screen: Rect,
    /// The steps of drawing so far. A step is about the time of one pixel of a slanting line.
    pub work: u64,
}

impl Raster {
    pub fn new(width: usize, height: usize) -> Self {
        let screen = Rect { left: 0, top: 0, right: width as i32 - 1, bottom: height as i32 - 1 };
        Self { pixels: vec![0; width * height].into(), width, screen, work: 0 }
    }

    pub fn screen(&self) -> Rect {
        self.screen
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn all(&self) -> &[Ink] {
        &self.pixels
    }

    pub fn all_mut(&mut self) -> &mut [Ink] {
        &mut self.pixels
    }

    pub fn row(&self, y: i32) -> &[Ink] {
        &self.pixels[y as usize * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [Ink] {
        &mut self.pixels[y as usize * self.width..][..self.width]
    }

    #[inline]
    pub fn set(&mut self, (x, y): Point, ink: Ink) {
        self.pixels[y as usize * self.width + x as usize] = ink;
    }

    /// The part of each row that lies in `rect`.
    pub fn rows_mut(&mut self, rect: Rect) -> impl Iterator<Item = &mut [Ink]> {
        let (width, stride) = (rect.width(), self.width);
        let mut rest = &mut self.pixels[rect.top as usize * stride..];
        (0..rect.height()).map(move |_| {
            let row = rest.split_off_mut(..stride).expect("the rectangle is on the screen");
            &mut row[rect.left as usize..][..width]
        })
    }

    /// Counts the work of writing every pixel of `rect`.
    pub fn count_area(&mut self, rect: Rect) {
        self.work += (rect.height() * (2 + rect.width() / 32)) as u64;
    }

    /// Fills `rect` with one colour.
    pub fn fill(&mut self, rect: Rect, ink: Ink) {
        self.count_area(rect);
        match rect.width() {
            1 => self.fill_narrow::<1>(rect, ink),
            2..4 => self.fill_narrow::<2>(rect, ink),
            4..8 => self.fill_narrow::<4>(rect, ink),
            8..16 => self.fill_narrow::<8>(rect, ink),
            16..=32 => self.fill_narrow::<16>(rect, ink),
            33..=64 => self.fill_narrow::<32>(rect, ink),
            width if width == self.width => {
                self.pixels[rect.top as usize * width..][..rect.height() * width].fill(ink)
            }
            _ => {
                for row in self.rows_mut(rect) {
                    row.fill(ink);
                }
            }
        }
    }

    /// Fills rows of `N` to `2 * N` pixels with two stores each, which beats calling `memset`.
    fn fill_narrow<const N: usize>(&mut self, rect: Rect, ink: Ink) {
        for row in self.rows_mut(rect) {
            let last = row.len() - N;
            row[..N].fill(ink);
            row[last..].fill(ink);
        }
    }

    /// Fills `rect` with an 8×8 pattern that is fixed to the screen. Clear bits write `gap`.
    pub fn fill_pattern(&mut self, rect: Rect, pattern: [u8; 8], ink: Ink, gap: Ink) {
        self.count_area(rect);
        for (row, y) in self.rows_mut(rect).zip(rect.top as usize..) {
            repeat(row, spread(pattern[y % 8].rotate_left(rect.left as u32), ink, gap));
        }
    }

    /// Draws the set bits of an 8×8 picture.
    pub fn stamp(&mut self, (x, y): Point, picture: [u8; 8], ink: Ink) {
        let rect = Rect { left: x, top: y, right: x + 7, bottom: y + 7 };
        for (row, bits) in self.rows_mut(rect).zip(picture) {
            if let Some(pixels) = row.first_chunk_mut() {
                let kept = u64::from_le_bytes(*pixels) & !MASKS[usize::from(bits)];
                *pixels = (kept | spread(bits, ink, 0)).to_le_bytes();
            }
        }
    }
}
