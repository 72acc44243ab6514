//! A screen of a game's own, on which a file is checked and corrected before it is played.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::event::Event;
use crate::files::GivenFile;
use crate::frame::Frame;
use crate::key::Key;
use crate::phrase::{Lang, Phrase};
use crate::screen::Screen;

/// Opens the screen for a file. It fails if nothing at all can be made of the file.
pub type OpenReview = fn(&GivenFile) -> Result<Box<dyn FileReview>>;

pub trait FileReview {
    /// Whether the file is one that this screen has written, which is played without a look.
    fn is_settled(&self) -> bool;

    /// Draws the whole stage, with its heading.
    fn draw(&self, screen: &mut Screen);

    fn handle(&mut self, event: Event, frame: Frame) -> Option<ReviewStep>;

    /// Takes the line that [`ReviewStep::TypeLine`] asked for. An error is shown, and the line
    /// stays open.
    fn take_line(&mut self, line: &str) -> Result<()>;

    /// The keys that apply now and what each does, for the footer and the pads.
    fn hints(&self) -> Vec<(Key, Phrase)>;

    /// What the screen shows, for a host that lays it out itself. Such a host sends the settings'
    /// keys, and Enter to accept the file, to `handle`.
    fn sheet(&self, lang: Lang) -> Sheet;

    /// Corrects the row of the sheet that has this index.
    fn correct_row(&mut self, row: usize, correction: &Correction) -> Result<()>;
}

/// A review as a table.
pub struct Sheet {
    /// How the file is read: each setting's name and value, and the key that changes it.
    pub settings: Vec<(Phrase, String, Key)>,
    pub columns: Vec<Phrase>,
    pub rows: Vec<SheetRow>,
    /// What is wrong or in doubt about the whole file.
    pub note: Option<String>,
}

pub struct SheetRow {
    pub line: usize,
    /// One for each column.
    pub cells: Vec<String>,
    pub doubt: Option<Phrase>,
    pub is_struck: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Correction {
    Cell { column: usize, text: String },
    Struck(bool),
}

pub enum ReviewStep {
    TypeLine {
        label: Phrase,
        text: String,
    },
    /// Play this file, keep it in the mode's folder, and put it into links.
    Accept(GivenFile),
    Cancel,
}
