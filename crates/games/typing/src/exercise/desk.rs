//! The picture of an exercise: its text, the finger that is next, the keyboard and the hands.

use std::cmp::Ordering;

use fangkuai_bgi::Color;
use fangkuai_kit::{Rect, Screen, phrases};

use super::Exercise;
use crate::keyboard::{Keyboard, draw_hand};
use crate::latin::plain;
use crate::layout::{self, Finger, Hand, Layout, Stroke};
use crate::text_view::{self, Look};
use crate::view::{self, CELL, FIELD, GAP, PANEL_HEIGHT, PREVIEW_CELL, strip};

/// The strips above and below, which the mode fills.
pub const HEADING: Rect = strip(6, 44);
pub const FIGURES: Rect = strip(DESK.bottom() + GAP, PANEL_HEIGHT);
const TEXT: Rect = Rect::new(FIELD.x, HEADING.bottom() + GAP + 1, FIELD.w, 6 * CELL);
const MESSAGE: Rect = strip(TEXT.bottom() + GAP + 1, 30);
const DESK: Rect = strip(MESSAGE.bottom() + GAP, 176);
const KEY_SIZE: i32 = 32;
const HAND_ROOM: i32 = 72;

phrases! {
    width 160, size 2, lines 1 {
        LEFT = "Left {}", "左手{}";
        RIGHT = "Right {}", "右手{}";
    }
    width 208, size 2, lines 1 {
        LITTLE = "little finger", "小指";
        RING = "ring finger", "无名指";
        MIDDLE = "middle finger", "中指";
        INDEX = "index finger", "食指";
    }
    width MESSAGE.w - CELL, size 2, lines 1 {
        THUMB = "Space, with a thumb", "用拇指按空格键";
        WITH_SHIFT = "{}, with Shift", "{}，另一只手按住 Shift";
        ANY_FINGER = "Type the yellow character", "请打出黄色的字符";
    }
}

/// Until the first key, the keys that the fingers rest on have the fingers' colours.
pub fn draw(exercise: &Exercise, layout: Layout, screen: &mut Screen) {
    let tally = &exercise.tally;
    let now = exercise.watch.now;
    view::framed_cells(screen, TEXT, text_view::PAPER, view::has_just_missed(tally, now));
    text_view::draw(screen, TEXT, CELL, &looks(exercise));
    let next = next_stroke(exercise, layout);
    if !view::miss_banner(screen, MESSAGE, tally, now) {
        view::banner(screen, MESSAGE, view::PLAIN, &advice(screen, next));
    }
    screen.plate(DESK, Color::Black);
    draw_keyboard(exercise, screen, Keyboard::new(DESK, KEY_SIZE, layout), next);
    for (hand, x) in [(Hand::Left, DESK.x), (Hand::Right, DESK.right() - HAND_ROOM)] {
        draw_hand(screen, Rect { x, w: HAND_ROOM, ..DESK }, hand, layout, next);
    }
}

pub fn draw_preview(exercise: &Exercise, layout: Layout, screen: &mut Screen, mut area: Rect) {
    screen.fill(area, Color::Black);
    let text = area.take_top(9 * PREVIEW_CELL);
    view::clear_cells(screen, text, PREVIEW_CELL, text_view::PAPER);
    text_view::draw(screen, text, PREVIEW_CELL, &looks(exercise));
    let keyboard = Keyboard::new(area, 2 * PREVIEW_CELL, layout);
    draw_keyboard(exercise, screen, keyboard, next_stroke(exercise, layout));
}

fn next_stroke(exercise: &Exercise, layout: Layout) -> Option<Stroke> {
    exercise.next_char().and_then(|c| layout::stroke(layout, c))
}

fn looks(exercise: &Exercise) -> Vec<(char, Look)> {
    let look = |index: usize| match (index.cmp(&exercise.typed), exercise.slipped[index]) {
        (Ordering::Less, true) => Look::Wrong,
        (Ordering::Less, false) => Look::Right,
        (Ordering::Equal, true) => Look::CursorAfterSlip,
        (Ordering::Equal, false) => Look::Cursor,
        (Ordering::Greater, _) => Look::Ahead,
    };
    exercise.text.iter().enumerate().map(|(index, &c)| (c, look(index))).collect()
}

/// The message that names the finger for the next key.
fn advice(screen: &Screen, next: Option<Stroke>) -> String {
    let lang = screen.lang;
    let Some(next) = next else { return ANY_FINGER.get(lang).into() };
    let (hand, finger) = next.key.hand_and_finger();
    let finger = match finger {
        Finger::Little => LITTLE,
        Finger::Ring => RING,
        Finger::Middle => MIDDLE,
        Finger::Index => INDEX,
        Finger::Thumb => return THUMB.get(lang).into(),
    };
    let side = if hand == Hand::Left { LEFT } else { RIGHT };
    let finger = side.fill(lang, &[&finger.get(lang)]);
    if next.shift.is_some() { WITH_SHIFT.fill(lang, &[&finger]) } else { finger }
}

fn draw_keyboard(
    exercise: &Exercise,
    screen: &mut Screen,
    keyboard: Keyboard,
    next: Option<Stroke>,
) {
    let is_used =
        |key: char| exercise.text.iter().any(|&c| c == key || plain(c).eq_ignore_ascii_case(&key));
    keyboard.draw_guide(screen, next, !exercise.watch.is_running(), is_used);
}
