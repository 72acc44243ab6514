//! A small round on the settings screen, in which a change can be felt at once. It is not kept.

use fangkuai_bgi::Color;
use fangkuai_kit::{Action, Event, Key, Keymap, Mode, Prefs, Rect, Screen};

use super::preview::default_round;
use super::settings::Settings;
use crate::round::Round;

pub struct TryOut {
    pub is_playing: bool,
    round: Round,
    prefs: Prefs,
    keymap: Keymap,
    actions: Vec<Action>,
}

impl TryOut {
    pub fn new(mode: &'static Mode, settings: &Settings) -> TryOut {
        let (round, prefs) = (default_round(mode, &settings.prefs, 1), settings.prefs.clone());
        let keymap = settings.keymap(round.controls());
        TryOut { is_playing: false, round, prefs, keymap, actions: Vec::new() }
    }

    /// Starts again with settings that have changed.
    pub fn follow(&mut self, settings: &Settings) {
        *self = TryOut { is_playing: self.is_playing, ..TryOut::new(self.round.mode(), settings) };
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Down(Key::Esc) | Event::FocusLost => {
                self.is_playing = false;
                self.actions = self.round.held().iter().copied().map(Action::Release).collect();
            }
            Event::Down(key) => self.actions.extend(self.keymap.button(key).map(Action::Press)),
            Event::Up(key) => self.actions.extend(self.keymap.button(key).map(Action::Release)),
            _ => {}
        }
    }

    /// Returns whether the picture may have changed.
    pub fn tick(&mut self) -> bool {
        if self.round.is_over() {
            self.round = default_round(self.round.mode(), &self.prefs, self.round.start().seed + 1);
        }
        if self.is_playing {
            self.round.tick(std::mem::take(&mut self.actions), &mut Vec::new());
        }
        self.is_playing
    }

    pub fn draw(&self, screen: &mut Screen, area: Rect) {
        screen.plate(area, Color::Black);
        self.round.game().draw_preview(screen, area.centred(300, 220));
        screen.reset_viewport();
        if self.is_playing {
            screen.outline(area, Color::Yellow);
        }
    }
}
