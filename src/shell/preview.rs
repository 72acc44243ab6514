//! The menu's moving picture: a mode played by its own demonstration player.

use serde_json::Value;

use crate::kit::{Game, Mode, Prefs, Rect, Screen, TICKS_PER_SECOND};

/// How long a finished round stays before the next.
const LINGER: u32 = 2 * TICKS_PER_SECOND;

pub struct Preview {
    mode: &'static Mode,
    seed: u64,
    game: Box<dyn Game>,
    ticks_over: u32,
}

impl Preview {
    pub fn new(mode: &'static Mode, seed: u64) -> Preview {
        let open = || {
            let mut setup = (mode.setup)(None)?;
            setup.prepare(&Prefs::default(), &Value::Null)?;
            setup.open(seed)
        };
        Preview { mode, seed, game: open().expect("default setups can be played"), ticks_over: 0 }
    }

    pub fn tick(&mut self) {
        if !self.game.status().over {
            let mut actions = self.game.demonstrate();
            actions.extend(self.game.computer_moves());
            self.game.tick(&actions, &mut Vec::new());
        } else if self.ticks_over < LINGER {
            self.ticks_over += 1;
        } else {
            *self = Preview::new(self.mode, self.seed + 1);
        }
    }

    pub fn draw(&self, screen: &mut Screen, area: Rect) {
        self.game.draw_preview(screen, area);
        screen.reset_viewport();
    }
}
