//! What fangkuai's desktop programs need of the operating system, besides a window.
//!
//! [`files`] reads within a size limit and writes whole or not at all, and [`png`] writes a canvas
//! that way. [`lines`] reads a pipe one bounded line at a time. [`terminal`] prints messages that
//! may quote anybody's text, and [`signal`] turns Ctrl-C into a request to stop.
//! [`threads`] lends cores to a search.
//!
//! ```
//! use fangkuai_system::files::{self, Durability, MIB};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("board.snk");
//! files::write(&path, "\u{feff}####".as_bytes(), Durability::Cached)?;
//! assert_eq!(files::read_text(&path, MIB)?, "####");
//! # anyhow::Ok(())
//! ```

pub mod files;
pub mod lines;
pub mod png;
pub mod signal;
pub mod terminal;
pub mod threads;
