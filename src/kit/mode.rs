//! What the menu, the title and the store know about a mode, and the setup that a round starts from.

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Binding, Game, Lang, Phrase, Prefs};

/// One way to play one game.
pub struct Mode {
    /// The game's and the mode's names on the command line and in stored files.
    pub game: &'static str,
    pub name: &'static str,
    /// Replays carry this. Released rules are frozen: a change gets the next number, and the
    /// old rules stay playable.
    pub rules: u32,
    /// The mode's name on screen, without the game's: at most 112 pixels.
    pub title: Phrase,
    /// What to do, in up to three lines of 360 pixels.
    pub blurb: Phrase,
    pub controls: &'static Controls,
    pub ranking: Ranking,
    pub countdown: Countdown,
    /// Whether the whole screen is the original's, so that the shell adds no title and no footer,
    /// and any key starts.
    pub original_screen: bool,
    /// The default setup, or a stored one: `load_setup::<TheSetup>`.
    pub setup: fn(Option<Value>) -> Result<Box<dyn Setup>>,
}

/// Whether play starts and goes on after a short countdown, and what becomes of its keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Countdown {
    None,
    /// Keys that are still down at its end arrive as `Action::Held`. Taps are dropped.
    Charging,
    /// Every press and release arrives at its end.
    Queueing,
}

/// A mode's keys. Modes that have the same `name` share the player's bindings.
pub struct Controls {
    /// The table under `[keys]` in the settings file.
    pub name: &'static str,
    /// Its name on the settings screen: at most 112 pixels.
    pub title: Phrase,
    pub bindings: &'static [Binding],
    /// Whether characters arrive, as `Action::Char`.
    pub text: bool,
    pub mouse: bool,
    /// Whether R starts again in the middle of play.
    pub quick_restart: bool,
}

/// What orders a mode's best ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    HighestScore,
    ShortestTime,
    Unranked,
}

/// A line of the title screen that Left and Right change.
pub struct Choice {
    /// At most 160 pixels each.
    pub label: Phrase,
    pub value: String,
}

/// The index `step` away from `index` among `count`, going round.
pub fn cycle(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count.max(1) as i32) as usize
}

/// The value `step` away from `value` among `all`, going round.
pub fn cycle_among<T: Copy + PartialEq>(value: T, step: i32, all: &[T]) -> T {
    let index = all.iter().position(|&other| other == value).unwrap_or(0);
    all[cycle(index, step, all.len())]
}

/// Everything besides the seed that a round's rules read. Replays carry it as JSON.
pub trait Setup: ToJson {
    /// Starts a round. The setup may come from a damaged replay, so this checks every field.
    fn open(&self, seed: u64) -> Result<Box<dyn Game>>;

    /// Takes in the player's settings and stored progress (`null` at first). Called before the
    /// title and before every new round, never for a replay.
    fn prepare(&mut self, _prefs: &Prefs, _progress: &Value) -> Result<()> {
        Ok(())
    }

    /// What the title lets the player choose: at most three lines.
    fn choices(&self, _lang: Lang) -> Vec<Choice> {
        Vec::new()
    }

    /// Moves one of the choices to its previous (-1) or next (1) value.
    fn choose(&mut self, _index: usize, _step: i32) {}

    /// Moves on when the player presses Enter after a round, where R would play the same again.
    /// Called after `prepare`.
    fn advance(&mut self) {}
}

/// Turns a setup into JSON. Everything that serde can write has this.
pub trait ToJson {
    fn to_json(&self) -> Value;
}

impl<T: Serialize> ToJson for T {
    fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("setups have only string keys")
    }
}

/// The default setup of type `S`, or the one that `stored` holds.
pub fn load_setup<S>(stored: Option<Value>) -> Result<Box<dyn Setup>>
where
    S: Setup + Default + DeserializeOwned + 'static,
{
    let setup: Option<S> = stored.map(serde_json::from_value).transpose()?;
    Ok(Box::new(setup.unwrap_or_default()))
}

/// Stored progress as a mode's own type, or that type's default if there is none yet.
pub fn read_progress<P: Default + DeserializeOwned>(stored: &Value) -> Result<P> {
    let progress: Option<P> = serde::Deserialize::deserialize(stored)?;
    Ok(progress.unwrap_or_default())
}
