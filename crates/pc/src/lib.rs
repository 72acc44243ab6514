//! The PC that a `graphics.h` program sees: its screen, keyboard, mouse and clock.
//!
//! A program acts on a [`Pc`] through the table of [`calls`], whether it runs on fangkuai's own
//! machine or as a process. The host gives it keys and the mouse, moves its [`Clock`], and shows
//! its [`Frame`]. It has no file or clock of its own: [`Files`] is the host's.
//!
//! ```
//! use fangkuai_pc::{Dialect, MemoryFiles, Pc, calls};
//!
//! let mut pc = Pc::new(Dialect::TurboC, Default::default(), Box::new(MemoryFiles::default()));
//! calls::make(&mut pc, calls::number_of("initgraph").unwrap(), &[0, 0]);
//! assert_eq!(pc.frame().width, 640);
//! ```

pub mod calls;
mod chinese;
mod clock;
mod colors;
mod console;
mod dialect;
mod files;
mod frame;
mod images;
mod keyboard;
mod memory;
mod modes;
mod monitor;
mod mouse;
mod notes;
mod pc;
mod screen;
mod text_font;
mod vga;

pub use chinese::{ChineseFont, WideFont, unifont};
pub use clock::{Clock, TICK};
pub use dialect::Dialect;
pub use files::{Entry, FileError, Files, MemoryFiles, file_name};
pub use frame::Frame;
pub use mouse::MouseButton;
pub use notes::{Note, Notes};
pub use pc::{Pc, Wait};
