//! The modern screen: where everything stands.

mod field;
mod news;
mod panels;

use super::rules::Modern;
use super::stack::{COLUMNS, VISIBLE_ROWS};
use crate::bgi::Color;
use crate::kit::{LINE, PADDING, Pen, Rect, STAGE, Screen};

const CELL: i32 = 20;
const SMALL_CELL: i32 = 10;
const GAP: i32 = 8;
const TOP: i32 = 12;
const BOTTOM: i32 = STAGE.h - GAP;
const FIELD: Rect = Rect::new(220, BOTTOM - 2 - 400, COLUMNS * CELL, VISIBLE_ROWS * CELL);
/// The width of each side of the field, and of its two columns.
const SIDE: i32 = 202;
const BOX: i32 = 102;
const STRIP: i32 = SIDE - BOX - GAP;

const HANDLING: Rect = Rect::new(GAP, TOP, STRIP, 4 * LINE + 2 * PADDING);
const HOLD: Rect = Rect::new(HANDLING.right() + GAP, TOP, BOX, HANDLING.h);
const NEWS: Rect = Rect::new(2, HOLD.bottom() + 2, HOLD.right() - 2, 6 * LINE);
const FIGURES: Rect = Rect::new(GAP, NEWS.bottom() + 2, SIDE, BOTTOM - NEWS.bottom() - 2);
const NEXT: Rect = Rect::new(STAGE.w - GAP - SIDE, TOP, BOX, 264);
const RECORD: Rect = Rect::new(NEXT.right() + GAP, TOP, STRIP, NEXT.h);
const KEYS: Rect = Rect::new(NEXT.x, NEXT.bottom() + GAP, SIDE, BOTTOM - NEXT.bottom() - GAP);

pub fn draw(game: &Modern, screen: &mut Screen) {
    field::draw(game, screen, FIELD, 2);
    panels::handling(game, screen, HANDLING);
    field::hold(game, screen, HOLD, CELL);
    news::announce(game, screen, NEWS);
    panels::figures(game, screen, FIGURES);
    field::next(game, screen, NEXT, CELL);
    panels::record(game, screen, RECORD);
    panels::keys(game, screen, KEYS);
    if game.is_over() {
        news::result(game, screen, FIELD);
    }
}

pub fn draw_preview(game: &Modern, screen: &mut Screen, area: Rect) {
    let field = area.centred(COLUMNS * SMALL_CELL, VISIBLE_ROWS * SMALL_CELL);
    field::draw(game, screen, field, 0);
    let hold = Rect::new(field.x - GAP - 72, field.y - 2, 72, 56);
    field::hold(game, screen, hold, SMALL_CELL);
    let next = Rect { x: field.right() + GAP, h: field.h + 4, ..hold };
    field::next(game, screen, next, SMALL_CELL);
    let lines = Rect { y: next.bottom() - hold.h, ..hold };
    let mut room = screen.plate(lines, Color::Green);
    screen.text(room.take_top(LINE), Pen::WHITE.centred(), panels::LINES);
    screen.text(room, Pen::YELLOW.size(2).centred(), game.lines().to_string());
}
