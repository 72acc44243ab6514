//! What a worker does, since it would stall the page.

use anyhow::{Result, bail};
use fangkuai_arcade::gif;
use fangkuai_arcade::round::{Playback, Replay};
use fangkuai_arcade::shell::{GifFrames, Overrides};
use fangkuai_catalog::CATALOG;
use fangkuai_gomoku_engine as engine;
use fangkuai_kit::{Question, decode};
use serde_json::json;

use super::messages::{FromPage, Returned};
use super::{hosts, large_files};

fn needs(file: &str) -> Returned {
    Returned::value(json!({"needs": file}))
}

pub fn perform(request: FromPage, bytes: &[u8]) -> Result<Returned> {
    match request {
        FromPage::Answer {} => answer(bytes),
        FromPage::Gif { player, lang } => {
            gif(bytes, Overrides { player: Some(player), lang: Some(lang), ..Overrides::default() })
        }
        FromPage::Bench {} => Ok(bench()),
        _ => bail!("this is no work for a worker"),
    }
}

fn answer(question: &[u8]) -> Result<Returned> {
    let question: Question = serde_json::from_slice(question)?;
    if let Some(file) = large_files::lacking_for(&question) {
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
    if engine::has_weights() {
        Returned::value(engine::bench())
    } else {
        needs(large_files::WEIGHTS)
    }
}
