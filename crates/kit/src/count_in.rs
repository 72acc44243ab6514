//! The "3, 2, 1" before play begins.

use crate::game::Sound;

const TICKS_PER_COUNT: u32 = 24;

/// A countdown that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CountIn {
    ticks_left: u32,
}

impl CountIn {
    pub const FROM_THREE: CountIn = CountIn { ticks_left: 3 * TICKS_PER_COUNT };
    pub const FROM_ONE: CountIn = CountIn { ticks_left: TICKS_PER_COUNT };

    /// The countdown one tick later.
    pub fn next(self) -> CountIn {
        CountIn { ticks_left: self.ticks_left.saturating_sub(1) }
    }

    pub fn is_done(self) -> bool {
        self.ticks_left == 0
    }

    /// The number to show, which is never 0.
    pub fn number(self) -> u32 {
        self.ticks_left.div_ceil(TICKS_PER_COUNT).max(1)
    }

    /// Adds a beep if a number begins at this tick.
    pub fn beep(self, sounds: &mut Vec<Sound>) {
        if !self.is_done() && self.ticks_left.is_multiple_of(TICKS_PER_COUNT) {
            sounds.push(Sound::Countdown);
        }
    }
}
