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
//!
//! A canvas holds its pixels and its settings: a [`Color`], a [`Fill`], a [`LineStyle`], a
//! [`Viewport`] and so on. Text is in an 8×8 font unless a [`StrokedFont`] is set. Two modules are
//! built on the canvas: [`borland`] makes its calls by Borland's names and numbers, and [`script`]
//! reads and draws `.bgi` files of such calls.

#![deny(missing_docs)]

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
mod palette;
mod polygon;
mod raster;
pub mod script;
mod stroked;
mod stroked_text;
mod style;
mod text;
mod typeface;

pub use canvas::{ArcCoords, Canvas, HEIGHT, MAX_SIDE, Viewport, WIDTH};
pub use color::Color;
pub use font::has_glyph;
pub use image::{Image, PutMode};
pub use raster::Ink;
pub use stroked::{InvalidFont, StrokedFont};
pub use style::{Direction, Fill, Justify, LineStyle, Thickness, WriteMode};
pub use typeface::Typeface;
