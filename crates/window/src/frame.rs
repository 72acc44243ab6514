//! What every system's module shares: minifb's window, the icon, and what can happen to a window.

use std::io::Cursor;

use anyhow::{Result, anyhow};
use minifb::{ScaleMode, WindowOptions};

use crate::input::Report;
use crate::picture::{Extent, Picture};

pub const ICON: &[u8] = include_bytes!("../icon.png");
const ICON_SIDE: usize = 16;

/// What has happened to the window since the last poll.
#[derive(Default)]
pub struct Polled {
    pub reports: Vec<Report>,
    /// Whether the window has lost its picture and must be painted again.
    pub uncovered: bool,
}

pub fn open(title: &str, (width, height): Extent) -> Result<minifb::Window> {
    let options =
        WindowOptions { resize: true, scale_mode: ScaleMode::Center, ..Default::default() };
    let mut window = minifb::Window::new(&title.replace('\0', ""), width, height, options)
        .map_err(|error| anyhow!("no display to open a window on ({error})"))?;
    window.set_target_fps(0);
    Ok(window)
}

pub fn paint(window: &mut minifb::Window, picture: &Picture) -> Result<()> {
    let (width, height) = picture.size();
    Ok(window.update_with_buffer(picture.pixels(), width, height)?)
}

/// The icon at `side` pixels each way, as `0xAARRGGBB`.
#[cfg_attr(target_os = "macos", allow(dead_code))]
pub fn icon(side: usize) -> Vec<u32> {
    let mut rgba = [0; ICON_SIDE * ICON_SIDE * 4];
    let reader = png::Decoder::new(Cursor::new(ICON)).read_info();
    reader.and_then(|mut reader| reader.next_frame(&mut rgba)).expect("the icon is 16×16 RGBA");
    let pixel = |at: usize| {
        let (x, y) = (at % side * ICON_SIDE / side, at / side * ICON_SIDE / side);
        u32::from_be_bytes(rgba.as_chunks().0[y * ICON_SIDE + x]).rotate_right(8)
    };
    (0..side * side).map(pixel).collect()
}
