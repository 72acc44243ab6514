//! The settings that games read.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prefs {
    pub handling: Handling,
    /// Gives each modern Tetris piece its own fill pattern.
    pub patterns: bool,
    /// The trainer's target speed, in words a minute.
    pub target_wpm: u32,
    pub layout: Layout,
}

impl Prefs {
    pub const TARGET_WPM: RangeInclusive<u32> = 5..=200;
}

impl Default for Prefs {
    fn default() -> Prefs {
        Prefs {
            handling: Handling::default(),
            patterns: false,
            target_wpm: 35,
            layout: Layout::Qwerty,
        }
    }
}

/// How held keys move a modern Tetris piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handling {
    /// Ticks before a held direction repeats.
    pub das: u32,
    /// Ticks between repeats. 0 slides to the obstacle at once.
    pub arr: u32,
    /// Soft drop as a multiple of gravity. 0 is instant.
    pub soft_drop: u32,
}

impl Handling {
    pub const DAS: RangeInclusive<u32> = 1..=60;
    pub const ARR: RangeInclusive<u32> = 0..=30;
    pub const SOFT_DROP: RangeInclusive<u32> = 0..=100;
}

impl Default for Handling {
    fn default() -> Handling {
        Handling { das: 10, arr: 2, soft_drop: 20 }
    }
}

/// The keyboard that the trainer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Qwerty,
    Dvorak,
    Colemak,
    Azerty,
}

impl Layout {
    pub const ALL: [Layout; 4] = [Layout::Qwerty, Layout::Dvorak, Layout::Colemak, Layout::Azerty];

    pub fn name(self) -> &'static str {
        match self {
            Layout::Qwerty => "QWERTY",
            Layout::Dvorak => "Dvorak",
            Layout::Colemak => "Colemak",
            Layout::Azerty => "AZERTY",
        }
    }
}
