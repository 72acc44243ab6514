//! The `Game` trait: one round's rules and picture.

use serde_json::Value;

use super::{Action, Rect, Screen};

pub const TICKS_PER_SECOND: u32 = 60;

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Move,
    Turn,
    /// A piece settles, or a stone is placed.
    Land,
    Clear,
    BigClear,
    /// A right letter, or a fruit eaten.
    Hit,
    Miss,
    LevelUp,
    Win,
    GameOver,
    Countdown,
    Record,
}

/// How a round stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub score: u64,
    pub level: u32,
    pub over: bool,
    /// Whether the result may enter the best ten: not after help, on a custom board, or when a
    /// race was not finished.
    pub ranked: bool,
}

/// Slow thinking, for a worker to run. Its argument tells it when to give up.
pub type Job = Box<dyn FnOnce(&dyn Fn() -> bool) -> Vec<Action> + Send>;

/// One round, from its first tick to its end. The shell owns the title, countdown and pause.
///
/// `status` and `state` depend on the setup, the seed and the calls of `tick` alone: a replay
/// calls nothing else that takes `&mut self`.
pub trait Game {
    /// Plays one tick. Not called once the round is over, but see `reopened_by`.
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>);

    fn status(&self) -> Status;

    /// The game's own fields of the `state` line, as a JSON object. Replays record them.
    fn state(&self) -> Value;

    /// Draws everything within `STAGE`, on a screen already filled with blue.
    /// That includes the results once the round is over.
    fn draw(&self, screen: &mut Screen);

    /// Draws the field alone, in small cells, within `area` (300×220) for the menu.
    fn draw_preview(&self, screen: &mut Screen, area: Rect);

    /// What the player in the menu's preview does in the coming tick.
    fn demonstrate(&mut self) -> Vec<Action>;

    /// What quick computer players do in the coming tick, after the player's own actions.
    fn computer_moves(&mut self) -> Vec<Action> {
        Vec::new()
    }

    /// The slow thinking that the game waits for, under a number that rises with every new
    /// question. The answer arrives as actions, and only while that number still stands.
    fn question(&self) -> Option<u64> {
        None
    }

    /// The work that answers the current question.
    fn job(&self) -> Option<Job> {
        None
    }

    /// What a click on this canvas pixel means.
    fn click(&self, _x: i32, _y: i32) -> Option<Action> {
        None
    }

    /// Takes the place of `tick` once the round is over. It changes the picture only, and is not
    /// recorded.
    fn review(&mut self, _actions: &[Action]) {}

    /// Whether this action takes a finished round back into play, as an undo does. It then goes
    /// to `tick`.
    fn reopened_by(&self, _action: Action) -> bool {
        false
    }

    /// The player's stored progress in this mode (`null` at first) with this finished round
    /// added, or `None` if the mode keeps none.
    fn progress(&self, _stored: &Value) -> anyhow::Result<Option<Value>> {
        Ok(None)
    }

    /// The round as a file of the genre's own, written when the player presses
    /// [`Button::Save`](super::Button::Save): the extension and the text.
    fn export(&self) -> Option<(&'static str, String)> {
        None
    }
}
