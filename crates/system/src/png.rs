//! Writing a canvas as a PNG file.

use std::path::Path;

use anyhow::Result;
use fangkuai_bgi::Canvas;
use fangkuai_kit::FileKind;

use crate::files::{self, Durability};

/// Writes the canvas to a file, unless that would replace a file of another kind.
pub fn write(canvas: &Canvas, path: &Path) -> Result<()> {
    files::check_output(path, FileKind::Picture, &[])?;
    files::write(path, &encode(canvas)?, Durability::Cached)
}

fn encode(canvas: &Canvas) -> Result<Vec<u8>> {
    let palette = canvas.palette();
    let rgb: Vec<[u8; 3]> = canvas.pixels().iter().map(|&i| palette[usize::from(i)]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width() as u32, canvas.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
