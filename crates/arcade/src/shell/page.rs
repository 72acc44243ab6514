//! What every screen outside a round has in common.

use fangkuai_kit::{Event, Key, Screen};

use super::command::Command;
use super::footer::Hint;
use super::settings::Settings;

pub trait Page: std::any::Any {
    /// The `mode` of the `state` line.
    fn name(&self) -> &'static str;

    /// Lays the page out for the settings' frame, when it comes into view and when a phone is turned.
    fn fit(&mut self, _settings: &Settings) {}

    /// The chosen tab and row, whose changes are heard.
    fn choice(&self) -> (usize, usize) {
        (0, 0)
    }

    fn handle(&mut self, event: Event, settings: &mut Settings) -> Option<Command>;

    /// Returns whether the picture may have changed.
    fn tick(&mut self) -> bool {
        false
    }

    /// Whether the page wants every key as it is pressed, without repeats.
    fn takes_raw_keys(&self) -> bool {
        false
    }

    /// Takes the line that the page has asked for. An error is shown, and the line stays open.
    fn take_line(&mut self, _line: &str) -> anyhow::Result<()> {
        Ok(())
    }

    /// Draws all but the footer.
    fn draw(&self, screen: &mut Screen, settings: &Settings);

    fn hints(&self) -> Vec<Hint>;
}

/// The keys that repeat while they are held, outside play.
pub const REPEATING: [Key; 11] = [
    Key::Left,
    Key::Right,
    Key::Up,
    Key::Down,
    Key::PageUp,
    Key::PageDown,
    Key::Backspace,
    Key::Char('['),
    Key::Char(']'),
    Key::Char(','),
    Key::Char('.'),
];
