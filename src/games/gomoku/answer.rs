//! The engine's answers, and the numbers that stand for them in `Action::Computer`.

use super::engine::{Point, Verdict};
use crate::kit::Action;

/// Replays hold these kinds, with `x + 256 × y` as the second number.
const MOVE: u8 = 0;
const HINT: u8 = 1;
/// The same, plus 2¹⁶ if there is such a move and 2²⁴ × black's chance.
const VERDICT: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Move(Point),
    Hint(Point),
    Verdict(Verdict),
}

impl Answer {
    pub fn from_action(action: Action) -> Option<Answer> {
        let Action::Computer(kind, number) = action else { return None };
        match (kind, number.to_le_bytes()) {
            (MOVE, [x, y, 0, 0]) => Some(Answer::Move((x, y))),
            (HINT, [x, y, 0, 0]) => Some(Answer::Hint((x, y))),
            (VERDICT, [x, y, has_best, black_chance @ 0..=100]) => {
                let best = (has_best != 0).then_some((x, y));
                Some(Answer::Verdict(Verdict { best, black_chance }))
            }
            _ => None,
        }
    }

    pub fn to_action(self) -> Action {
        let (kind, bytes) = match self {
            Answer::Move((x, y)) => (MOVE, [x, y, 0, 0]),
            Answer::Hint((x, y)) => (HINT, [x, y, 0, 0]),
            Answer::Verdict(Verdict { best, black_chance }) => {
                let (x, y) = best.unwrap_or_default();
                (VERDICT, [x, y, best.is_some().into(), black_chance])
            }
        };
        Action::Computer(kind, u32::from_le_bytes(bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_in_replays_keep_their_meaning() {
        assert_eq!(Answer::Move((3, 2)).to_action(), Action::Computer(0, 515));
        assert_eq!(Answer::from_action(Action::Computer(1, 515)), Some(Answer::Hint((3, 2))));
        assert_eq!(Answer::from_action(Action::Computer(0, 1 << 16)), None);
        let verdict = Verdict { best: Some((3, 2)), black_chance: 64 };
        assert_eq!(Answer::Verdict(verdict).to_action(), Action::Computer(2, 0x4001_0203));
    }
}
