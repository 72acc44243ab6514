//! The trainer: its setup, and its face to the shell.

mod keyboard;
mod layout;
mod lesson;
mod progress;
mod results;
mod text;
mod view;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::lesson::Lesson;
use self::progress::Progress;
use super::WordList;
use crate::kit::{
    Action, Choice, Game, Lang, Prefs, Random, Rect, Screen, Setup, Sound, Status, cycle_among,
    phrases,
};

/// Ticks between the keys of the menu's player.
const DEMO_PACE: u32 = 18;

phrases! {
    width 160, size 1, lines 1 {
        FOCUS = "Focus letter", "重点字母";
        WEAKEST = "weakest ({})", "最弱的（{}）";
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrainerSetup {
    words: WordList,
    target_wpm: u32,
    /// The player's choice. Without one, the weakest letter is the focus.
    focus: Option<char>,
    progress: Progress,
}

impl TrainerSetup {
    pub fn new(words: WordList) -> TrainerSetup {
        let target_wpm = super::options::TARGET.default;
        TrainerSetup { words, target_wpm, focus: None, progress: Progress::default() }
    }
}

impl Default for TrainerSetup {
    fn default() -> TrainerSetup {
        TrainerSetup::new(WordList::default())
    }
}

impl Setup for TrainerSetup {
    fn take_flags(&mut self, flags: &crate::kit::Flags) -> Result<Vec<String>> {
        super::options::take_words(flags, &mut self.words)
    }

    fn open(&self, seed: u64) -> Result<Box<dyn crate::kit::ArcadeGame>> {
        let TrainerSetup { words, target_wpm, focus, progress } = self;
        progress.check()?;
        ensure!(super::options::TARGET_WPM.contains(target_wpm), "no target speed is {target_wpm}");
        let open = progress.open_letters();
        ensure!(focus.is_none_or(|focus| open.contains(focus)), "the focus letter is not open");
        // One seed gives a course of different lessons.
        let mut random = Random::new(seed.wrapping_add(progress.lessons.into()));
        let focus = (!words.is_own()).then(|| focus.unwrap_or(progress.weakest(*target_wpm)));
        let text = match focus {
            Some(focus) => text::for_course(&words.words()?, open, focus, &mut random),
            None => text::for_own_list(&words.words()?, &mut random),
        };
        Ok(Box::new(Lesson::new(&text, focus, *target_wpm, progress.clone())))
    }

    fn prepare(&mut self, prefs: &Prefs, progress: &Value) -> Result<()> {
        self.target_wpm = prefs.get(&super::options::TARGET);
        self.progress = Progress::read(progress)?;
        self.focus = self.focus.filter(|&focus| self.progress.open_letters().contains(focus));
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice> {
        if self.words.is_own() {
            return Vec::new();
        }
        let weakest = || WEAKEST.fill(lang, &[&self.progress.weakest(self.target_wpm)]);
        vec![Choice { label: FOCUS, value: self.focus.map_or_else(weakest, String::from) }]
    }

    fn choose(&mut self, _: usize, step: i32) {
        let letters = self.progress.open_letters().chars().map(Some);
        let options: Vec<Option<char>> = [None].into_iter().chain(letters).collect();
        self.focus = cycle_among(self.focus, step, &options);
    }
}

impl Game for Lesson {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.ticks += 1;
        for action in actions {
            if let Action::Char(typed) = *action {
                sounds.extend(self.type_char(typed));
            }
        }
    }

    fn status(&self) -> Status {
        let counts = self.counts();
        Status {
            score: if counts { self.wpm().whole().into() } else { 0 },
            level: self.level,
            over: self.verdict.is_some(),
            ranked: counts && self.focus.is_some(),
        }
    }

    fn state(&self) -> Value {
        json!({
            "letters": [],
            "text": self.text.iter().collect::<String>(),
            "typed": self.typed,
            "unlocked": self.letters(),
            "focus": self.focus,
            "wpm": self.wpm().to_f64(),
            "accuracy": self.tally.accuracy().to_f64(),
        })
    }

    fn draw(&self, screen: &mut Screen) {
        match self.verdict {
            None => view::draw(self, screen),
            Some(verdict) => results::draw(self, verdict, screen),
        }
    }
}

impl crate::kit::ArcadeGame for Lesson {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let due = self.next_char().filter(|_| self.ticks.is_multiple_of(DEMO_PACE));
        due.map(Action::Char).into_iter().collect()
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        let mut progress = Progress::read(stored)?;
        if self.counts() {
            progress.add(&self.report());
        }
        Ok(Some(serde_json::to_value(progress)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::load_setup;

    fn stored(open: usize) -> Value {
        json!({"open": open, "lessons": 3, "letters": {}, "history": []})
    }

    #[test]
    fn a_damaged_setup_is_refused() {
        for (field, value) in [
            ("target_wpm", json!(0)),
            ("focus", json!("z")),
            ("progress", stored(0)),
            ("progress", stored(27)),
            ("words", json!({"own": []})),
        ] {
            let mut setup = json!(TrainerSetup::default());
            setup[field] = value;
            assert!(load_setup::<TrainerSetup>(Some(setup)).unwrap().open(1).is_err(), "{field}");
        }
    }

    #[test]
    fn the_focus_goes_round_the_open_letters() {
        let mut setup = TrainerSetup::default();
        let values = [1, 1, -1, -1, -1].map(|step| {
            setup.choose(0, step);
            setup.choices(Lang::En).remove(0).value
        });
        assert_eq!(values, ["e", "t", "e", "weakest (e)", "n"]);
    }

    #[test]
    fn a_lesson_is_added_to_what_was_stored_while_it_was_played() {
        let mut game = TrainerSetup::default().open(1).unwrap();
        while !game.status().over {
            let actions = game.demonstrate();
            game.tick(&actions, &mut Vec::new());
        }
        let merged = game.progress(&stored(12)).unwrap().unwrap();
        assert_eq!((&merged["open"], &merged["lessons"]), (&json!(12), &json!(4)));
        assert_eq!(merged["letters"]["e"], json!({"smoothed": 300_000, "best": 300_000}));
        assert!(game.progress(&json!({"open": "six"})).is_err());
    }
}
