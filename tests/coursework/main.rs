//! `fangkuai run`, from outside. The tests that are not ignored run with no compiler on the path.

mod beginner;
mod cases;
mod projects;
mod support;
mod system_compiler;
mod text;
mod turbo_c;
mod winbgim;
#[cfg(target_os = "linux")]
mod window;
