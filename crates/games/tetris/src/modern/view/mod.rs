//! The screen of a lone player, and the parts that versus shares with it.

pub mod cells;
pub mod layout;
mod motion;
pub mod news;
pub mod panels;
pub mod well;

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, Pen, Phrase, Rect, Screen};
use layout::{GAP, Layout};
use news::Headline;
use panels::Figures;
use well::WellView;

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

/// Draws all but the mode's own panel.
pub fn draw<R>(field: &Field<R>, screen: &mut Screen, layout: &Layout, extras: Extras) {
    if let (Some(area), Some((done, goal))) = (layout.meter, extras.figures.meter) {
        screen.meter(area, done, goal, Color::Yellow);
    }
    if screen.frame.is_phone() {
        panels::large_figures(extras.figures.large, screen, layout.figures);
    } else {
        panels::figures(field, extras.figures, screen, layout.figures);
    }
    let view = WellView { rows_above: 2, hint: extras.hint, ..WellView::of_round(field, screen) };
    view.draw(field, screen, layout.well);
    cells::hold(&field.position, screen, layout.hold, layout.tray_cell);
    cells::next(&field.position, screen, layout.next, layout.tray_cell);
    news::announce(field, extras.lap, screen, layout.news);
    if let Some(area) = layout.handling {
        panels::handling(extras.title, field.handling, screen, area);
    }
    if let Some(area) = layout.keys {
        panels::keys(screen, area);
    }
}

pub fn draw_preview<R>(field: &Field<R>, screen: &mut Screen, area: Rect) {
    let well = area.centred(COLUMNS * SMALL_CELL, VISIBLE_ROWS * SMALL_CELL);
    WellView::of_round(field, screen).draw(field, screen, well);
    let hold = Rect::new(well.x - GAP - 72, well.y - 2, 72, 56);
    cells::hold(&field.position, screen, hold, SMALL_CELL);
    let next = Rect { x: well.right() + GAP, h: well.h + 4, ..hold };
    cells::next(&field.position, screen, next, SMALL_CELL);
    let mut room = screen.panel(Rect { y: next.bottom() - hold.h, ..hold });
    let (label, lines) = panels::lines(field);
    screen.text(room.take_top(LINE), Pen::WHITE.centred(), label);
    screen.text(room, Pen::YELLOW.size(2).centred(), lines);
}
