//! Games of the engine against itself, with what its search made of each position.

use std::sync::Arc;

use fangkuai_gomoku_engine::network::{Network, POLICY_UNIT, Weights};
use fangkuai_gomoku_engine::score::{LOGIT, WIN};
use fangkuai_gomoku_engine::{
    Cell, Engine, Limits, Point, Position, Rule, Stone, add_random_stone, candidates, is_allowed,
};
use fangkuai_kit::Random;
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
/// A proven game goes on to within so many plies of the five, since a search must find its way
/// there.
const PLAIN_PLIES: i32 = 5;
/// A stray move is not the best but a likely one. Most positions of a search come after a few.
const STRAY_TEMPERATURE: f64 = 1.5;
const BRANCH_EVERY: usize = 3;

/// How a line is played.
struct Style {
    stray_every: usize,
    most_verdicts: usize,
}

const MAIN_LINE: Style = Style { stray_every: 16, most_verdicts: MOST_MOVES };
const BRANCH: Style = Style { stray_every: 3, most_verdicts: 5 };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub rule: Rule,
    /// Black first.
    pub moves: Vec<Point>,
    /// For each position from the end of the opening on, the best move and its score.
    pub verdicts: Vec<(Point, i32)>,
    /// Short games whose opening is a part of this one, and a stray move.
    pub branches: Vec<Game>,
}

impl Game {
    /// The number of moves that were made before the first verdict.
    pub fn opening_length(&self) -> usize {
        self.moves.len() + 1 - self.verdicts.len()
    }
}

struct Player {
    engine: Engine,
    network: Network,
    random: Random,
    rule: Rule,
    nodes: u64,
}

/// A game with its branches. The same arguments give the same game.
pub fn play(weights: &Arc<Weights>, nodes: u64, seed: u64) -> Game {
    let mut random = Random::new(seed);
    let mut network = Network::new(weights.clone());
    let engine = Engine::with_weights(weights.clone(), TABLE_BYTES);
    let rule = RULES[(seed % RULES.len() as u64) as usize];
    let opening = opening(rule, &mut network, &mut random);
    let mut player = Player { engine, network, random, rule, nodes };
    let mut game = player.play_on(opening, &MAIN_LINE);
    for length in game.opening_length()..game.moves.len() {
        let start = &game.moves[..length];
        if player.random.below(BRANCH_EVERY) == 0
            && let Some(stray) =
                player.stray(&mut Position::after(SIZE, rule, start), game.moves[length])
        {
            game.branches.push(player.play_on([start, &[stray]].concat(), &BRANCH));
        }
    }
    game
}

fn is_forced(position: &Position) -> bool {
    Stone::BOTH.iter().any(|&side| !position.threats(side).fives.is_empty())
}

impl Player {
    fn play_on(&mut self, moves: Vec<Point>, style: &Style) -> Game {
        let mut position = Position::after(SIZE, self.rule, &moves);
        let mut game = Game { rule: self.rule, moves, verdicts: Vec::new(), branches: Vec::new() };
        loop {
            let side = Stone::after(game.moves.len());
            let needs_score = !is_forced(&position);
            // The policy is to learn the search's own best move, in lost positions too.
            let limits = Limits {
                nodes: self.nodes,
                needs_score,
                resists: false,
                ..Limits::until(&|| false)
            };
            let finding =
                self.engine.think(&position, side, limits).expect("half the board is empty");
            let (best, score) = (finding.best().point(), finding.score());
            game.verdicts.push((best, score));
            // The score of a forced move is too rough to end on.
            let is_long = needs_score && game.verdicts.len() >= style.most_verdicts;
            if is_long || score.abs() >= WIN - PLAIN_PLIES || game.moves.len() >= MOST_MOVES {
                return game;
            }
            let strays = self.random.below(style.stray_every) == 0;
            let point = if strays { self.stray(&mut position, best).unwrap_or(best) } else { best };
            position.place(Cell::at(point), side);
            game.moves.push(point);
        }
    }

    /// Another move than `usual`, drawn by the network's policy.
    fn stray(&mut self, position: &mut Position, usual: Point) -> Option<Point> {
        if is_forced(position) {
            return None;
        }
        let side = Stone::after(position.stone_count());
        let (moves, mut logits) = (candidates(position, side), Vec::new());
        self.network.rank(position, side, &moves, &mut logits);
        logits.retain(|&(_, cell)| cell.point() != usual && is_allowed(position, cell, side));
        let mut with_noise = |logit: i32| {
            let uniform = (self.random.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30);
            logit - (STRAY_TEMPERATURE * f64::from(POLICY_UNIT) * (-uniform.ln()).ln()) as i32
        };
        logits.into_iter().max_by_key(|&(logit, _)| with_noise(logit)).map(|(_, cell)| cell.point())
    }
}

fn opening(rule: Rule, network: &mut Network, random: &mut Random) -> Vec<Point> {
    let mut moves = Vec::new();
    // A network that finds no opening even must not stop the training.
    for _ in 0..20 {
        let mut position = Position::new(SIZE, rule);
        let stones = 2 + random.below(MOST_OPENING_STONES - 1);
        moves = (0..stones).map(|_| add_random_stone(&mut position, random)).collect();
        if network.evaluate(&position, Stone::after(stones)).abs() <= MOST_OPENING_LEAD {
            break;
        }
    }
    moves
}
