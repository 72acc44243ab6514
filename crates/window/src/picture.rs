//! A frame as the window shows it: as large as fits in its own shape, and centred.

use std::ops::Range;

use crate::scale::Axis;

/// A width and a height in pixels.
pub type Extent = (usize, usize);

/// The largest extent of the shape of `frame` within `room`.
pub fn largest_within(frame: Extent, room: Extent) -> Extent {
    let rounded = |side: usize, to: usize, from: usize| (side * to + from / 2) / from;
    let (width, height) = if room.0 * frame.1 <= room.1 * frame.0 {
        (room.0, rounded(frame.1, room.0, frame.0))
    } else {
        (rounded(frame.0, room.1, frame.1), room.1)
    };
    (width.max(1), height.max(1))
}

/// The last frame and its scaled copy. Pixels are `0x00RRGGBB`.
pub struct Picture {
    frame: Vec<u32>,
    frame_size: Extent,
    window: Extent,
    columns: Axis,
    rows: Axis,
    /// The rows of the frame that `scaled` does not show yet.
    stale: Vec<bool>,
    scaled: Vec<u32>,
}

impl Picture {
    /// A black frame in a window.
    pub fn new(frame_size: Extent, window: Extent) -> Picture {
        Picture::of(vec![0; frame_size.0 * frame_size.1], frame_size, window)
    }

    fn of(frame: Vec<u32>, frame_size: Extent, window: Extent) -> Picture {
        let size = largest_within(frame_size, window);
        Picture {
            frame,
            frame_size,
            window,
            columns: Axis::new(frame_size.0, size.0),
            rows: Axis::new(frame_size.1, size.1),
            stale: vec![true; frame_size.1],
            scaled: if size == frame_size { Vec::new() } else { vec![0; size.0 * size.1] },
        }
    }

    /// Takes the next frame, which has the size of the last.
    pub fn take(&mut self, frame: &[u32]) {
        for (y, row) in frame.chunks(self.frame_size.0).enumerate() {
            self.take_row(y, row);
        }
    }

    /// Takes one row of the next frame.
    pub(crate) fn take_row(&mut self, y: usize, row: &[u32]) {
        let old = &mut self.frame[y * self.frame_size.0..][..self.frame_size.0];
        if old != row {
            old.copy_from_slice(row);
            self.stale[y] = true;
        }
    }

    /// Follows the window's size, and frees what a larger one needed.
    pub(crate) fn fit(&mut self, window: Extent) {
        // The old copy is freed first, so that the two are never in memory together.
        self.scaled = Vec::new();
        *self = Picture::of(std::mem::take(&mut self.frame), self.frame_size, window);
    }

    /// Scales what has changed. Returns the bands of rows of [`Picture::pixels`] that are new.
    pub fn refresh(&mut self) -> Vec<Range<usize>> {
        let mut bands: Vec<Range<usize>> = Vec::new();
        if !self.stale.contains(&true) {
            return bands;
        }
        for y in (0..self.size().1).filter(|&y| self.stale[self.rows.sources(y)].contains(&true)) {
            match bands.last_mut() {
                Some(band) if band.end == y => band.end += 1,
                _ => bands.push(y..y + 1),
            }
        }
        self.stale.fill(false);
        if self.size() != self.frame_size {
            for band in &bands {
                self.rows.scale_rows(&self.columns, &self.frame, &mut self.scaled, band.clone());
            }
        }
        bands
    }

    /// The scaled frame, as of the last `refresh`.
    pub fn pixels(&self) -> &[u32] {
        if self.size() == self.frame_size { &self.frame } else { &self.scaled }
    }

    /// The size of the scaled frame.
    pub fn size(&self) -> Extent {
        (self.columns.len(), self.rows.len())
    }

    /// The size of the frame itself.
    pub(crate) fn frame_size(&self) -> Extent {
        self.frame_size
    }

    /// The size of the window that it was fitted to.
    pub(crate) fn window(&self) -> Extent {
        self.window
    }

    /// Where the scaled frame starts in the window.
    pub fn corner(&self) -> Extent {
        let (width, height) = self.size();
        (self.window.0.saturating_sub(width) / 2, self.window.1.saturating_sub(height) / 2)
    }

    /// The frame's pixel under the middle of a pixel of the window. Either may lie outside.
    pub(crate) fn frame_point(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let map = |at: i32, margin: usize, scaled: usize, own: usize| {
            let halves = 2 * (i64::from(at) - margin as i64) + 1;
            (halves * own as i64).div_euclid(2 * scaled as i64) as i32
        };
        let (corner, size) = (self.corner(), self.size());
        (map(x, corner.0, size.0, self.frame_size.0), map(y, corner.1, size.1, self.frame_size.1))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FRAME: Extent = (640, 480);

    fn shown(window: Extent, pixel: impl Fn(usize, usize) -> u32) -> Picture {
        let mut picture = Picture::new(FRAME, window);
        picture.take(&(0..640 * 480).map(|at| pixel(at % 640, at / 640)).collect::<Vec<_>>());
        picture.refresh();
        picture
    }

    #[test]
    fn any_window_is_filled_in_the_frames_shape() {
        assert_eq!(largest_within(FRAME, (1366, 768)), (1024, 768));
        assert_eq!(largest_within(FRAME, (1920, 1080)), (1440, 1080));
        assert_eq!(largest_within(FRAME, (1088, 998)), (1088, 816));
        assert_eq!(largest_within(FRAME, (661, 349)), (465, 349));
        assert_eq!(largest_within(FRAME, (0, 0)), (1, 1));
    }

    #[test]
    fn whole_steps_are_exact() {
        let pixel = |x: usize, y: usize| (x * 7919 + y * 104_729) as u32 & 0xff_ffff;
        for step in 1..=3 {
            let picture = shown((640 * step + 300, 480 * step), pixel);
            let expected = |at: usize| pixel(at % (640 * step) / step, at / (640 * step) / step);
            assert!(picture.pixels().iter().enumerate().all(|(at, &got)| got == expected(at)));
        }
    }

    #[test]
    fn strokes_weigh_the_same_and_have_at_most_one_blended_pixel_at_an_edge() {
        for window in [(464, 348), (661, 500), (1366, 768), (1920, 1080)] {
            let upright = shown(window, |x, _| if x % 7 == 3 { 255 } else { 0 });
            let level = shown(window, |_, y| if y % 7 == 3 { 255 } else { 0 });
            let (width, height) = upright.size();
            let column = level.pixels().iter().copied().step_by(width).collect();
            for (line, scale) in [
                (upright.pixels()[..width].to_vec(), width as f64 / 640.0),
                (column, height as f64 / 480.0),
            ] {
                let strokes: Vec<_> = line.split(|&p| p == 0).filter(|s| !s.is_empty()).collect();
                assert!(strokes.len() > 60);
                for stroke in strokes {
                    let weight = f64::from(stroke.iter().sum::<u32>()) / 255.0;
                    assert!((weight - scale).abs() < 0.02, "{window:?}: {stroke:?}");
                    let mut inside = stroke.iter().skip(1).rev().skip(1);
                    assert!(inside.all(|&p| p == 255), "{window:?}: {stroke:?}");
                }
            }
        }
    }

    #[test]
    fn a_click_lands_on_the_pixel_that_is_shown_there() {
        for window in [(661, 348), (1088, 998), (1301, 961), (1920, 1080)] {
            let picture = shown(window, |x, y| if (x / 5 + y / 5) % 2 == 0 { 255 } else { 0 });
            let ((width, height), (left, top)) = (picture.size(), picture.corner());
            let diagonal = (0..width).map(|x| (x, x * 7 % height));
            for (x, y) in diagonal.filter(|(x, y)| picture.pixels()[y * width + x] % 255 == 0) {
                let (column, row) = picture.frame_point(((left + x) as i32, (top + y) as i32));
                assert_eq!(picture.pixels()[y * width + x] == 255, (column / 5 + row / 5) % 2 == 0);
            }
            assert!(picture.frame_point((left as i32 - 1, 0)).0 < 0);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn scaling_only_the_changed_rows_gives_the_whole_frames_picture(
            window in (0..90_usize, 0..70_usize),
            changes in prop::collection::vec((0..16 * 12_usize, 0..0x100_0000_u32), 1..9),
        ) {
            let mut frame = vec![0x12_3456; 16 * 12];
            let mut picture = Picture::new((16, 12), window);
            picture.take(&frame);
            picture.refresh();
            prop_assert!(picture.pixels().iter().all(|&pixel| pixel == 0x12_3456));
            let mut screen = picture.pixels().to_vec();
            for &(at, pixel) in changes.iter() {
                frame[at] = pixel;
            }
            picture.take(&frame);
            for band in picture.refresh() {
                let part = band.start * picture.size().0..band.end * picture.size().0;
                screen[part.clone()].copy_from_slice(&picture.pixels()[part]);
            }
            picture.fit(window);
            picture.refresh();
            prop_assert_eq!(screen, picture.pixels());
        }
    }
}
