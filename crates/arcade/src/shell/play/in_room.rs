//! A round whose ticks a room's client plays. It only gathers the player's actions.

use fangkuai_kit::{Action, ArcadeGame};

use super::state::Play;

impl Play {
    pub(in crate::shell) fn take_actions(&mut self) -> Vec<Action> {
        self.key_taken = false;
        std::mem::take(&mut self.actions)
    }

    /// Releases every button.
    pub(in crate::shell) fn let_go(&mut self) {
        self.actions.extend(self.held.drain(..).map(|held| Action::Release(held.button)));
    }

    pub(in crate::shell) fn show(&mut self, game: Box<dyn ArcadeGame>, ticks: u32) {
        self.round.replace_game(game, ticks);
    }
}
