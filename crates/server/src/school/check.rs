//! Playing a round that a pupil has sent, to learn all that is stored about it.

use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};
use fangkuai_arcade::round::{Phase, Playback, Replay};
use fangkuai_arcade::shell::{TableName, table_name};
use fangkuai_class::protocol::{SentRound, Verdict};
use fangkuai_class::{RoundKey, Stage};
use fangkuai_kit::{Catalog, Marks, Seat};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use jiff::Timestamp;

use super::time::{self, now};

/// A round that ends as it says. Its figures come from the play, and none from what it says.
pub struct Checked {
    pub key: RoundKey,
    pub playback: Playback,
    pub packed: Vec<u8>,
    pub stamp: String,
    pub date: String,
    pub at: i64,
    pub score: u64,
    pub is_ranked: bool,
    pub table: TableName,
    pub marks: Option<Marks>,
}

pub fn pack(text: &str) -> Result<Vec<u8>> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    packer.write_all(text.as_bytes())?;
    Ok(packer.finish()?)
}

pub fn unpack(packed: &[u8]) -> Result<String> {
    let mut text = String::new();
    ZlibDecoder::new(packed).read_to_string(&mut text)?;
    Ok(text)
}

/// `player` is the id that the round must carry.
pub fn check(sent: SentRound, player: &str, catalog: Catalog) -> Result<Checked, Verdict> {
    play(sent, player, catalog).map_err(|error| match format!("{error:#}") {
        // Such a round will count once the server has been brought up to date.
        cause if cause.ends_with("from a later version") => Verdict::NotNow(cause),
        cause => Verdict::Refused(cause),
    })
}

fn play(SentRound { key, replay }: SentRound, player: &str, catalog: Catalog) -> Result<Checked> {
    let mut replay = Replay::parse(&replay, catalog)?;
    let owner = replay.end.player_id.as_ref().map(|id| id.0.as_str());
    ensure!(owner == Some(player), "somebody else has played it");
    let stamp = replay.end.stamp.clone().unwrap_or_default();
    let is_stamp = RoundKey { id: stamp.clone(), ..key.clone() }.is_plain();
    ensure!(key.is_plain() && is_stamp, "its id is no stamp");
    let said: Option<Timestamp> =
        replay.end.date.parse().ok().filter(|_| replay.end.date.len() <= 40);
    let said = said.context("its date is damaged")?.as_second();
    let (at, date) = if said <= now() {
        (said, replay.end.date.clone())
    } else {
        (now(), time::local(now()).strftime("%Y-%m-%dT%H:%M:%S%:z").to_string())
    };
    replay.forget_names();
    let playback = Playback::new(replay)?;
    let (round, end) = (playback.round(), &playback.replay().end);
    let is_finished = key.stage == Stage::Finished;
    let is_over = round.is_over() && end.outcome().phase == Phase::Over;
    ensure!(key.ticks == round.ticks() && is_finished == is_over, "it is not the round of its key");
    let game = round.game();
    let score =
        if round.people() > 1 { game.score_of(Seat::FIRST) } else { Some(game.status().score) };
    Ok(Checked {
        packed: pack(&playback.replay().to_string())?,
        is_ranked: is_finished && end.ranked && score.is_some(),
        score: score.unwrap_or(0),
        table: table_name(round.start().load_setup()?.as_ref()),
        marks: game.marks(),
        key,
        stamp,
        date,
        at,
        playback,
    })
}
