//! What the first release stored in its own way, as today's actions and settings.

use fangkuai_kit::{Action, DecisionKind, FirstRelease, Seat};

pub const FIRST_RELEASE: FirstRelease =
    FirstRelease { numbered_decision, written_unasked: &[("target_wpm", 35)] };

fn numbered_decision(game: &str, kind: u8, number: u32) -> Option<Action> {
    match game {
        "tetris" => Some(tetris_hint(kind, number)),
        "snake" => snake_turn(kind, number),
        "gomoku" => gomoku_answer(kind, number),
        _ => None,
    }
}

/// The kind counts the field's changes. The number has the digits `FXXYY`: the piece's facing, and
/// its column and row with 2 added to each.
fn tetris_hint(changes: u8, digits: u32) -> Action {
    let facing = (digits / 10_000).try_into().unwrap_or(i16::MAX);
    let column = (digits / 100 % 100) as i16 - 2;
    let row = (digits % 100) as i16 - 2;
    DecisionKind::new("hint").by(Seat::FIRST, [changes.into(), facing, column, row])
}

/// The kind is the snake, and the number is its direction.
fn snake_turn(snake: u8, direction: u32) -> Option<Action> {
    Some(DecisionKind::new("turn").by(Seat(snake), [direction.try_into().ok()?]))
}

/// The kinds 0 to 2 are a move, a hint and a verdict. The number is `x + 256 × y`. A verdict adds
/// 2¹⁶ if it names a move, and 2²⁴ × black's chance.
fn gomoku_answer(kind: u8, number: u32) -> Option<Action> {
    let verdict = DecisionKind::new("verdict");
    match (kind, number.to_le_bytes().map(i16::from)) {
        (0, [x, y, 0, 0]) => Some(DecisionKind::new("move").by(Seat::SECOND, [x, y])),
        (1, [x, y, 0, 0]) => Some(DecisionKind::new("hint").by(Seat::FIRST, [x, y])),
        (2, [_, _, 0, chance @ 0..=100]) => Some(verdict.by(Seat::FIRST, [-1, -1, chance])),
        (2, [x, y, _, chance @ 0..=100]) => Some(verdict.by(Seat::FIRST, [x, y, chance])),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_in_old_replays_keep_their_meaning() {
        let word = |game, kind, number| numbered_decision(game, kind, number).unwrap().to_string();
        assert_eq!(word("gomoku", 0, 515), "=move2,3,2");
        assert_eq!(word("gomoku", 1, 515), "=hint,3,2");
        assert_eq!(word("gomoku", 2, 0x4001_0203), "=verdict,3,2,64");
        assert_eq!(word("gomoku", 2, 0x4000_0203), "=verdict,-1,-1,64");
        assert_eq!(word("snake", 1, 3), "=turn2,3");
        assert_eq!(word("tetris", 7, 10_502), "=hint,7,1,3,0");
        assert_eq!(numbered_decision("gomoku", 0, 1 << 16), None);
    }
}
