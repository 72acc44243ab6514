//! Games of the engine against itself, with what its search made of each position.

use std::sync::Arc;

use fangkuai::internal::engine::network::{Network, POLICY_UNIT, Weights};
use fangkuai::internal::engine::score::{LOGIT, is_proven};
use fangkuai::internal::engine::{
    Cell, Engine, Limits, Point, Position, Rule, Stone, add_random_stone, candidates, is_allowed,
};
use fangkuai::kit::Random;
use serde::{Deserialize, Serialize};

pub const SIZE: u8 = 15;
pub const TABLE_BYTES: usize = 1 << 20;
/// Renju has two heads to teach.
const RULES: [Rule; 5] =
    [Rule::Freestyle, Rule::Renju, Rule::Standard, Rule::Renju, Rule::Freestyle];
const MOST_OPENING_STONES: usize = 8;
/// An opening with a larger lead, by the network alone, is drawn again.
const MOST_OPENING_LEAD: i32 = 2 * LOGIT;
/// Later play is mostly the filling of a dead board.
const MOST_MOVES: usize = 110;
/// One move in so many is not the best but a likely one, since a search meets such moves too.
const STRAY_EVERY: usize = 8;
const STRAY_TEMPERATURE: f64 = 1.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub rule: Rule,
    /// Black first.
    pub moves: Vec<Point>,
    /// For each position from the end of the opening on, the best move and its score.
    pub verdicts: Vec<(Point, i32)>,
}

impl Game {
    /// The number of moves that were made before the first verdict.
    pub fn opening_length(&self) -> usize {
        self.moves.len() + 1 - self.verdicts.len()
    }
}

/// Plays until the result is proven. The same arguments give the same game.
pub fn play(weights: &Arc<Weights>, nodes: u64, seed: u64) -> Game {
    let (mut random, mut network) = (Random::new(seed), Network::new(weights.clone()));
    let mut engine = Engine::with_weights(weights.clone(), TABLE_BYTES);
    let rule = RULES[(seed % RULES.len() as u64) as usize];
    let mut game =
        Game { rule, moves: opening(rule, &mut network, &mut random), verdicts: Vec::new() };
    let mut position = Position::after(SIZE, rule, &game.moves);
    loop {
        let side = Stone::after(game.moves.len());
        let is_forced = !position.threats(side.other()).fives.is_empty();
        let limits = Limits { nodes, needs_score: !is_forced, ..Limits::until(&|| false) };
        let finding = engine.think(&position, side, limits).expect("the board is half empty");
        game.verdicts.push((finding.best().point(), finding.score()));
        if is_proven(finding.score()) || game.moves.len() >= MOST_MOVES {
            return game;
        }
        let strays = !is_forced && random.below(STRAY_EVERY) == 0;
        let stray = strays.then(|| likely_move(&mut position, side, &mut network, &mut random));
        let cell = stray.flatten().unwrap_or(finding.best());
        position.place(cell, side);
        game.moves.push(cell.point());
    }
}

fn opening(rule: Rule, network: &mut Network, random: &mut Random) -> Vec<Point> {
    let mut moves = Vec::new();
    // A network that finds no opening even must not stop the training.
    for _ in 0..20 {
        let (mut position, stones) =
            (Position::new(SIZE, rule), 2 + random.below(MOST_OPENING_STONES - 1));
        moves = (0..stones).map(|_| add_random_stone(&mut position, random)).collect();
        if network.evaluate(&position, Stone::after(stones)).abs() <= MOST_OPENING_LEAD {
            break;
        }
    }
    moves
}

/// A move drawn by the network's policy.
fn likely_move(
    position: &mut Position,
    side: Stone,
    network: &mut Network,
    random: &mut Random,
) -> Option<Cell> {
    let (moves, mut logits) = (candidates(position, side), Vec::new());
    network.rank(position, side, &moves, &mut logits);
    logits.retain(|&(_, cell)| is_allowed(position, cell, side));
    let mut with_noise = |logit: i32| {
        let uniform = (random.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30);
        logit - (STRAY_TEMPERATURE * f64::from(POLICY_UNIT) * (-uniform.ln()).ln()) as i32
    };
    logits.into_iter().max_by_key(|&(logit, _)| with_noise(logit)).map(|(_, cell)| cell)
}
