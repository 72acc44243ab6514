//! What the keys of the modern modes do to a piece.

use crate::piece::Turn;

/// What a key does, whichever button or seat it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Turn(Turn),
    Hold,
}
