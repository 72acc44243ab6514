//! Falling words: the setup, and the mode's face to the shell.

mod rules;
mod view;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::rules::Words;
use super::WordList;
use crate::kit::{Action, Button, Game, Rect, Screen, Setup, Sound, Status};

/// The menu's player: ticks between its keys, and how far it lets a word fall.
const DEMO_PACE: u32 = 18;
const DEMO_ROW: usize = 6;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordsSetup {
    words: WordList,
}

impl WordsSetup {
    pub fn new(words: WordList) -> WordsSetup {
        WordsSetup { words }
    }
}

impl Setup for WordsSetup {
    fn take_flags(&mut self, flags: &crate::kit::Flags) -> Result<Vec<String>> {
        super::options::take_words(flags, &mut self.words)
    }

    fn open(&self, seed: u64) -> Result<Box<dyn crate::kit::ArcadeGame>> {
        Ok(Box::new(Words::new(seed, &self.words)?))
    }
}

impl Game for Words {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for &action in actions {
            match action {
                Action::Char(typed) => sounds.extend(self.type_char(typed)),
                Action::Press(crate::games::typing::buttons::ERASE) => self.let_go(),
                _ => {}
            }
        }
        sounds.extend(self.pass_time());
    }

    fn status(&self) -> Status {
        let ranked = !self.own_list;
        Status { score: self.score, level: self.level(), over: self.lives == 0, ranked }
    }

    fn state(&self) -> Value {
        let words = self.words.iter().map(|word| {
            let text: String = word.letters.iter().collect();
            json!({"text": text, "row": word.row, "col": word.column, "typed": word.typed})
        });
        json!({
            "letters": [],
            "words": words.collect::<Value>(),
            "lives": self.lives,
            "wpm": self.wpm().to_f64(),
            "accuracy": self.tally.accuracy().to_f64(),
        })
    }

    fn draw(&self, screen: &mut Screen) {
        view::draw(self, screen);
    }
}

impl crate::kit::ArcadeGame for Words {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let lowest = self.words.first();
        let due =
            lowest.filter(|word| word.row >= DEMO_ROW && self.ticks.is_multiple_of(DEMO_PACE));
        due.map(|word| Action::Char(word.letters[word.typed])).into_iter().collect()
    }
}
