//! A canvas of palette indices, and Borland's drawing calls.
//!
//! [`Canvas`] draws the pixels that Turbo C's `graphics.h` drew on a VGA screen in 16 colours.
//! Search these pages for one of Borland's names, such as `outtextxy`, to find its method.
//!
//! ```
//! use fangkuai_bgi::{Canvas, Color, Fill, HEIGHT, WIDTH};
//!
//! let mut canvas = Canvas::new();
//! canvas.set_fill_style(Fill::Solid, Color::Red);
//! canvas.pie_slice(320, 240, 30, 330, 100);
//! canvas.text(280, 360, "Game over");
//! assert_eq!(canvas.pixel(280, 240), Some(Color::Red));
//!
//! let mut frame = vec![0; WIDTH * HEIGHT];
//! canvas.write_rgb(&mut frame);
//! assert_eq!(frame[240 * WIDTH + 280], 0xAA0000);
//! ```
//!
//! Coordinates count from the top left corner of the viewport, and a rectangle includes all its
//! edges. Angles are degrees, anticlockwise from three o'clock. No argument makes a call panic
//! or hang.

mod bar;
pub mod borland;
mod canvas;
mod color;
mod curve;
mod ellipse;
mod flood;
mod font;
mod image;
mod line;
mod polygon;
mod raster;
pub mod script;
mod stroked;
mod text;
mod typeface;

pub use bar::Fill;
pub use canvas::{Canvas, Viewport};
pub use color::Color;
pub use ellipse::ArcCoords;
pub use font::has_glyph;
pub use image::{Image, PutMode};
pub use line::{LineStyle, Thickness, WriteMode};
pub use raster::Ink;
pub use stroked::{InvalidFont, StrokedFont};
pub use text::{Direction, Justify};
pub use typeface::Typeface;

/// Pixels across the screen of [`Canvas::new`].
#[doc(alias = "getmaxx")]
pub const WIDTH: usize = 640;
/// Pixels down the screen of [`Canvas::new`].
#[doc(alias = "getmaxy")]
pub const HEIGHT: usize = 480;
/// The longest side of a canvas.
pub const MAX_SIDE: usize = 8192;
