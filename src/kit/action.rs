//! What a player or a computer player does, after key binding. Replays are lists of these.

use serde::{Deserialize, Serialize};

/// Something that a key can be bound to. The names are part of the replay and settings formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    /// The second player's directions.
    Left2,
    Right2,
    Up2,
    Down2,
    Drop,
    Clockwise,
    Anticlockwise,
    HalfTurn,
    Hold,
    Place,
    Undo,
    Hint,
    Pilot,
    Slower,
    Faster,
    Erase,
    Save,
    Numbers,
    Review,
}

/// One input to a game. Within a tick, actions apply in their order.
///
/// A replay file may hold any action with any numbers, so games ignore those that make no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A button goes down. The system's key repeat never sends this again.
    Press(Button),
    /// A button goes up. Pausing releases every button.
    Release(Button),
    /// Like `Press`, for a button that went down this many ticks ago, during the countdown.
    Held(Button, u16),
    /// A typed character, in modes whose controls take text.
    Char(char),
    /// A click on this column and row of the board.
    Point(u8, u8),
    /// A computer player's decision. Each game gives the two numbers their meaning.
    Computer(u8, u32),
}

impl std::fmt::Display for Button {
    /// The name in replays and settings.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}
