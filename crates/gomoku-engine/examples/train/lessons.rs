//! What the positions of a game teach, and the loss of a network that has not learnt it.

use std::array::from_fn;

use fangkuai_gomoku_engine::network::weights::JUDGEMENTS;
use fangkuai_gomoku_engine::network::{Network, POLICY_UNIT};
use fangkuai_gomoku_engine::score::{LOGIT, is_loss};
use fangkuai_gomoku_engine::{
    CELLS, Cell, CellSet, Position, Stone, candidates, is_allowed, win_by_fours,
};

use crate::model::Model;
use crate::pass::Pass;
use crate::selfplay::{Game, SIZE};

/// The share of a position's target that comes from the later course of the game.
const HINDSIGHT: f32 = 0.8;
/// The policy's target is the earlier policy, with this share given to the best move. To give that
/// move everything would teach the network to drop the moves that a short search never tries.
const BEST_SHARE: f32 = 0.4;
/// The risks are that a search scores so many logits above the value, and so many below.
const RISE: f32 = 1.5;
const FALL: f32 = 1.0;
/// A score within about this much of such a mark counts in part, which makes the target less noisy.
const RISK_BLUR: f32 = 0.25;

/// One position of a game.
#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    game: &'a Game,
    moves: usize,
    /// The chance that the side to move wins.
    chance: f32,
    /// The search's score, in logits.
    searched: f32,
    /// `None` if every move loses.
    best: Option<Cell>,
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The positions that the search would ask the network about: those with no forced play by fours.
pub fn lessons(game: &Game) -> Vec<Lesson<'_>> {
    let mut position = Position::after(SIZE, game.rule, &game.moves);
    let mut lessons = Vec::new();
    // The next position's target and its search's chance, both for the side that moves now.
    let mut later: Option<[f32; 2]> = None;
    for (index, &(best, score)) in game.verdicts.iter().enumerate().rev() {
        let moves = game.opening_length() + index;
        let side = Stone::after(moves);
        let played = game.moves.get(moves);
        if let Some(&point) = played {
            position.remove(Cell::at(point), side);
        }
        let is_forced = Stone::BOTH.iter().any(|&stone| !position.threats(stone).fives.is_empty());
        let searched = sigmoid(score as f32 / LOGIT as f32);
        let chance = match later {
            None => searched,
            Some([later, _]) if is_forced => later,
            Some([later, _]) if played == Some(&best) => searched + HINDSIGHT * (later - searched),
            // After a stray move, only the error in the next verdict says something about this one.
            Some([later, expected]) => (searched + HINDSIGHT * (later - expected)).clamp(0.0, 1.0),
        };
        later = Some([1.0 - chance, 1.0 - searched]);
        if !is_forced && win_by_fours(&mut position, side).is_none() {
            lessons.push(Lesson {
                game,
                moves,
                chance,
                searched: score as f32 / LOGIT as f32,
                best: (!is_loss(score)).then(|| Cell::at(best)),
            });
        }
    }
    lessons.extend(game.branches.iter().flat_map(self::lessons));
    lessons
}

/// How far the network is from a lesson, in nats, and the gradient of that.
pub struct Loss {
    pub value: f32,
    pub policy: f32,
    pub risks: f32,
    of_judgements: [f32; JUDGEMENTS],
    of_logits: Vec<f32>,
}

/// What a target's share of the chance adds to the loss of a forecast.
fn divergence(target: f32, forecast: f32) -> f32 {
    target * (target.max(1e-9) / forecast.max(1e-9)).ln()
}

fn odds(logit: f32) -> f32 {
    logit.clamp(-60.0, 60.0).exp()
}

impl Lesson<'_> {
    /// `prior` is the network from before the learning.
    pub fn loss(&self, model: &Model, prior: &mut Network, pass: &mut Pass) -> Loss {
        let mut position = Position::after(SIZE, self.game.rule, &self.game.moves[..self.moves]);
        let side = Stone::after(self.moves);
        pass.forward(model, &position, side);
        let error = self.searched - pass.judgements[0];
        let [rises, falls] =
            [error - RISE, -error - FALL].map(|excess| sigmoid(excess / RISK_BLUR));
        let (aims, chances) = ([self.chance, rises, falls], pass.judgements.map(sigmoid));
        let [value, of_rise, of_fall] = from_fn(|i| {
            divergence(aims[i], chances[i]) + divergence(1.0 - aims[i], 1.0 - chances[i])
        });
        // The search ranks only the allowed candidates, so the others' logits are free.
        let moves = candidates(&mut position, side);
        let moves: CellSet =
            moves.iter().filter(|&cell| is_allowed(&position, cell, side)).collect();
        let (mut targets, mut forecasts, mut logits) = ([0.0; CELLS], [0.0; CELLS], Vec::new());
        prior.rank(&position, side, &moves, &mut logits);
        for (logit, cell) in logits {
            targets[cell.index()] = odds(logit as f32 / POLICY_UNIT as f32);
            forecasts[cell.index()] = odds(0.0);
        }
        let seen: Vec<_> = pass.logits().collect();
        for &(cell, logit) in &seen {
            forecasts[cell.index()] *= odds(logit);
        }
        for shares in [&mut targets, &mut forecasts] {
            let all = moves.iter().map(|cell| shares[cell.index()]).sum::<f32>();
            for cell in moves.iter() {
                shares[cell.index()] /= all;
            }
        }
        if let Some(best) = self.best.filter(|&best| moves.contains(best)) {
            for cell in moves.iter() {
                targets[cell.index()] *= 1.0 - BEST_SHARE;
            }
            targets[best.index()] += BEST_SHARE;
        }
        let of_logit = |&(cell, _): &(Cell, f32)| forecasts[cell.index()] - targets[cell.index()];
        Loss {
            value,
            policy: moves
                .iter()
                .map(|cell| divergence(targets[cell.index()], forecasts[cell.index()]))
                .sum(),
            risks: of_rise + of_fall,
            of_judgements: from_fn(|i| chances[i] - aims[i]),
            of_logits: seen.iter().map(of_logit).collect(),
        }
    }
}

impl Loss {
    /// Adds the gradient of the policy's loss, and of the judgements' times their weights. `pass`
    /// must be the one that gave it.
    pub fn add_gradient(
        &self,
        weights: [f32; JUDGEMENTS],
        model: &Model,
        pass: &mut Pass,
        gradient: &mut Model,
    ) {
        let judgements = from_fn(|i| weights[i] * self.of_judgements[i]);
        pass.backward(model, judgements, &self.of_logits, gradient);
    }
}
