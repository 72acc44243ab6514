//! Drawing the keyboard and the hands.

use super::layout::{self, Finger, HOME_ROW, Hand, Place, Stroke};
use crate::bgi::Color;
use crate::games::typing::view::{CELL, letter};
use crate::kit::{Pen, Rect, Screen};

/// Where each row begins, and the keyboard's width, in quarters of a key.
const INDENTS: [i32; 4] = [0, 6, 7, 9];
const WIDTH: i32 = 58;
const ROWS: i32 = 5;
/// The keys that the index fingers find by their bumps.
const BUMPS: [usize; 2] = [3, 6];

/// A left hand from above: each finger's left and top, over the palm.
const FINGERS: [(Finger, i32, i32); 5] = [
    (Finger::Little, 0, 22),
    (Finger::Ring, 12, 6),
    (Finger::Middle, 24, 0),
    (Finger::Index, 36, 8),
    (Finger::Thumb, 50, 48),
];
const FINGER_WIDTH: i32 = 12;
const FINGER_TIP: i32 = 8;
const PALM: Rect = Rect::new(0, 50, 48, 40);
const HAND_WIDTH: i32 = 62;

/// A keyboard of square keys in the middle of an area.
#[derive(Clone, Copy)]
pub struct Keyboard {
    area: Rect,
    key_size: i32,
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
    pub const fn new(room: Rect, key_size: i32) -> Keyboard {
        Keyboard { area: room.centred(WIDTH * key_size / 4, ROWS * key_size), key_size }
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
    pub fn draw(
        self,
        screen: &mut Screen,
        shifted: bool,
        colors: impl Fn(Place, char) -> (Color, Color),
    ) {
        let blank = [Place::Space, Place::Shift(Hand::Left), Place::Shift(Hand::Right)];
        for (place, c) in layout::keys(super::super::options::Layout::of(screen.prefs), shifted)
            .chain(blank.map(|place| (place, ' ')))
        {
            let (key, (paper, ink)) = (self.key(place), colors(place, c));
            screen.fill(key, paper);
            match place {
                Place::Shift(_) if key.w > 2 * CELL => {
                    screen.text(key, Pen::new(ink).centred(), "Shift")
                }
                Place::Key { .. } if crate::bgi::has_glyph(c) => letter(screen, key, c, ink),
                _ => {}
            }
        }
    }

    /// Lights the keys of the next stroke, and marks each key with its finger's colour. Keys that
    /// the lesson does not use are dim.
    pub fn draw_guide(
        self,
        screen: &mut Screen,
        next: Option<Stroke>,
        is_used: impl Fn(char) -> bool,
    ) {
        let is_next =
            |place| next.is_some_and(|next| next.key == place || next.shift == Some(place));
        self.draw(screen, next.is_some_and(|next| next.shift.is_some()), |place, c| match place {
            _ if is_next(place) => (Color::Yellow, Color::Black),
            Place::Key { .. } | Place::Space if is_used(c) => (Color::LightGray, Color::Black),
            _ => (Color::DarkGray, Color::LightGray),
        });
        let thickness = self.key_size / 8;
        for (place, _) in layout::keys(super::super::options::Layout::of(screen.prefs), false) {
            let key = self.key(place);
            let edge = Rect { y: key.bottom() - thickness, h: thickness, ..key };
            screen.fill(edge, finger_color(place.finger().1));
        }
        for column in BUMPS {
            let key = self.key(Place::Key { row: HOME_ROW, column });
            let bump =
                Rect::new(key.x + key.w / 3, key.bottom() - thickness, key.w / 3, thickness / 2);
            screen.fill(bump, Color::Black);
        }
    }
}

/// A hand in the middle of `room`, with each fingertip in its colour and the next finger lit.
pub fn draw_hand(screen: &mut Screen, room: Rect, hand: Hand, next: Option<Stroke>) {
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
        let mut pressed = next.into_iter().flat_map(|next| [Some(next.key), next.shift]).flatten();
        if pressed.any(|place| place.finger() == (hand, finger)) {
            screen.fill(whole.inset(-1), Color::Yellow);
            screen.text(Rect { y: whole.y - 14, h: 10, ..whole }, Pen::YELLOW.centred(), "▼");
        } else {
            screen.fill(whole, Color::DarkGray);
        }
        screen.fill(Rect { h: FINGER_TIP, ..whole }, finger_color(finger));
    }
}
