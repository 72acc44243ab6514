//! What the shell's screens share: the footer, headings, rows that can be chosen, lists of keys.

use crate::bgi::{Color, HEIGHT};
use crate::kit::{Key, LINE, Lang, PADDING, Pen, Phrase, Rect, STAGE, Screen, phrases, text_width};

pub const FOOTER: Rect = Rect::new(0, STAGE.h, STAGE.w, HEIGHT as i32 - STAGE.h);
const HEADING: Rect = Rect::new(16, 8, STAGE.w - 32, 40);
/// The width of each arrow beside a value that can be changed.
const ARROW: i32 = 16;
/// Between a key and its label in the footer.
const KEY_GAP: i32 = 6;

phrases! {
    width 400, size 1, lines 1 {
        pub WINDOW_TITLE = "fangkuai - F1 shows the keys", "方块 fangkuai - 按 F1 查看按键";
    }
    width 96, size 1, lines 1 {
        pub CHOOSE = "Choose", "选择";
        pub CHANGE = "Change", "更改";
        pub START = "Start", "开始";
        pub LEAVE = "Leave", "离开";
        pub PAUSE = "Pause", "暂停";
        pub AGAIN = "Start again", "重新开始";
        pub SOUND = "Sound", "声音";
    }
}

/// Keys and what they do.
pub type Hint = (&'static str, Phrase);

/// Each hint's place in the footer.
fn footer_places(hints: &[Hint], lang: Lang) -> impl Iterator<Item = (Hint, Rect)> {
    let mut room = Rect { x: PADDING, w: FOOTER.w - PADDING, ..FOOTER };
    hints.iter().map(move |&(keys, label)| {
        let width = text_width(keys, 1) + KEY_GAP + text_width(label.get(lang), 1) + 2 * PADDING;
        debug_assert!(width <= room.w + PADDING, "the footer overflows");
        ((keys, label), room.take_left(width))
    })
}

/// The line of keys at the foot of the screen.
pub fn footer(screen: &mut Screen, hints: &[Hint]) {
    screen.fill(FOOTER, Color::Black);
    for ((keys, label), mut place) in footer_places(hints, screen.lang) {
        screen.text(place.take_left(text_width(keys, 1) + KEY_GAP), Pen::YELLOW, keys);
        screen.text(place, Pen::new(Color::LightGray), label);
    }
}

/// The key that a click on the footer stands for, if the hint there names just one.
pub fn footer_key(hints: &[Hint], lang: Lang, click: (i32, i32)) -> Option<Key> {
    let ((keys, _), _) = footer_places(hints, lang).find(|(_, place)| place.contains(click))?;
    keys.parse().ok()
}

pub fn heading(screen: &mut Screen, title: Phrase) {
    screen.text(HEADING, Pen::YELLOW.size(3).centred(), title);
}

/// Marks a row if it is the chosen one, and returns the room for its text.
pub fn row(screen: &mut Screen, area: Rect, chosen: bool) -> Rect {
    if chosen {
        screen.fill(area, Color::Black);
    }
    Rect { x: area.x + 4, w: area.w - 8, ..area }
}

/// A label, and a value between two arrows in the right half.
pub fn choice(screen: &mut Screen, area: Rect, chosen: bool, label: Phrase, value: &str) {
    let room = row(screen, area, chosen);
    screen.text(room, Pen::WHITE, label);
    let mut half = Rect { x: area.x + area.w / 2, w: area.w / 2, ..area };
    screen.text(half.take_left(ARROW), Pen::WHITE.centred(), "◄");
    screen.text(half.take_left(half.w - ARROW), Pen::YELLOW.centred(), value);
    screen.text(half, Pen::WHITE.centred(), "►");
}

/// Which way a click at `x` moves the value of a [`choice`].
pub fn step_of_click(area: Rect, x: i32) -> Option<i32> {
    (x >= area.x + area.w / 2).then_some(if x < area.x + area.w * 3 / 4 { -1 } else { 1 })
}

/// The height that [`key_columns`] takes.
pub fn key_columns_height(screen: &Screen) -> i32 {
    screen.keys.lines().len().div_ceil(2) as i32 * LINE
}

/// The mode's keys in two columns.
pub fn key_columns(screen: &mut Screen, area: Rect) {
    let lines = screen.keys.lines();
    let width = area.w / 2 - PADDING;
    let columns = lines.chunks(lines.len().div_ceil(2).max(1));
    for (x, column) in [area.x, area.right() - width].into_iter().zip(columns) {
        let mut room = Rect { x, w: width, ..area };
        for (label, keys) in column {
            screen.key_line(&mut room, *label, keys);
        }
    }
}
