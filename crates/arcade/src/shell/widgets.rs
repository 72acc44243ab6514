//! What the shell's screens are built of: headings, tabs, buttons, values to change, lists of keys.

use fangkuai_bgi::Color;
use fangkuai_kit::{Frame, LINE, Lang, PADDING, Pen, Phrase, Rect, STAGE, Screen, text_width};

/// What is left for a page under its heading, on a computer.
pub const BODY: Rect = Rect::new(12, 40, STAGE.w - 24, STAGE.h - 46);
/// Between two panels.
pub const GAP: i32 = 6;
/// The width of each arrow beside a value that can be changed.
const ARROW: i32 = 16;
/// The closest that lines of Chinese can stand.
const TIGHT_LINE: i32 = 16;
/// The least room between two columns of a table.
const CELL_GAP: i32 = 4;

/// What is left for a page under its heading.
pub fn body(frame: Frame) -> Rect {
    let Rect { w, h, .. } = frame.area();
    if frame.is_phone() { Rect::new(4, 30, w - 8, h - 34) } else { BODY }
}

/// The height of something to click that is so high on a computer.
pub fn height(frame: Frame, on_desk: i32) -> i32 {
    if frame.is_phone() { Frame::TARGET } else { on_desk }
}

/// The heading lies within the area of a notice, so a notice never leaves half of it showing.
pub fn heading(screen: &mut Screen, title: &str) {
    let width = screen.stage().w;
    if screen.frame.is_phone() {
        screen.name(Rect::new(4, 2, width - 8, 26), Pen::YELLOW.size(2).centred(), title);
    } else {
        screen.name(Rect::new(16, 2, width - 32, 32), Pen::YELLOW.size(3).centred(), title);
    }
}

/// So many areas of one width, side by side in `strip`.
pub fn side_by_side(strip: Rect, count: usize, gap: i32) -> impl Iterator<Item = Rect> {
    let edge = move |index: usize| strip.x + (strip.w + gap) * index as i32 / count as i32;
    (0..count).map(move |nth| Rect { x: edge(nth), w: edge(nth + 1) - edge(nth) - gap, ..strip })
}

/// The upper and the lower line of a row that has two.
pub fn two_lines(room: Rect) -> [Rect; 2] {
    let mut lower = room.centred(room.w, 2 * LINE - 2);
    [lower.take_top(LINE - 1), lower]
}

/// A row's name, with a few words beside it or, in a phone's higher rows, under it.
pub fn name_and_detail(screen: &mut Screen, mut room: Rect, name: &str, detail: &str) {
    let light = Pen::new(Color::LightCyan);
    if !detail.is_empty() && screen.frame.is_phone() {
        let [upper, lower] = two_lines(room);
        screen.text(lower, light, detail);
        room = upper;
    } else if !detail.is_empty() {
        let width = (text_width(detail, 1) + PADDING).min(room.w * 3 / 5);
        screen.text(room.take_right(width), light.right(), detail);
    }
    screen.name(room, Pen::WHITE, name);
}

/// Marks a row if it is the chosen one, and returns the room for its text.
pub fn row(screen: &mut Screen, area: Rect, chosen: bool) -> Rect {
    if chosen {
        screen.fill(area, Color::Black);
        screen.outline(area, Color::Yellow);
    } else if screen.frame.is_phone() {
        // Rows of two lines would run into each other without a rule between them.
        screen.fill(Rect::new(area.x + 2, area.bottom() - 1, area.w - 4, 1), Color::Black);
    }
    Rect { x: area.x + 6, w: area.w - 12, ..area }
}

/// A value between two arrows.
pub fn value(screen: &mut Screen, mut area: Rect, value: &str) {
    screen.text(area.take_left(ARROW), Pen::WHITE.centred(), "◄");
    screen.text(area.take_left(area.w - ARROW), Pen::YELLOW.centred(), value);
    screen.text(area, Pen::WHITE.centred(), "►");
}

/// A label over its value, between two arrows.
pub fn choice(screen: &mut Screen, mut room: Rect, label: &str, value: &str) {
    let pen = Pen::WHITE.size(if screen.frame.is_phone() { 2 } else { 1 }).centred();
    screen.text(room.take_left(ARROW), pen, "◄");
    screen.text(room.take_right(ARROW), pen, "►");
    let [upper, lower] = two_lines(room);
    screen.text(upper, Pen::WHITE.centred(), label);
    screen.text(lower, Pen::YELLOW.centred(), value);
}

/// Which way a click at `x` moves a [`value`].
pub fn step_of_click(area: Rect, x: i32) -> i32 {
    if x < area.x + area.w / 2 { -1 } else { 1 }
}

/// Something to click, which lights up under the mouse.
pub fn button(screen: &mut Screen, area: Rect, pen: Pen, label: &str) {
    let hovered = screen.pointer.is_some_and(|pointer| area.contains(pointer));
    screen.target(area);
    screen
        .plate(area, if hovered && !screen.frame.is_phone() { Color::Black } else { Color::Blue });
    screen.text(area.inset(2), pen.centred(), label);
}

/// A strip of tabs.
pub struct Tabs {
    titles: Vec<&'static str>,
    areas: Vec<Rect>,
    size: i32,
}

impl Tabs {
    pub fn new(frame: Frame, mut strip: Rect, titles: &[Phrase], lang: Lang) -> Tabs {
        let titles: Vec<_> = titles.iter().map(|title| title.get(lang)).collect();
        if !frame.is_phone() {
            return Tabs {
                areas: side_by_side(strip, titles.len(), GAP).collect(),
                titles,
                size: 2,
            };
        }
        // A phone has no room for tabs that are all as wide as the widest.
        let (count, gap) = (titles.len() as i32, 3);
        let words = |size| titles.iter().map(|title| text_width(title, size)).sum::<i32>();
        let spare = |size| (strip.w + gap - words(size)) / count;
        let size = if spare(2) >= 2 * GAP { 2 } else { 1 };
        let (spare, right) = (spare(size), strip.right());
        let mut areas = Vec::new();
        for title in &titles {
            let area = strip.take_left(text_width(title, size) + spare);
            areas.push(Rect { w: area.w - gap, ..area });
        }
        if let Some(last) = areas.last_mut() {
            last.w = right - last.x;
        }
        Tabs { titles, areas, size }
    }

    pub fn at(&self, point: (i32, i32)) -> Option<usize> {
        self.areas.iter().position(|area| area.contains(point))
    }

    pub fn draw(&self, screen: &mut Screen, chosen: usize) {
        for (index, (&area, title)) in self.areas.iter().zip(&self.titles).enumerate() {
            if index == chosen {
                screen.panel(area);
                screen.text(area.inset(2), Pen::YELLOW.size(self.size).centred(), title);
            } else {
                button(screen, area, Pen::new(Color::LightGray).size(self.size), title);
            }
        }
    }
}

/// Lines of a label and its keys, in one column if `area` holds them so, and otherwise in two.
pub fn key_columns(screen: &mut Screen, area: Rect, lines: &[(Phrase, Vec<String>)]) {
    let most = (area.h / LINE) as usize;
    let width = if lines.len() <= most { area.w } else { area.w / 2 - PADDING };
    let tightest = (area.h / TIGHT_LINE) as usize;
    let length = if lines.len() <= most { most } else { lines.len().div_ceil(2).min(tightest) };
    let spacing = if length <= most { LINE } else { TIGHT_LINE };
    if lines.len() > most {
        screen.fill(area.centred(1, area.h), Color::LightGray);
    }
    for (x, column) in [area.x, area.right() - width].into_iter().zip(lines.chunks(length)) {
        for (y, (label, keys)) in (area.y..).step_by(spacing as usize).zip(column) {
            screen.key_line(&mut Rect::new(x, y, width, LINE), *label, keys);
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
        let mut cell = room.take_left(width);
        if index < left {
            cell.take_right(CELL_GAP);
            screen.name(cell, pen, text);
        } else {
            cell.take_left(CELL_GAP);
            screen.text(cell, pen.right(), text);
        }
    }
}
