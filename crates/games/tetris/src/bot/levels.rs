//! The computer's levels: how fast each plays, how far it looks, and how often it slips.

use fangkuai_kit::Random;

use super::board::Move;
use super::duel::{Side, play_duel};
use super::network::TUNED;
use super::search::{Root, Search};
use super::state::SIGHT;

/// A slip plays one of this many moves that rank next after the best.
const SLIP_CHOICES: usize = 6;
/// A game of [`compare_levels`] that lasts this many pieces is a draw.
const LONGEST_GAME: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub ticks_a_piece: u32,
    /// How many pieces it plans for, the first included.
    sight: usize,
    /// How many positions it looks at, beyond the first moves.
    nodes: usize,
    /// How many moves in a hundred are slips.
    slips: usize,
}

pub const LEVELS: [Level; 8] = [
    Level { ticks_a_piece: 120, sight: 1, nodes: 0, slips: 40 },
    Level { ticks_a_piece: 90, sight: 1, nodes: 0, slips: 22 },
    Level { ticks_a_piece: 72, sight: 1, nodes: 0, slips: 10 },
    Level { ticks_a_piece: 58, sight: 1, nodes: 0, slips: 2 },
    Level { ticks_a_piece: 46, sight: 2, nodes: 200, slips: 1 },
    Level { ticks_a_piece: 36, sight: 3, nodes: 700, slips: 0 },
    Level { ticks_a_piece: 28, sight: 5, nodes: 3000, slips: 0 },
    Level { ticks_a_piece: 20, sight: SIGHT, nodes: 40_000, slips: 0 },
];

impl Level {
    /// Every move, in the order in which this level would play them.
    pub(super) fn rank(&self, root: Root, random: &mut Random) -> Vec<Move> {
        let root = Root { outlook: root.outlook.limited(self.sight), ..root };
        let mut search = Search::new(&TUNED, &root, self.sight);
        search.run(self.nodes);
        let mut ranking = search.ranking();
        if random.below(100) < self.slips && ranking.len() > SLIP_CHOICES {
            ranking.swap(0, 1 + random.below(SLIP_CHOICES));
        }
        ranking
    }
}

/// One level's totals over some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub wins: u32,
    pub pieces: u32,
    pub attack: u32,
}

/// Plays a game for each seed. Both levels get the same pieces, and keep their own pace.
pub fn compare_levels(levels: [Level; 2], seeds: std::ops::Range<u64>) -> [Record; 2] {
    let mut records = [Record::default(); 2];
    for seed in seeds {
        let mut sides = [Side::new(seed), Side::new(seed)];
        let mut random = Random::new(seed.rotate_left(32));
        let paces = levels.map(|level| level.ticks_a_piece);
        let loser = play_duel(&mut sides, paces, LONGEST_GAME, |seat, side| {
            levels[seat].rank(side.root(), &mut random).first().copied()
        });
        for (seat, (record, side)) in records.iter_mut().zip(&sides).enumerate() {
            record.wins += u32::from(loser == Some(1 - seat));
            record.pieces += side.placed;
            record.attack += side.sent;
        }
    }
    records
}
