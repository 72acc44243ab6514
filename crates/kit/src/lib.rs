//! What a game is made with: the [`Game`] trait, buttons, random numbers, cells, panels and text.
//!
//! A game that also implements [`Standalone`](crate::Standalone) is a whole program, with a window,
//! a pause, scripts, replays, saves and scores.
mod action;
mod catalog;
mod cells;
pub mod contrast;
mod cycle;
mod event;
mod files;
mod flags;
mod game;
pub mod hanzi;
mod key;
pub mod keyboard;
mod keymap;
pub mod mode;
mod name;
mod panels;
mod phrase;
mod prefs;
mod random;
mod rect;
mod repeat;
mod screen;
pub mod synth;
mod text;
pub mod words;

pub use action::{Action, Button};
pub use action::{Decision, DecisionKind, Seat};
pub use catalog::{Catalog, GameEntry, ProgressOf, Question, Report, ReportColumn};
pub use cycle::{cycle, cycle_among};
pub use event::Event;
pub use files::{FileKind, GivenFile, REPLAY_MAGIC, check_size, decode, has_extension};
pub use flags::{AcceptedFiles, Flag, Flags, Takes};
pub use game::{Game, Sound, Status, TICKS_PER_SECOND};
pub use key::Key;
pub use keymap::{
    ARCADE_CONTROLS, Binding, Controls, KeyChanges, KeyMarks, Keymap, PAUSE, RESTART,
};
pub use mode::{
    ArcadeGame, Asker, Choice, Countdown, Mode, Mouse, Pausing, Ranking, Request, Setup, Study,
    load_setup, read_progress,
};
pub use panels::{FIGURE_HEIGHT, PADDING, clock};
pub use phrase::assert_drawable;
pub use phrase::{Lang, Phrase};
pub use prefs::{Numbers, Prefs, Setting, Values};
pub use random::Random;
pub use rect::Rect;
pub use repeat::Repeat;
pub use screen::{STAGE, Screen};
pub use text::Pen;
pub use text::{LINE, text_width, wrap};
