//! The picture of a lesson being typed.

use std::cmp::Ordering;

use super::keyboard::{Keyboard, draw_hand};
use super::layout::{self, Finger, Hand, Stroke};
use super::lesson::Lesson;
use super::progress::{ORDER, target_time};
use crate::bgi::Color;
use crate::games::typing::COLUMNS;
use crate::games::typing::list::plain;
use crate::games::typing::view::{
    self, ACCURACY, CELL, FIELD, GAP, PANEL_HEIGHT, PREVIEW_CELL, WPM, letter, strip, tile,
};
use crate::kit::{Rect, Screen, phrases};

pub const LETTERS: Rect = strip(6, 42);
const LETTER_PITCH: i32 = 22;
const TEXT_LINES: usize = 4;
const TEXT: Rect = Rect::new(FIELD.x, LETTERS.bottom() + GAP + 1, FIELD.w, 6 * CELL);
const MESSAGE: Rect = strip(TEXT.bottom() + GAP + 1, 30);
const DESK: Rect = strip(MESSAGE.bottom() + GAP, 176);
const KEY_SIZE: i32 = 32;
const HAND_ROOM: i32 = 72;
const FIGURES: Rect = strip(DESK.bottom() + GAP, PANEL_HEIGHT);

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
    width 96, size 1, lines 1 {
        pub TARGET = "Target", "目标速度";
        pub LESSON = "Lesson", "课次";
        FOCUS = "Focus letter", "重点字母";
    }
}

pub fn draw(lesson: &Lesson, screen: &mut Screen) {
    let next = lesson
        .next_char()
        .and_then(|c| layout::stroke(super::super::options::Layout::of(screen.prefs), c));
    draw_letters(lesson, screen, lesson.focus);
    view::framed_cells(screen, TEXT, view::has_just_missed(&lesson.tally, lesson.ticks));
    draw_text(lesson, screen, TEXT, CELL);
    if !view::miss_banner(screen, MESSAGE, &lesson.tally, lesson.ticks) {
        let advice = advice(screen, next);
        view::banner(screen, MESSAGE, (Color::Green, Color::White), &advice);
    }
    screen.plate(DESK, Color::Black);
    draw_keyboard(lesson, screen, Keyboard::new(DESK, KEY_SIZE), next);
    draw_hand(screen, Rect { w: HAND_ROOM, ..DESK }, Hand::Left, next);
    draw_hand(
        screen,
        Rect { x: DESK.right() - HAND_ROOM, w: HAND_ROOM, ..DESK },
        Hand::Right,
        next,
    );
    let figures = [
        (LESSON, lesson.progress.lessons.saturating_add(1).to_string()),
        (FOCUS, lesson.focus.unwrap_or('-').to_string()),
        (WPM, lesson.wpm().whole().to_string()),
        (TARGET, lesson.target_wpm.to_string()),
        (ACCURACY, view::percent(&lesson.tally)),
    ];
    view::figures(screen, FIGURES, &figures);
}

/// Which finger is next.
fn advice(screen: &Screen, next: Option<Stroke>) -> String {
    let lang = screen.lang;
    let Some(next) = next else { return ANY_FINGER.get(lang).into() };
    let (hand, finger) = next.key.finger();
    let finger = match finger {
        Finger::Little => LITTLE,
        Finger::Ring => RING,
        Finger::Middle => MIDDLE,
        Finger::Index => INDEX,
        Finger::Thumb => return THUMB.get(lang).into(),
    };
    let finger = if hand == Hand::Left { LEFT } else { RIGHT }.fill(lang, &[&finger.get(lang)]);
    if next.shift.is_some() { WITH_SHIFT.fill(lang, &[&finger]) } else { finger }
}

fn draw_keyboard(lesson: &Lesson, screen: &mut Screen, keyboard: Keyboard, next: Option<Stroke>) {
    let is_used =
        |key: char| lesson.text.iter().any(|&c| c == key || plain(c).eq_ignore_ascii_case(&key));
    keyboard.draw_guide(screen, next, is_used);
}

/// The letters in the order in which they open, each open one over a bar of its confidence.
pub fn draw_letters(lesson: &Lesson, screen: &mut Screen, lit: Option<char>) {
    screen.panel(LETTERS);
    let mut room = LETTERS.centred(ORDER.len() as i32 * LETTER_PITCH, CELL + 10);
    let (open, target) = (lesson.letters(), target_time(lesson.target_wpm));
    for c in ORDER.chars() {
        let mut column = Rect { w: CELL, ..room.take_left(LETTER_PITCH) };
        let cell = column.take_top(CELL);
        if !open.contains(c) {
            tile(screen, cell, c, (Color::DarkGray, Color::LightGray));
            continue;
        }
        tile(
            screen,
            cell,
            c,
            (if lit == Some(c) { Color::Yellow } else { Color::White }, Color::Black),
        );
        if lesson.focus.is_some() {
            let best = lesson.progress.letters.get(&c).map_or(u32::MAX, |times| times.best);
            let color = if best <= target { Color::LightGreen } else { Color::Yellow };
            screen.meter(column.inset(1), target, best, color);
        }
    }
}

/// The line and column of each character, with no word broken.
fn places(text: &[char]) -> Vec<(usize, usize)> {
    let (mut places, mut line, mut column) = (Vec::new(), 0, 0);
    for word in text.split_inclusive(|&c| c == ' ') {
        if column + word.len() > COLUMNS {
            (line, column) = (line + 1, 0);
        }
        places.extend((column..column + word.len()).map(|column| (line, column)));
        column += word.len();
    }
    places
}

/// The lines around the cursor. Typed letters are green, or red after a slip.
fn draw_text(lesson: &Lesson, screen: &mut Screen, area: Rect, size: i32) {
    let places = places(&lesson.text);
    let last = places.len() - 1;
    let (cursor_line, lines) = (places[lesson.typed.min(last)].0, places[last].0 + 1);
    let first_line = cursor_line.saturating_sub(1).min(lines.saturating_sub(TEXT_LINES));
    let pitch = area.h / TEXT_LINES as i32 - 1;
    let top = area.centred(area.w, pitch * (lines.min(TEXT_LINES) as i32 - 1) + size).y;
    for (index, (&c, &(line, column))) in lesson.text.iter().zip(&places).enumerate() {
        let Some(row) = line.checked_sub(first_line).filter(|&row| row < TEXT_LINES) else {
            continue;
        };
        let cell = Rect::new(area.x + column as i32 * size, top + row as i32 * pitch, size, size);
        match (index.cmp(&lesson.typed), lesson.slipped[index]) {
            (Ordering::Less, true) => tile(screen, cell, c, (Color::Red, Color::White)),
            (Ordering::Less, false) => letter(screen, cell, c, Color::LightGreen),
            (Ordering::Equal, true) => tile(screen, cell, c, (Color::LightRed, Color::Black)),
            (Ordering::Equal, false) => tile(screen, cell, c, (Color::Yellow, Color::Black)),
            (Ordering::Greater, _) => letter(screen, cell, c, Color::White),
        }
    }
}

pub fn draw_preview(lesson: &Lesson, screen: &mut Screen, mut area: Rect) {
    let text = area.take_top(10 * PREVIEW_CELL);
    view::clear_cells(screen, text, PREVIEW_CELL, Color::DarkGray);
    draw_text(lesson, screen, text, PREVIEW_CELL);
    screen.fill(area, Color::Black);
    let next = lesson
        .next_char()
        .and_then(|c| layout::stroke(super::super::options::Layout::of(screen.prefs), c));
    draw_keyboard(lesson, screen, Keyboard::new(area, 2 * PREVIEW_CELL), next);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_moves_to_the_next_line_with_its_space() {
        let text: Vec<char> = format!("{} to be", "a".repeat(27)).chars().collect();
        assert_eq!(places(&text)[27..], [(0, 27), (1, 0), (1, 1), (1, 2), (1, 3), (1, 4)]);
    }
}
