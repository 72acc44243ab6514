//! The picture of an exercise: its text, the finger that is next, the keyboard and the hands.

use std::cmp::Ordering;

use fangkuai_bgi::Color;
use fangkuai_kit::{Frame, Rect, Screen, phrases};

use super::Exercise;
use crate::keyboard::{Keyboard, draw_hand};
use crate::latin::plain;
use crate::layout::{self, Finger, Hand, Layout, Stroke};
use crate::text_view::{self, Look};
use crate::view::{self, CELL, MESSAGE_HEIGHTS, PREVIEW_CELL, strip};

pub const HEADING_HEIGHTS: [i32; 3] = [44, 44, 38];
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
    width view::DESK_WIDTH - CELL, size 2, lines 1 {
        THUMB = "Space, with a thumb", "用拇指按空格键";
        WITH_SHIFT = "{}, with Shift", "{}，另一只手按住 Shift";
        ANY_FINGER = "Type the yellow character", "请打出黄色的字符";
    }
}

/// Where the parts of an exercise lie. The mode fills the heading and the figures. On a phone the
/// text and the message are in the upper half, since its keyboard covers the lower.
pub struct Places {
    pub heading: Rect,
    text: Rect,
    message: Rect,
    desk: Rect,
    pub figures: Rect,
}

impl Places {
    pub fn of(frame: Frame) -> Places {
        let mut page = view::page(frame);
        let heading = strip(&mut page, frame, HEADING_HEIGHTS);
        let text = strip(&mut page, frame, [122, 144, 86]).inset(1);
        let message = strip(&mut page, frame, MESSAGE_HEIGHTS);
        let desk = strip(&mut page, frame, [176, 116, 106]);
        Places { heading, text, message, desk, figures: page }
    }
}

/// Until the first key, the keys that the fingers rest on have the fingers' colours.
pub fn draw(exercise: &Exercise, layout: Layout, screen: &mut Screen) {
    let Places { text, message, desk, .. } = Places::of(screen.frame);
    let tally = &exercise.tally;
    let now = exercise.watch.now;
    view::framed(screen, text, text_view::PAPER, view::has_just_missed(tally, now));
    text_view::draw(screen, text, CELL, &looks(exercise));
    let next = next_stroke(exercise, layout);
    if !view::miss_banner(screen, message, tally, now) {
        view::banner(screen, message, view::PLAIN, &advice(screen, next));
    }
    screen.plate(desk, Color::Black);
    let key_size = if screen.frame.is_phone() { 20 } else { 32 };
    draw_keyboard(exercise, screen, Keyboard::new(desk, key_size, layout), next);
    if screen.frame == Frame::Upright {
        return;
    }
    // On a phone the hands lie lower, to leave room for the mark above a finger.
    let y = desk.y + if screen.frame.is_phone() { 6 } else { 0 };
    for (hand, x) in [(Hand::Left, desk.x), (Hand::Right, desk.right() - HAND_ROOM)] {
        draw_hand(screen, Rect::new(x, y, HAND_ROOM, desk.h), hand, layout, next);
    }
}

pub fn draw_preview(exercise: &Exercise, layout: Layout, screen: &mut Screen, mut area: Rect) {
    screen.fill(area, Color::Black);
    let text = area.take_top(9 * PREVIEW_CELL);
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
