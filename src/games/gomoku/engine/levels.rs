//! How each level plays: how far it looks, how fickle it is and what it overlooks.

use super::cells::Cell;
use super::network::{Network, POLICY_UNIT};
use super::position::{Position, Side, scrambled};
use super::score::LOGIT;
use super::threats::{double_threat, win_by_fours};
use super::{Engine, Limits, Point, Rule};
use crate::kit::Random;

/// A player who does not read ahead.
struct Novice {
    /// How freely it strays from the likeliest move, in tenths.
    temperature: i32,
    /// In how many of 100 moves it follows its own plan and overlooks the stone just played.
    overlooks: usize,
    /// The same where that stone made a four.
    overlooks_fours: usize,
}

/// Levels 1 and 2.
const NOVICES: [Novice; 2] = [
    Novice { temperature: 22, overlooks: 45, overlooks_fours: 15 },
    Novice { temperature: 16, overlooks: 12, overlooks_fours: 0 },
];

/// The nodes and the whim of levels 3 to 6.
const READERS: [(u64, i32); 4] =
    [(40, 4 * LOGIT), (300, LOGIT), (8_000, LOGIT / 3), (300_000, LOGIT / 6)];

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
        let empty = position.empty();
        return empty.iter().nth(random.below(empty.iter().count()));
    };
    let Some(&last) = moves.last() else { return Some(Cell::at((size / 2, size / 2))) };
    if let Some(novice) = NOVICES.get(rank) {
        return novice.choose(position, side, Cell::at(last), &mut random);
    } else if let Some(cell) = quick_win(&mut position, side) {
        return Some(cell);
    }
    let (nodes, whim) = READERS[(rank - NOVICES.len()).min(READERS.len() - 1)];
    let limits = Limits { nodes, whim, seed: random.next_u64(), ..Limits::until(stop) };
    Engine::for_nodes(nodes).think(&position, side, limits).map(|finding| finding.best)
}

/// The first move of a win that even the shortest search must not miss.
fn quick_win(position: &mut Position, side: Side) -> Option<Cell> {
    let five = position.threats(side).fives.first();
    five.or_else(|| win_by_fours(position, side).map(|win| win.first))
        .or_else(|| double_threat(position, side))
}

impl Novice {
    fn choose(
        &self,
        mut position: Position,
        side: Side,
        last: Cell,
        random: &mut Random,
    ) -> Option<Cell> {
        if let Some(five) = position.threats(side).fives.first() {
            return Some(five);
        }
        let mut moves = position.empty().clone();
        let block = position.threats(1 - side).fives.first();
        if random.below(100) < if block.is_some() { self.overlooks_fours } else { self.overlooks } {
            position.remove(last, 1 - side);
        } else if block.is_some() {
            return block;
        } else if !position.threats(side).double_fours.is_empty() {
            moves = position.threats(side).double_fours.clone();
        }
        // People play beside the stones that are there.
        let mut near = position.stones(side).clone();
        near.insert(last);
        near |= position.stones(1 - side);
        let is_near = |cell: Cell| near.iter().any(|stone| stone.distance(cell) <= 2);
        let mut logits = Vec::new();
        Network::new(position.size()).rank(&position, side, &moves, &mut logits);
        let spread = f64::from(POLICY_UNIT * self.temperature) / 10.0;
        let mut gumbel =
            || -(-((random.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)).ln()).ln();
        let drawn =
            logits.into_iter().map(|(logit, cell)| (logit + (spread * gumbel()) as i32, cell));
        drawn.max_by_key(|&(logit, cell)| (is_near(cell), logit)).map(|(_, cell)| cell)
    }
}
