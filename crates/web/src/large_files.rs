//! The files that the desktop's program embeds, and the page loads only when they are needed.

use anyhow::{Result, anyhow, bail};
use fangkuai_gomoku_engine as engine;
use fangkuai_kit::{Question, hanzi};
use fangkuai_tetris::bot;

pub const FONT: &str = "unifont-common.otf";
pub const WEIGHTS: &str = "weights.bin";
const BOT_WEIGHTS: &str = "tetris-weights.bin";

pub fn provide(file: &str, bytes: &[u8]) -> Result<()> {
    match file {
        FONT => hanzi::load_common_font(bytes),
        WEIGHTS => engine::load_weights(bytes).map_err(|cause| anyhow!(cause)),
        BOT_WEIGHTS => bot::load_weights(bytes),
        _ => bail!("no use for {file}"),
    }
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
