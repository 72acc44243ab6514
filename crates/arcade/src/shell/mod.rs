//! The screens around the games. A screen returns a command, and performs none.

pub mod bench_screens;
mod chooser;
mod class;
mod command;
pub(crate) mod file_pages;
mod footer;
mod gif_frames;
mod help;
pub(crate) mod imported;
mod line;
mod list;
mod menu;
mod notice;
mod online;
mod page;
mod pause;
mod picker;
mod play;
pub(crate) mod players;
mod preview;
mod quit;
mod record;
mod report;
pub(crate) mod round_lists;
mod scores;
pub mod settings;
mod settings_screen;
mod stack;
mod title;
pub(crate) mod today;
mod try_out;
mod viewer;
mod widgets;

pub use chooser::{Chooser, FileRow};
pub use class::ClassScreen;
pub use command::{
    Again, ClassCommand, Command, FileSource, LineFor, PickFor, ScoreWish, TableName,
};
pub use footer::{Hint, LEAVE, START};
pub use gif_frames::GifFrames;
pub use imported::Gain;
pub use menu::Menu;
pub use notice::Notice;
pub use online::{Door, RoomEntry, RoomScreen};
pub use picker::Picker;
pub use play::Play;
pub use report::{PlayerReport, spreadsheet_csv};
pub use round_lists::{PlayedRound, UnfinishedRound};
pub use scores::{BEST, Score, ScoreScreen, ScoreTable, table_name};
pub use settings::{Overrides, Settings};
pub use settings_screen::SettingsScreen;
pub use stack::{Scene, Shell};
pub use viewer::Viewer;
