//! A screen of a game's own, on which a file is checked and corrected before it is played.

use anyhow::Result;

use crate::event::Event;
use crate::files::GivenFile;
use crate::frame::Frame;
use crate::key::Key;
use crate::phrase::Phrase;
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
