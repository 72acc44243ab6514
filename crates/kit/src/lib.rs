//! What fangkuai's games are made of.
//!
//! A [`Game`] is one round. It takes [`Action`]s sixty times a second, and draws itself on a
//! [`Screen`] in cells, panels and text. It has no clock, file or thread, and its only random
//! numbers come from [`Random`], so a seed and the actions give the same round again.
//!
//! To stand in the arcade, a game declares a [`GameEntry`], which lists its [`Mode`]s. A mode makes
//! a [`Setup`], which holds the title's [`Choice`]s and the command line's [`Flags`], and opens an
//! [`ArcadeGame`]. The [`Catalog`] lists the games. A [`Keymap`] turns [`Key`]s into the
//! [`Button`]s of a mode's [`Controls`], and [`phrases!`] declares words in both languages.
//!
//! ```
//! use fangkuai_kit::{Action, Button, Game, Pen, STAGE, Screen, Sound, Status};
//!
//! struct Counter(u64);
//!
//! impl Game for Counter {
//!     fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
//!         if actions.contains(&Action::Press(Button::UP)) {
//!             self.0 += 1;
//!             sounds.push(Sound::Hit);
//!         }
//!     }
//!
//!     fn status(&self) -> Status {
//!         Status { score: self.0, over: self.0 == 10, ..Status::default() }
//!     }
//!
//!     fn draw(&self, screen: &mut Screen) {
//!         screen.text(STAGE, Pen::YELLOW.centred(), self.0.to_string());
//!     }
//! }
//!
//! let mut game = Counter(0);
//! game.tick(&[Action::Press(Button::UP)], &mut Vec::new());
//! assert_eq!(game.status().score, 1);
//! ```

mod action;
pub mod audit;
mod catalog;
mod cells;
mod choice;
mod count_in;
mod cycle;
mod effects;
mod event;
mod files;
mod flags;
mod frame;
mod game;
pub mod hanzi;
mod key;
pub mod keyboard;
mod keymap;
mod marks;
mod mode;
mod name;
mod panels;
mod phrase;
mod phrase_checks;
mod prefs;
mod random;
mod rect;
mod repeat;
mod review;
mod screen;
pub mod synth;
mod text;
pub mod unicode;
pub mod words;

pub use action::{Action, Button, Decision, DecisionKind, Seat};
pub use catalog::{
    Catalog, FirstRelease, GameEntry, ModeProgress, Newcomer, ProgressOf, Question, Report,
    ReportColumn,
};
pub use choice::{Choice, ChoiceRow};
pub use count_in::CountIn;
pub use cycle::{cycle, cycle_among};
pub use effects::{EFFECTS, END_EFFECT_TICKS};
pub use event::Event;
pub use files::{
    FileKind, GivenFile, REPLAY_MAGIC, Undecodable, check_size, decode, has_extension,
};
pub use flags::{AcceptedFiles, Flag, Flags, Takes};
pub use frame::Frame;
pub use game::{Game, Sound, Status, TICKS_PER_SECOND};
pub use key::Key;
pub use keymap::{
    ARCADE_CONTROLS, Binding, Controls, KeyChanges, KeyMarks, Keymap, PAUSE, RESTART,
};
pub use marks::Marks;
pub use mode::{
    AfterEnd, ArcadeGame, Asker, ChoiceRows, Countdown, Editor, Keeps, Mode, Mouse, Pausing,
    Ranking, Request, Setup, Snapshot, Study, StudyCounts, ToJson, load_setup, read_progress,
};
pub use panels::{FIGURE_HEIGHT, PADDING, clock};
pub use phrase::{Lang, Phrase};
pub use phrase_checks::{assert_fits, assert_glyphs};
pub use prefs::{Numbers, Prefs, Setting, Values};
pub use random::Random;
pub use rect::Rect;
pub use repeat::Repeat;
pub use review::{Correction, FileReview, OpenReview, ReviewStep, Sheet, SheetRow};
pub use screen::{STAGE, Screen};
pub use text::{LINE, Pen, shorten, text_width, wrap};
