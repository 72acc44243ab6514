//! Where everything stands on a lone player's screen, in each frame.

use fangkuai_kit::{Frame, LINE, PADDING, Rect, STAGE};

use crate::modern::rules::stack::{COLUMNS, VISIBLE_ROWS};

pub const GAP: i32 = 8;
/// On the desk: the width of each side of the field, and of its two columns.
pub const SIDE: i32 = 202;
const BOX: i32 = 102;
pub const STRIP: i32 = SIDE - BOX - GAP;

const TOP: i32 = 8;
const BOTTOM: i32 = STAGE.h - GAP;
const HANDLING: Rect = Rect::new(GAP, TOP, STRIP, 4 * LINE + 2 * PADDING);
const HOLD: Rect = Rect::new(HANDLING.right() + GAP, TOP, BOX, HANDLING.h);
pub const NEWS: Rect = Rect::new(2, HOLD.bottom() + 4, HOLD.right() - 2, 6 * LINE);
const NEXT: Rect = Rect::new(STAGE.w - GAP - SIDE, TOP, BOX, 276);

/// A part that is `None` is left out in that frame.
pub struct Layout {
    /// Two rows above it stay free for the piece that enters.
    pub well: Rect,
    pub hold: Rect,
    pub next: Rect,
    /// The size of the held and the coming pieces' cells.
    pub tray_cell: i32,
    pub news: Rect,
    pub figures: Rect,
    /// The goal's meter, where it is not among the figures.
    pub meter: Option<Rect>,
    pub handling: Option<Rect>,
    /// The mode's own panel.
    pub record: Option<Rect>,
    pub keys: Option<Rect>,
}

/// A well with this corner and size of cell.
pub const fn well(x: i32, y: i32, cell: i32) -> Rect {
    Rect::new(x, y, COLUMNS * cell, VISIBLE_ROWS * cell)
}

const DESK: Layout = Layout {
    well: well(220, BOTTOM - 2 - 400, 20),
    hold: HOLD,
    next: NEXT,
    tray_cell: 20,
    news: NEWS,
    figures: Rect::new(GAP, NEWS.bottom() + 4, SIDE, BOTTOM - NEWS.bottom() - 4),
    meter: None,
    handling: Some(HANDLING),
    record: Some(Rect::new(NEXT.right() + GAP, TOP, STRIP, NEXT.h)),
    keys: Some(Rect::new(NEXT.x, NEXT.bottom() + GAP, SIDE, BOTTOM - NEXT.bottom() - GAP)),
};

const UPRIGHT: Layout = Layout {
    well: well(4, 78, 20),
    hold: Rect::new(210, 44, 108, 64),
    next: Rect::new(210, 112, 108, 236),
    tray_cell: 16,
    news: Rect::new(210, 368, 108, 6 * LINE),
    figures: Rect::new(2, 0, 316, 40),
    meter: Some(Rect::new(210, 352, 108, 12)),
    handling: None,
    record: None,
    keys: None,
};

/// The well is smaller, to leave room for the tools under it.
const UPRIGHT_WITH_TOOLS: Layout = Layout {
    well: well(4, 38, 18),
    hold: Rect::new(190, 2, 62, 56),
    next: Rect::new(256, 2, 62, 166),
    tray_cell: 12,
    news: Rect::new(190, 170, 128, 6 * LINE),
    figures: Rect::new(190, 280, 128, 120),
    meter: None,
    record: Some(Rect::new(2, 402, 316, 78)),
    ..UPRIGHT
};

const SIDEWAYS: Layout = Layout {
    well: well(170, 36, 14),
    hold: Rect::new(4, 4, 160, 58),
    next: Rect::new(316, 4, 66, 314),
    tray_cell: 14,
    news: Rect::new(4, 64, 160, 6 * LINE),
    figures: Rect::new(4, 174, 160, 128),
    meter: Some(Rect::new(4, 306, 160, 12)),
    handling: None,
    record: Some(Rect::new(386, 4, STRIP, 314)),
    keys: None,
};

impl Layout {
    pub fn of(frame: Frame) -> &'static Layout {
        match frame {
            Frame::Desk => &DESK,
            Frame::Upright => &UPRIGHT,
            Frame::Sideways => &SIDEWAYS,
        }
    }

    /// Practice's layout, whose tools take the mode's own panel.
    pub fn with_tools(frame: Frame) -> &'static Layout {
        if frame == Frame::Upright { &UPRIGHT_WITH_TOOLS } else { Layout::of(frame) }
    }
}
