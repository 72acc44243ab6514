//! What all games' effects share: the setting that turns them off, and counting up.
//!
//! An effect is drawn from the ticks since something happened. It changes no rule and no state.

use crate::game::TICKS_PER_SECOND;
use crate::phrases;
use crate::prefs::{Setting, Values};
use crate::screen::Screen;

phrases! {
    width 96, size 1, lines 1 {
        LABEL = "Effects", "动画效果";
    }
    width 280, size 1, lines 6 {
        ABOUT = "Gliding, trails, bursts and counting up. They change no rule.",
            "滑动、拖影、爆开和数字滚动。它们不会改变规则。";
    }
}

pub static EFFECTS: Setting = Setting::new("effects", [LABEL, ABOUT], 1, Values::Switch);

/// Every effect at the end of a round is over after so many ticks.
pub const END_EFFECT_TICKS: u32 = 3 * TICKS_PER_SECOND;
const COUNT_UP_TICKS: u32 = TICKS_PER_SECOND * 2 / 3;

impl Screen<'_> {
    /// Whether to draw effects. Without them, every state is drawn as it is.
    pub fn has_effects(&self) -> bool {
        self.prefs.is_on(&EFFECTS)
    }

    /// The ticks since the round ended, up to [`END_EFFECT_TICKS`]. It is that limit where effects
    /// are off, and in a still picture. A finished round gets no ticks, so its effects go by this.
    pub fn since_end(&self) -> u32 {
        if self.has_effects() {
            self.ticks_since_end.min(END_EFFECT_TICKS)
        } else {
            END_EFFECT_TICKS
        }
    }

    /// A finished round's result, on its way up from 0.
    pub fn count_up(&self, result: u64) -> u64 {
        let ticks = self.since_end().min(COUNT_UP_TICKS);
        (u128::from(result) * u128::from(ticks) / u128::from(COUNT_UP_TICKS)) as u64
    }
}
