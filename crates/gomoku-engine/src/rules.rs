//! The words that the game and the engine share: points, stones and rules.

use std::ops::{Index, IndexMut, RangeInclusive};

use serde::{Deserialize, Serialize};

/// The widths that a board may have.
pub const SIZES: RangeInclusive<u8> = 5..=22;

/// A column and a row, from 0.
pub type Point = (u8, u8);

/// A colour, and the side that plays it. It indexes any pair, black first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stone {
    Black,
    White,
}

impl Stone {
    pub const BOTH: [Stone; 2] = [Stone::Black, Stone::White];

    /// Whose turn it is after this many moves.
    pub fn after(moves: usize) -> Stone {
        Stone::BOTH[moves % 2]
    }

    pub fn other(self) -> Stone {
        match self {
            Stone::Black => Stone::White,
            Stone::White => Stone::Black,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Stone::Black => "black",
            Stone::White => "white",
        }
    }
}

impl<T> Index<Stone> for [T; 2] {
    type Output = T;

    fn index(&self, stone: Stone) -> &T {
        &self[stone as usize]
    }
}

impl<T> IndexMut<Stone> for [T; 2] {
    fn index_mut(&mut self, stone: Stone) -> &mut T {
        &mut self[stone as usize]
    }
}

/// What wins, and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five in a row win.
    Standard,
    /// Black wins by exactly five and may commit no [`Foul`]. White wins by five or more.
    Renju,
}

impl Rule {
    pub const ALL: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

    pub fn name(self) -> &'static str {
        match self {
            Rule::Freestyle => "freestyle",
            Rule::Standard => "standard",
            Rule::Renju => "renju",
        }
    }

    /// Whether a row of this many stones wins.
    pub fn wins(self, stone: Stone, length: usize) -> bool {
        if self.needs_exactly_five(stone) { length == 5 } else { length >= 5 }
    }

    pub fn needs_exactly_five(self, stone: Stone) -> bool {
        self == Rule::Standard || self.has_fouls(stone)
    }

    /// Whether some points can be forbidden to this side.
    pub fn has_fouls(self, stone: Stone) -> bool {
        self == Rule::Renju && stone == Stone::Black
    }
}

/// Why renju forbids a point to black. A move that makes exactly five is never forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, on one line or on two.
    DoubleFour,
    /// Two threes that allowed moves could each turn into an open four.
    DoubleThree,
}
