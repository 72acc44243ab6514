//! The list of games that an arcade is given, with all that each declares.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::action::{Action, Button, Seat};
use super::keymap::Controls;
use super::mode::Mode;
use super::phrase::{Lang, Phrase};
use super::prefs::Setting;

/// Slow thinking: a question, and a function that says when to give up, to the answer.
pub type Answer = fn(&Value, &dyn Fn() -> bool) -> Value;

/// One game of the arcade.
pub struct GameEntry {
    /// Its subcommand, and the `game` of its modes.
    pub name: &'static str,
    /// At most 128 pixels at size 2.
    pub title: Phrase,
    /// What `--help` says before the flags, and the command lines that it shows after them.
    pub help: &'static str,
    pub examples: &'static [&'static str],
    /// The first is the default.
    pub modes: &'static [&'static Mode],
    /// The modes that are played in online rooms alone. Their rounds are stored like any other.
    pub room_only: &'static [&'static Mode],
    pub newcomer: Option<Newcomer>,
    /// Every table of keys, each with all the buttons that any mode has of it.
    pub controls: &'static [&'static Controls],
    pub settings: &'static [&'static Setting],
    /// The mode in which the settings screen lets the player try this game's settings.
    pub try_out: Option<&'static Mode>,
    pub answer: Option<Answer>,
    /// For a game whose modes share one kind of setup: the mode to which a setup's JSON belongs.
    /// A flag or a choice can then take the player from one of these modes to another.
    pub mode_of: Option<fn(&Value) -> &'static Mode>,
    pub report: Option<Report>,
}

impl GameEntry {
    /// An entry that declares nothing, for a game to fill in.
    pub const EMPTY: GameEntry = GameEntry {
        name: "",
        title: Phrase::same(""),
        help: "",
        examples: &[],
        modes: &[],
        room_only: &[],
        newcomer: None,
        controls: &[],
        settings: &[],
        try_out: None,
        answer: None,
        mode_of: None,
        report: None,
    };
}

/// Where someone who has never played a game should start. The menu marks it.
pub struct Newcomer {
    pub mode: &'static Mode,
    /// Fields of the mode's setup, as a JSON object. They count as the player's choices when the
    /// menu opens the mode for the first time.
    pub choices: &'static str,
}

/// What a player has stored in one mode.
#[derive(Clone, Default)]
pub struct ModeProgress {
    /// `null` if there is none.
    pub stored: Value,
    /// The ids of the player's first and last round, which sort in the order of play. `None` if no
    /// round of the mode is stored.
    pub first_round: Option<String>,
    pub last_round: Option<String>,
}

/// Gives a player's progress in the mode of this name.
pub type ProgressOf<'a> = &'a dyn Fn(&str) -> ModeProgress;

/// What a game adds to each player's row in the report of a class.
pub struct Report {
    pub columns: &'static [ReportColumn],
    /// A number, a text or `null` for each column.
    pub cells: fn(ProgressOf) -> Result<Vec<Value>>,
}

pub struct ReportColumn {
    /// In JSON and CSV.
    pub name: &'static str,
    /// On the class screen: at most 160 pixels.
    pub title: Phrase,
    /// Its short title and its width, if it stands in that screen's table, which has 340 pixels
    /// for all games. Other columns show for the chosen player alone.
    pub in_table: Option<(Phrase, i32)>,
}

/// A game's question for the worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub game: String,
    pub data: Value,
}

/// What the first release stored in a way that only its games can explain.
#[derive(Clone, Copy)]
pub struct FirstRelease {
    /// What `=KIND,NUMBER` means in a replay of format 1 of the game of this name, if anything.
    pub numbered_decision: fn(game: &str, kind: u8, number: u32) -> Option<Action>,
    /// Settings and values that it wrote into everybody's shared file unasked. There they count
    /// as not set.
    pub written_unasked: &'static [(&'static str, u32)],
}

/// The games of an arcade.
#[derive(Clone, Copy)]
pub struct Catalog {
    /// In the menu's order.
    pub games: &'static [&'static GameEntry],
    pub first_release: Option<FirstRelease>,
}

impl Catalog {
    /// Every mode, by its latest rules.
    pub fn modes(self) -> impl Iterator<Item = &'static Mode> {
        self.games.iter().flat_map(|game| game.modes.iter().copied())
    }

    /// The same, and those that only rooms play.
    pub fn stored_modes(self) -> impl Iterator<Item = &'static Mode> {
        self.games.iter().flat_map(|game| game.modes.iter().chain(game.room_only).copied())
    }

    pub fn game(self, name: &str) -> Option<&'static GameEntry> {
        self.games.iter().copied().find(|game| game.name == name)
    }

    /// A mode by its latest rules.
    pub fn mode(self, game: &str, name: &str) -> Option<&'static Mode> {
        self.stored_modes().find(|mode| mode.game == game && mode.name == name)
    }

    pub fn mode_with_rules(self, game: &str, name: &str, rules: u32) -> Option<&'static Mode> {
        let latest = self.mode(game, name)?;
        latest.earlier.iter().copied().chain([latest]).find(|mode| mode.rules == rules)
    }

    /// The same mode by its latest rules.
    pub fn latest(self, mode: &'static Mode) -> &'static Mode {
        self.mode(mode.game, mode.name).unwrap_or(mode)
    }

    pub fn controls(self) -> impl Iterator<Item = &'static Controls> {
        self.games.iter().flat_map(|game| game.controls.iter().copied())
    }

    /// Whether any game has this button, for any seat.
    pub fn has_button(self, button: Button) -> bool {
        let mut bindings = self.controls().flat_map(|controls| controls.bindings);
        bindings.any(|binding| binding.button.of(Seat::FIRST) == button.of(Seat::FIRST))
    }

    /// The game's and the mode's names on screen, or the game's alone if that is all there is.
    pub fn full_title(self, mode: &Mode, lang: Lang) -> String {
        match self.game(mode.game).filter(|game| game.title != mode.title) {
            Some(game) => format!("{}: {}", game.title.get(lang), mode.title.get(lang)),
            None => mode.title.get(lang).to_owned(),
        }
    }

    /// What a worker does. `stop` says when to give up.
    pub fn answer(self, question: &Question, stop: &dyn Fn() -> bool) -> Value {
        let answer = self.game(&question.game).and_then(|game| game.answer);
        answer.map_or(Value::Null, |answer| answer(&question.data, stop))
    }
}
