//! Falling words: their setup, and their rules as a round of the arcade.

mod rules;
mod view;

use anyhow::Result;
use fangkuai_kit::{
    Action, ArcadeGame, Button, Choice, Flags, Game, Lang, Marks, Mode, Phrase, Rect, Screen,
    Setup, Sound, Status, load_setup, phrases,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::rules::Words;
use super::chosen_list::{self, ChosenList};
use super::controls::{ERASE, LET_GO, TEXT_AND_LET_GO, TYPING_MODE};

/// Ticks between the keys of the player in the menu's preview.
const DEMO_PACE: u32 = 18;
/// That player lets a word fall to this row before typing it.
const DEMO_ROW: usize = 6;

phrases! {
    width 96, size 1, lines 1 {
        TITLE = "Words", "单词雨";
    }
    width 360, size 1, lines 3 {
        BLURB =
            "Type each word before it lands: its first letter takes aim. You have three lives, and the words quicken as you do.",
            "在单词落地之前把它打出来，第一个字母用来瞄准。你有三条命，你打得越快，单词落得越快。";
    }
}

pub static MODE: Mode = Mode {
    name: "words",
    title: TITLE,
    blurb: BLURB,
    help: "Falling words, with three lives",
    controls: &TEXT_AND_LET_GO,
    flags: chosen_list::FLAGS,
    setup: load_setup::<WordsSetup>,
    ..TYPING_MODE
};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WordsSetup {
    words: ChosenList,
}

impl Setup for WordsSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(Words::new(seed, &self.words.list)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.words.take_flags(flags)
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let choices = self.words.choices(lang).into_iter();
        choices.map(|choice| choice.within(|setup: &mut Self| &mut setup.words)).collect()
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        self.words.notes(lang)
    }
}

impl Game for Words {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for &action in actions {
            match action {
                Action::Char(typed) => sounds.extend(self.type_char(typed)),
                Action::Press(ERASE) => self.let_go(),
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
            let mut state =
                json!({"text": text, "row": word.row, "col": word.column, "typed": word.typed});
            if self.has_meanings {
                state["meaning"] = word.meaning.as_str().into();
            }
            state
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

impl ArcadeGame for Words {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        let is_locked_on = self.lives > 0 && self.words.iter().any(|word| word.typed > 0);
        Some(if is_locked_on { vec![(ERASE, LET_GO)] } else { Vec::new() })
    }

    fn marks(&self) -> Option<Marks> {
        let passed = self.lives == 0 && self.finished > 0;
        Some(Marks {
            passed,
            speed: passed.then(|| self.wpm().to_f64()),
            on_own_file: self.own_list,
            missed_words: self.all_missed.clone(),
            missed_keys: self.missed_keys.clone(),
            ..self.tally.marks()
        })
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let Some(lowest) = self.words.first() else { return Vec::new() };
        if lowest.row >= DEMO_ROW && self.ticks.is_multiple_of(DEMO_PACE) {
            vec![Action::Char(lowest.letters[lowest.typed])]
        } else {
            Vec::new()
        }
    }
}
