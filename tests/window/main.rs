//! The program in a real window. Each test starts an Xvfb of its own, most with Openbox on it.
//!
//! With `FANGKUAI_WINDOWS_EXE` naming a Windows build, they play that under Wine, and then need
//! `--test-threads 1`.

#![cfg(target_os = "linux")]

mod accidents;
mod keys;
mod mouse;
mod picture;
mod screen;
#[cfg(feature = "sound")]
mod sound;
mod window;
