//! Where the parts of a game's screen lie, in each frame.

use fangkuai_kit::{Frame, LINE, PADDING, Rect};

use crate::grid::board_area;
use crate::widgets::{GAP, SIDEBAR};

const ROW: i32 = 26;

#[derive(Clone, Copy)]
pub struct Layout {
    pub board: Rect,
    /// The panel of the players, the headline, and a row for each player.
    pub players: Rect,
    pub headline: Rect,
    pub seats: [Rect; 2],
    /// The panel of the facts or of the review, and the room inside it.
    pub facts: Rect,
    pub room: Rect,
    /// The panel of keys and buttons. A phone has its pads instead.
    pub keys: Option<Rect>,
    pub button_height: i32,
}

/// The parts of the review's panel.
pub struct ReviewLayout {
    pub back: Rect,
    pub forward: Rect,
    pub counter: Rect,
    pub chart: Rect,
    pub odds: Rect,
    pub notes: Rect,
    /// For a sentence about the move on show. It takes the place of the notes and, in a strip, of
    /// the counter and the odds too.
    pub sentence: Rect,
}

impl Layout {
    pub const fn of(frame: Frame) -> Layout {
        let board = board_area(frame, 54);
        match frame {
            Frame::Desk => {
                let players = Rect { h: 96, ..SIDEBAR };
                let facts = Rect { y: 104, h: 169, ..SIDEBAR };
                let below = facts.bottom() + 4;
                let mut room = players.inset(PADDING);
                Layout {
                    board,
                    players,
                    headline: room.take_top(ROW),
                    seats: [room.take_top(ROW), room.take_top(ROW)],
                    facts,
                    room: facts.inset(PADDING),
                    keys: Some(Rect { y: below, h: SIDEBAR.bottom() - below, ..SIDEBAR }),
                    button_height: 22,
                }
            }
            Frame::Upright => {
                let facts = Rect::new(0, board.bottom(), 320, 480 - board.bottom());
                Layout {
                    board,
                    players: Rect::new(0, 0, 320, board.y),
                    headline: Rect::new(4, 3, 312, 22),
                    seats: [Rect::new(3, 25, 156, ROW), Rect::new(161, 25, 156, ROW)],
                    facts,
                    room: facts.inset(4),
                    keys: None,
                    button_height: Frame::TARGET,
                }
            }
            Frame::Sideways => {
                let facts = Rect::new(320, 86, 160, 234);
                Layout {
                    board,
                    // The headline needs the column's whole width, so it stands above the panel.
                    players: Rect::new(320, 28, 160, 58),
                    headline: Rect::new(320, 0, 160, 28),
                    seats: [Rect::new(323, 31, 154, ROW), Rect::new(323, 57, 154, ROW)],
                    facts,
                    room: facts.inset(5),
                    keys: None,
                    button_height: Frame::TARGET,
                }
            }
        }
    }

    /// The same, where a computer's lowest panel holds only so many rows of buttons. The facts'
    /// panel gets the room that is left.
    pub fn with_rows_of_keys(frame: Frame, rows: i32) -> Layout {
        let mut layout = Layout::of(frame);
        if let Some(keys) = &mut layout.keys {
            let spare = keys.h - (rows * (layout.button_height + GAP) - GAP + 2 * PADDING);
            keys.take_top(spare);
            layout.facts.h += spare;
            layout.room.h += spare;
        }
        layout
    }

    /// A game's layout while its review is open, which needs room for sentences.
    pub fn of_review(frame: Frame) -> Layout {
        Layout::with_rows_of_keys(frame, 5)
    }

    /// Whether the facts' panel is a low strip, whose contents stand side by side.
    pub fn is_strip(&self) -> bool {
        self.room.w > 2 * self.room.h
    }

    pub fn review(&self) -> ReviewLayout {
        let mut room = self.room;
        if self.is_strip() {
            let mut top = room.take_top(52);
            top.take_top(2);
            let (back, forward) = (top.take_left(44), top.take_right(44));
            room.take_top(6);
            let sentence = room;
            let notes = room.take_right(150);
            room.take_right(12);
            let (counter, odds) = (room.take_top(LINE), room.take_top(LINE));
            return ReviewLayout {
                back,
                forward,
                counter,
                chart: top.centred(top.w - 8, top.h),
                odds,
                notes,
                sentence,
            };
        }
        let mut counter = room.take_top(self.button_height);
        let width = self.button_height.max(26);
        let (back, forward) = (counter.take_left(width), counter.take_right(width));
        room.take_top(6);
        let chart = room.take_top(room.h - 6 * LINE - 4);
        room.take_top(4);
        let odds = room.take_top(LINE);
        ReviewLayout {
            back,
            forward,
            counter,
            chart,
            odds,
            notes: Rect { h: 2 * LINE, ..room },
            sentence: room,
        }
    }
}
