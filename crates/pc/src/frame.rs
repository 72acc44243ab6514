//! A picture of the screen in true colour, and its PNG.

use anyhow::Result;

#[derive(Default)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
    /// `0x00RRGGBB`, row by row.
    pub pixels: Vec<u32>,
}

impl Frame {
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut rgb = vec![[0; 3]; self.pixels.len()];
        for (rgb, pixel) in rgb.iter_mut().zip(&self.pixels) {
            let [_, red, green, blue] = pixel.to_be_bytes();
            *rgb = [red, green, blue];
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(rgb.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
