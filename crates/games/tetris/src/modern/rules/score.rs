//! What a locked piece is worth: lines, spins, back-to-back, combos and perfect clears.

use crate::attack::{Spin, is_difficult};

/// Points at level 1, by the number of lines.
const PLAIN: [u64; 5] = [0, 100, 300, 500, 800];
/// Three lines fill all four corners, so they are never a mini.
const MINI: [u64; 3] = [100, 200, 400];
const T_SPIN: [u64; 4] = [400, 800, 1200, 1600];
const PERFECT: [u64; 5] = [0, 800, 1200, 1800, 2000];
const PERFECT_BACK_TO_BACK_FOUR: u64 = 3200;
const COMBO: u64 = 50;
/// The lines of a marathon's level, and between a sprint's splits.
pub const LAP: u32 = 10;
/// Points a row, at any level.
pub const SOFT_DROP: u64 = 1;
pub const HARD_DROP: u64 = 2;

/// What one piece achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clear {
    pub lines: u32,
    pub spin: Spin,
    pub perfect: bool,
    pub back_to_back: bool,
    /// How many clearing pieces came directly before this clearing one.
    pub combo: u32,
    pub points: u64,
}

impl Clear {
    /// Whether it keeps a back-to-back chain going.
    pub fn is_difficult(&self) -> bool {
        is_difficult(self.lines, self.spin)
    }

    fn points_at_level_one(&self) -> u64 {
        let lines = self.lines as usize;
        let base = match self.spin {
            Spin::None => PLAIN[lines],
            Spin::Mini => MINI[lines],
            Spin::Full => T_SPIN[lines],
        };
        let back_to_back_bonus = if self.back_to_back { base / 2 } else { 0 };
        let perfect_bonus = if !self.perfect {
            0
        } else if self.back_to_back && lines == 4 {
            PERFECT_BACK_TO_BACK_FOUR
        } else {
            PERFECT[lines]
        };
        base + back_to_back_bonus + perfect_bonus + COMBO * u64::from(self.combo)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub points: u64,
    pub lines: u32,
    /// How many pieces cleared no line, one, two, three and four.
    pub pieces_by_lines: [u32; 5],
    pub spins: u32,
    pub longest_combo: u32,
    /// Difficult clears since the last plain one.
    pub chain: u32,
    /// Clearing pieces since the last that cleared nothing.
    pub streak: u32,
}

impl Tally {
    pub fn pieces(&self) -> u32 {
        self.pieces_by_lines.iter().sum()
    }

    /// Counts a locked piece. `level` is the one before its lines.
    pub fn add(&mut self, lines: u32, spin: Spin, perfect: bool, level: u32) -> Clear {
        let mut clear = Clear { lines, spin, perfect, back_to_back: false, combo: 0, points: 0 };
        if lines == 0 {
            self.streak = 0;
        } else {
            self.chain = if clear.is_difficult() { self.chain + 1 } else { 0 };
            clear.back_to_back = self.chain > 1;
            clear.combo = self.streak;
            self.streak += 1;
        }
        clear.points = clear.points_at_level_one() * u64::from(level);
        self.points += clear.points;
        self.lines += lines;
        self.pieces_by_lines[lines as usize] += 1;
        self.spins += u32::from(spin != Spin::None);
        self.longest_combo = self.longest_combo.max(clear.combo);
        clear
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alone(lines: u32, spin: Spin, perfect: bool) -> u64 {
        Tally::default().add(lines, spin, perfect, 1).points
    }

    /// The points of each clear, with a piece that clears nothing between them.
    fn apart(clears: &[(u32, Spin)]) -> Vec<u64> {
        let mut tally = Tally::default();
        let points = clears.iter().map(|&(lines, spin)| {
            tally.add(0, Spin::None, false, 1);
            tally.add(lines, spin, false, 1).points
        });
        points.collect()
    }

    #[test]
    fn each_row_of_the_table_scores_its_points() {
        assert_eq!([0, 1, 2, 3, 4].map(|n| alone(n, Spin::None, false)), [0, 100, 300, 500, 800]);
        assert_eq!([0, 1, 2].map(|n| alone(n, Spin::Mini, false)), [100, 200, 400]);
        assert_eq!([0, 1, 2, 3].map(|n| alone(n, Spin::Full, false)), [400, 800, 1200, 1600]);
        let perfect = [100 + 800, 300 + 1200, 500 + 1800, 800 + 2000];
        assert_eq!([1, 2, 3, 4].map(|n| alone(n, Spin::None, true)), perfect);
    }

    #[test]
    fn only_a_plain_clear_of_up_to_three_lines_breaks_back_to_back() {
        let (four, single) = ((4, Spin::None), (1, Spin::None));
        let clears = [four, (2, Spin::Full), (0, Spin::Full), (1, Spin::Mini), four, single, four];
        assert_eq!(apart(&clears), [800, 1800, 400, 300, 1200, 100, 800]);
        assert_eq!(apart(&[(0, Spin::Full), four]), [400, 800]);
    }

    #[test]
    fn a_combo_adds_fifty_for_each_earlier_clearing_piece() {
        let mut tally = Tally::default();
        let points = [1, 1, 2, 0, 1].map(|lines| tally.add(lines, Spin::None, false, 1).points);
        assert_eq!(points, [100, 150, 400, 0, 100]);
        assert_eq!(tally.longest_combo, 2);
    }

    #[test]
    fn the_level_multiplies_a_back_to_back_perfect_four_and_its_combo() {
        let mut tally = Tally::default();
        tally.add(4, Spin::None, false, 1);
        assert_eq!(tally.add(4, Spin::None, true, 3).points, 3 * (1200 + 3200 + 50));
    }
}
