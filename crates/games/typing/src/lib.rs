//! The typing game: falling letters and words, a course, a trainer and a timed test.

mod chosen_list;
mod classic;
mod controls;
mod course;
mod exercise;
mod glyph;
mod grid;
mod history;
mod keyboard;
mod latin;
mod layout;
mod list;
mod list_summary;
mod reader;
mod report;
mod review;
mod settings;
mod tally;
mod text_view;
mod timed;
mod trainer;
mod view;
mod word;
mod words;

pub use chosen_list::list_words;
use fangkuai_kit::GameEntry;

pub static GAME: GameEntry = GameEntry {
    name: controls::GAME_NAME,
    title: controls::TYPING,
    help: "Play the typing game, or learn to touch-type",
    examples: &[
        "typing --mode course",
        "typing --mode words --words spelling.txt",
        "typing --words vocabulary.csv --list",
    ],
    modes: &[&classic::MODE, &course::MODE, &trainer::MODE, &words::MODE, &timed::MODE],
    controls: &[&controls::TEXT_AND_ERASE],
    settings: &[&settings::TARGET_WPM, &settings::LAYOUT],
    report: Some(report::REPORT),
    ..GameEntry::EMPTY
};
