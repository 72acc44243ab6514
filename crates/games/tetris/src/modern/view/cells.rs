//! Cells: how each kind looks, the held piece and the coming ones.

use fangkuai_bgi::{Color, Fill};
use fangkuai_kit::{LINE, Pen, Phrase, Rect, Screen, phrases};

use crate::modern::controls::HOLD_LABEL;
use crate::modern::rules::dealer::PREVIEWS;
use crate::modern::rules::position::Position;
use crate::modern::settings::PATTERNS;
use crate::piece::{Kind, Piece};

/// The palette has no orange for the L, so brown shows this EGA colour.
pub const ORANGE: u8 = 0b100_110;
/// Smaller cells have no room for a border.
const SMALLEST_WITH_BORDER: i32 = 5;

phrases! {
    width 48, size 1, lines 1 {
        NEXT = "Next", "下一块";
    }
}

/// How a cell is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    pub color: Color,
    /// For players who cannot tell the colours apart.
    pattern: Fill,
}

pub fn look(kind: Option<Kind>) -> Look {
    let twice = |[a, b, c, d]: [u8; 4]| Fill::User([a, b, c, d, a, b, c, d]);
    let (color, pattern) = match kind {
        Some(Kind::I) => (Color::LightCyan, Fill::Line),
        Some(Kind::J) => (Color::LightBlue, twice([0xCC; 4])),
        Some(Kind::L) => (Color::Brown, twice([0xFF, 0xFF, 0xCC, 0xCC])),
        Some(Kind::O) => (Color::Yellow, Fill::Solid),
        Some(Kind::S) => (Color::LightGreen, twice([0x33, 0x66, 0xCC, 0x99])),
        Some(Kind::T) => (Color::LightMagenta, Fill::Interleave),
        Some(Kind::Z) => (Color::LightRed, Fill::Backslash),
        None => (Color::LightGray, Fill::Solid),
    };
    Look { color, pattern }
}

pub fn block(screen: &mut Screen, cell: Rect, look: Look) {
    block_within(screen, cell, look, cell);
}

/// Draws the part of a block that lies within `bounds`.
pub fn block_within(screen: &mut Screen, cell: Rect, Look { color, pattern }: Look, bounds: Rect) {
    if cell.w < SMALLEST_WITH_BORDER {
        return screen.fill(overlap(cell, bounds), color);
    }
    screen.fill(overlap(cell, bounds), Color::Blue);
    screen.fill(overlap(cell.inset(1), bounds), color);
    if screen.prefs.is_on(&PATTERNS) {
        screen.shade(overlap(cell.inset(cell.w / 5), bounds), pattern, color);
    }
}

/// What two rectangles share. If that is nothing, a side is not positive, and fills skip it.
pub fn overlap(one: Rect, other: Rect) -> Rect {
    let (x, y) = (one.x.max(other.x), one.y.max(other.y));
    Rect::new(x, y, one.right().min(other.right()) - x, one.bottom().min(other.bottom()) - y)
}

/// The held piece is grey until it can be taken again.
pub fn hold(position: &Position, screen: &mut Screen, area: Rect, size: i32) {
    let room = tray(screen, area, HOLD_LABEL);
    if let Some(kind) = position.held {
        let mut look = look(Some(kind));
        if !position.may_hold {
            look.color = Color::LightGray;
        }
        lone_piece(screen, room, size, kind, look);
    }
}

pub fn next(position: &Position, screen: &mut Screen, area: Rect, size: i32) {
    let mut room = tray(screen, area, NEXT).inset(2);
    let height = room.h / PREVIEWS as i32;
    for kind in position.dealer.previews() {
        lone_piece(screen, room.take_top(height), size, kind, look(Some(kind)));
    }
}

/// A panel with a heading over a black ground. Returns that ground.
fn tray(screen: &mut Screen, area: Rect, heading: Phrase) -> Rect {
    screen.panel(area);
    let mut room = area.inset(1);
    screen.text(room.take_top(LINE + 2), Pen::WHITE.centred(), heading);
    screen.fill(room, Color::Black);
    room
}

fn lone_piece(screen: &mut Screen, area: Rect, size: i32, kind: Kind, look: Look) {
    let cells = Piece::new(kind).sorted_cells();
    let [(left, _), .., (right, _)] = cells;
    let rows = if kind == Kind::I { 1 } else { 2 };
    let bottom = Piece::new(kind).bottom();
    let area = area.centred((right - left + 1) * size, rows * size);
    for (x, y) in cells {
        let (x, y) = (area.x + (x - left) * size, area.bottom() - (bottom - y + 1) * size);
        block(screen, Rect::new(x, y, size, size), look);
    }
}
