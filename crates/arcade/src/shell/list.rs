//! A column of rows that scrolls, of which one is chosen by the keys or the mouse.

use fangkuai_bgi::Color;
use fangkuai_kit::{Event, Key, Rect, Screen, cycle};

const BAR_WIDTH: i32 = 12;

pub struct List {
    area: Rect,
    row_height: i32,
    count: usize,
    chosen: usize,
    /// The first row in view.
    first: usize,
}

impl List {
    pub fn new(area: Rect, row_height: i32, count: usize) -> List {
        List { area, row_height, count, chosen: 0, first: 0 }
    }

    /// The same list in another place, as when a phone is turned.
    pub fn moved_to(&self, area: Rect, row_height: i32) -> List {
        let mut list = List { area, row_height, ..*self };
        list.choose(self.chosen);
        list
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    fn in_view(&self) -> usize {
        (self.area.h / self.row_height) as usize
    }

    /// Chooses a row, or the last, and brings it into view.
    pub fn choose(&mut self, row: usize) {
        self.chosen = row.min(self.count.saturating_sub(1));
        self.first =
            self.first.clamp((self.chosen + 1).saturating_sub(self.in_view()), self.chosen);
    }

    fn scroll(&mut self, rows: isize) {
        let last_first = self.count.saturating_sub(self.in_view());
        self.first = self.first.saturating_add_signed(rows).min(last_first);
        let chosen = self.chosen.saturating_add_signed(rows);
        self.choose(chosen.clamp(self.first, self.first + self.in_view() - 1));
    }

    /// The scroll bar and its knob, if the rows need one.
    fn bar(&self) -> Option<(Rect, Rect)> {
        let bar = Rect { x: self.area.right() - BAR_WIDTH, w: BAR_WIDTH, ..self.area };
        let height = |rows: usize| (bar.h as usize * rows / self.count) as i32;
        let knob =
            || Rect { y: bar.y + height(self.first), h: height(self.in_view()).max(6), ..bar };
        (self.count > self.in_view()).then(|| (bar, knob()))
    }

    /// The rows in view, with their areas.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let w = self.area.w - self.bar().map_or(0, |_| BAR_WIDTH + 2);
        let (mut room, height) = (Rect { w, ..self.area }, self.row_height);
        (self.first..self.count).take(self.in_view()).map(move |row| (row, room.take_top(height)))
    }

    /// Follows the keys, the wheel and the mouse. Returns the area of a row that was clicked.
    pub fn handle(&mut self, event: Event) -> Option<Rect> {
        let page = self.in_view() as isize - 1;
        match (event, self.bar()) {
            (Event::Down(Key::Up), _) => self.choose(cycle(self.chosen, -1, self.count)),
            (Event::Down(Key::Down), _) => self.choose(cycle(self.chosen, 1, self.count)),
            (Event::Down(Key::PageUp), _) => self.scroll(-page),
            (Event::Down(Key::PageDown), _) => self.scroll(page),
            (Event::Wheel(notches), _) => self.scroll(notches as isize),
            (Event::Click(x, y), Some((bar, knob))) if bar.contains((x, y)) => {
                self.scroll(if y < knob.y + knob.h / 2 { -page } else { page });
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

    pub fn draw_bar(&self, screen: &mut Screen) {
        if let Some((bar, knob)) = self.bar() {
            screen.fill(bar, Color::Black);
            screen.fill(knob.inset(2), Color::LightGray);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_the_wheel_and_the_bar_each_reach_the_last_of_many_rows() {
        for event in [Event::Down(Key::Down), Event::Wheel(1), Event::Click(95, 99)] {
            let mut list = List::new(Rect::new(0, 0, 100, 100), 20, 40);
            (0..39).for_each(|_| _ = list.handle(event));
            assert!(list.handle(Event::Click(10, 90)).is_some());
            assert_eq!(list.chosen(), 39, "{event:?}");
        }
    }
}
