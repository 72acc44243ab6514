//! A mode's title: what to do, its choices, a picture of the round to come, and its keys.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    ArcadeGame, ChoiceRow, Key, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, wrap,
};

use super::chooser::OPEN_A_FILE;
use super::widgets::{self, BODY, GAP};

const LEFT: Rect = Rect { w: 300, ..BODY };
const ROOM: Rect = LEFT.inset(PADDING);
const PREVIEW: Rect = Rect::new(LEFT.right() + GAP, BODY.y, BODY.w - LEFT.w - GAP, 228);
const KEYS: Rect = Rect { y: PREVIEW.bottom() + GAP, h: BODY.h - PREVIEW.h - GAP, ..PREVIEW };
const START_BUTTON: Rect = Rect { y: ROOM.bottom() - 36, h: 36, ..ROOM };
const BUTTON_HEIGHT: i32 = 24;
const CHOICE_HEIGHT: i32 = 2 * LINE + 6;

pub const OPEN_KEY: Key = Key::Char('o');
pub const RESUME_KEY: Key = Key::F(3);

phrases! {
    width ROOM.w - PADDING, size 2, lines 1 {
        START = "Enter to start", "按 Enter 开始";
    }
    width ROOM.w - 40, size 1, lines 1 {
        EARLIER = "Go on with an unfinished round", "继续之前未完成的一局";
    }
}

pub struct Title {
    pub choices: Vec<ChoiceRow>,
    pub takes_a_file: bool,
    pub offers_earlier_round: bool,
}

pub enum Clicked {
    /// A choice, and which way it moves.
    Choice(usize, i32),
    Key(Key),
}

impl Title {
    /// The small buttons, which stand over the large one.
    fn buttons(&self) -> impl Iterator<Item = (Key, Phrase, Rect)> {
        let earlier = self.offers_earlier_round.then_some((RESUME_KEY, EARLIER));
        let file = self.takes_a_file.then_some((OPEN_KEY, OPEN_A_FILE));
        (1..).zip(earlier.into_iter().chain(file)).map(|(nth, (key, label))| {
            let y = START_BUTTON.y - nth * (BUTTON_HEIGHT + GAP);
            (key, label, Rect { y, h: BUTTON_HEIGHT, ..ROOM })
        })
    }

    /// The choices stand over the buttons.
    fn choice_area(&self, index: usize) -> Rect {
        let bottom = self.buttons().last().map_or(START_BUTTON, |button| button.2).y - PADDING;
        let y = bottom - (self.choices.len() - index) as i32 * CHOICE_HEIGHT;
        Rect { y, h: CHOICE_HEIGHT, ..ROOM }
    }

    pub fn clicked(&self, point: (i32, i32)) -> Clicked {
        let choice = (0..self.choices.len()).find(|&row| self.choice_area(row).contains(point));
        let button = self.buttons().find(|button| button.2.contains(point));
        match choice {
            Some(row) => Clicked::Choice(row, widgets::step_of_click(ROOM, point.0)),
            None => Clicked::Key(button.map_or(Key::Enter, |button| button.0)),
        }
    }

    pub fn draw(&self, screen: &mut Screen, game: &dyn ArcadeGame, chosen: usize) {
        let lines = screen.keys.lines();
        let preview = if lines.is_empty() { Rect { h: BODY.h, ..PREVIEW } } else { PREVIEW };
        screen.plate(preview, Color::Black);
        game.draw_preview(screen, preview.centred(300, 220));
        screen.reset_viewport();
        if !lines.is_empty() {
            let room = screen.panel(KEYS);
            widgets::key_columns(screen, room, &lines);
        }
        screen.panel(LEFT);
        for (index, choice) in self.choices.iter().enumerate() {
            let mut room = widgets::row(screen, self.choice_area(index), index == chosen);
            room.take_top(3);
            screen.text(room.take_top(LINE), Pen::WHITE.centred(), choice.label);
            widgets::value(screen, room.take_top(LINE), &choice.value);
        }
        for (key, label, area) in self.buttons() {
            let label = format!("{}  {}", screen.keys.key_label(key), label.get(screen.lang));
            widgets::button(screen, area, Pen::WHITE, &label);
        }
        widgets::button(screen, START_BUTTON, Pen::YELLOW.size(2), START.get(screen.lang));
    }

    /// The blurb and the setup's notes. The notes go first if there is no room for both.
    pub fn draw_words(&self, screen: &mut Screen, blurb: Phrase, notes: &[String]) {
        let mut room = Rect { h: self.choice_area(0).y - ROOM.y, ..ROOM };
        let height = |text: &str| wrap(text, ROOM.w, 1).len() as i32 * LINE;
        let (blurb, notes_height) =
            (blurb.get(screen.lang), notes.iter().map(|n| height(n)).sum::<i32>());
        if notes.is_empty() || height(blurb) + PADDING + notes_height <= room.h {
            screen.paragraph(room, Pen::WHITE, blurb);
            room.take_top(height(blurb) + PADDING);
        }
        for note in notes {
            screen.paragraph(Rect { h: room.h.max(0), ..room }, Pen::new(Color::LightCyan), note);
            room.take_top(height(note));
        }
    }
}
