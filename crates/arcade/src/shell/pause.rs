//! What lies over a round that stands still: the countdown, and the card of what can be done.

use fangkuai_bgi::Color;
use fangkuai_kit::{Key, Pausing, Pen, Phrase, Rect, STAGE, Screen, phrases};

use super::footer::Hint;
use super::widgets;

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
    let area = STAGE.centred(56, 56);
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
    fn area(&self) -> Rect {
        let within = if let Pausing::Beside(area) = self.pausing { area } else { STAGE };
        within.centred(WIDTH.min(within.w), FRAME + self.rows.len() as i32 * ROW)
    }

    fn rows(&self) -> impl Iterator<Item = (&Hint, Rect)> {
        let mut room = self.area().inset(2);
        room.take_top(FRAME - 10);
        self.rows.iter().map(move |hint| (hint, room.take_top(ROW)))
    }

    pub fn key_at(&self, click: (i32, i32)) -> Option<Key> {
        self.rows().find(|(_, area)| area.contains(click)).map(|(hint, _)| hint.keys[0])
    }

    pub fn draw(&self, screen: &mut Screen) {
        if let Pausing::Beside(area) = self.pausing {
            screen.fill(area, Color::Blue);
        }
        screen.card(self.area(), self.heading);
        for (hint, area) in self.rows() {
            let hovered = screen.pointer.is_some_and(|pointer| area.contains(pointer));
            let room = widgets::row(screen, area, hovered);
            screen.entry(&mut room.centred(room.w, 18), hint.label, hint.names(screen.keys));
        }
    }
}
