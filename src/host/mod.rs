//! The desktop as the arcade's host: the window's loop, scripts, the data folder and threads.

pub mod desktop;
pub mod folder;
pub mod gif;
pub mod network;
pub mod script;
mod seat;
pub mod system;
pub mod threads;
pub mod user_files;
