//! Tetris, Snake, a typing game and Gomoku on a pixel-exact Borland BGI renderer.
//!
//! [`bgi`] is the renderer. [`kit`] and [`Standalone`] make a game of your own.
//!
//! This crate holds the command line and the desktop's host, and joins the workspace's other crates
//! into the programs. Only the names that it shows are promised to stay.

mod cli;
mod host;

pub use cli::{Standalone, run_arcade};

/// A canvas of palette indices, and Borland's drawing calls.
///
/// [`Canvas`](bgi::Canvas) draws the pixels that Turbo C's `graphics.h` drew on a VGA screen in 16
/// colours. For the renderer alone, depend on the crate `fangkuai-bgi`.
///
/// ```
/// use fangkuai::bgi::{Canvas, Color, Fill};
///
/// let mut canvas = Canvas::new();
/// canvas.set_fill_style(Fill::Solid, Color::Red);
/// canvas.pie_slice(320, 240, 30, 330, 100);
/// assert_eq!(canvas.pixel(280, 240), Some(Color::Red));
/// ```
pub mod bgi {
    pub use fangkuai_bgi::{
        ArcCoords, Canvas, Color, Direction, Fill, HEIGHT, Image, InvalidFont, Justify, LineStyle,
        MAX_SIDE, PutMode, StrokedFont, Thickness, Typeface, Viewport, WIDTH, WriteMode,
    };
}

/// What a game is made with: the [`Game`](kit::Game) trait, buttons, random numbers, cells, panels
/// and text.
///
/// A game that also implements [`Standalone`] is a whole program, with a window, a pause, scripts,
/// replays, saves and scores.
pub mod kit {
    pub use fangkuai_kit::{
        Action, Button, Game, Pen, Random, Rect, STAGE, Screen, Sound, Status, TICKS_PER_SECOND,
    };
    #[doc(no_inline)]
    pub use serde_json::{Value, json};
}

/// The tutorial's code is compiled as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/kit.md")]
struct Tutorial;
