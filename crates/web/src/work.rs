//! What a worker does, since it would stall the page.

use anyhow::Result;
use fangkuai_arcade::gif;
use fangkuai_arcade::round::{Playback, Replay};
use fangkuai_arcade::shell::{GifFrames, Overrides};
use fangkuai_gomoku_engine as engine;
use fangkuai_kit::{Question, decode};
use fangkuai_tetris::bot;
use serde_json::json;

use super::catalog::CATALOG;
use super::hosts;
use super::large_files::{self, BOT_WEIGHTS, WEIGHTS};
use super::messages::{Job, Returned};

fn needs(file: &str) -> Returned {
    Returned::value(json!({"needs": file}))
}

pub fn perform(job: Job, bytes: &[u8]) -> Result<Returned> {
    match job {
        Job::Answer {} => answer(bytes),
        Job::Gif { player, lang } => {
            gif(bytes, Overrides { player: Some(player), lang: Some(lang), ..Overrides::default() })
        }
        Job::Bench {} => Ok(bench()),
        Job::Readings {} => Ok(Returned::bytes(fangkuai_typing::readings_as_text().into_bytes())),
        Job::Spreadsheet {} => {
            Ok(Returned::bytes(fangkuai_typing::spreadsheet_as_text(bytes)?.into_bytes()))
        }
    }
}

fn answer(question: &[u8]) -> Result<Returned> {
    let question: Question = serde_json::from_slice(question)?;
    if let Some(file) = lacking_weights(&question) {
        return Ok(needs(file));
    }
    // The page ends a worker whose answer it no longer wants.
    Ok(Returned::bytes(serde_json::to_vec(&CATALOG.answer(&question, &|| false))?))
}

fn gif(replay: &[u8], overrides: Overrides) -> Result<Returned> {
    // The page asks again after each file, and one pass has found all that are lacking.
    if let Some(file) = large_files::lacking_fonts().first() {
        return Ok(needs(file));
    }
    let playback = Playback::new(Replay::parse(&decode(replay, None)?, CATALOG)?)?;
    let frames = GifFrames::new(playback, hosts::store(true)?.settings(overrides))?;
    let gif = gif::encode(frames, |_| {})?;
    Ok(large_files::lacking_fonts().first().map_or(Returned::bytes(gif), |file| needs(file)))
}

fn bench() -> Returned {
    if engine::has_weights() { Returned::value(engine::bench()) } else { needs(WEIGHTS) }
}

/// The file without which a question cannot be answered.
fn lacking_weights(question: &Question) -> Option<&'static str> {
    if question.game == fangkuai_gomoku::GAME.name && !engine::has_weights() {
        Some(WEIGHTS)
    } else if question.game == fangkuai_tetris::GAME.name && !bot::has_weights() {
        Some(BOT_WEIGHTS)
    } else {
        None
    }
}
