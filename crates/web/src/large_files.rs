//! The files that the desktop's program embeds, and the page loads only when they are needed.

use anyhow::{Result, anyhow, bail};
use fangkuai_gomoku_engine as engine;
use fangkuai_kit::{Question, hanzi};
use fangkuai_tetris::bot;

pub const WEIGHTS: &str = "weights.bin";
const BOT_WEIGHTS: &str = "tetris-weights.bin";

pub fn provide(file: &str, bytes: &[u8]) -> Result<()> {
    match file {
        WEIGHTS => engine::load_weights(bytes).map_err(|cause| anyhow!(cause)),
        BOT_WEIGHTS => bot::load_weights(bytes),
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

/// The file without which a question cannot be answered.
pub fn lacking_for(question: &Question) -> Option<&'static str> {
    if question.game == fangkuai_gomoku::GAME.name && !engine::has_weights() {
        Some(WEIGHTS)
    } else if question.game == fangkuai_tetris::GAME.name && !bot::has_weights() {
        Some(BOT_WEIGHTS)
    } else {
        None
    }
}
