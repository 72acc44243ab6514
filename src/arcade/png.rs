//! A frame as a PNG.

use anyhow::Result;

use crate::bgi::Canvas;

pub fn encode(canvas: &Canvas) -> Result<Vec<u8>> {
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
