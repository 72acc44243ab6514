//! The dialog in which a line of text is typed, pasted or clicked together.

use fangkuai_bgi::Color;
use fangkuai_kit::{Event, Frame, Key, PADDING, Pen, Phrase, Rect, Screen, phrases, text_width};
use fangkuai_online::CODE_LETTERS;

use super::command::LineFor;
use super::footer::Hint;
use super::widgets;

/// For those who have no keyboard at hand.
const KEYS: [&str; 3] =
    ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", "0123456789-. "];
/// A phone shows one of those rows at a time, and a key with this label leads to the next.
const NEXT_ROW: [&str; 3] = ["abc", "123", "ABC"];
const KEY_WIDTH: i32 = 22;
const KEY_HEIGHT: i32 = 36;
/// In characters. A line may be a pasted address, or a school's list of names.
const LONGEST: usize = 1 << 20;

phrases! {
    width 96, size 1, lines 1 {
        DONE = "Done", "确定";
        CANCEL = "Cancel", "取消";
        ERASE = "Erase", "删除";
        CLEAR = "Erase all", "清空";
    }
}

pub struct LineDialog {
    pub purpose: LineFor,
    label: Phrase,
    pub text: String,
    /// Why the line was not taken.
    pub refusal: String,
    /// Which of the rows of keys a phone shows.
    shown_row: usize,
}

struct Layout {
    card: Rect,
    field: Rect,
    refusal: Rect,
    keys: Rect,
}

impl Layout {
    fn of(frame: Frame) -> Layout {
        let (card, keys_height) = match frame {
            Frame::Desk => (frame.stage().centred(588, 250), 3 * KEY_HEIGHT),
            Frame::Upright => (frame.stage().inset(4), 4 * 52),
            Frame::Sideways => (frame.stage().inset(4), 3 * 46),
        };
        let mut room = card.inset(PADDING);
        room.take_top(32);
        let field = room.take_top(32);
        room.take_top(4);
        let keys = room.take_bottom(keys_height);
        Layout { card, field, refusal: room, keys }
    }
}

impl LineDialog {
    pub fn new(purpose: LineFor, label: Phrase, text: String) -> LineDialog {
        LineDialog { purpose, label, text, refusal: String::new(), shown_row: 0 }
    }

    /// Each key's character and area. The key without a character shows the next row.
    fn keys(&self, frame: Frame) -> Vec<(Option<char>, Rect)> {
        let room = Layout::of(frame).keys;
        let area = |column, line, w, h| Rect::new(room.x + column * w, room.y + line * h, w, h);
        let mut keys = Vec::new();
        if frame.is_phone() {
            let (columns, lines) = if frame == Frame::Upright { (7, 4) } else { (10, 3) };
            let nth = |nth| area(nth % columns, nth / columns, room.w / columns, room.h / lines);
            if matches!(self.purpose, LineFor::CardCode) {
                // A small child then finds every sign of her card at once.
                let characters = CODE_LETTERS.iter().map(|&letter| Some(char::from(letter)));
                return characters.zip((0..).map(nth)).collect();
            }
            let characters = KEYS[self.shown_row].trim_end().chars();
            keys.extend(characters.map(Some).zip((0..).map(nth)));
            keys.extend([(Some(' '), nth(columns * lines - 2)), (None, nth(columns * lines - 1))]);
        } else {
            for (line, row) in (0..).zip(KEYS) {
                let areas = (0..).map(|column| area(column, line, KEY_WIDTH, KEY_HEIGHT));
                keys.extend(row.chars().map(Some).zip(areas));
            }
        }
        keys
    }

    pub fn insert(&mut self, text: &str) {
        // One name that is copied with its line end is no list.
        let has_lines = text.trim().contains(['\n', '\r']);
        let takes_a_list = has_lines && matches!(self.purpose, LineFor::NewPlayer);
        let is_kept = |c: &char| !c.is_control() || (takes_a_list && c.is_ascii_whitespace());
        let room = LONGEST.saturating_sub(self.text.chars().count());
        self.text.extend(text.chars().filter(is_kept).take(room));
        self.refusal.clear();
    }

    pub fn edit(&mut self, event: Event, frame: Frame) {
        match event {
            Event::Char(c) => self.insert(&c.to_string()),
            Event::Down(Key::Backspace) => {
                self.text.pop();
                self.refusal.clear();
            }
            Event::Down(Key::Delete) => {
                self.text.clear();
                self.refusal.clear();
            }
            Event::Click(x, y) => {
                match self.keys(frame).into_iter().find(|(_, area)| area.contains((x, y))) {
                    Some((Some(c), _)) => self.insert(&c.to_string()),
                    Some((None, _)) => self.shown_row = (self.shown_row + 1) % KEYS.len(),
                    None => {}
                }
            }
            _ => {}
        }
    }

    pub fn hints() -> Vec<Hint> {
        let keys = [Key::Enter, Key::Backspace, Key::Delete, Key::Esc];
        keys.into_iter().zip([DONE, ERASE, CLEAR, CANCEL]).map(|(k, l)| Hint::new(k, l)).collect()
    }

    pub fn draw(&self, screen: &mut Screen) {
        let layout = Layout::of(screen.frame);
        screen.card(layout.card, self.label.get(screen.lang));
        let room = screen.plate(layout.field, Color::Black);
        let most = (room.w / text_width("_", 2)) as usize - 1;
        let end = self.text.chars().skip(self.text.chars().count().saturating_sub(most));
        screen.text(room, Pen::YELLOW.size(2), String::from_iter(end.map(visible).chain(['_'])));
        screen.paragraph(layout.refusal, Pen::WHITE, &self.refusal);
        for (c, area) in self.keys(screen.frame) {
            let label = c.map_or(NEXT_ROW[self.shown_row].to_owned(), String::from);
            let size = if screen.frame.is_phone() { 2 } else { 1 };
            widgets::button(screen, area.inset(1), Pen::WHITE.size(size), &label);
        }
    }
}

/// A list's line ends show as bars.
fn visible(c: char) -> char {
    match c {
        '\n' => '|',
        _ if c.is_control() => ' ',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_shows_every_sign_of_a_cards_code_at_once() {
        for frame in [Frame::Upright, Frame::Sideways] {
            let mut dialog = LineDialog::new(LineFor::CardCode, DONE, String::new());
            for (_, area) in dialog.keys(frame) {
                assert!(
                    Layout::of(frame).keys.contains((area.x + area.w - 1, area.y + area.h - 1))
                );
                dialog.edit(Event::Click(area.x + 1, area.y + 1), frame);
            }
            assert_eq!(dialog.text.as_bytes(), CODE_LETTERS);
        }
    }
}
