//! A panel of rows, each of which does something or has a value to change.

use fangkuai_bgi::Color;
use fangkuai_kit::{Event, Frame, Key, LINE, Pen, Phrase, Rect, Screen, text_width};

use crate::shell::list::List;

const DESK_ROW: i32 = 24;
const ARROW: i32 = 14;

pub struct Row<T> {
    pub item: T,
    pub label: Phrase,
    pub value: String,
    /// Whether Left and Right change its value.
    pub has_arrows: bool,
}

impl<T> Row<T> {
    pub fn new(item: T, label: Phrase, value: impl Into<String>, has_arrows: bool) -> Row<T> {
        Row { item, label, value: value.into(), has_arrows }
    }
}

pub enum Gesture {
    Enter,
    /// A click on a row, but not on its arrows.
    Click,
    Step(i32),
}

/// Which row is chosen, and how far the rows are scrolled.
pub struct Rows {
    list: List,
    count: usize,
}

/// A row's label and its value: one above the other on a phone, and else side by side.
fn parts<T>(row: &Row<T>, area: Rect, frame: Frame) -> (Rect, Rect) {
    let mut room = area.centred(area.w - 8, area.h);
    if row.value.is_empty() {
        (room, room.take_right(0))
    } else if frame.is_phone() {
        (room.take_top(LINE), room)
    } else {
        (room.take_left(104), room)
    }
}

impl Rows {
    pub fn new() -> Rows {
        Rows { list: List::new(0), count: 0 }
    }

    /// The list as it lies now, since the rows and the frame may change at any time.
    fn list(&self, count: usize, panel: Rect, frame: Frame) -> List {
        let mut list = self.list.clone();
        if count != self.count {
            list.refill(count);
        }
        list.place(frame, panel.inset(3), DESK_ROW);
        list.choose(self.list.chosen());
        list
    }

    pub fn chosen(&self) -> usize {
        self.list.chosen()
    }

    pub fn choose_first(&mut self) {
        self.list.choose(0);
    }

    pub fn handle<T: Copy>(
        &mut self,
        event: Event,
        rows: &[Row<T>],
        panel: Rect,
        frame: Frame,
    ) -> Option<(T, Gesture)> {
        self.list = self.list(rows.len(), panel, frame);
        self.count = rows.len();
        let clicked = self.list.handle(event);
        let row = rows.get(self.list.chosen())?;
        let gesture = match (event, clicked) {
            (Event::Down(Key::Enter | Key::Space), _) => Gesture::Enter,
            (Event::Down(Key::Left), _) if row.has_arrows => Gesture::Step(-1),
            (Event::Down(Key::Right), _) if row.has_arrows => Gesture::Step(1),
            (Event::Click(x, _), Some(area)) if row.has_arrows => {
                let (_, value) = parts(row, area, frame);
                Gesture::Step(if (value.x..value.x + value.w / 3).contains(&x) { -1 } else { 1 })
            }
            (_, Some(_)) => Gesture::Click,
            _ => return None,
        };
        Some((row.item, gesture))
    }

    pub fn draw<T>(&self, screen: &mut Screen, rows: &[Row<T>], panel: Rect) {
        screen.panel(panel);
        let list = self.list(rows.len(), panel, screen.frame);
        list.draw_bar(screen);
        for (index, area) in list.rows() {
            let row = &rows[index];
            if index == list.chosen() {
                screen.fill(area, Color::Black);
                screen.outline(area, Color::Yellow);
            }
            let (label, mut value) = parts(row, area, screen.frame);
            let label_text = row.label.get(screen.lang);
            if row.value.is_empty() {
                screen.text(label, Pen::new(Color::LightCyan).size(2), label_text);
                continue;
            }
            screen.text(label, Pen::WHITE, label_text);
            if row.has_arrows {
                screen.text(value.take_left(ARROW), Pen::WHITE, "◄");
                screen.text(value.take_right(ARROW), Pen::WHITE.right(), "►");
            }
            if text_width(&row.value, 1) <= value.w {
                screen.text(value, Pen::YELLOW.centred(), &row.value);
            } else {
                screen.name(value, Pen::YELLOW, &row.value);
            }
        }
    }
}
