//! What a field remembers of its last piece, for the effects and the sounds. No rule reads it.

use fangkuai_kit::{Sound, TICKS_PER_SECOND};

use super::score::Clear;
use super::stack::{COLUMNS, Stack};
use crate::attack::Spin;
use crate::piece::Piece;

/// From this height of the stack the player is warned.
pub const DANGER_HEIGHT: i32 = 17;
/// The least time between two flashes, so that there are at most three a second.
pub const FLASH_GAP: u32 = TICKS_PER_SECOND / 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landing {
    pub tick: u32,
    /// Where the piece locked, before any row moved.
    pub piece: Piece,
    /// How many rows it fell by a hard drop.
    pub dropped: i32,
    /// The rows that it filled, from the top down.
    pub cleared: Vec<i32>,
    /// How many rows of garbage rose after it.
    pub risen: i32,
    pub clear: Clear,
}

impl Landing {
    /// Adds what is heard besides the lock or the clear itself.
    pub fn add_sounds(&self, sounds: &mut Vec<Sound>) {
        if self.clear.spin != Spin::None {
            sounds.push(Sound::Spin);
        }
        if self.clear.combo > 0 {
            sounds.push(Sound::Combo(self.clear.combo.try_into().unwrap_or(u8::MAX)));
        }
        if self.risen > 0 && self.cleared.is_empty() {
            sounds.push(Sound::Thud);
        }
    }
}

/// The rows that a piece would fill, from the top down.
pub fn rows_filled_by(piece: Piece, stack: &Stack) -> Vec<i32> {
    let cells = piece.cells();
    let is_solid = |cell| cells.contains(&cell) || stack.well().is_solid(cell);
    let rows = piece.bottom() - 3..=piece.bottom();
    rows.filter(|&y| cells.iter().any(|&(_, row)| row == y))
        .filter(|&y| (0..COLUMNS).all(|x| is_solid((x, y))))
        .collect()
}
