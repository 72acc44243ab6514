//! What a window, a page or a script reports.

use super::Key;

/// One report. Points are pixels of the canvas, and may lie outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key went down. The system's own repeats are not reported.
    Down(Key),
    /// A key came up.
    Up(Key),
    /// A character was typed. It follows the `Down` of its key.
    Char(char),
    /// The left button went down at this point.
    Click(i32, i32),
    /// The left button came up at this point.
    ClickEnd(i32, i32),
    /// The mouse moved to this point.
    Pointer(i32, i32),
    /// The wheel turned by this many notches: positive is towards the user, or down a list.
    Wheel(i32),
    /// The player has turned away, and every key counts as released.
    FocusLost,
}
