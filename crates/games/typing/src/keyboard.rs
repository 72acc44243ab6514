//! Drawing the keyboard and the hands.

use fangkuai_bgi::Color;
use fangkuai_kit::{Pen, Rect, Screen};

use super::glyph::letter;
use super::latin::is_playable;
use super::layout::{self, BUMPS, Finger, HOME_COLUMNS, HOME_ROW, Hand, Layout, Place, Stroke};
use super::view::{CELL, Colors};

/// Where each row begins, and the keyboard's width, in quarters of a key.
const INDENTS: [i32; 4] = [0, 6, 7, 9];
const WIDTH: i32 = 58;
const ROWS: i32 = 5;
/// A key that plays no part: only its outline and its character show.
pub const UNUSED: Colors = (Color::Black, Color::LightGray);

/// A left hand from above: each finger's left and top, over the palm.
const FINGERS: [(Finger, i32, i32); 5] = [
    (Finger::Little, 0, 22),
    (Finger::Ring, 12, 6),
    (Finger::Middle, 24, 0),
    (Finger::Index, 36, 8),
    (Finger::Thumb, 50, 48),
];
const FINGER_WIDTH: i32 = 12;
const FINGER_TIP: i32 = 12;
const PALM: Rect = Rect::new(0, 50, 48, 40);
const HAND_WIDTH: i32 = 62;

/// A keyboard of square keys in the middle of an area.
#[derive(Clone, Copy)]
pub struct Keyboard {
    area: Rect,
    key_size: i32,
    layout: Layout,
}

fn finger_color(finger: Finger) -> Color {
    match finger {
        Finger::Little => Color::LightMagenta,
        Finger::Ring => Color::LightCyan,
        Finger::Middle => Color::LightGreen,
        Finger::Index => Color::LightRed,
        Finger::Thumb => Color::White,
    }
}

impl Keyboard {
    pub const fn new(room: Rect, key_size: i32, layout: Layout) -> Keyboard {
        Keyboard { area: room.centred(WIDTH * key_size / 4, ROWS * key_size), key_size, layout }
    }

    pub fn key(self, place: Place) -> Rect {
        let (row, left, width) = match place {
            Place::Key { row, column } => (row as i32, INDENTS[row] + 4 * column as i32, 4),
            Place::Shift(Hand::Left) => (3, 0, 9),
            Place::Shift(Hand::Right) => (3, 49, 9),
            Place::Space => (4, 16, 26),
        };
        let x = |quarters: i32| self.area.x + quarters * self.key_size / 4;
        let y = self.area.y + row * self.key_size;
        Rect::new(x(left), y, x(left + width) - x(left), self.key_size).inset(1)
    }

    /// Draws each key in the paper and ink that `colors` gives for its place and character.
    pub fn draw(self, screen: &mut Screen, shifted: bool, colors: impl Fn(Place, char) -> Colors) {
        let blank = [Place::Space, Place::Shift(Hand::Left), Place::Shift(Hand::Right)];
        for (place, c) in layout::keys(self.layout, shifted).chain(blank.map(|place| (place, ' ')))
        {
            let key = self.key(place);
            let (paper, ink) = colors(place, c);
            screen.fill(key, paper);
            if (paper, ink) == UNUSED {
                screen.outline(key, Color::DarkGray);
            }
            match place {
                Place::Shift(_) if key.w > 2 * CELL => {
                    screen.text(key, Pen::new(ink).centred(), "Shift")
                }
                Place::Key { .. } if is_playable(c) || fangkuai_bgi::has_glyph(c) => {
                    letter(screen, Rect { h: key.h - 2, ..key }, c, ink)
                }
                _ => {}
            }
        }
    }

    /// Lights the keys of the next stroke, and marks each key with its finger's colour. Keys that
    /// the lesson does not use are dim. With `shows_home`, each finger's own key has its colour.
    pub fn draw_guide(
        self,
        screen: &mut Screen,
        next: Option<Stroke>,
        shows_home: bool,
        is_used: impl Fn(char) -> bool,
    ) {
        let is_next =
            |place| next.is_some_and(|next| next.key == place || next.shift == Some(place));
        self.draw(screen, next.is_some_and(|next| next.shift.is_some()), |place, c| match place {
            _ if is_next(place) => (Color::Yellow, Color::Black),
            Place::Key { row: HOME_ROW, column }
                if shows_home && HOME_COLUMNS.contains(&column) =>
            {
                (finger_color(place.finger()), Color::Black)
            }
            Place::Key { .. } | Place::Space if is_used(c) => (Color::LightGray, Color::Black),
            _ => UNUSED,
        });
        let thickness = self.key_size / 8;
        for (place, _) in layout::keys(self.layout, false) {
            let key = self.key(place);
            let edge = Rect { y: key.bottom() - thickness, h: thickness, ..key };
            screen.fill(edge, finger_color(place.finger()));
        }
        for column in BUMPS {
            let key = self.key(Place::Key { row: HOME_ROW, column });
            let bump =
                Rect::new(key.x + key.w / 3, key.bottom() - thickness, key.w / 3, thickness / 2);
            screen.fill(bump, Color::Black);
        }
    }
}

/// A hand in the middle of `room`, with the next finger lit. Each fingertip has its colour, and
/// the character of the key that it rests on.
pub fn draw_hand(
    screen: &mut Screen,
    room: Rect,
    hand: Hand,
    layout: Layout,
    next: Option<Stroke>,
) {
    let area = room.centred(HAND_WIDTH, PALM.bottom());
    let placed = |part: Rect| {
        let x = if hand == Hand::Left { part.x } else { HAND_WIDTH - part.right() };
        Rect { x: area.x + x, y: area.y + part.y, ..part }
    };
    let thumb_root = Rect::new(PALM.right() - 2, PALM.y + 18, FINGER_WIDTH + 3, FINGER_WIDTH + 2);
    screen.fill(placed(Rect { x: 1, w: PALM.w - 2, ..PALM }), Color::DarkGray);
    screen.fill(placed(thumb_root), Color::DarkGray);
    for (finger, left, top) in FINGERS {
        let root = if finger == Finger::Thumb { thumb_root.y + 1 } else { PALM.y + 1 };
        let whole = placed(Rect::new(left, top, FINGER_WIDTH, root - top)).inset(1);
        let presses = |place: Place| place.hand_and_finger() == (hand, finger);
        if next.is_some_and(|next| presses(next.key) || next.shift.is_some_and(presses)) {
            screen.fill(whole.inset(-1), Color::Yellow);
            screen.text(Rect { y: whole.y - 14, h: 10, ..whole }, Pen::YELLOW.centred(), "▼");
        } else {
            screen.fill(whole, Color::DarkGray);
        }
        let tip = Rect { h: FINGER_TIP, ..whole };
        screen.fill(tip, finger_color(finger));
        let rests_on = |&column: &usize| presses(Place::Key { row: HOME_ROW, column });
        if let Some(column) = HOME_COLUMNS.into_iter().find(rests_on) {
            letter(screen, tip, layout::character(layout, HOME_ROW, column), Color::Black);
        }
    }
}
