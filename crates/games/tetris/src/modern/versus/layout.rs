//! Where the parts of a match's two sides stand, in each frame.

use fangkuai_kit::{Frame, LINE, Rect};

use crate::modern::view::layout::well;

/// A part that is `None` is left out in that frame.
pub struct SideLayout {
    /// The wins stand beside the name, or under it if there is room for two lines.
    pub name: Rect,
    pub well: Rect,
    /// The held piece and the coming ones.
    pub trays: Option<[Rect; 2]>,
    pub tray_cell: i32,
    pub news: Option<Rect>,
    pub figures: Option<Rect>,
}

/// The first side is 0.
pub fn of(frame: Frame, side: usize) -> SideLayout {
    match (frame, side) {
        (Frame::Desk, _) => desk(6 + 320 * side as i32),
        (Frame::Sideways, _) => sideways(2 + 240 * side as i32),
        (Frame::Upright, 0) => SideLayout {
            name: Rect::new(2, 2, 202, 44),
            well: well(14, 96, 19),
            trays: Some([Rect::new(209, 236, 58, 54), Rect::new(270, 236, 50, 242)]),
            tray_cell: 11,
            news: Some(Rect::new(206, 296, 64, 6 * LINE)),
            figures: None,
        },
        // Two wells of a size to play in do not fit side by side.
        (Frame::Upright, _) => SideLayout {
            name: Rect::new(208, 2, 110, 44),
            well: well(227, 68, 8),
            trays: None,
            tray_cell: 0,
            news: None,
            figures: None,
        },
    }
}

fn desk(x: i32) -> SideLayout {
    SideLayout {
        name: Rect::new(x, 6, 308, 28),
        well: well(x + 78, 70, 16),
        trays: Some([Rect::new(x, 68, 64, 66), Rect::new(x + 244, 68, 64, 226)]),
        tray_cell: 13,
        news: Some(Rect::new(x, 142, 64, 6 * LINE)),
        figures: Some(Rect::new(x, 400, 308, 54)),
    }
}

fn sideways(x: i32) -> SideLayout {
    SideLayout {
        name: Rect::new(x, 2, 82, 44),
        well: well(x + 95, 36, 14),
        trays: Some([Rect::new(x, 48, 82, 48), Rect::new(x, 98, 82, 148)]),
        tray_cell: 10,
        news: Some(Rect::new(x, 247, 82, 4 * LINE)),
        figures: None,
    }
}
