//! A bar chart saved as a picture: `cargo run --example chart` writes `chart.png`.

use std::error::Error;
use std::fs::File;

use fangkuai::bgi::{Canvas, Color, Direction, Fill, HEIGHT, Justify, WIDTH};

const PLANETS: [(&str, i32, Fill, Color); 4] = [
    ("Mercury", 88, Fill::Interleave, Color::LightGray),
    ("Venus", 225, Fill::Slash, Color::Yellow),
    ("Earth", 365, Fill::Solid, Color::LightBlue),
    ("Mars", 687, Fill::CrossHatch, Color::LightRed),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut canvas = Canvas::new();
    canvas.set_text_justify(Justify::Center, Justify::Start);
    canvas.set_text_style(Direction::Horizontal, 2);
    canvas.text(320, 20, "Days in a year");
    for ((name, days, fill, color), x) in PLANETS.into_iter().zip((110..).step_by(135)) {
        canvas.set_fill_style(fill, color);
        canvas.bar_3d(x - 40, 420 - days / 2, x + 40, 420, 20, true);
        canvas.text(x, 430, name);
        canvas.text(x, 452, &days.to_string());
    }

    let mut encoder = png::Encoder::new(File::create("chart.png")?, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette().concat());
    encoder.write_header()?.write_image_data(canvas.pixels())?;
    Ok(())
}
