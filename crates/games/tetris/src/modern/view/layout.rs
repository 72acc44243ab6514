//! Where everything stands on a lone player's screen.

use fangkuai_kit::{LINE, PADDING, Rect, STAGE};

use crate::modern::rules::stack::{COLUMNS, VISIBLE_ROWS};

pub const CELL: i32 = 20;
pub const GAP: i32 = 8;
const TOP: i32 = 8;
const BOTTOM: i32 = STAGE.h - GAP;
pub const FIELD: Rect = Rect::new(220, BOTTOM - 2 - 400, COLUMNS * CELL, VISIBLE_ROWS * CELL);
/// The width of each side of the field, and of its two columns.
pub const SIDE: i32 = 202;
const BOX: i32 = 102;
pub const STRIP: i32 = SIDE - BOX - GAP;

pub const HANDLING: Rect = Rect::new(GAP, TOP, STRIP, 4 * LINE + 2 * PADDING);
pub const HOLD: Rect = Rect::new(HANDLING.right() + GAP, TOP, BOX, HANDLING.h);
pub const NEWS: Rect = Rect::new(2, HOLD.bottom() + 4, HOLD.right() - 2, 6 * LINE);
pub const FIGURES: Rect = Rect::new(GAP, NEWS.bottom() + 4, SIDE, BOTTOM - NEWS.bottom() - 4);
pub const NEXT: Rect = Rect::new(STAGE.w - GAP - SIDE, TOP, BOX, 276);
pub const RECORD: Rect = Rect::new(NEXT.right() + GAP, TOP, STRIP, NEXT.h);
pub const KEYS: Rect = Rect::new(NEXT.x, NEXT.bottom() + GAP, SIDE, BOTTOM - NEXT.bottom() - GAP);
