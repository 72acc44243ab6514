//! What lies over a round that stands still: the countdown, and the card of what can be done.

use fangkuai_bgi::Color;
use fangkuai_kit::{Frame, Key, Pausing, Pen, Phrase, Rect, STAGE, Screen, phrases};

use super::footer::Hint;
use super::widgets::{self, GAP};

const WIDTH: i32 = 208;
const ROW: i32 = 22;
/// What a card takes besides its rows.
const FRAME: i32 = 44;

phrases! {
    width 160, size 2, lines 1 {
        pub PAUSED = "Paused", "已暂停";
    }
}

pub fn draw_countdown(screen: &mut Screen, count: u32) {
    let area = screen.stage().centred(56, 56);
    screen.plate(area, Color::Blue);
    let shifted = Rect { x: area.x + 2, y: area.y + 2, ..area };
    screen.text(shifted, Pen::YELLOW.size(4).centred(), count.to_string());
}

/// A row for each thing that can be done, with its key.
pub struct Card {
    pub heading: Phrase,
    pub rows: Vec<Hint>,
    pub pausing: Pausing,
}

impl Card {
    /// A phone's card takes all the room under the heading.
    fn area(&self, frame: Frame) -> Rect {
        if frame.is_phone() {
            return widgets::body(frame);
        }
        let within = if let Pausing::Beside(area) = self.pausing { area } else { STAGE };
        within.centred(WIDTH.min(within.w), FRAME + self.rows.len() as i32 * ROW)
    }

    fn row_areas(&self, frame: Frame) -> Vec<Rect> {
        let mut room = self.area(frame).inset(if frame.is_phone() { 12 } else { 2 });
        room.take_top(FRAME - 10);
        if !frame.is_phone() {
            return self.rows.iter().map(|_| room.take_top(ROW)).collect();
        }
        // The first row is the likely one, and is large.
        let mut areas = vec![room.take_top(if frame == Frame::Upright { 80 } else { 56 })];
        let columns = if frame == Frame::Upright { 1 } else { 2 };
        let lines = (self.rows.len() - 1).div_ceil(columns) as i32;
        let height = (room.h / lines.max(1)).min(60);
        for _ in 0..lines {
            let mut line = room.take_top(height);
            line.take_top(GAP);
            areas.extend(widgets::side_by_side(line, columns, GAP));
        }
        areas
    }

    pub fn key_at(&self, frame: Frame, click: (i32, i32)) -> Option<Key> {
        let mut rows = self.rows.iter().zip(self.row_areas(frame));
        rows.find(|(_, area)| area.contains(click)).map(|(hint, _)| hint.keys[0])
    }

    pub fn draw(&self, screen: &mut Screen) {
        let frame = screen.frame;
        if let (Pausing::Beside(area), Frame::Desk) = (self.pausing, frame) {
            screen.fill(area, Color::Blue);
        }
        screen.card(self.area(frame), self.heading);
        for (nth, (hint, area)) in self.rows.iter().zip(self.row_areas(frame)).enumerate() {
            if frame.is_phone() {
                let pen = if nth == 0 { Pen::YELLOW.size(3) } else { Pen::WHITE.size(2) };
                widgets::button(screen, area, pen, hint.label.get(screen.lang));
            } else {
                let hovered = screen.pointer.is_some_and(|pointer| area.contains(pointer));
                let room = widgets::row(screen, area, hovered);
                screen.entry(&mut room.centred(room.w, 18), hint.label, hint.names(screen.keys));
            }
        }
    }
}
