//! A sequential probability ratio test (SPRT) of one set of weights against another.

use std::fmt;
use std::sync::Arc;

use fangkuai_gomoku_engine::network::Weights;
use fangkuai_gomoku_engine::score::{is_proven, is_win};
use fangkuai_gomoku_engine::{Engine, Limits, Point, Position, Rule, Stone, even_stones};
use serde::{Deserialize, Serialize};

use crate::selfplay::{SIZE, TABLE_BYTES};

/// The test decides between no gain and a gain of this many Elo.
const GAIN: f64 = 20.0;
/// It is wrong with this chance, either way.
const ERROR: f64 = 0.05;
/// A game that lasts so long counts as a draw.
const MOST_MOVES: usize = 150;
const OPENING_NODES: u64 = 3_000;

/// How many pairs of games gave the challenger 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally(pub [u32; 5]);

impl Tally {
    pub fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    /// The mean score of a game, and the variance of that mean.
    fn score(self) -> (f64, f64) {
        // Half a pair of each kind keeps the first few results from looking certain.
        let counts = self.0.map(|count| f64::from(count) + 0.5);
        let pairs: f64 = counts.iter().sum();
        let mean_of = |of: &dyn Fn(f64) -> f64| {
            (0..5).map(|halves| counts[halves] * of(halves as f64 / 4.0)).sum::<f64>() / pairs
        };
        let mean = mean_of(&|score| score);
        (mean, mean_of(&|score| (score - mean).powi(2)) / pairs)
    }

    /// Whether the challenger is the stronger; `None` until that is clear.
    pub fn verdict(self) -> Option<bool> {
        let (mean, variance) = self.score();
        let hoped = 1.0 / (1.0 + 10f64.powf(-GAIN / 400.0));
        let log_likelihood_ratio = (hoped - 0.5) * (mean - (hoped + 0.5) / 2.0) / variance;
        let threshold = ((1.0 - ERROR) / ERROR).ln();
        if log_likelihood_ratio.abs() > threshold { Some(log_likelihood_ratio > 0.0) } else { None }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mean, variance) = self.score();
        let elo = |deviations: f64| {
            let score = (mean + deviations * variance.sqrt()).clamp(0.001, 0.999);
            400.0 * (score / (1.0 - score)).log10()
        };
        let games = 2 * self.pairs();
        write!(
            out,
            "{:+.0} Elo ({:+.0} to {:+.0}) in {games} games",
            elo(0.0),
            elo(-1.96),
            elo(1.96)
        )
    }
}

/// Plays one opening twice, with colours swapped, and returns the half points of the first weights.
/// Seeds take the rules by turns.
pub fn play_pair(weights: [&Arc<Weights>; 2], nodes: u64, seed: u64) -> usize {
    let rule = Rule::ALL[(seed % Rule::ALL.len() as u64) as usize];
    let engine = |player: usize| Engine::with_weights(weights[player].clone(), TABLE_BYTES);
    let limits = Limits { nodes: OPENING_NODES, seed, ..Limits::until(&|| false) };
    // The players take turns to judge what is even, so that neither one's errors set the openings.
    let judge = &mut engine((seed % 2) as usize);
    let (opening, _) = even_stones::<5>(judge, &Position::new(SIZE, rule), limits);
    let half_points = |side: Stone| {
        let engines = Stone::BOTH.map(|stone| engine(usize::from(stone != side)));
        match winner(engines, rule, &opening, nodes) {
            Some(winner) if winner == side => 2,
            Some(_) => 0,
            None => 1,
        }
    };
    Stone::BOTH.into_iter().map(half_points).sum()
}

fn winner(mut engines: [Engine; 2], rule: Rule, opening: &[Point], nodes: u64) -> Option<Stone> {
    let mut position = Position::after(SIZE, rule, opening);
    for side in (opening.len()..MOST_MOVES).map(Stone::after) {
        let finding =
            engines[side].think(&position, side, Limits { nodes, ..Limits::until(&|| false) })?;
        if is_proven(finding.score()) {
            return Some(if is_win(finding.score()) { side } else { side.other() });
        }
        position.place(finding.best(), side);
    }
    None
}
