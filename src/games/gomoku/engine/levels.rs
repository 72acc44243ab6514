//! How each level plays: how far it looks, how fickle it is and what it overlooks.

use super::cells::{Cell, CellSet};
use super::network::{Logits, Network, POLICY_UNIT};
use super::position::{Position, Side, scrambled};
use super::score::LOGIT;
use super::threats::{blocks, double_threat, win_by_fours};
use super::{Engine, Limits, Point, Rule};
use crate::kit::Random;

/// A player who goes by the look of the board, and does not read ahead.
struct Instinct {
    /// How freely it strays from the likeliest move, on a busy board.
    temperature: f64,
    /// In how many of 100 moves, on a busy board, it follows its own plan and overlooks the stone
    /// just played. It notices a four three times as easily.
    overlooks: usize,
    /// Whether it sees every win by fours and every double three of its own.
    sees_wins: bool,
}

/// Levels 1 to 3.
const INSTINCTS: [Instinct; 3] = [
    Instinct { temperature: 2.8, overlooks: 55, sees_wins: false },
    Instinct { temperature: 1.9, overlooks: 10, sees_wins: false },
    Instinct { temperature: 1.2, overlooks: 0, sees_wins: true },
];

/// The nodes and the whim of levels 4 to 6.
const READERS: [(u64, i32); 3] = [(60, 2 * LOGIT), (1_200, 3 * LOGIT / 4), (160_000, LOGIT / 6)];

/// Nobody overlooks anything among so few stones, and a board with twice as many is busy.
const FEW_STONES: usize = 12;
const OPENING_TEMPERATURE: f64 = 1.4;

/// The move of a level; `None` only on a full board.
pub fn choose(
    size: u8,
    moves: &[Point],
    level: u8,
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Option<Cell> {
    let mut position = Position::after(size, Rule::Freestyle, moves);
    let side = moves.len() % 2;
    let mut random = Random::new(scrambled(seed) ^ position.key(side));
    let Some(rank) = usize::from(level).checked_sub(1) else {
        return any_of(position.empty(), &mut random);
    };
    let Some(&last) = moves.last() else { return Some(position.centre()) };
    let instinct = INSTINCTS.get(rank);
    if let Some(five) = position.threats(side).fives.first() {
        return Some(five);
    } else if instinct.is_none_or(|instinct| instinct.sees_wins) {
        let win = win_by_fours(&mut position, side).map(|win| win.first);
        if let Some(cell) = win.or_else(|| double_threat(&mut position, side)) {
            return Some(cell);
        }
    }
    if let Some(instinct) = instinct {
        return instinct.choose(position, moves.len(), Cell::at(last), &mut random);
    }
    let (nodes, whim) = READERS[(rank - INSTINCTS.len()).min(READERS.len() - 1)];
    let limits = Limits { nodes, whim, seed: random.next_u64(), ..Limits::until(stop) };
    Engine::for_nodes(nodes).think(&position, side, limits).map(|finding| finding.best)
}

fn any_of(cells: &CellSet, random: &mut Random) -> Option<Cell> {
    cells.iter().nth(random.below(cells.iter().count()))
}

impl Instinct {
    fn choose(
        &self,
        mut position: Position,
        stones: usize,
        last: Cell,
        random: &mut Random,
    ) -> Option<Cell> {
        let side = stones % 2;
        let mut moves = near_stones(&position);
        let busy = stones.saturating_sub(FEW_STONES).min(FEW_STONES);
        let alertness = if position.threats(1 - side).fives.is_empty() { 1 } else { 3 };
        if random.below(100 * FEW_STONES * alertness) < self.overlooks * busy {
            position.remove(last, 1 - side);
        }
        let fives = &position.threats(1 - side).fives;
        if !fives.is_empty() && !fives.contains(last) {
            return any_of(fives, random);
        } else if let Some(mut urgent) = urgent_moves(&position, side) {
            urgent.set(last, false);
            moves = if urgent.is_empty() { moves } else { urgent };
        }
        let mut logits = Logits::new();
        Network::new(position.size()).rank(&position, side, &moves, &mut logits);
        // A careful opening keeps a short line of moves from winning again and again.
        let opening = self.temperature.min(OPENING_TEMPERATURE);
        let temperature = if busy == 0 { opening } else { self.temperature };
        let noise = temperature * f64::from(POLICY_UNIT);
        let drawn =
            logits.into_iter().map(|(logit, cell)| (logit + (noise * gumbel(random)) as i32, cell));
        drawn.max_by_key(|&(logit, _)| logit).map(|(_, cell)| cell)
    }
}

/// What everybody knows: make an open four, or else block an open three.
fn urgent_moves(position: &Position, side: Side) -> Option<CellSet> {
    let (own, other) = (position.threats(side), position.threats(1 - side));
    let threes = (!other.double_fours.is_empty()).then(|| blocks(position, 1 - side));
    let threes = threes.unwrap_or_default();
    let by_urgency = [&own.double_fours, &threes, &other.double_fours];
    by_urgency.into_iter().find(|cells| !cells.is_empty()).cloned()
}

/// The empty cells within two steps of a stone, where people play.
fn near_stones(position: &Position) -> CellSet {
    let stones = || position.stones(0).iter().chain(position.stones(1).iter());
    position
        .empty()
        .iter()
        .filter(|&cell| stones().any(|stone| stone.distance(cell) <= 2))
        .collect()
}

/// The largest of some logits, each plus this noise, is a draw by their chances.
fn gumbel(random: &mut Random) -> f64 {
    let uniform = (random.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30);
    -(-uniform.ln()).ln()
}
