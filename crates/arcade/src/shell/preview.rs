//! The menu's moving picture: a mode played by its own demonstration player.

use fangkuai_kit::{Mode, Prefs, Rect, Screen, TICKS_PER_SECOND};
use serde_json::Value;

use crate::round::Round;

/// How long a finished round stays before the next.
const LINGER: u32 = 2 * TICKS_PER_SECOND;

pub struct Preview {
    round: Round,
    ticks_over: u32,
}

/// A round as a new player with these settings gets it.
pub fn default_round(mode: &'static Mode, prefs: &Prefs, seed: u64) -> Round {
    let open = || {
        let mut setup = (mode.setup)(None)?;
        setup.prepare(prefs, &Value::Null)?;
        Round::new(mode, setup.as_ref(), seed)
    };
    open().expect("default setups can be played")
}

impl Preview {
    pub fn new(mode: &'static Mode, seed: u64) -> Preview {
        Preview { round: default_round(mode, &Prefs::default(), seed), ticks_over: 0 }
    }

    pub fn tick(&mut self) {
        if !self.round.is_over() {
            self.round.demonstrate();
        } else if self.ticks_over < LINGER {
            self.ticks_over += 1;
        } else {
            *self = Preview::new(self.round.mode(), self.round.start().seed + 1);
        }
    }

    pub fn draw(&self, screen: &mut Screen, area: Rect) {
        self.round.game().draw_preview(screen, area);
        screen.reset_viewport();
    }
}
