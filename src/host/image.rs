//! Frames as PNG files.

use std::path::Path;

use anyhow::Result;

use super::files::{self, Durability};
use crate::bgi::{Canvas, HEIGHT, WIDTH};

pub fn write_png(canvas: &Canvas, path: &Path) -> Result<()> {
    let palette = canvas.palette();
    let rgb: Vec<[u8; 3]> = canvas.pixels().iter().map(|&i| palette[usize::from(i)]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb.as_flattened())?;
    writer.finish()?;
    files::write(path, &bytes, Durability::Cached)
}
