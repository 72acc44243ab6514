//! A column of rows that scrolls, of which one is chosen by the keys or the mouse.

use fangkuai_bgi::Color;
use fangkuai_kit::{Event, Frame, Key, Pen, Rect, Screen, cycle};

const BAR_WIDTH: i32 = 12;

#[derive(Clone)]
pub struct List {
    frame: Frame,
    area: Rect,
    row_height: i32,
    /// How many rows stand side by side on each line.
    columns: usize,
    count: usize,
    chosen: usize,
    /// The first line in view.
    first: usize,
}

impl List {
    /// A list that has no place on the screen yet.
    pub fn new(count: usize) -> List {
        let area = Rect::new(0, 0, 0, 0);
        List { frame: Frame::Desk, area, row_height: 1, columns: 1, count, chosen: 0, first: 0 }
    }

    /// Puts the list into `area`. On a phone the rows are as high as a finger needs.
    pub fn place(&mut self, frame: Frame, area: Rect, desk_row_height: i32) {
        self.place_in_columns(frame, area, desk_row_height, 1);
    }

    pub fn place_in_columns(
        &mut self,
        frame: Frame,
        area: Rect,
        desk_row_height: i32,
        columns: usize,
    ) {
        let row_height = if frame.is_phone() { Frame::TARGET } else { desk_row_height };
        *self = List { frame, area, row_height, columns, ..*self };
        self.first = self.first.min(self.last_first());
        self.choose(self.chosen);
    }

    /// Begins anew, in the same place, with so many rows.
    pub fn refill(&mut self, count: usize) {
        *self = List { count, chosen: 0, first: 0, ..*self };
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    fn lines(&self) -> usize {
        self.count.div_ceil(self.columns)
    }

    fn lines_in_view(&self) -> usize {
        (self.area.h / self.row_height).max(1) as usize
    }

    fn last_first(&self) -> usize {
        self.lines().saturating_sub(self.lines_in_view())
    }

    /// Chooses a row, or the last, and brings it into view.
    pub fn choose(&mut self, row: usize) {
        self.chosen = row.min(self.count.saturating_sub(1));
        let line = self.chosen / self.columns;
        self.first = self.first.clamp((line + 1).saturating_sub(self.lines_in_view()), line);
    }

    fn scroll(&mut self, lines: isize) {
        self.first = self.first.saturating_add_signed(lines).min(self.last_first());
        let line = (self.chosen / self.columns).saturating_add_signed(lines);
        let line = line.clamp(self.first, self.first + self.lines_in_view() - 1);
        self.choose(line * self.columns + self.chosen % self.columns);
    }

    /// The scroll bar and its knob, if the rows need one.
    fn bar(&self) -> Option<(Rect, Rect)> {
        if self.last_first() == 0 {
            return None;
        }
        let width = if self.frame.is_phone() { Frame::TARGET } else { BAR_WIDTH };
        let bar = Rect { x: self.area.right() - width, w: width, ..self.area };
        // A phone's bar has an arrow at each end.
        let track =
            if self.frame.is_phone() { bar.centred(BAR_WIDTH, bar.h - 2 * width) } else { bar };
        let height = |lines: usize| (track.h.max(0) as usize * lines / self.lines()) as i32;
        let h = height(self.lines_in_view()).max(6);
        Some((bar, Rect { y: track.y + height(self.first), h, ..track }))
    }

    /// The rows in view, with their areas.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let List { area, row_height, columns, .. } = *self;
        let w = (area.w - self.bar().map_or(0, |(bar, _)| bar.w + 2)) / columns as i32;
        let in_view = (self.first * columns..self.count).take(self.lines_in_view() * columns);
        in_view.enumerate().map(move |(nth, row)| {
            let (column, line) = ((nth % columns) as i32, (nth / columns) as i32);
            (row, Rect::new(area.x + column * w, area.y + line * row_height, w, row_height))
        })
    }

    /// Follows the keys, the wheel and the mouse. Returns the area of a row that was clicked.
    pub fn handle(&mut self, event: Event) -> Option<Rect> {
        let page = (self.lines_in_view() as isize - 1).max(1);
        match (event, self.bar()) {
            (Event::Down(Key::Up), _) => self.choose(cycle(self.chosen, -1, self.count)),
            (Event::Down(Key::Down), _) => self.choose(cycle(self.chosen, 1, self.count)),
            (Event::Down(Key::PageUp), _) => self.scroll(-page),
            (Event::Down(Key::PageDown), _) => self.scroll(page),
            (Event::Wheel(notches), _) => self.scroll(notches as isize),
            (Event::Click(x, y), Some((bar, knob))) if bar.contains((x, y)) => {
                let divide = if self.frame.is_phone() { bar } else { knob };
                self.scroll(if y < divide.y + divide.h / 2 { -page } else { page });
            }
            (Event::Click(x, y) | Event::Pointer(x, y), _) => {
                let (row, area) = self.rows().find(|(_, area)| area.contains((x, y)))?;
                self.chosen = row;
                return matches!(event, Event::Click(..)).then_some(area);
            }
            _ => {}
        }
        None
    }

    /// Draws the scroll bar, and declares it and the rows as targets.
    pub fn draw_bar(&self, screen: &mut Screen) {
        for (_, area) in self.rows() {
            screen.target(area);
        }
        let Some((mut bar, knob)) = self.bar() else { return };
        screen.fill(bar, Color::Black);
        screen.fill(knob.inset(2), Color::LightGray);
        if self.frame.is_phone() {
            screen.target(Rect { h: bar.h / 2, ..bar });
            screen.text(bar.take_top(Frame::TARGET), Pen::WHITE.size(2).centred(), "▲");
            screen.text(bar.take_bottom(Frame::TARGET), Pen::WHITE.size(2).centred(), "▼");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_the_wheel_and_the_bar_each_reach_the_last_of_many_rows() {
        for event in [Event::Down(Key::Down), Event::Wheel(1), Event::Click(95, 99)] {
            for (frame, last_row) in [(Frame::Desk, 90), (Frame::Upright, 60)] {
                let mut list = List::new(40);
                list.place(frame, Rect::new(0, 0, 100, 100), 20);
                (0..39).for_each(|_| _ = list.handle(event));
                assert!(list.handle(Event::Click(10, last_row)).is_some());
                assert_eq!(list.chosen(), 39, "{event:?}");
            }
        }
    }
}
