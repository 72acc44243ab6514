//! A moving picture in a window: `cargo run --release --example stopwatch`. Esc closes it.

use std::time::Instant;

use fangkuai::bgi::{Canvas, Color, Direction, Fill, HEIGHT, Justify, LineStyle, Thickness, WIDTH};
use minifb::{Key, Window, WindowOptions};

/// A stopwatch whose hand goes round in ten seconds.
fn draw(canvas: &mut Canvas, seconds: f64) {
    let (x, y, radius) = (320, 210, 170);
    canvas.reset();
    canvas.set_background(Color::Blue);
    canvas.set_line_style(LineStyle::Solid, Thickness::Thick);
    canvas.set_fill_style(Fill::CloseDot, Color::LightCyan);
    canvas.fill_ellipse(x, y, radius + 16, radius + 16);

    // Angles run anticlockwise, and a slice cannot pass through 0 degrees.
    let hand = 90 - (seconds * 36.0) as i32 % 360;
    canvas.set_color(Color::Yellow);
    canvas.set_line_style(LineStyle::Solid, Thickness::Normal);
    canvas.set_fill_style(Fill::Solid, Color::Yellow);
    canvas.pie_slice(x, y, hand.max(0), 90, radius);
    if hand < 0 {
        canvas.pie_slice(x, y, hand + 360, 360, radius);
    }

    canvas.set_text_style(Direction::Horizontal, 4);
    canvas.set_text_justify(Justify::Center, Justify::Center);
    canvas.text(x, 440, &format!("{seconds:.1} s"));
}

fn main() -> Result<(), minifb::Error> {
    let mut window = Window::new("Stopwatch", WIDTH, HEIGHT, WindowOptions::default())?;
    window.set_target_fps(60);
    let (mut canvas, mut frame) = (Canvas::new(), vec![0; WIDTH * HEIGHT]);
    let start = Instant::now();
    while window.is_open() && !window.is_key_down(Key::Escape) {
        draw(&mut canvas, start.elapsed().as_secs_f64());
        canvas.write_rgb(&mut frame);
        window.update_with_buffer(&frame, WIDTH, HEIGHT)?;
    }
    Ok(())
}
