//! Flood fill, which misses the same pixels as Borland's.
//!
//! Borland's driver keeps no record of where it has been. It takes a pixel that already looks
//! like the pattern as done, and since that says nothing on a row where the pattern is blank, it
//! crosses such a row in one direction only.

use std::collections::HashSet;

use crate::canvas::Canvas;
use crate::color::Color;
use crate::raster::{Ink, Raster, Rect, repeat, spread};

const UP: i32 = -1;
const DOWN: i32 = 1;

/// A pixel from which a row is still to be filled.
struct Seed {
    x: i32,
    y: i32,
    /// On a blank row of the pattern, the only direction in which the fill goes on.
    one_way: Option<i32>,
}

/// The part of a filled row whose neighbours are searched.
#[derive(Clone, Copy)]
struct Span {
    y: i32,
    left: i32,
    right: i32,
}

struct Flood<'a> {
    raster: &'a mut Raster,
    clip: Rect,
    border: Ink,
    /// The eight pixels of each row of the pattern, as little-endian words.
    pattern: [u64; 8],
    seeds: Vec<Seed>,
    met_blank_row: bool,
}

/// # Flood fill
impl Canvas {
    /// Fills outwards from a point up to pixels of the colour `border`.
    ///
    /// Like Borland's, it can stop early at pixels that already match the fill, and it does not
    /// turn back around an obstacle when it fills with index 0.
    ///
    /// ```
    /// # use fangkuai_bgi::{Canvas, Color, Fill};
    /// let mut canvas = Canvas::new();
    /// canvas.circle(100, 100, 50);
    /// canvas.set_fill_style(Fill::Solid, Color::Red);
    /// canvas.flood_fill(100, 100, Color::White);
    /// assert_eq!(canvas.pixel(130, 130), Some(Color::Red));
    /// assert_eq!(canvas.pixel(140, 140), Some(Color::Black));
    /// ```
    #[doc(alias = "floodfill")]
    pub fn flood_fill(&mut self, x: i32, y: i32, border: Color) {
        self.flood_up_to(x, y, border as Ink);
    }

    /// Like [`flood_fill`](Self::flood_fill), with any [`Ink`] as the border.
    pub fn flood_up_to(&mut self, x: i32, y: i32, border: Ink) {
        let (x, y) = self.on_screen(x, y);
        if !self.state.clip.contains((x, y)) || self.raster.row(y)[x as usize] == border {
            return;
        }
        let rows = self.state.fill.rows();
        let pattern = rows.map(|bits| spread(bits, self.state.fill_color, self.state.gap));
        let flood = Flood {
            raster: &mut self.raster,
            clip: self.state.clip,
            border,
            pattern,
            seeds: vec![Seed { x, y, one_way: None }],
            met_blank_row: false,
        };
        flood.run();
    }
}

impl Flood<'_> {
    fn run(mut self) {
        let mut previous: Option<Span> = None;
        // Without this, each island would double the work on the blank rows beyond it.
        let mut crossed = HashSet::new();
        while let Some(seed) = self.seeds.pop() {
            let span = self.fill_row(&seed);
            self.raster.work += 40 + u64::from(span.right.abs_diff(span.left));
            if let Some(way) = seed.one_way {
                if crossed.insert((span.y, span.left, way)) {
                    self.search(span, way);
                }
            } else {
                // There is no need to look back at the row just filled if it covers this one.
                let covering = previous.filter(|last| {
                    !self.met_blank_row && last.left <= span.left && span.right <= last.right
                });
                for way in [UP, DOWN] {
                    if covering.is_none_or(|last| last.y != span.y + way) {
                        self.search(span, way);
                    }
                }
            }
            previous = Some(span);
        }
    }

    /// Fills from a seed to the border on each side.
    fn fill_row(&mut self, &Seed { x, y, .. }: &Seed) -> Span {
        let (low, x, high) = (self.clip.left as usize, x as usize, self.clip.right as usize);
        let row = self.raster.row_mut(y);
        let before = row[low..x].iter().rposition(|&pixel| pixel == self.border).map(|i| low + i);
        let after = find(&row[x..=high], self.border).map(|i| x + i);
        let (first, end) = (before.map_or(low, |i| i + 1), after.unwrap_or(high + 1));
        repeat(&mut row[first..end], self.pattern[y as usize % 8].rotate_right(8 * first as u32));
        // The first and last columns of the viewport are filled, but then taken for border.
        Span { y, left: before.unwrap_or(low) as i32 + 1, right: after.unwrap_or(high) as i32 - 1 }
    }

    /// Seeds the next row up or down, once between each pair of border pixels.
    fn search(&mut self, span: Span, way: i32) {
        let y = span.y + way;
        if !self.clip.contains((span.left, y)) {
            return;
        }
        let pattern = self.pattern[y as usize % 8].to_le_bytes();
        let one_way = (pattern == [0; 8]).then_some(way);
        // Even an empty span has its left pixel looked at.
        let row = &self.raster.row(y)[..=span.right.max(span.left) as usize];
        let mut x = span.left as usize;
        while x < row.len() {
            if one_way.is_none() && x.is_multiple_of(8) && row[x..].first_chunk() == Some(&pattern)
            {
                x += 8;
            } else if row[x] == self.border || (one_way.is_none() && row[x] == pattern[x % 8]) {
                x += 1;
            } else {
                self.seeds.push(Seed { x: x as i32, y, one_way });
                self.met_blank_row |= one_way.is_some();
                x += find(&row[x..], self.border).unwrap_or(row.len());
            }
        }
    }
}

/// Where `index` first comes in `pixels`.
fn find(pixels: &[u8], index: u8) -> Option<usize> {
    const STRIDE: usize = 16;
    // A fold has no early exit, so it compiles to one vector comparison.
    let lacks =
        |chunk: &&[u8; STRIDE]| chunk.iter().fold(true, |lacks, &pixel| lacks & (pixel != index));
    let skipped = STRIDE * pixels.as_chunks().0.iter().take_while(lacks).count();
    pixels[skipped..].iter().position(|&pixel| pixel == index).map(|i| skipped + i)
}
