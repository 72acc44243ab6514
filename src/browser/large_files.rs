//! The two files that the desktop's program embeds, and the page loads only when they are needed.

use anyhow::{Result, anyhow, bail};

use crate::games::gomoku::{self, engine};
use crate::kit::{IS_PAGE_ALONE, Question, hanzi};

pub const FONT: &str = "unifont-common.otf";
pub const WEIGHTS: &str = "weights.bin";

pub fn provide(file: &str, bytes: &[u8]) -> Result<()> {
    match file {
        FONT => hanzi::load_common_font(bytes),
        WEIGHTS if !IS_PAGE_ALONE => engine::load_weights(bytes).map_err(|cause| anyhow!(cause)),
        _ => bail!("no use for {file}"),
    }
}

/// The file without which a question cannot be answered.
pub fn lacking_for(question: &Question) -> Option<&'static str> {
    (question.game == gomoku::GAME.name && !engine::has_weights()).then_some(WEIGHTS)
}
