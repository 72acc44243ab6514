//! The screen of a lone player, and the parts that versus shares with it.

pub mod cells;
pub mod layout;
pub mod news;
pub mod panels;

use fangkuai_kit::{LINE, Pen, Phrase, Rect, Screen};
use layout::{CELL, FIELD, FIGURES, GAP, HANDLING, HOLD, KEYS, NEWS, NEXT, RECORD};
use news::Headline;
use panels::Figures;

use super::rules::field::Field;
use super::rules::stack::{COLUMNS, VISIBLE_ROWS};
use crate::piece::Piece;

const SMALL_CELL: i32 = 10;

/// What a mode adds to the picture of its field.
pub struct Extras {
    pub title: Phrase,
    pub figures: Figures,
    /// Announced for a clear that completes ten more lines.
    pub lap: Option<Headline>,
    pub hint: Option<Piece>,
}

/// Returns the room in the narrow panel beside the coming pieces, which the mode fills.
pub fn draw<R>(field: &Field<R>, screen: &mut Screen, extras: Extras) -> Rect {
    cells::field(field, extras.hint, screen, FIELD, 2);
    panels::handling(extras.title, field.handling, screen, HANDLING);
    cells::hold(&field.position, screen, HOLD, CELL);
    news::announce(field, extras.lap, screen, NEWS);
    panels::figures(field, extras.figures, screen, FIGURES);
    cells::next(&field.position, screen, NEXT, CELL);
    panels::keys(screen, KEYS);
    screen.panel(RECORD)
}

pub fn draw_preview<R>(field: &Field<R>, screen: &mut Screen, area: Rect) {
    let well = area.centred(COLUMNS * SMALL_CELL, VISIBLE_ROWS * SMALL_CELL);
    cells::field(field, None, screen, well, 0);
    let hold = Rect::new(well.x - GAP - 72, well.y - 2, 72, 56);
    cells::hold(&field.position, screen, hold, SMALL_CELL);
    let next = Rect { x: well.right() + GAP, h: well.h + 4, ..hold };
    cells::next(&field.position, screen, next, SMALL_CELL);
    let mut room = screen.panel(Rect { y: next.bottom() - hold.h, ..hold });
    let (label, lines) = panels::lines(field);
    screen.text(room.take_top(LINE), Pen::WHITE.centred(), label);
    screen.text(room, Pen::YELLOW.size(2).centred(), lines);
}
