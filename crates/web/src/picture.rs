//! The frame on the page's canvas, of which only the parts that have changed are painted.

use std::ops::Range;

use fangkuai_arcade::shell::Shell;
use fangkuai_bgi::Canvas;
use fangkuai_kit::Frame;

use super::messages::ToPage;
use super::wire::tell;

pub struct Picture {
    /// What the page shows, once it shows anything.
    shown: Option<Canvas>,
    drawn: Canvas,
    rgba: Vec<[u8; 4]>,
}

/// Pixels are compared so many at once. wasm's `==` on slices goes byte by byte, which would take
/// much of a frame's time.
const BLOCK: usize = size_of::<u128>();

/// The columns between the first and the last block in which two rows differ.
fn changed_columns(one: &[u8], other: &[u8]) -> Option<Range<usize>> {
    let (one, other) = (one.as_chunks::<BLOCK>().0, other.as_chunks::<BLOCK>().0);
    let (mut changed, mut block) = (None::<Range<usize>>, 0);
    // The page's code is built for size, where iterators are calls and plain loops are not.
    while block < one.len() {
        if u128::from_ne_bytes(one[block]) != u128::from_ne_bytes(other[block]) {
            changed.get_or_insert(block * BLOCK..0).end = (block + 1) * BLOCK;
        }
        block += 1;
    }
    changed
}

impl Picture {
    pub fn new() -> Picture {
        Picture { shown: None, drawn: Canvas::new(), rgba: Vec::new() }
    }

    pub fn paint(&mut self, shell: &Shell) {
        let frame = shell.frame();
        if self.shown.as_ref().is_none_or(|shown| Frame::of(shown) != frame) {
            self.shown = None;
            self.drawn = frame.canvas();
            tell(&ToPage::Resize { width: self.drawn.width(), height: self.drawn.height() }, &[]);
        }
        let width = self.drawn.width();
        shell.draw(&mut self.drawn);
        let (pixels, palette) = (self.drawn.pixels(), self.drawn.palette());
        let before = self.shown.as_ref().filter(|shown| shown.palette() == palette);
        let row = |y: usize| y * width..(y + 1) * width;
        let change = |y: usize| match before {
            Some(shown) => Some((y, changed_columns(&shown.pixels()[row(y)], &pixels[row(y)])?)),
            None => Some((y, 0..width)),
        };
        let changes = Vec::from_iter((0..pixels.len() / width).filter_map(change));
        let colours = palette.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        for band in changes.chunk_by(|above, below| above.0 + 1 == below.0) {
            let (left, right) = band.iter().fold((width, 0), |(left, right), (_, columns)| {
                (left.min(columns.start), right.max(columns.end))
            });
            self.rgba.clear();
            for &(y, _) in band {
                let indices = pixels[row(y)][left..right].iter();
                self.rgba.extend(indices.map(|&index| colours[usize::from(index) % colours.len()]));
            }
            let area = ToPage::Paint { left, top: band[0].0, width: right - left };
            tell(&area, self.rgba.as_flattened());
        }
        std::mem::swap(self.shown.get_or_insert_with(|| frame.canvas()), &mut self.drawn);
    }
}
