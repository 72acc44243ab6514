//! One field with its waiting garbage and its effects, in any rectangle. It knows of no match.

use fangkuai_bgi::Color;
use fangkuai_kit::{Rect, Screen};

use super::garbage::Garbage;
use crate::attack::MOST_RISING;
use crate::modern::rules::field::Field;
use crate::modern::rules::stack::{COLUMNS, VISIBLE_ROWS};
use crate::modern::view::well::{BORDER, WellView};

/// The width of the column of waiting garbage, beside cells of this size.
fn meter_width(cell: i32) -> i32 {
    (cell / 2).clamp(3, 8)
}

/// The largest well that fits into `area` with its frame, its garbage and the rows above it.
pub fn well_in(area: Rect, rows_above: i32) -> Rect {
    let width = |cell| COLUMNS * cell + meter_width(cell) + 3 * BORDER;
    let height = |cell| (VISIBLE_ROWS + rows_above) * cell + 2 * BORDER;
    let fitting = (1..).take_while(|&cell| width(cell) <= area.w && height(cell) <= area.h);
    let cell = fitting.last().unwrap_or(1);
    let mut whole = area.centred(width(cell), height(cell)).inset(BORDER);
    whole.take_right(COLUMNS * cell).take_bottom(VISIBLE_ROWS * cell)
}

/// Draws the well, and left of it a column as high as the waiting garbage. Its red rows rise after
/// the next piece.
pub fn draw(field: &Field<Garbage>, view: WellView, screen: &mut Screen, well: Rect) {
    let cell = well.w / COLUMNS;
    let width = meter_width(cell);
    let mut meter = Rect { x: well.x - BORDER - width, w: width, ..well };
    screen.fill(meter.inset(-BORDER), view.frame_color(field));
    screen.fill(meter, Color::Black);
    for row in 1..=field.rules.waiting().min(VISIBLE_ROWS as u32) {
        let color = if row <= MOST_RISING { Color::LightRed } else { Color::Yellow };
        screen.fill(meter.take_bottom(cell).inset(i32::from(cell > 4)), color);
    }
    view.draw(field, screen, well);
}
