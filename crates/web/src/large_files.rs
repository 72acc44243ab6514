//! The files that the desktop's program embeds, and the page loads only when they are needed.

use anyhow::{Result, bail};
use fangkuai_kit::hanzi;

#[cfg(feature = "worker")]
pub const WEIGHTS: &str = "weights.bin";
#[cfg(feature = "worker")]
pub const BOT_WEIGHTS: &str = "tetris-weights.bin";

/// No file of the site: the worker makes it.
const READINGS: &str = "readings";

pub fn provide(file: &str, bytes: &[u8]) -> Result<()> {
    match file {
        #[cfg(feature = "worker")]
        WEIGHTS => fangkuai_gomoku_engine::load_weights(bytes).map_err(anyhow::Error::msg),
        #[cfg(feature = "worker")]
        BOT_WEIGHTS => fangkuai_tetris::bot::load_weights(bytes),
        READINGS => {
            fangkuai_typing::load_readings(str::from_utf8(bytes)?);
            Ok(())
        }
        _ => match sheet_in(file) {
            Some(first) => hanzi::load_sheet(first, bytes),
            None => bail!("no use for {file}"),
        },
    }
}

/// The files of the font that what has been drawn so far needs.
pub fn lacking_fonts() -> Vec<String> {
    hanzi::lacking_sheets().into_iter().map(|first| format!("unifont-{first:x}.bin")).collect()
}

/// The first code point in a file of the font.
fn sheet_in(file: &str) -> Option<u32> {
    u32::from_str_radix(file.strip_prefix("unifont-")?.strip_suffix(".bin")?, 16).ok()
}
