//! A 640×480 canvas of palette indices, and Borland's drawing calls.
#![deny(missing_docs)]

mod canvas;
mod color;
mod font;
pub(crate) mod script;
mod shapes;
mod text;

pub use canvas::{Canvas, Fill, HEIGHT, WIDTH};
pub use color::Color;
pub(crate) use font::has_glyph;
pub use text::Direction;
