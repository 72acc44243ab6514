//! The screens around the games. A screen returns a command, and performs none.

pub mod bench_screens;
mod chooser;
mod class;
mod command;
mod footer;
mod gif_frames;
mod help;
mod line;
mod list;
mod menu;
mod notice;
mod page;
mod pause;
mod play;
mod players;
mod preview;
mod quit;
mod scores;
pub mod settings;
mod settings_screen;
mod stack;
mod title;
mod try_out;
mod viewer;
mod widgets;

pub use chooser::{Chooser, FileRow};
pub use class::{ClassScreen, PlayerReport};
pub use command::{Again, Command, FileSource};
#[cfg(target_arch = "wasm32")]
pub use footer::{Hint, LEAVE, START};
pub use gif_frames::GifFrames;
pub use menu::Menu;
pub use notice::Notice;
pub use play::Play;
pub use players::PlayerScreen;
pub use scores::{BEST, Score, ScoreScreen, ScoreTable};
pub use settings::{Overrides, Settings};
pub use settings_screen::SettingsScreen;
pub use stack::{Scene, Shell};
pub use viewer::Viewer;
