//! What the shell's screens are built of: headings, tabs, buttons, values to change, lists of keys.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Phrase, Rect, STAGE, Screen};

/// The heading lies within the area of a notice, so a notice never leaves half of it showing.
const HEADING: Rect = Rect::new(16, 2, STAGE.w - 32, 32);
/// What is left for a page under its heading.
pub const BODY: Rect = Rect::new(12, 40, STAGE.w - 24, STAGE.h - 46);
/// Between two panels.
pub const GAP: i32 = 6;
pub const TAB_HEIGHT: i32 = 28;
/// The width of each arrow beside a value that can be changed.
const ARROW: i32 = 16;

pub fn heading(screen: &mut Screen, title: &str) {
    screen.text(HEADING, Pen::YELLOW.size(3).centred(), title);
}

/// Marks a row if it is the chosen one, and returns the room for its text.
pub fn row(screen: &mut Screen, area: Rect, chosen: bool) -> Rect {
    if chosen {
        screen.fill(area, Color::Black);
        screen.outline(area, Color::Yellow);
    }
    Rect { x: area.x + 6, w: area.w - 12, ..area }
}

/// A value between two arrows.
pub fn value(screen: &mut Screen, mut area: Rect, value: &str) {
    screen.text(area.take_left(ARROW), Pen::WHITE.centred(), "◄");
    screen.text(area.take_left(area.w - ARROW), Pen::YELLOW.centred(), value);
    screen.text(area, Pen::WHITE.centred(), "►");
}

/// Which way a click at `x` moves a [`value`].
pub fn step_of_click(area: Rect, x: i32) -> i32 {
    if x < area.x + area.w / 2 { -1 } else { 1 }
}

/// Something to click, which lights up under the mouse.
pub fn button(screen: &mut Screen, area: Rect, pen: Pen, label: &str) {
    let hovered = screen.pointer.is_some_and(|pointer| area.contains(pointer));
    screen.plate(area, if hovered { Color::Black } else { Color::Blue });
    screen.text(area.inset(2), pen.centred(), label);
}

fn tab_area(strip: Rect, index: usize, count: usize) -> Rect {
    let edge = |index: usize| strip.x + (strip.w + GAP) * index as i32 / count as i32;
    Rect { x: edge(index), w: edge(index + 1) - edge(index) - GAP, ..strip }
}

pub fn tabs(screen: &mut Screen, strip: Rect, titles: &[Phrase], chosen: usize) {
    for (index, title) in titles.iter().enumerate() {
        let (area, title) = (tab_area(strip, index, titles.len()), title.get(screen.lang));
        if index == chosen {
            screen.panel(area);
            screen.text(area.inset(2), Pen::YELLOW.size(2).centred(), title);
        } else {
            button(screen, area, Pen::new(Color::LightGray).size(2), title);
        }
    }
}

pub fn tab_at(strip: Rect, count: usize, point: (i32, i32)) -> Option<usize> {
    (0..count).find(|&index| tab_area(strip, index, count).contains(point))
}

/// Lines of a label and its keys, in one column if `area` holds them so, and otherwise in two.
pub fn key_columns(screen: &mut Screen, area: Rect, lines: &[(Phrase, Vec<String>)]) {
    let most = (area.h / LINE) as usize;
    let width = if lines.len() <= most { area.w } else { area.w / 2 - PADDING };
    let length = if lines.len() <= most { most } else { lines.len().div_ceil(2).min(most) };
    if lines.len() > most {
        screen.fill(area.centred(1, area.h), Color::LightGray);
    }
    for (x, column) in [area.x, area.right() - width].into_iter().zip(lines.chunks(length)) {
        let mut room = Rect { x, w: width, ..area };
        for (label, keys) in column {
            screen.key_line(&mut room, *label, keys);
        }
    }
}

/// Texts in columns of these widths. The first `left` stand to the left, the others to the right.
pub fn cells<'a>(
    screen: &mut Screen,
    mut room: Rect,
    left: usize,
    cells: impl IntoIterator<Item = (i32, Pen, &'a str)>,
) {
    for (index, (width, pen, text)) in cells.into_iter().enumerate() {
        screen.text(room.take_left(width), if index < left { pen } else { pen.right() }, text);
    }
}
