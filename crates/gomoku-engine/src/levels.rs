//! How each level plays: how far it looks, how freely it strays and what it overlooks.

use std::ops::RangeInclusive;

use fangkuai_kit::Random;

use crate::cells::{Cell, CellSet};
use crate::forbidden::allowed_cells;
use crate::limits::Limits;
use crate::network::{Logits, Network, POLICY_UNIT, shipped_weights};
use crate::position::{Position, scrambled};
use crate::root::Engine;
use crate::rules::Stone;
use crate::score::LOGIT;
use crate::threats::{blocks, double_threat, short_win_by_fours, winning_fours};

/// The levels of play. Level 0 moves uniformly at random.
pub const LEVELS: RangeInclusive<u8> = 0..=6;

/// The level of a new player. It always wins when it can, blocks fours and open threes, and makes
/// double threats.
pub const DEFAULT_LEVEL: u8 = 3;

/// A level that draws its move from the network's policy, and does not search.
struct PolicyLevel {
    /// How freely it strays from the likeliest move, on a busy board.
    temperature: f64,
    /// In how many of 100 moves, on a busy board, it follows its own plan and overlooks the stone
    /// just played. It notices a four three times as easily.
    overlooks: usize,
    /// Whether it sees every win by fours and every double three of its own.
    sees_wins: bool,
}

/// Levels 1 to 3.
const POLICY_LEVELS: [PolicyLevel; 3] = [
    PolicyLevel { temperature: 8.5, overlooks: 86, sees_wins: false },
    PolicyLevel { temperature: 4.2, overlooks: 20, sees_wins: false },
    PolicyLevel { temperature: 1.9, overlooks: 0, sees_wins: true },
];

/// A level that searches.
struct SearchLevel {
    nodes: u64,
    root_noise: i32,
}

/// Levels 4 to 6.
const SEARCH_LEVELS: [SearchLevel; 3] = [
    SearchLevel { nodes: 40, root_noise: 2 * LOGIT },
    SearchLevel { nodes: 800, root_noise: 3 * LOGIT / 4 },
    SearchLevel { nodes: 160_000, root_noise: LOGIT / 6 },
];

/// With up to this many stones no level overlooks anything. With twice as many a board is *busy*.
const FEW_STONES: usize = 12;
const OPENING_TEMPERATURE: f64 = 1.6;

/// The level itself if it searches, or else the weakest that does.
fn search_level(level: u8) -> &'static SearchLevel {
    let rank = usize::from(level).saturating_sub(1 + POLICY_LEVELS.len());
    &SEARCH_LEVELS[rank.min(SEARCH_LEVELS.len() - 1)]
}

/// How many nodes a level may search to judge a position.
pub fn nodes(level: u8) -> u64 {
    search_level(level).nodes
}

/// The move of a level after the stone at `last`; `None` only if no move is allowed.
pub fn choose(
    mut position: Position,
    side: Stone,
    last: Option<Cell>,
    level: u8,
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Option<Cell> {
    let mut random = Random::new(scrambled(seed) ^ position.key(side));
    if level == 0 {
        return any_of(&allowed_cells(&position, side), &mut random);
    }
    let policy_level = POLICY_LEVELS.get(usize::from(level) - 1);
    if position.stone_count() == 0 {
        return Some(position.centre());
    }
    if let Some(five) = position.threats(side).fives.first() {
        return Some(five);
    }
    if policy_level.is_none_or(|level| level.sees_wins) {
        let win = short_win_by_fours(&mut position, side).map(|win| win.first);
        if let Some(cell) = win.or_else(|| double_threat(&mut position, side)) {
            return Some(cell);
        }
    }
    if let Some(level) = policy_level {
        return level.choose(position, side, last, &mut random);
    }
    let &SearchLevel { nodes, root_noise } = search_level(level);
    let limits = Limits { nodes, root_noise, seed: random.next_u64(), ..Limits::until(stop) };
    Engine::for_nodes(nodes).think(&position, side, limits).map(|finding| finding.best())
}

fn any_of(cells: &CellSet, random: &mut Random) -> Option<Cell> {
    cells.iter().nth(random.below(cells.iter().count()))
}

impl PolicyLevel {
    fn choose(
        &self,
        mut position: Position,
        side: Stone,
        last: Option<Cell>,
        random: &mut Random,
    ) -> Option<Cell> {
        let allowed = allowed_cells(&position, side);
        let near = near_stones(&position);
        let busy = position.stone_count().saturating_sub(FEW_STONES).min(FEW_STONES);
        let alertness = if position.threats(side.other()).fives.is_empty() { 1 } else { 3 };
        if random.below(100 * FEW_STONES * alertness) < self.overlooks * busy
            && let Some(last) = last.filter(|&last| position.stones(side.other()).contains(last))
        {
            position.remove(last, side.other());
        }
        let playable = |mut cells: CellSet| {
            cells &= &allowed;
            (!cells.is_empty()).then_some(cells)
        };
        if let Some(fives) = playable(position.threats(side.other()).fives.clone()) {
            return any_of(&fives, random);
        }
        let mut by_urgency =
            urgent_moves(&position, side).into_iter().chain([near, allowed.clone()]);
        let moves = by_urgency.find_map(playable)?;
        let mut logits = Logits::new();
        Network::new(shipped_weights()).rank(&position, side, &moves, &mut logits);
        // A careful opening keeps a short line of moves from winning again and again.
        let opening = self.temperature.min(OPENING_TEMPERATURE);
        let temperature = if busy == 0 { opening } else { self.temperature };
        let noise = temperature * f64::from(POLICY_UNIT);
        let drawn =
            logits.into_iter().map(|(logit, cell)| (logit + (noise * gumbel(random)) as i32, cell));
        drawn.max_by_key(|&(logit, _)| logit).map(|(_, cell)| cell)
    }
}

/// The moves that every level sees, the most urgent first: making an open four, blocking all open
/// threes at once, and blocking one of them.
fn urgent_moves(position: &Position, side: Stone) -> [CellSet; 3] {
    let threats: CellSet = winning_fours(position, side.other()).collect();
    let blocks =
        if threats.is_empty() { CellSet::default() } else { blocks(position, side.other()) };
    [position.threats(side).double_fours.clone(), blocks, threats]
}

/// The empty cells within two steps of a stone, where people play.
fn near_stones(position: &Position) -> CellSet {
    let stones = || Stone::BOTH.into_iter().flat_map(|stone| position.stones(stone).iter());
    position
        .empty()
        .iter()
        .filter(|&cell| stones().any(|stone| stone.distance(cell) <= 2))
        .collect()
}

/// Gumbel noise. Adding it to each logit and taking the largest draws a move by its probability.
fn gumbel(random: &mut Random) -> f64 {
    let uniform = (random.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30);
    -(-uniform.ln()).ln()
}
