//! `fangkuai run`: compiling a `graphics.h` program and serving its calls.

mod dos_path;
pub mod fonts;
