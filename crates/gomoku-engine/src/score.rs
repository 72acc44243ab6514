//! Scores, from the view of the side to move: a chance of winning, or the distance of a forced win.

use serde::{Deserialize, Serialize};

/// A score is the logit of the chance of winning, times this.
pub const LOGIT: i32 = 200;
/// The most that the network may claim.
pub const MAX_ESTIMATE: i32 = 12 * LOGIT;
/// Beyond this the network cannot tell one win from another.
pub(crate) const DECISIVE: i32 = 5 * LOGIT;
/// A five on the board. A win that is `n` plies away scores `WIN - n`.
pub const WIN: i32 = 30_000;
const FARTHEST_WIN: i32 = WIN - 10_000;

/// A forced result. It counts the winner's own moves, with the five; a quicker win may exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    WinsIn(u16),
    LosesIn(u16),
}

impl Proof {
    pub fn of(score: i32) -> Option<Proof> {
        if !is_proven(score) {
            return None;
        }
        let moves = ((WIN - score.abs()) as u16).div_ceil(2);
        Some(if score > 0 { Proof::WinsIn(moves) } else { Proof::LosesIn(moves) })
    }
}

pub fn is_win(score: i32) -> bool {
    score >= FARTHEST_WIN
}

pub fn is_loss(score: i32) -> bool {
    is_win(-score)
}

pub fn is_proven(score: i32) -> bool {
    is_win(score.abs())
}

/// The score with a forced win or loss moved this many plies nearer.
pub(crate) fn nearer(score: i32, plies: i32) -> i32 {
    if is_proven(score) { score + score.signum() * plies } else { score }
}

/// The chance of winning, from 0 to 100. Only a forced result gives one of the two ends.
pub(crate) fn percent(score: i32) -> u8 {
    let percent = (100.0 / (1.0 + (-f64::from(score) / f64::from(LOGIT)).exp())).round() as u8;
    if is_proven(score) { percent } else { percent.clamp(1, 99) }
}
