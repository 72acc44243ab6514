//! A mode, the setup that its rounds start from, and what the arcade asks of such a round.
//!
//! The three refer to each other: a mode makes setups, a setup opens rounds, and a round may lead
//! on to another mode.

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::action::{Action, Button, Seat};
use crate::choice::{Choice, ChoiceRow};
use crate::flags::{AcceptedFiles, Flag, Flags};
use crate::frame::Frame;
use crate::game::Game;
use crate::keymap::Controls;
use crate::marks::Marks;
use crate::phrase::{Lang, Phrase};
use crate::prefs::{Prefs, Setting};
use crate::rect::Rect;
use crate::screen::Screen;

/// One way to play one game, by one version of its rules.
pub struct Mode {
    /// The game's and the mode's names on the command line and in stored files.
    pub game: &'static str,
    pub name: &'static str,
    /// Replays carry this. Released rules are frozen: a change gets the next number.
    pub rules: u32,
    /// The mode under its earlier rules, by which old saves and replays go on being played.
    pub earlier: &'static [&'static Mode],
    /// The mode's name on screen, without the game's: at most 112 pixels.
    pub title: Phrase,
    /// What to do, in up to three lines of 360 pixels.
    pub blurb: Phrase,
    /// A few words for `--help`.
    pub help: &'static str,
    pub controls: &'static Controls,
    pub flags: &'static [&'static Flag],
    /// The fields of the setup's JSON that are kept for a player who changes them on the title.
    pub remembered: &'static [&'static str],
    pub ranking: Ranking,
    pub keeps: Keeps,
    pub countdown: Countdown,
    pub pausing: Pausing,
    /// Whether the whole screen is the original's, so that the shell adds no title and no footer,
    /// and any key starts.
    pub original_screen: bool,
    /// The default setup, or a stored one: `load_setup::<TheSetup>`.
    pub setup: fn(Option<Value>) -> Result<Box<dyn Setup>>,
}

impl Mode {
    /// `GAME-MODE`, as stored files are named.
    pub fn id(&self) -> String {
        format!("{}-{}", self.game, self.name)
    }

    /// The flag as which the mode takes a file, and the files that it accepts.
    pub fn file_flag(&self) -> Option<(&'static Flag, &'static AcceptedFiles)> {
        self.flags.iter().find_map(|&flag| Some((flag, flag.accepted_files()?)))
    }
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

/// What a paused round shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pausing {
    /// The pause's card, over the middle of the game.
    Over,
    /// The card in this area, at least 176 pixels wide, which is cleared first. The rest of the
    /// game stays readable.
    Beside(Rect),
    /// The card alone, since a look would help. The game gets `Action::Resumed` afterwards.
    Hidden,
}

/// What a player builds up in a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeps {
    /// The rounds alone.
    Rounds,
    /// Progress too. It follows from the finished rounds, by `ArcadeGame::progress` in their order.
    Progress,
    /// Its rounds are documents, such as boards: they stay in the title's list until removed.
    Documents,
}

/// What orders a mode's best ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    HighestScore,
    ShortestTime,
    Unranked,
}

/// Everything besides the seed that a round's rules read. Replays carry it as JSON.
pub trait Setup: ToJson + ChoiceRows {
    /// Starts a round. The setup may come from a damaged replay, so this checks every field.
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>>;

    /// Takes in those of the mode's flags that are given, over whatever the setup holds. A file
    /// that is opened in the window arrives as its flag. Returns warnings.
    fn take_flags(&mut self, _flags: &Flags) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Takes in the player's own day, counted from 1970. Called just before `prepare`, where the
    /// day is known.
    fn take_day(&mut self, _day: u32) {}

    /// Takes in the player's settings and stored progress (`null` at first). Called before the
    /// title and before every new round, never for a replay.
    fn prepare(&mut self, _prefs: &Prefs, _progress: &Value) -> Result<()> {
        Ok(())
    }

    /// Takes in the player's progress in one of the game's other modes. Called before `prepare`,
    /// for each of them that keeps any.
    fn take_other_progress(&mut self, _mode: &str, _progress: &Value) {}

    /// What the title lets the player choose: at most five lines.
    fn choices(&self, _lang: Lang) -> Vec<Choice<Self>>
    where
        Self: Sized,
    {
        Vec::new()
    }

    /// Paragraphs that the title shows under its choices, in place of the mode's blurb if room is
    /// short.
    fn notes(&self, _lang: Lang) -> Vec<String> {
        Vec::new()
    }

    /// Moves on when the player presses Enter after a round, where R would play the same again.
    /// Called after `prepare`.
    fn advance(&mut self) {}

    /// How many people play, in the first seats. The title asks who the others are.
    fn people(&self) -> usize {
        1
    }

    /// The keys of this setup's rounds, if not the mode's.
    fn controls(&self) -> Option<&'static Controls> {
        None
    }

    /// The name of the table in which its rounds rank, if the mode has several, such as one for
    /// each length of a race.
    fn table(&self, _lang: Lang) -> Option<String> {
        None
    }
}

/// A setup's choices, for callers that do not know its type. Every setup has this.
pub trait ChoiceRows {
    fn choice_rows(&self, lang: Lang) -> Vec<ChoiceRow>;

    /// Moves the choice in this row to its previous (-1) or next (1) value.
    fn choose(&mut self, row: usize, step: i32);
}

impl<S: Setup> ChoiceRows for S {
    fn choice_rows(&self, lang: Lang) -> Vec<ChoiceRow> {
        self.choices(lang).into_iter().map(|choice| choice.row).collect()
    }

    fn choose(&mut self, row: usize, step: i32) {
        if let Some(choice) = self.choices(Lang::En).into_iter().nth(row) {
            choice.apply(self, step);
        }
    }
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

/// A round in the arcade. What only some rounds can do has a trait of its own, which the round
/// hands out through one of the methods that return an `Option`.
///
/// Replays call `Game::tick` alone, so nothing here may change a round's status or state. Whatever
/// should is returned as actions, which are recorded.
pub trait ArcadeGame: Game + Snapshot + Send {
    /// Draws the field alone, in small cells, within `area` (300×220), for the menu and the title.
    fn draw_preview(&self, screen: &mut Screen, area: Rect);

    /// What the player in the menu's preview does in the coming tick.
    fn demonstrate(&mut self) -> Vec<Action>;

    /// What quick computer players do in the coming tick, after the player's own actions.
    fn computer_moves(&mut self) -> Vec<Action> {
        Vec::new()
    }

    /// The player's stored progress in this mode (`null` at first) with this finished round
    /// added, or `None` if the mode keeps none.
    fn progress(&self, _stored: &Value) -> Result<Option<Value>> {
        Ok(None)
    }

    /// For a teacher, if the round is practice and not play.
    fn marks(&self) -> Option<Marks> {
        None
    }

    /// Where several people play: the points that rank for the one in this seat, if any do.
    fn score_of(&self, _seat: Seat) -> Option<u64> {
        None
    }

    /// The buttons that a touch screen should offer now, besides the arrows, each named for what
    /// it does. The most used comes first. `None` offers every binding by its own label.
    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        None
    }

    fn asker(&mut self) -> Option<&mut dyn Asker> {
        None
    }

    fn editor(&mut self) -> Option<&mut dyn Editor> {
        None
    }

    fn after_end(&mut self) -> Option<&mut dyn AfterEnd> {
        None
    }

    fn study(&self) -> Option<&dyn Study> {
        None
    }
}

/// A round that has slow thinking done by the worker. Questions and answers are JSON, so that
/// they can reach a web worker or another program.
pub trait Asker {
    /// The number of the question that is open. It rises with every new one, and an answer arrives
    /// only while its number still stands.
    fn question_number(&self) -> Option<u64>;

    /// The open question, for the game's `GameEntry::answer`.
    fn question(&self) -> Value;

    /// Returns the actions that the answer leads to, for the next tick.
    fn take_answer(&mut self, answer: Value) -> Vec<Action>;
}

/// A round whose board is worked on with the mouse, and whose buttons may need the arcade's help.
pub trait Editor {
    /// What the mouse does at this pixel. A button that it presses is released again at once.
    fn mouse(&mut self, mouse: Mouse, x: i32, y: i32, frame: Frame) -> Vec<Action>;

    /// What a finger's tap does, on a board whose points are too small to hit at once. With `None`
    /// a finger is a mouse there, and may drag.
    fn tap(&mut self, _x: i32, _y: i32, _frame: Frame) -> Option<Vec<Action>> {
        None
    }

    /// What a press of this button asks of the arcade. If anything, the press is not played.
    fn requests(&mut self, button: Button) -> Vec<Request>;

    /// The setup from which R starts again, if it carries all the player's edits. Otherwise R
    /// starts from the title's, and a document is kept.
    fn edited_setup(&self) -> Option<Value> {
        None
    }

    /// The actions for a line of text that this button asked for. An error is shown, and the line
    /// stays open.
    fn take_line(&mut self, _button: Button, _line: &str) -> Result<Vec<Action>> {
        Ok(Vec::new())
    }
}

/// What the left mouse button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Press,
    Drag,
    Release,
}

/// What a button asks of the arcade, in place of being played.
pub enum Request {
    /// Writes a file of the genre's own.
    Export { extension: &'static str, bytes: Vec<u8> },
    /// Puts a text on the clipboard.
    Copy(String),
    /// Lets the player choose a file for the mode's flag that takes one.
    OpenFile,
    /// Lets the player edit a line of text, which then goes to `take_line`.
    TypeLine { label: Phrase, text: String },
    /// Turns a setting that is a switch on or off.
    Toggle(&'static Setting),
    /// Keeps this round, and starts one of another mode from this setup.
    GoTo { mode: &'static Mode, setup: Value },
}

/// A round that still takes input when it is over.
pub trait AfterEnd {
    /// Whether this action takes the round back into play, as an undo does. The action then goes
    /// to `Game::tick`.
    fn reopened_by(&self, action: Action) -> bool;

    /// Takes all other actions. It may change the picture only, since it is not recorded.
    fn review(&mut self, _actions: &[Action]) {}
}

/// A round that the replay viewer can step through, and go on from.
pub trait Study {
    fn counts(&self) -> StudyCounts;

    /// The mode and the setup in which someone watching could go on from this moment.
    fn practice(&self) -> Option<(&'static Mode, Value)>;
}

/// How far a round has come, for the replay viewer's steps and marks. Both numbers only rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StudyCounts {
    pub steps: u32,
    pub faults: u32,
}

/// Copies a round, so that the replay viewer can go back quickly. Whatever is `Clone` has this.
pub trait Snapshot {
    fn snapshot(&self) -> Box<dyn ArcadeGame>;
}

impl<G: ArcadeGame + Clone + 'static> Snapshot for G {
    fn snapshot(&self) -> Box<dyn ArcadeGame> {
        Box::new(self.clone())
    }
}
