//! Where the parts of the analysis board's screen lie, in each frame.

use fangkuai_kit::{Frame, LINE, Rect};

use crate::grid::board_area;
use crate::widgets::SIDEBAR;

pub const MARGIN: i32 = 6;

pub struct Layout {
    pub board: Rect,
    pub heading: Rect,
    pub headline: Rect,
    pub rule: Rect,
    pub move_number: Rect,
    /// The engine's panel, and the places of its three moves.
    pub engine: Rect,
    pub moves: [Rect; 3],
    /// The tree's panel. Its positions are too small for a finger, so a phone has only its buttons.
    pub tree: Rect,
    pub steppers: Rect,
    pub stepper_rows: usize,
    pub note: Rect,
    /// The panel of buttons. A phone has its pads instead.
    pub tools: Option<Rect>,
}

impl Layout {
    pub fn of(frame: Frame) -> Layout {
        let board = board_area(frame, 40);
        match frame {
            Frame::Desk => Layout {
                board,
                heading: Rect { h: 54, ..SIDEBAR },
                headline: Rect::new(466, 10, 164, 22),
                rule: Rect::new(466, 32, 96, 20),
                move_number: Rect::new(466, 32, 164, 20),
                engine: Rect { y: 62, h: 112, ..SIDEBAR },
                moves: [0, 1, 2].map(|rank| Rect::new(466, 90 + rank * LINE, 164, LINE)),
                tree: Rect { y: 178, h: 108, ..SIDEBAR },
                steppers: Rect::new(466, 262, 164, 18),
                stepper_rows: 1,
                note: Rect { y: 290, h: 42, ..SIDEBAR },
                tools: Some(Rect { y: 336, h: 120, ..SIDEBAR }),
            },
            Frame::Upright => Layout {
                board,
                heading: Rect::new(0, 0, 320, 40),
                headline: Rect::new(6, 0, 200, 40),
                rule: Rect::new(214, 2, 100, LINE),
                move_number: Rect::new(214, 20, 100, LINE),
                engine: Rect::new(0, 360, 320, 41),
                moves: [0, 1, 2].map(|rank| Rect::new(2 + rank * 106, 362, 104, Frame::TARGET)),
                note: Rect::new(0, 400, 320, 40),
                tree: Rect::new(0, 439, 320, 41),
                steppers: Rect::new(2, 441, 316, Frame::TARGET),
                stepper_rows: 1,
                tools: None,
            },
            Frame::Sideways => Layout {
                board,
                // The headline needs the column's whole width, so it stands above the panel.
                heading: Rect::new(320, 26, 160, 24),
                headline: Rect::new(320, 0, 160, 26),
                rule: Rect::new(324, 29, 76, LINE),
                move_number: Rect::new(400, 29, 76, LINE),
                engine: Rect::new(320, 49, 160, 121),
                moves: [0, 1, 2].map(|rank| Rect::new(323, 52 + rank * 39, 154, Frame::TARGET)),
                note: Rect::new(320, 169, 160, 69),
                tree: Rect::new(320, 237, 160, 83),
                steppers: Rect::new(321, 240, 158, 77),
                stepper_rows: 2,
                tools: None,
            },
        }
    }
}
