//! The engine's answers, and the decisions that stand for them.

use super::engine::{Point, Verdict};
use crate::kit::{Action, DecisionKind, Seat};

const MOVE: DecisionKind<2> = DecisionKind::new("move");
const HINT: DecisionKind<2> = DecisionKind::new("hint");
/// The best move, or -1 and -1, and black's chance.
const VERDICT: DecisionKind<3> = DecisionKind::new("verdict");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Move(Point),
    Hint(Point),
    Verdict(Verdict),
}

/// What replays of format 1 hold.
pub fn numbered_decision(kind: u8, number: u32) -> Option<Action> {
    Some(
        match (kind, number.to_le_bytes()) {
            (0, [x, y, 0, 0]) => Answer::Move((x, y)),
            (1, [x, y, 0, 0]) => Answer::Hint((x, y)),
            (2, [x, y, has_best, black_chance]) => {
                Answer::Verdict(Verdict { best: (has_best != 0).then_some((x, y)), black_chance })
            }
            _ => return None,
        }
        .to_action(),
    )
}

impl Answer {
    pub fn from_action(action: Action) -> Option<Answer> {
        let point = |[x, y]: [i16; 2]| Some((x.try_into().ok()?, y.try_into().ok()?));
        if let Some((_, [x, y, chance @ 0..=100])) = VERDICT.read(action) {
            return Some(Answer::Verdict(Verdict {
                best: point([x, y]),
                black_chance: chance as u8,
            }));
        }
        let of = |kind: DecisionKind<2>| point(kind.read(action)?.1);
        of(MOVE).map(Answer::Move).or(of(HINT).map(Answer::Hint))
    }

    pub fn to_action(self) -> Action {
        match self {
            Answer::Move((x, y)) => MOVE.by(Seat::SECOND, [x.into(), y.into()]),
            Answer::Hint((x, y)) => HINT.by(Seat::FIRST, [x.into(), y.into()]),
            Answer::Verdict(Verdict { best, black_chance }) => {
                let (x, y) = best.map_or((-1, -1), |(x, y)| (x.into(), y.into()));
                VERDICT.by(Seat::FIRST, [x, y, black_chance.into()])
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_in_replays_keep_their_meaning() {
        let read = |kind, number| Answer::from_action(numbered_decision(kind, number)?);
        assert_eq!(read(0, 515), Some(Answer::Move((3, 2))));
        assert_eq!(read(1, 515), Some(Answer::Hint((3, 2))));
        assert_eq!(read(0, 1 << 16), None);
        let verdict = Verdict { best: Some((3, 2)), black_chance: 64 };
        assert_eq!(read(2, 0x4001_0203), Some(Answer::Verdict(verdict)));
    }
}
