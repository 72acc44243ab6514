//! The learned judge of positions and moves: a small quantised network.

pub mod arms;
mod features;
mod lanes;
pub mod weights;

use std::sync::Arc;

use self::features::Features;
#[cfg(target_arch = "x86_64")]
use self::lanes::Avx2;
use self::lanes::{Baseline, Lanes, Vector};
use self::weights::{ACTIVATION_UNIT, GROUP, GROUPS, POOLED, head_number};
pub use self::weights::{Weights, has_weights, load_weights, shipped_weights};
use crate::cells::{Cell, CellSet};
use crate::position::Position;
use crate::rules::Stone;
use crate::score::{LOGIT, MAX_ESTIMATE};

/// A move with this much more logit than another is e times as likely to be the best.
pub const POLICY_UNIT: i32 = 64 * ACTIVATION_UNIT;

/// The number that stands for one logit of a risk.
pub const RISK_UNIT: i32 = 8;

/// The logits of the chances that a search would score far above the value, and far below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Risks {
    pub rise: i8,
    pub fall: i8,
}

/// The network's score for the side to move, and how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opinion {
    pub value: i32,
    pub risks: Risks,
}

/// The weights, and the features of the last position that was judged with them.
pub struct Network {
    weights: Arc<Weights>,
    features: Features,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

impl Network {
    pub fn new(weights: Arc<Weights>) -> Network {
        Network {
            weights,
            features: Features::new(15),
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
        }
    }

    /// The score for `side`, who is to move. It is quick if the last position was a similar one.
    pub fn evaluate(&mut self, position: &Position, side: Stone) -> i32 {
        self.opinion(position, side).value
    }

    /// The score, and how far it can be trusted.
    pub fn opinion(&mut self, position: &Position, side: Stone) -> Opinion {
        self.judge(position, side, None)
    }

    /// Fills `logits` with one for each of the moves.
    pub fn rank(&mut self, position: &Position, side: Stone, moves: &CellSet, logits: &mut Logits) {
        self.rank_likeliest(position, side, moves, usize::MAX, logits);
    }

    /// As [`Network::rank`], but without the moves that see no stone if `enough` others do.
    pub(crate) fn rank_likeliest(
        &mut self,
        position: &Position,
        side: Stone,
        moves: &CellSet,
        enough: usize,
        logits: &mut Logits,
    ) {
        self.judge(position, side, Some((moves, logits)));
        if logits.len() < enough {
            let out_of_reach = moves.iter().filter(|&cell| !self.features.active().contains(cell));
            logits.extend(out_of_reach.map(|cell| (0, cell)));
        }
    }

    fn judge(&mut self, position: &Position, side: Stone, ranking: Ranking) -> Opinion {
        if position.size() != self.features.size() {
            self.features = Features::new(position.size());
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            // SAFETY: `avx2` proves that the processor has these instructions.
            return unsafe { self.judge_with_avx2(avx2, position, side, ranking) };
        }
        self.judge_with(Baseline, position, side, ranking)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn judge_with_avx2(
        &mut self,
        avx2: Avx2,
        position: &Position,
        side: Stone,
        ranking: Ranking,
    ) -> Opinion {
        self.judge_with(avx2, position, side, ranking)
    }

    #[inline(always)]
    fn judge_with(
        &mut self,
        lanes: impl Lanes,
        position: &Position,
        side: Stone,
        ranking: Ranking,
    ) -> Opinion {
        self.features.update(lanes, &self.weights.codebook, position);
        let head = &self.weights.heads[head_number(position.rule(), side)];
        let mut pooled = [[0; GROUP]; POOLED / GROUP];
        for (words, sums) in pooled.iter_mut().zip(self.features.pooled(lanes).as_flattened()) {
            *words = sums.for_side(lanes, side).words();
        }
        let pooled = pooled.as_flattened().first_chunk().expect("there is a sum for each feature");
        let hidden = head.second.apply(lanes, &head.first.apply(lanes, pooled, 0), 0);
        if let Some((moves, logits)) = ranking {
            let policy = head.policy.apply(lanes, &hidden, i16::MIN);
            let mut weights = [[Vector::default(); 2]; GROUPS];
            for (to, &words) in weights.as_flattened_mut().iter_mut().zip(policy.as_chunks().0) {
                *to = Vector::from_words(words).for_side(lanes, side);
            }
            let mut moves = moves.clone();
            moves &= self.features.active();
            logits.clear();
            for cell in moves.iter() {
                logits.push((weighted_sum(lanes, self.features.of(cell), &weights), cell));
            }
        }
        let [value, rise, fall] = head.value.apply(lanes, &hidden, i16::MIN).map(i32::from);
        let risk = |logit: i32| (logit * RISK_UNIT / ACTIVATION_UNIT).clamp(-128, 127) as i8;
        Opinion {
            value: (value * LOGIT / ACTIVATION_UNIT).clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
            risks: Risks { rise: risk(rise), fall: risk(fall) },
        }
    }
}

/// Moves, each after its logit.
pub type Logits = Vec<(i32, Cell)>;
type Ranking<'a> = Option<(&'a CellSet, &'a mut Logits)>;

#[inline(always)]
fn weighted_sum(
    lanes: impl Lanes,
    groups: [Vector; GROUPS],
    weights: &[[Vector; 2]; GROUPS],
) -> i32 {
    let mut sums = Vector::default();
    for (group, weights) in groups.into_iter().zip(weights) {
        let [even, odd] = lanes.split(group);
        sums = lanes.add_products(sums, even, weights[0]);
        sums = lanes.add_products(sums, odd, weights[1]);
    }
    sums.sums().iter().sum()
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::Random;

    use super::lanes::Portable;
    use super::*;
    use crate::rules::Rule;
    use crate::tests::{scattered, toggle_at_random};

    fn opinion(network: &mut Network, position: &Position, side: Stone) -> (Opinion, Logits) {
        let mut logits = Logits::new();
        network.rank(position, side, position.empty(), &mut logits);
        (network.opinion(position, side), logits)
    }

    #[test]
    fn an_updated_network_on_the_fastest_path_agrees_with_a_fresh_portable_one() {
        let mut random = Random::new(3);
        let mut network = Network::new(shipped_weights());
        for size in [5, 15, 22] {
            let mut position = Position::new(size, Rule::Freestyle);
            for step in 0..16 {
                for _ in 0..step * step / 2 {
                    toggle_at_random(&mut position, &mut random);
                }
                let mut logits = Logits::new();
                let ranking = Some((position.empty(), &mut logits));
                let mut fresh =
                    Network { features: Features::new(size), ..Network::new(shipped_weights()) };
                let value = fresh.judge_with(Portable, &position, Stone::after(step), ranking);
                let out_of_reach = position.empty().differences(fresh.features.active());
                logits.extend(out_of_reach.iter().map(|cell| (0, cell)));
                assert_eq!(opinion(&mut network, &position, Stone::after(step)), (value, logits));
            }
        }
    }

    #[test]
    fn moves_that_see_no_stone_are_ranked_only_if_too_few_others_are() {
        let position = Position::after(15, Rule::Freestyle, &[(7, 7)]);
        let (mut network, mut logits) = (Network::new(shipped_weights()), Logits::new());
        for (enough, ranked) in [(32, 32), (33, 224)] {
            network.rank_likeliest(&position, Stone::White, position.empty(), enough, &mut logits);
            assert_eq!(logits.len(), ranked);
            assert!(logits[32..].iter().all(|&(logit, _)| logit == 0));
        }
    }

    #[test]
    fn turning_the_board_and_swapping_the_colours_changes_nothing() {
        let mut random = Random::new(4);
        for size in [9, 15, 20] {
            let position = scattered(size, Rule::Freestyle, 20, &mut random);
            let turn = |cell: Cell| Cell::at((size - 1 - cell.point().1, cell.point().0));
            let mut turned = Position::new(size, Rule::Freestyle);
            for side in Stone::BOTH {
                position
                    .stones(side)
                    .iter()
                    .for_each(|cell| turned.place(turn(cell), side.other()));
            }
            let (value, logits) =
                opinion(&mut Network::new(shipped_weights()), &position, Stone::Black);
            let (turned_value, turned_logits) =
                opinion(&mut Network::new(shipped_weights()), &turned, Stone::White);
            assert_eq!(value, turned_value);
            assert!(
                logits.iter().all(|&(logit, cell)| turned_logits.contains(&(logit, turn(cell))))
            );
        }
    }
}
