//! The two files that the desktop's program embeds, and the page loads only when they are needed.

use anyhow::{Result, anyhow, bail};
use fangkuai_gomoku_engine as engine;
use fangkuai_kit::{Question, hanzi};

pub const FONT: &str = "unifont-common.otf";
pub const WEIGHTS: &str = "weights.bin";

pub fn provide(file: &str, bytes: &[u8]) -> Result<()> {
    match file {
        FONT => hanzi::load_common_font(bytes),
        WEIGHTS => engine::load_weights(bytes).map_err(|cause| anyhow!(cause)),
        _ => bail!("no use for {file}"),
    }
}

/// The file without which a question cannot be answered.
pub fn lacking_for(question: &Question) -> Option<&'static str> {
    (question.game == fangkuai_gomoku::GAME.name && !engine::has_weights()).then_some(WEIGHTS)
}
