//! `fangkuai run`, from outside. The tests that are not ignored need only a C compiler.

mod beginner;
mod support;
mod turbo_c;
mod winbgim;
#[cfg(target_os = "linux")]
mod window;
