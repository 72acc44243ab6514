//! fangkuai's typing game: falling letters and words, a course, a trainer, a test and spelling.
//!
//! [`GAME`] is the entry that an arcade lists. It declares seven modes, the game's settings and its
//! columns in the report of a class. [`list_words`] serves `fangkuai typing --list`.
//!
//! # The modules
//!
//! Each mode is a module with a setup, rules and a view. The setup holds what a round depends on
//! besides its seed, and opens the round. The rules take actions tick by tick, and the view only
//! draws.
//!
//! | mode | module | its round |
//! |---|---|---|
//! | `classic` | `classic` | `Letters`, which fall |
//! | `words` | `words` | `Words`, which fall |
//! | `course` | `course` | a `Lesson` of a fixed plan, which earns stars |
//! | `trainer` | `trainer` | a `Lesson` on the open letters, which may open the next |
//! | `test` | `timed` | a `Test` against the clock |
//! | `race` | `race` | a `Race` against computers, or against people in a room |
//! | `spelling` | `spelling` | a `Spelling` of hidden words, whose misses come again on later days |
//!
//! The modes share these parts:
//!
//! - An `Exercise` is a text to copy, in which a wrong key does not move the cursor. Both kinds of
//!   lesson hold one.
//! - A `Tally` counts a round's keystrokes. A finished lesson or test goes into the player's
//!   `History`, which the results screen (`charts`) and the class report (`report`) read.
//! - A `WordList` is the built-in list or a teacher's. `reader` makes a table from a file,
//!   `list_review` lets her correct that, and a setup holds the result as a `ChosenList`.
//! - `pinyin` gives a list of Chinese words its readings, which are then played as its words.
//! - `layout` says which key and finger type a character, and `latin` says which plain key may
//!   stand in for an accented letter.
//!
//! # Example
//!
//! This opens a round of falling letters and types one of them.
//!
//! ```
//! use fangkuai_kit::Action;
//!
//! let classic = fangkuai_typing::GAME.modes[0];
//! let setup = (classic.setup)(None)?;
//! let mut round = setup.open(1)?;
//!
//! let letter: char = serde_json::from_value(round.state()["letters"][0]["char"].clone())?;
//! round.tick(&[Action::Char(letter)], &mut Vec::new());
//! assert_eq!(round.status().score, 1);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod charts;
mod chosen_list;
mod classic;
mod controls;
mod course;
mod exercise;
mod field;
#[cfg(test)]
mod frame_tests;
mod glyph;
mod grid;
mod history;
mod keyboard;
mod latin;
mod layout;
mod list;
mod list_choices;
mod list_review;
mod list_summary;
mod pinyin;
mod race;
mod reader;
mod report;
mod settings;
mod settled;
mod spelling;
mod tally;
mod text_view;
mod timed;
mod trainer;
mod view;
mod word;
mod words;

pub use chosen_list::list_words;
use fangkuai_kit::{GameEntry, Newcomer};
pub use pinyin::dictionary::load_readings;
#[cfg(feature = "readings")]
pub use pinyin::dictionary::readings_as_text;
pub use race::ROOM_MODE;
#[cfg(feature = "spreadsheets")]
pub use reader::spreadsheet::spreadsheet_as_text;
pub use reader::{is_spreadsheet, lacks_readings};

/// The typing game, as an arcade lists it.
pub static GAME: GameEntry = GameEntry {
    name: controls::GAME_NAME,
    title: controls::TYPING,
    help: "Play the typing game, or learn to touch-type",
    examples: &[
        "typing --mode course",
        "typing --mode words --words spelling.txt",
        "typing --words vocabulary.csv --list",
    ],
    modes: &[
        &classic::MODE,
        &course::MODE,
        &trainer::MODE,
        &words::MODE,
        &timed::MODE,
        &race::MODE,
        &spelling::MODE,
    ],
    newcomer: Some(Newcomer { mode: &course::MODE, choices: "{}" }),
    controls: &[&controls::EVERY_BUTTON],
    settings: &[&settings::TARGET_WPM, &settings::LAYOUT],
    report: Some(report::REPORT),
    ..GameEntry::EMPTY
};
