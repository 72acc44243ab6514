//! The dialog in which a line of text is typed, pasted or clicked together.

use fangkuai_bgi::Color;
use fangkuai_kit::{Event, Key, PADDING, Pen, Phrase, Rect, STAGE, Screen, phrases, text_width};

use super::command::LineFor;
use super::footer::Hint;
use super::widgets;

const CARD: Rect = STAGE.centred(588, 250);
const FIELD: Rect = Rect::new(CARD.x + PADDING, CARD.y + 40, CARD.w - 2 * PADDING, 32);
const REFUSAL: Rect = Rect { y: FIELD.bottom() + 4, h: 54, ..FIELD };
/// For those who have no keyboard at hand.
const KEYS: [&str; 3] =
    ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", "0123456789-. "];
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
}

fn key_areas() -> impl Iterator<Item = (char, Rect)> {
    (0..).zip(KEYS).flat_map(|(row, keys)| {
        let y = REFUSAL.bottom() + 4 + row * KEY_HEIGHT;
        let area = move |column| Rect::new(FIELD.x + column * KEY_WIDTH, y, KEY_WIDTH, KEY_HEIGHT);
        keys.chars().zip((0..).map(area))
    })
}

impl LineDialog {
    pub fn new(purpose: LineFor, label: Phrase, text: String) -> LineDialog {
        LineDialog { purpose, label, text, refusal: String::new() }
    }

    pub fn insert(&mut self, text: &str) {
        let takes_a_list = matches!(self.purpose, LineFor::NewPlayer);
        let is_kept = |c: &char| !c.is_control() || (takes_a_list && c.is_ascii_whitespace());
        let room = LONGEST.saturating_sub(self.text.chars().count());
        self.text.extend(text.chars().filter(is_kept).take(room));
        self.refusal.clear();
    }

    pub fn edit(&mut self, event: Event) {
        match event {
            Event::Char(c) => self.insert(&c.to_string()),
            Event::Down(Key::Backspace) => _ = self.text.pop(),
            Event::Down(Key::Delete) => self.text.clear(),
            Event::Click(x, y) => {
                if let Some((c, _)) = key_areas().find(|(_, area)| area.contains((x, y))) {
                    self.insert(&c.to_string());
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
        screen.card(CARD, self.label.get(screen.lang));
        let room = screen.plate(FIELD, Color::Black);
        let most = (room.w / text_width("_", 2)) as usize - 1;
        let end = self.text.chars().skip(self.text.chars().count().saturating_sub(most));
        screen.text(room, Pen::YELLOW.size(2), String::from_iter(end.map(visible).chain(['_'])));
        screen.paragraph(REFUSAL, Pen::WHITE, &self.refusal);
        for (c, area) in key_areas() {
            widgets::button(screen, area.inset(1), Pen::WHITE, &c.to_string());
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
