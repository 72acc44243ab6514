//! Copies of parts of the screen.

use crate::canvas::Canvas;
use crate::raster::Rect;

/// A rectangle of pixels from [`Canvas::get_image`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "imagesize")]
pub struct Image {
    width: usize,
    pixels: Vec<u8>,
}

impl Image {
    /// An image of these palette indices. `None` unless they make whole rows, and at least one.
    pub fn from_indices(width: usize, pixels: Vec<u8>) -> Option<Image> {
        if pixels.is_empty() || !pixels.len().is_multiple_of(width) {
            return None;
        }
        Some(Image { width, pixels })
    }

    /// Its palette indices, row by row.
    pub fn indices(&self) -> &[u8] {
        &self.pixels
    }

    /// Its width in pixels.
    pub fn width(&self) -> i32 {
        self.width as i32
    }

    /// Its height in pixels.
    pub fn height(&self) -> i32 {
        (self.pixels.len() / self.width) as i32
    }
}

/// How the indices of an image combine with those on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "putimage_ops")]
pub enum PutMode {
    /// They replace them.
    #[doc(alias = "COPY_PUT")]
    Copy,
    /// Exclusive or, so that putting the image again removes it.
    #[doc(alias = "XOR_PUT")]
    Xor,
    /// Inclusive or.
    #[doc(alias = "OR_PUT")]
    Or,
    /// And.
    #[doc(alias = "AND_PUT")]
    And,
    /// Their complements replace them.
    #[doc(alias = "NOT_PUT")]
    Not,
}

/// # Images
impl Canvas {
    /// Copies a rectangle, of at most the screen's size. What lies off the screen reads as index 0.
    #[doc(alias = "getimage")]
    pub fn get_image(&self, left: i32, top: i32, right: i32, bottom: i32) -> Image {
        let mut rect = Rect::between(self.on_screen(left, top), self.on_screen(right, bottom));
        rect.right = rect.right.min(rect.left + self.width() as i32 - 1);
        rect.bottom = rect.bottom.min(rect.top + self.height() as i32 - 1);
        let mut pixels = vec![0; rect.width() * rect.height()];
        if let Some(seen) = rect.intersect(self.raster.screen()) {
            for y in seen.top..=seen.bottom {
                let at = (y - rect.top) as usize * rect.width() + (seen.left - rect.left) as usize;
                let row = &self.raster.row(y)[seen.left as usize..=seen.right as usize];
                pixels[at..][..row.len()].copy_from_slice(row);
            }
        }
        Image { width: rect.width(), pixels }
    }

    /// Draws an image with its top left corner at a point.
    ///
    /// As in Borland's library, the viewport does not clip it. It is cut at the bottom of the
    /// screen, and not drawn at all if it crosses another edge.
    ///
    /// ```
    /// # use fangkuai_bgi::{Canvas, Color, PutMode};
    /// let mut canvas = Canvas::new();
    /// canvas.put_pixel(1, 1, Color::Yellow);
    /// let sprite = canvas.get_image(0, 0, 7, 7);
    /// canvas.put_image(100, 50, &sprite, PutMode::Copy);
    /// assert_eq!(canvas.pixel(101, 51), Some(Color::Yellow));
    /// ```
    #[doc(alias = "putimage")]
    pub fn put_image(&mut self, left: i32, top: i32, image: &Image, mode: PutMode) {
        let (left, top) = self.on_screen(left, top);
        let right = left + image.width() - 1;
        if !self.raster.screen().contains((left, top))
            || !self.raster.screen().contains((right, top))
        {
            return;
        }
        let rect = Rect {
            left,
            top,
            right,
            bottom: self.raster.screen().bottom.min(top + image.height() - 1),
        };
        self.raster.count_area(rect);
        for (row, source) in self.raster.rows_mut(rect).zip(image.pixels.chunks_exact(image.width))
        {
            let pairs = row.iter_mut().zip(source);
            match mode {
                PutMode::Copy => pairs.for_each(|(pixel, index)| *pixel = *index),
                PutMode::Xor => pairs.for_each(|(pixel, index)| *pixel ^= index),
                PutMode::Or => pairs.for_each(|(pixel, index)| *pixel |= index),
                PutMode::And => pairs.for_each(|(pixel, index)| *pixel &= index),
                PutMode::Not => pairs.for_each(|(pixel, index)| *pixel = index ^ 15),
            }
        }
    }
}
