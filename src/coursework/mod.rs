//! `fangkuai run`: compiling a `graphics.h` program and serving its calls.
