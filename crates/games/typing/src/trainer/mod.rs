//! The trainer: its setup, and its face to the shell.

mod drill;
mod lesson;
mod progress;
mod text;
mod view;

use anyhow::{Result, ensure};
use fangkuai_kit::{
    Action, ArcadeGame, Choice, Flags, Game, Lang, Mode, Prefs, Random, Rect, Screen, Setup, Sound,
    Status, cycle_among, load_setup, phrases,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::drill::Drill;
use self::lesson::{Lesson, Material};
pub use self::progress::Progress;
use self::progress::Rules;
use super::chosen_list::{self, ChosenList};
use super::controls::TYPING_MODE;
use super::exercise::{Exercise, desk};
use super::settings::{self, OWN_PACE, TARGETS};

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Trainer", "指法练习";
        WEAKEST = "weakest ({})", "最弱的（{}）";
    }
    width 360, size 1, lines 3 {
        BLURB =
            "Type the words with the finger that is shown. When you are quick and sure with your letters, a new one opens.",
            "用提示的手指打出单词。已学的字母打得又快又准，就会解锁一个新字母。";
    }
}

const FIRST_RULES: Mode = Mode {
    name: "trainer",
    title: TITLE,
    blurb: BLURB,
    help: "Lessons that start from six letters and open more, or that drill your own words",
    flags: chosen_list::FLAGS,
    setup: load_setup::<TrainerSetup<1>>,
    ..TYPING_MODE
};

pub static MODE: Mode = Mode {
    rules: 2,
    earlier: &[&FIRST_RULES],
    setup: load_setup::<TrainerSetup<2>>,
    ..FIRST_RULES
};

/// `RULES` is the number of the rules that its rounds are played by.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TrainerSetup<const RULES: u32> {
    words: ChosenList,
    target_wpm: u32,
    /// The player's choice. Without one, the weakest letter is the focus.
    focus: Option<char>,
    progress: Progress,
}

impl<const RULES: u32> TrainerSetup<RULES> {
    fn text(&self, random: &mut Random) -> Result<(Exercise, Material)> {
        let (list, progress) = (&self.words.list, &self.progress);
        if !list.is_own() {
            let focus = self.focus.unwrap_or(progress.weakest(self.target_wpm));
            let text =
                text::for_open_letters(&list.entries()?, progress.open_letters(), focus, random);
            return Ok((Exercise::new(&text), Material::Focus(focus)));
        }
        let missed = if list.has_meanings() { &progress.missed[..] } else { &[] };
        let (mut exercise, mut drill) = (Exercise::default(), Drill::default());
        for entry in text::for_own_list(list.entries()?, missed, random) {
            drill.append(&mut exercise, entry, 0);
        }
        let material =
            if list.has_meanings() { Material::Vocabulary(drill) } else { Material::OwnWords };
        Ok((exercise, material))
    }

    fn step_focus(&mut self, step: i32) {
        let mut options = vec![None];
        options.extend(self.progress.open_letters().chars().map(Some));
        self.focus = cycle_among(self.focus, step, &options);
    }
}

impl<const RULES: u32> Setup for TrainerSetup<RULES> {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        let TrainerSetup { target_wpm, focus, progress, .. } = self;
        let rules = if RULES == 1 { Rules::First } else { Rules::Second };
        progress.check()?;
        let follows = *target_wpm == OWN_PACE;
        ensure!(follows || TARGETS.contains(target_wpm), "no target speed is {target_wpm}");
        let open = progress.open_letters();
        ensure!(focus.is_none_or(|focus| open.contains(focus)), "the focus letter is not open");
        // One seed gives a row of different lessons.
        let mut random = Random::new(seed.wrapping_add(progress.history.lessons.into()));
        Ok(Box::new(Lesson::new(rules, self.text(&mut random)?, *target_wpm, progress.clone())))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.words.take_flags(flags)
    }

    fn prepare(&mut self, prefs: &Prefs, progress: &Value) -> Result<()> {
        self.target_wpm = settings::target_wpm(prefs);
        self.progress = Progress::read(progress)?;
        self.focus = self.focus.filter(|&focus| self.progress.open_letters().contains(focus));
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let mut choices = Vec::new();
        for choice in self.words.choices(lang) {
            choices.push(choice.within(|setup: &mut Self| &mut setup.words));
        }
        if !self.words.list.is_own() {
            let focus = match self.focus {
                Some(letter) => letter.to_string(),
                None => WEAKEST.fill(lang, &[&self.progress.weakest(self.target_wpm)]),
            };
            choices.push(Choice::new(view::FOCUS, focus, Self::step_focus));
        }
        choices
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        self.words.notes(lang)
    }
}

impl Game for Lesson {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.exercise.watch.now += 1;
        sounds.extend(actions.iter().filter_map(|&action| self.act(action)));
    }

    fn status(&self) -> Status {
        let counts = self.counts();
        Status {
            score: if counts { self.exercise.wpm().whole().into() } else { 0 },
            level: self.level,
            over: self.verdict.is_some(),
            ranked: counts && self.focus().is_some(),
        }
    }

    fn state(&self) -> Value {
        let mut state = self.exercise.state();
        state["unlocked"] = json!(self.letters());
        state["focus"] = json!(self.focus());
        if self.rules != Rules::First {
            state["target_wpm"] = json!(self.progress.target(self.target_wpm));
            state["meaning"] = json!(self.meaning());
        }
        state
    }

    fn draw(&self, screen: &mut Screen) {
        match self.verdict {
            None => view::draw(self, screen),
            Some(verdict) => view::draw_results(self, verdict, screen),
        }
    }
}

impl ArcadeGame for Lesson {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        desk::draw_preview(&self.exercise, settings::layout(screen.prefs), screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        self.exercise.demonstrate()
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        let mut progress = Progress::read(stored)?;
        if self.counts() {
            progress.add(&self.outcome());
        }
        Ok(Some(serde_json::to_value(progress)?))
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::ChoiceRows;

    use super::*;

    type Latest = TrainerSetup<2>;

    fn stored(open: usize) -> Value {
        json!({"open": open, "lessons": 3, "letters": {}, "history": []})
    }

    #[test]
    fn a_damaged_setup_is_refused() {
        for (field, value) in [
            ("target_wpm", json!(201)),
            ("focus", json!("z")),
            ("progress", stored(0)),
            ("progress", stored(27)),
            ("words", json!({"own": []})),
        ] {
            let mut setup = json!(Latest::default());
            setup[field] = value;
            assert!(load_setup::<Latest>(Some(setup)).unwrap().open(1).is_err(), "{field}");
        }
    }

    #[test]
    fn the_focus_goes_round_the_open_letters() {
        let mut setup = Latest::default();
        let values = [1, 1, -1, -1, -1].map(|step| {
            setup.choose(0, step);
            setup.choice_rows(Lang::En).remove(0).value
        });
        assert_eq!(values, ["e", "t", "e", "weakest (e)", "n"]);
    }

    #[test]
    fn a_lesson_is_added_to_what_was_stored_while_it_was_played() {
        let mut game = Latest::default().open(1).unwrap();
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
