//! Panels, and what stands on them: figures, bars and lists of keys.

use fangkuai_bgi::Color;

use super::text::Text;
use super::{LINE, Pen, Phrase, Rect, Screen, TICKS_PER_SECOND, text_width};

/// Between a panel's edge and its contents.
pub const PADDING: i32 = 8;
/// The room that [`Screen::figure`] takes.
pub const FIGURE_HEIGHT: i32 = 2 * LINE + 4;
const HEADING_HEIGHT: i32 = 28;
const SHADOW: i32 = 4;

/// Ticks as minutes and seconds, `1:05`, or with hundredths, `1:05.25`.
pub fn clock(ticks: u32, hundredths: bool) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    let whole = format!("{}:{:02}", seconds / 60, seconds % 60);
    if hundredths {
        format!("{whole}.{:02}", ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
    } else {
        whole
    }
}

impl Screen<'_> {
    /// A green panel in a white frame. Returns the room inside.
    pub fn panel(&mut self, area: Rect) -> Rect {
        self.plate(area, Color::Green)
    }

    /// A panel of any colour. Returns the room inside.
    pub fn plate(&mut self, area: Rect, color: Color) -> Rect {
        self.fill(area, color);
        self.outline(area, Color::White);
        area.inset(PADDING)
    }

    /// A blue plate with a shadow, to lie over a field, with a heading at size 2. Returns the
    /// room below the heading, which is 44 pixels less high than `area`.
    pub fn card(&mut self, area: Rect, heading: impl Text) -> Rect {
        self.fill(Rect { x: area.x + SHADOW, y: area.y + SHADOW, ..area }, Color::Black);
        let mut room = self.plate(area, Color::Blue);
        self.text(room.take_top(HEADING_HEIGHT), Pen::YELLOW.size(2).centred(), heading);
        room
    }

    /// A label with a large value right under it, cut from the top of `room`.
    pub fn figure(&mut self, room: &mut Rect, label: Phrase, value: impl ToString) {
        let mut area = room.take_top(FIGURE_HEIGHT);
        self.text(area.take_top(LINE), Pen::WHITE, label);
        self.text(area.take_top(LINE - 2), Pen::YELLOW.size(2), value.to_string());
    }

    /// A label and a small value on one line, cut from the top of `room`.
    pub fn entry(&mut self, room: &mut Rect, label: Phrase, value: impl ToString) {
        let mut area = room.take_top(LINE);
        self.text(area, Pen::WHITE, label);
        area.take_left(text_width(label.get(self.lang), 1) + 4);
        self.text(area, Pen::YELLOW.right(), value.to_string());
    }

    /// A bar filled to `done` out of `total`.
    pub fn meter(&mut self, area: Rect, done: u32, total: u32, color: Color) {
        self.plate(area, Color::DarkGray);
        let inside = area.inset(1);
        let w = i64::from(inside.w) * i64::from(done.min(total)) / i64::from(total.max(1));
        self.fill(Rect { w: w as i32, ..inside }, color);
    }

    /// The mode's keys as the player has bound them, a line each, cut from the top of `room`.
    pub fn key_list(&mut self, room: &mut Rect) {
        for (label, alternatives) in self.keys.lines() {
            self.key_line(room, label, &alternatives);
        }
    }

    /// What is done, and as many of the keys that do it as fit.
    pub fn key_line(&mut self, room: &mut Rect, label: Phrase, alternatives: &[String]) {
        let spare = room.w - text_width(label.get(self.lang), 1) - PADDING;
        let lists = (1..=alternatives.len()).rev().map(|count| alternatives[..count].join(" "));
        let keys = lists.into_iter().find(|keys| text_width(keys, 1) <= spare);
        self.entry(room, label, keys.or(alternatives.first().cloned()).unwrap_or_default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_shows_minutes_seconds_and_hundredths() {
        assert_eq!(clock(65 * 60 + 15, false), "1:05");
        assert_eq!(clock(65 * 60 + 15, true), "1:05.25");
    }
}
