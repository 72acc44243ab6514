//! Depth reductions. A node's *slack* is the depth that it gives up because a search is unlikely to
//! change its outcome.
//!
//! That is so where its estimate lies far from its window, and where the network sees little risk
//! of being wrong. A node with high risks gains a little depth instead.

use crate::network::{RISK_UNIT, Risks};
use crate::score::LOGIT;

/// The reductions on one side of the window. Above it only a fall could bring the score back, and
/// below it only a rise.
struct Rates {
    /// So much of the distance from the window may be the network's error, and gives up nothing.
    doubtful: i32,
    /// The reduction for each logit of further distance: usually, and at least.
    distance: i32,
    least_distance: i32,
    /// Added to `distance` for each logit by which the risk of coming back is lower than usual.
    steepening: i32,
    /// The reductions at any distance, for each logit by which each risk is lower than usual.
    rise: i32,
    fall: i32,
}

const ABOVE: Rates =
    Rates { doubtful: 50, distance: 28, least_distance: 4, steepening: 6, rise: 5, fall: 8 };
const BELOW: Rates =
    Rates { doubtful: 0, distance: 17, least_distance: 2, steepening: 8, rise: 8, fall: 1 };
const USUAL: Risks = Risks { rise: -18, fall: -13 };
/// The largest extension. It is less than any move costs, so that every line ends.
const MOST_GAIN: i32 = 7;

/// The reduction on the main line, for each logit by which the higher risk is lower than usual.
const MAIN_LINE_RATE: i32 = 4;
const MAIN_LINE_USUAL: i32 = -16;
const MAIN_LINE_MOST_GAIN: i32 = 4;

/// The reduction for a node whose estimate lies `lead` above a null window, or below if negative.
pub fn beside_the_window(lead: i32, risks: Risks) -> i32 {
    let no_rise = i32::from(USUAL.rise) - i32::from(risks.rise);
    let no_fall = i32::from(USUAL.fall) - i32::from(risks.fall);
    let (rates, no_return) = if lead > 0 { (ABOVE, no_fall) } else { (BELOW, no_rise) };
    let rate = rates.distance * RISK_UNIT + rates.steepening * no_return;
    let distance = (lead.abs() - rates.doubtful).max(0);
    let for_distance = distance * rate.max(rates.least_distance * RISK_UNIT) / LOGIT;
    ((for_distance + rates.rise * no_rise + rates.fall * no_fall) / RISK_UNIT).max(-MOST_GAIN)
}

/// The reduction for a node whose exact score is wanted.
pub fn on_the_main_line(risks: Risks) -> i32 {
    let calm = MAIN_LINE_USUAL - i32::from(risks.rise.max(risks.fall));
    (MAIN_LINE_RATE * calm / RISK_UNIT).max(-MAIN_LINE_MOST_GAIN)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::order::{Choice, favourite_cost};

    #[test]
    fn distance_and_calm_give_up_depth() {
        let calm = Risks { rise: -40, fall: -40 };
        assert_eq!(beside_the_window(0, USUAL), 0);
        for lead in [-2 * LOGIT, 2 * LOGIT] {
            let slacks = [(lead / 2, USUAL), (lead, USUAL), (lead, calm)];
            let [near, far, far_and_calm] =
                slacks.map(|(lead, risks)| beside_the_window(lead, risks));
            assert!(0 < near && near < far && far < far_and_calm);
        }
        assert!(on_the_main_line(calm) > on_the_main_line(USUAL));
    }

    #[test]
    fn no_node_gains_as_much_depth_as_a_move_costs() {
        let (wild, cost) =
            (Risks { rise: i8::MAX, fall: i8::MAX }, favourite_cost(&[Choice::default()]));
        for slack in [-1, 1]
            .map(|lead| beside_the_window(lead, wild))
            .into_iter()
            .chain([on_the_main_line(wild)])
        {
            assert!(slack < 0 && slack + cost > 0);
        }
    }
}
