//! What a game is made with: the [`Game`] trait, buttons, random numbers, cells, panels and text.
//!
//! A game that also implements [`Standalone`](crate::Standalone) is a whole program, with a window,
//! a pause, scripts, replays, saves and scores.
mod action;
mod catalog;
mod cells;
#[cfg(test)]
pub(crate) mod contrast;
mod cycle;
mod event;
mod flags;
mod game;
pub(crate) mod hanzi;
mod key;
pub(crate) mod keyboard;
mod keymap;
pub(crate) mod mode;
mod name;
mod panels;
mod phrase;
mod prefs;
mod random;
mod rect;
mod repeat;
mod screen;
#[cfg(any(feature = "sound", target_arch = "wasm32"))]
pub(crate) mod synth;
mod text;
pub(crate) mod words;

pub use action::{Action, Button};
pub use game::{Game, Sound, Status, TICKS_PER_SECOND};
pub use random::Random;
pub use rect::Rect;
pub use screen::{STAGE, Screen};
#[doc(no_inline)]
pub use serde_json::{Value, json};
pub use text::Pen;

pub(crate) use action::{Decision, DecisionKind, Seat};
#[cfg(target_arch = "wasm32")]
pub(crate) use catalog::IS_PAGE_ALONE;
pub(crate) use catalog::{Catalog, GameEntry, ProgressOf, Question, Report, ReportColumn};
pub(crate) use cycle::{cycle, cycle_among};
pub(crate) use event::Event;
pub(crate) use flags::{FileKind, Flag, Flags, GivenFile, Takes, decode, has_extension};
pub(crate) use key::Key;
pub(crate) use keymap::{
    ARCADE_CONTROLS, Binding, Controls, KeyChanges, KeyMarks, Keymap, PAUSE, RESTART,
};
pub(crate) use mode::{
    ArcadeGame, Asker, Choice, Countdown, Mode, Mouse, Pausing, Ranking, Request, Setup, Study,
    load_setup, read_progress,
};
pub(crate) use panels::{FIGURE_HEIGHT, PADDING, clock};
#[cfg(test)]
pub(crate) use phrase::assert_drawable;
pub(crate) use phrase::{Lang, Phrase, phrases};
pub(crate) use prefs::{Numbers, Prefs, Setting, Values};
pub(crate) use repeat::Repeat;
pub(crate) use text::{LINE, text_width, wrap};
