//! The canvas as the window shows it: in RGB, enlarged by a whole number and centred.

use std::cmp::Ordering;

use crate::bgi::{Canvas, HEIGHT, WIDTH};

pub struct Picture {
    canvas: Canvas,
    rgb: Vec<u32>,
    /// `rgb` at `size`, unless that is the canvas's own.
    scaled: Vec<u32>,
    stale: bool,
    window: (usize, usize),
    size: (usize, usize),
}

/// The largest whole multiple of the canvas that fits, or in a smaller window all the room there is.
fn size_within((width, height): (usize, usize)) -> (usize, usize) {
    match (width / WIDTH).min(height / HEIGHT) {
        0 => {
            let quarter = (width / 4).min(height / 3).max(1);
            (4 * quarter, 3 * quarter)
        }
        factor => (factor * WIDTH, factor * HEIGHT),
    }
}

/// Shortens a line of pixels. Of those that fall together, one that differs from the last stays,
/// so that thin lines and letters survive.
fn thin_out(from: usize, to: usize, pixel: impl Fn(usize) -> u32) -> impl Iterator<Item = u32> {
    (0..to).scan(u32::MAX, move |last, at| {
        let mut together = (at * from / to..(at + 1) * from / to).map(&pixel);
        *last = together.find(|other| other != last).unwrap_or(*last);
        Some(*last)
    })
}

impl Picture {
    pub fn new() -> Picture {
        Picture {
            canvas: Canvas::new(),
            rgb: vec![0; WIDTH * HEIGHT],
            scaled: Vec::new(),
            stale: true,
            window: (WIDTH, HEIGHT),
            size: (WIDTH, HEIGHT),
        }
    }

    /// Takes the next frame. Returns whether it differs from the last.
    pub fn take(&mut self, new: &Canvas) -> bool {
        let old = &self.canvas;
        let changed = new.palette() != old.palette() || new.pixels() != old.pixels();
        if changed {
            self.canvas.clone_from(new);
        }
        self.stale |= changed;
        changed
    }

    /// Follows the window's size. Returns whether that has changed.
    pub fn fit(&mut self, window: (usize, usize)) -> bool {
        let resized = std::mem::replace(&mut self.window, window) != window;
        self.size = size_within(window);
        self.stale |= resized;
        resized
    }

    /// The pixels, their width and their height.
    pub fn pixels(&mut self) -> (&[u32], usize, usize) {
        let scaled = self.size != (WIDTH, HEIGHT);
        if std::mem::take(&mut self.stale) {
            self.canvas.write_rgb(&mut self.rgb);
            match self.size.0.cmp(&WIDTH) {
                Ordering::Greater => self.enlarge(),
                Ordering::Less => self.shrink(),
                Ordering::Equal => {}
            }
        }
        (if scaled { &self.scaled } else { &self.rgb }, self.size.0, self.size.1)
    }

    fn enlarge(&mut self) {
        let factor = self.size.0 / WIDTH;
        self.scaled.resize(self.size.0 * self.size.1, 0);
        for (band, row) in self.scaled.chunks_mut(self.size.0 * factor).zip(self.rgb.chunks(WIDTH))
        {
            let (first, others) = band.split_at_mut(self.size.0);
            first.chunks_mut(factor).zip(row).for_each(|(block, &pixel)| block.fill(pixel));
            others.chunks_mut(self.size.0).for_each(|other| other.copy_from_slice(first));
        }
    }

    fn shrink(&mut self) {
        let (width, height) = self.size;
        let narrow: Vec<u32> =
            self.rgb.chunks(WIDTH).flat_map(|row| thin_out(WIDTH, width, |x| row[x])).collect();
        self.scaled.resize(width * height, 0);
        for x in 0..width {
            for (y, pixel) in thin_out(HEIGHT, height, |y| narrow[y * width + x]).enumerate() {
                self.scaled[y * width + x] = pixel;
            }
        }
    }

    /// The canvas pixel at a pixel of the window, which may lie outside both.
    pub fn canvas_point(&self, (x, y): (f32, f32)) -> (i32, i32) {
        let map = |at: f32, window: usize, size: usize, canvas: usize| {
            let margin = (window as i64 - size as i64) / 2;
            ((at as i64 - margin) * canvas as i64).div_euclid(size as i64) as i32
        };
        (map(x, self.window.0, self.size.0, WIDTH), map(y, self.window.1, self.size.1, HEIGHT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_lands_on_the_pixel_that_is_shown_there() {
        let mut picture = Picture::new();
        picture.rgb = (0..(WIDTH * HEIGHT) as u32).collect();
        for window in [(661, 348), (1088, 998), (1301, 961), (1920, 1500), (5, 4)] {
            picture.fit(window);
            if picture.size.0 < WIDTH {
                picture.shrink()
            } else {
                picture.enlarge()
            }
            let (width, height) = picture.size;
            assert!(width <= window.0 && height <= window.1 && 3 * width == 4 * height);
            for (x, y) in [(0, 0), (width / 3, height / 2), (width - 1, height - 1)] {
                let (left, top) = ((window.0 - width) / 2, (window.1 - height) / 2);
                let (column, row) = picture.canvas_point(((left + x) as f32, (top + y) as f32));
                assert_eq!(picture.scaled[y * width + x], (row * WIDTH as i32 + column) as u32);
            }
        }
    }

    #[test]
    fn a_small_window_loses_no_thin_line() {
        let grid = |x: usize| u32::from(x % 27 == 20);
        for width in [639, 464, 330] {
            assert_eq!(
                thin_out(WIDTH, width, grid).sum::<u32>(),
                (0..WIDTH).map(grid).sum::<u32>()
            );
        }
    }

    #[test]
    fn the_canvas_is_enlarged_by_whole_numbers_alone() {
        assert_eq!(size_within((1088, 998)), (640, 480));
        assert_eq!(size_within((1920, 1080)), (1280, 960));
        assert_eq!(size_within((0, 0)), (4, 3));
    }
}
