//! What counts as a T-spin, and how many rows of garbage a clear sends.

use serde::{Deserialize, Serialize};

use super::piece::{Kind, Piece};
use super::well::Well;

/// The most rows of waiting garbage that rise after one piece.
pub const MOST_RISING: u32 = 8;
/// The kick test of a quarter turn that makes a mini T-spin a full one.
pub const UPGRADING_TEST: u32 = 5;
/// The corners of a T's box, clockwise. Those beside its nub are number `facing` and the next.
pub const CORNERS: [(i32, i32); 4] = [(0, 0), (2, 0), (2, 2), (0, 2)];
/// Rows added for the first, second and later clearing pieces in a row.
const COMBO: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_CLEAR: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    None,
    Mini,
    Full,
}

impl Spin {
    /// The spin that a piece scores if it locks right after a turn. `upgraded` says that the turn
    /// was a quarter turn that fitted by kick test `UPGRADING_TEST`.
    pub fn of(well: &Well, piece: Piece, upgraded: bool) -> Spin {
        let Piece { kind, facing, x, y } = piece;
        if kind != Kind::T {
            return Spin::None;
        }
        let solid = CORNERS.map(|(dx, dy)| well.is_solid((x + dx, y + dy)));
        if solid.iter().filter(|&&solid| solid).count() < 3 {
            Spin::None
        } else if upgraded || (solid[facing] && solid[(facing + 1) % 4]) {
            Spin::Full
        } else {
            Spin::Mini
        }
    }
}

/// Whether a clear keeps a back-to-back chain going.
pub fn is_difficult(lines: u32, spin: Spin) -> bool {
    lines == 4 || (lines > 0 && spin != Spin::None)
}

/// The rows that a piece sends. `back_to_back` says that the clear before it was difficult, and
/// `combo` counts the clearing pieces directly before it.
pub fn attack(lines: u32, spin: Spin, back_to_back: bool, combo: u32, perfect: bool) -> u32 {
    let base = match (lines, spin) {
        (0, _) => return 0,
        _ if perfect => return PERFECT_CLEAR,
        (_, Spin::Full) => 2 * lines,
        (4, _) => 4,
        _ => lines - 1,
    };
    let chain = u32::from(back_to_back && is_difficult(lines, spin));
    base + chain + COMBO[(combo as usize).min(COMBO.len() - 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_spins_send_the_rows_of_the_table() {
        let sent = |spin, most| (0..=most).map(move |lines| attack(lines, spin, false, 0, false));
        assert!(sent(Spin::None, 4).eq([0, 0, 1, 2, 4]));
        assert!(sent(Spin::Mini, 2).eq([0, 0, 1]));
        assert!(sent(Spin::Full, 3).eq([0, 2, 4, 6]));
    }

    #[test]
    fn chains_and_combos_add_rows_but_not_to_a_perfect_clear() {
        assert_eq!(attack(1, Spin::Mini, true, 0, false), 1);
        assert_eq!(attack(3, Spin::None, true, 0, false), 2);
        assert_eq!(attack(4, Spin::None, true, 4, false), 7);
        assert_eq!(attack(1, Spin::None, false, 99, false), 5);
        assert_eq!(attack(4, Spin::None, true, 4, true), 10);
    }
}
