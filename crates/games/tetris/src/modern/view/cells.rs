//! Whatever is made of cells: the field, the held piece and the coming ones.

use fangkuai_bgi::{Color, Fill};
use fangkuai_kit::{LINE, Pen, Phrase, Rect, Screen, phrases};

use crate::modern::controls::HOLD_LABEL;
use crate::modern::rules::dealer::PREVIEWS;
use crate::modern::rules::field::Field;
use crate::modern::rules::position::Position;
use crate::modern::rules::stack::{COLUMNS, HIDDEN_ROWS, ROWS};
use crate::modern::settings::PATTERNS;
use crate::piece::{Kind, Piece};

/// The palette has no orange for the L, so brown shows this EGA colour.
const ORANGE: u8 = 0b100_110;
/// How long the frame lights up after a clear.
const FLASH_TICKS: u32 = 10;
/// From this height of the stack the frame is red.
const DANGER_HEIGHT: i32 = 17;

phrases! {
    width 62, size 1, lines 1 {
        NEXT = "Next", "下一块";
    }
}

/// How a cell is drawn.
#[derive(Clone, Copy)]
struct Look {
    color: Color,
    /// For players who cannot tell the colours apart.
    pattern: Fill,
}

fn look(kind: Option<Kind>) -> Look {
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

fn block(screen: &mut Screen, cell: Rect, Look { color, pattern }: Look) {
    screen.fang_kuai(cell.x, cell.y, cell.w, color);
    if screen.prefs.is_on(&PATTERNS) {
        screen.shade(cell.inset(cell.w / 5), pattern, color);
    }
}

/// Draws the field, and the cells in `rows_above` rows above it.
/// A hint lies under the piece and its ghost.
pub fn field<R>(
    field: &Field<R>,
    hint: Option<Piece>,
    screen: &mut Screen,
    area: Rect,
    rows_above: i32,
) {
    screen.canvas.set_ega_color(Color::Brown, ORANGE);
    let stack = &field.position.stack;
    let size = area.w / COLUMNS;
    let stroke = (size + 4) / 10;
    let first_row = HIDDEN_ROWS - rows_above;
    let place =
        |(x, y)| Rect::new(area.x + x * size, area.y + (y - HIDDEN_ROWS) * size, size, size);
    let places =
        |piece: Piece| piece.cells().into_iter().filter(|&(_, y)| y >= first_row).map(place);
    screen.fill(area.inset(-2), frame_color(field));
    for (x, y) in (first_row..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| (x, y))) {
        let cell = place((x, y));
        if stack.well().is_solid((x, y)) {
            block(screen, cell, look(stack.kind_at((x, y))));
        } else if y >= HIDDEN_ROWS {
            screen.clr_fang_kuai(cell.x, cell.y, size, Color::Black);
            screen.fill(cell.centred(stroke, stroke), Color::DarkGray);
        }
    }
    let Some(piece) = field.position.piece() else { return };
    let look = look(Some(piece.kind));
    if let Some(hint) = hint {
        for cell in places(hint) {
            screen.shade(cell, Fill::Interleave, look.color);
            screen.outline(cell, Color::White);
        }
    }
    for cell in places(piece.landed(stack.well())) {
        for margin in 1..=stroke {
            screen.outline(cell.inset(margin), look.color);
        }
    }
    for cell in places(piece) {
        block(screen, cell, look);
    }
}

pub fn frame_color<R>(field: &Field<R>) -> Color {
    let cleared = field.news.filter(|news| news.clear.lines > 0);
    match cleared {
        Some(news) if field.ticks - news.tick < FLASH_TICKS => Color::Yellow,
        _ if field.position.stack.height() >= DANGER_HEIGHT => Color::LightRed,
        _ => Color::White,
    }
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
