//! What every game is made with: the `Game` trait, keys, random numbers, panels, text and cells.

mod action;
mod cells;
mod event;
mod game;
mod hanzi;
mod key;
mod keymap;
mod mode;
mod panels;
mod phrase;
mod prefs;
mod random;
mod rect;
mod repeat;
mod screen;
mod text;
pub mod words;

pub use action::{Action, Button};
pub use event::Event;
pub use game::{Game, Job, Sound, Status, TICKS_PER_SECOND};
pub use key::Key;
pub use keymap::{Binding, Keymap};
pub use mode::{
    Choice, Controls, Countdown, Mode, Ranking, Setup, cycle, cycle_among, load_setup,
    read_progress,
};
pub use panels::{FIGURE_HEIGHT, PADDING, clock};
#[cfg(test)]
pub use phrase::assert_drawable;
pub(crate) use phrase::phrases;
pub use phrase::{Lang, Phrase};
pub use prefs::{Handling, Layout, Prefs};
pub use random::Random;
pub use rect::Rect;
pub use repeat::Repeat;
pub use screen::{STAGE, Screen};
pub use text::{LINE, Pen, text_width};
