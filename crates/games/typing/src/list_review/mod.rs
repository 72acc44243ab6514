//! The teacher's table: a list's entries and doubts, which she corrects before it is played.

mod sheet;
mod state;
#[cfg(test)]
mod tests;
mod view;

use anyhow::Result;
use fangkuai_kit::{
    Correction, Event, FileReview, Frame, GivenFile, Key, Lang, Phrase, ReviewStep, Screen, Sheet,
};

use self::state::{Command, Field, ListReview};
use self::view::Places;
use crate::settled;

/// The rows that one notch of the wheel moves.
const WHEEL_ROWS: isize = 3;

pub fn open(file: &GivenFile) -> Result<Box<dyn FileReview>> {
    Ok(Box::new(ListReview::new(file.clone())?))
}

impl ListReview {
    fn run(&mut self, command: Command, frame: Frame) -> Option<ReviewStep> {
        let page = Places::of(frame).rows_shown() as isize;
        match command {
            Command::Encoding => self.next_encoding(),
            Command::Separator => self.next_separator(),
            Command::WordColumn => self.next_word_column(),
            Command::MeaningColumn => self.next_meaning_column(),
            Command::PageUp => self.move_by(-page),
            Command::PageDown => self.move_by(page),
            Command::NextDoubt => self.go_to_next_doubt(),
            Command::Strike if self.can_strike() => self.strike(),
            // A row that cannot be played comes back only by being mended.
            Command::Strike | Command::MendWord => return self.ask_for(Field::Word),
            Command::MendMeaning => return self.ask_for(Field::Meaning),
            Command::Cancel => return Some(ReviewStep::Cancel),
            Command::Accept => return self.accept().map(ReviewStep::Accept),
        }
        None
    }

    fn ask_for(&mut self, field: Field) -> Option<ReviewStep> {
        let row = self.table.rows.get(self.cursor)?;
        let (label, text) = match field {
            Field::Word => (view::label(self, Command::MendWord), row.word.clone()),
            Field::Meaning => (view::MEANING, row.meaning.clone()),
        };
        self.mending = field;
        Some(ReviewStep::TypeLine { label, text })
    }

    fn click(&mut self, point: (i32, i32), frame: Frame) -> Option<ReviewStep> {
        let places = Places::of(frame);
        if let Some((command, _)) = places.buttons().find(|(_, area)| area.contains(point)) {
            return self.run(command, frame);
        }
        let (index, area) = places.rows(self).find(|(_, area)| area.contains(point))?;
        let was_chosen = self.cursor == index;
        self.cursor = index;
        let cells = places.cells(area);
        if cells.mark.contains(point) {
            self.run(Command::Strike, frame)
        } else if was_chosen {
            self.ask_for(if cells.meaning.contains(point) { Field::Meaning } else { Field::Word })
        } else {
            None
        }
    }
}

impl FileReview for ListReview {
    fn is_settled(&self) -> bool {
        let is_sound = self.table.rows.iter().all(|row| row.doubt.is_none());
        settled::is_settled(&self.file.bytes) && is_sound && !self.table.rows.is_empty()
    }

    fn draw(&self, screen: &mut Screen) {
        view::draw(self, screen);
    }

    fn handle(&mut self, event: Event, frame: Frame) -> Option<ReviewStep> {
        match event {
            Event::Down(Key::Up) => self.move_by(-1),
            Event::Down(Key::Down) => self.move_by(1),
            Event::Down(Key::Home) => self.move_by(isize::MIN),
            Event::Down(Key::End) => self.move_by(isize::MAX),
            Event::Down(Key::Delete) => return self.run(Command::Strike, frame),
            Event::Down(key) => {
                let command = Command::ALL.into_iter().find(|command| command.key() == key)?;
                return self.run(command, frame);
            }
            Event::Wheel(notches) => self.move_by(notches as isize * WHEEL_ROWS),
            Event::Click(x, y) => return self.click((x, y), frame),
            _ => {}
        }
        None
    }

    fn take_line(&mut self, line: &str) -> Result<()> {
        self.mend(line)
    }

    fn hints(&self) -> Vec<(Key, Phrase)> {
        let commands: &[Command] = if self.table.rows.is_empty() {
            &[Command::Encoding, Command::Separator, Command::Cancel]
        } else {
            &[Command::Accept, Command::Strike, Command::NextDoubt, Command::Cancel]
        };
        commands.iter().map(|&command| (command.key(), view::label(self, command))).collect()
    }

    fn sheet(&self, lang: Lang) -> Sheet {
        sheet::sheet(self, lang)
    }

    fn correct_row(&mut self, row: usize, correction: &Correction) -> Result<()> {
        sheet::correct_row(self, row, correction)
    }
}
