//! How much of the round in play the store has been told.

use fangkuai_kit::TICKS_PER_SECOND;

use super::store::RoundUpdate;
use crate::player::Player;
use crate::shell::Play;

/// With the time to write, a killed game loses less than five seconds.
const AUTOSAVE: u32 = 4 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct RoundSaver {
    /// The save that the round was resumed from, until the store is told.
    resumed: Option<String>,
    is_known: bool,
    actions: usize,
    ticks: u32,
}

impl RoundSaver {
    pub fn resuming(save: String, ticks: u32) -> RoundSaver {
        RoundSaver { resumed: Some(save), ticks, ..RoundSaver::default() }
    }

    pub fn is_autosave_due(&self, play: &Play) -> bool {
        play.round().ticks() >= self.ticks + AUTOSAVE && !play.round().is_over()
    }

    /// What the store does not know yet. Its size is that of the play since the last one.
    pub fn update(&mut self, play: &Play, player: &Player) -> RoundUpdate {
        let round = play.round();
        let update = RoundUpdate {
            start: (!self.is_known).then(|| round.start().clone()),
            resumed: self.resumed.take().map(|save| (save, self.ticks)),
            actions: round.actions()[self.actions..].to_vec(),
            end: play.end(player),
        };
        self.is_known = true;
        self.actions = round.actions().len();
        self.ticks = round.ticks();
        update
    }
}
