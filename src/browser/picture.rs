//! The frame on the page's canvas, of which only the rows that have changed are painted.

use super::messages::ToPage;
use super::wire::tell;
use crate::bgi::{Canvas, WIDTH};
use crate::shell::Shell;

pub struct Picture {
    /// What the page shows, once it shows anything.
    shown: Option<Canvas>,
    drawn: Canvas,
    rgba: Vec<[u8; 4]>,
}

/// For whole rows. wasm's `==` compares byte by byte, which would take much of a frame's time.
fn are_same(mut one: &[u8], mut other: &[u8]) -> bool {
    while let Some((these, one_rest)) = one.split_first_chunk()
        && let Some((those, other_rest)) = other.split_first_chunk()
    {
        if u128::from_ne_bytes(*these) != u128::from_ne_bytes(*those) {
            return false;
        }
        (one, other) = (one_rest, other_rest);
    }
    one == other
}

impl Picture {
    pub fn new() -> Picture {
        Picture { shown: None, drawn: Canvas::new(), rgba: Vec::new() }
    }

    pub fn paint(&mut self, shell: &Shell) {
        shell.draw(&mut self.drawn);
        let (pixels, palette) = (self.drawn.pixels(), self.drawn.palette());
        let before = self.shown.as_ref().filter(|shown| shown.palette() == palette);
        let row = |y: usize| y * WIDTH..(y + 1) * WIDTH;
        let differs = |&y: &usize| {
            before.is_none_or(|shown| !are_same(&shown.pixels()[row(y)], &pixels[row(y)]))
        };
        let changed = Vec::from_iter((0..pixels.len() / WIDTH).filter(differs));
        let colours = palette.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        for band in changed.chunk_by(|above, below| above + 1 == *below) {
            let indices = &pixels[band[0] * WIDTH..][..band.len() * WIDTH];
            self.rgba.clear();
            self.rgba
                .extend(indices.iter().map(|&index| colours[usize::from(index) % colours.len()]));
            tell(&ToPage::Paint { top: band[0] }, self.rgba.as_flattened());
        }
        std::mem::swap(self.shown.get_or_insert_with(Canvas::new), &mut self.drawn);
    }
}
