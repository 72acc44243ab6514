//! Frames and replays as picture files.

use std::path::Path;

use anyhow::Result;
use indicatif::ProgressBar;

use super::files::{self, Durability, Kind};
use crate::arcade::{gif, png};
use crate::bgi::Canvas;
use crate::shell::GifFrames;

pub fn write_png(canvas: &Canvas, path: &Path) -> Result<()> {
    files::check_output(path, Kind::Picture, &[])?;
    files::write(path, &png::encode(canvas)?, Durability::Cached)
}

/// Shows a progress bar if standard error is a terminal.
pub fn write_gif(frames: GifFrames, path: &Path) -> Result<()> {
    files::check_output(path, Kind::Picture, &[])?;
    let progress = ProgressBar::new(frames.length().into());
    let bytes = gif::encode(frames, |ticks| progress.inc(ticks.into()))?;
    progress.finish_and_clear();
    files::write(path, &bytes, Durability::Cached)
}
