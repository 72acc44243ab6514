//! A replay as a GIF file.

use std::path::Path;

use anyhow::Result;
use fangkuai_arcade::shell::GifFrames;
use fangkuai_kit::FileKind;
use fangkuai_system::files::{self, Durability};
use indicatif::ProgressBar;

/// Shows a progress bar if standard error is a terminal.
pub fn write(frames: GifFrames, path: &Path) -> Result<()> {
    files::check_output(path, FileKind::Picture, &[])?;
    let progress = ProgressBar::new(frames.length().into());
    let bytes = fangkuai_arcade::gif::encode(frames, |ticks| progress.inc(ticks.into()))?;
    progress.finish_and_clear();
    files::write(path, &bytes, Durability::Cached)
}
