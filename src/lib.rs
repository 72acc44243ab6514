//! Tetris, Snake, a typing game and Gomoku on a pixel-exact Borland BGI renderer.
//!
//! The library's whole public interface is [`bgi`].

pub mod bgi;
mod cli;
mod coursework;
mod games;
mod host;
mod kit;
mod round;
mod shell;

/// What the binaries, benchmarks and tests of this package use. Promised to nobody.
#[doc(hidden)]
pub mod internal {
    pub use crate::bgi::script::Script as BgiScript;
    pub use crate::cli::main;
    pub use crate::games::gomoku::engine;
    pub use crate::games::tetris::modern::Autoplay;
    pub use crate::shell::specimens;

    pub mod snake {
        pub use crate::games::snake::classic::MODE;
        pub use crate::kit::{Action, Button, Game};
    }
}
