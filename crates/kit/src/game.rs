//! The `Game` trait: one round's rules and picture.

use serde_json::{Value, json};

use super::action::Action;
use super::screen::Screen;

/// How often [`Game::tick`] is called.
pub const TICKS_PER_SECOND: u32 = 60;

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sound {
    /// A short click, for a step.
    Move,
    /// A short blip, for a turn or a bounce.
    Turn,
    /// A piece settles, or a stone is placed.
    Land,
    /// Something is cleared away.
    Clear,
    /// Much is cleared away at once.
    BigClear,
    /// A right letter, or a fruit eaten.
    Hit,
    /// A mistake.
    Miss,
    /// The next level begins.
    LevelUp,
    /// The round is won.
    Win,
    /// The round is lost.
    GameOver,
    /// One count before play begins.
    Countdown,
    /// A new best score.
    Record,
    /// So many successes in a row, from 1. The pitch rises with them.
    Combo(u8),
    /// A piece is twisted into place, or a snake goes through a portal.
    Spin,
    /// Garbage rises, or a snake crashes.
    Thud,
    /// The round is close to being lost.
    Danger,
    /// A star or a bonus arrives.
    Star,
    /// A menu's choice moves.
    Select,
    /// A menu's choice is taken.
    Confirm,
    /// A menu is left.
    Back,
}

/// How a round stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// The points so far.
    pub score: u64,
    /// The level that is being played.
    pub level: u32,
    /// Whether the round has ended.
    pub over: bool,
    /// Whether the result may enter the best ten: not after help, on a custom board, or when a
    /// race was not finished.
    pub ranked: bool,
}

/// One round, from its first tick to its end. The title, the countdown and the pause are not the
/// game's business.
///
/// A round must depend on its seed and the calls of `tick` alone, with no clock and no random
/// numbers but those of [`Random`](super::Random). Replays and saves rest on that.
pub trait Game {
    /// Plays one tick, a sixtieth of a second.
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>);

    /// How the round stands.
    fn status(&self) -> Status;

    /// The game's own fields of a script's `state` line, as a JSON object. Replays record them.
    fn state(&self) -> Value {
        json!({})
    }

    /// Draws everything within [`STAGE`](super::STAGE), on a screen already filled with blue.
    /// That includes the results once the round is over.
    fn draw(&self, screen: &mut Screen);
}
