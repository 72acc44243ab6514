//! Tetris, Snake, a typing game and Gomoku on a pixel-exact Borland BGI renderer.
//!
//! [`bgi`] is the renderer. [`kit`] and `Standalone` make a game of your own.

// The page leaves out much that only the desktop's hosts and commands use.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod arcade;
pub mod bgi;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
mod coursework;
mod games;
#[cfg(not(target_arch = "wasm32"))]
mod host;
pub mod kit;
mod round;
mod shell;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::Standalone;

/// The tutorial's code is compiled as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/kit.md")]
struct Tutorial;

/// What the binaries, benchmarks and tests of this package use. Promised to nobody.
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod internal {
    pub use crate::bgi::script::Script as BgiScript;
    pub use crate::cli::main;
    pub use crate::games::CATALOG;
    pub use crate::games::gomoku::engine;
    pub use crate::games::snake::internal as snake;
    pub use crate::games::tetris::bot as tetris_bot;
    pub use crate::games::tetris::internal::*;
    pub use crate::host::window::Picture;
    pub use crate::shell::bench_screens;
}
