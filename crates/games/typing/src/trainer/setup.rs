//! The trainer's setup: its choices on the title, and the lesson that it opens.

use anyhow::{Result, ensure};
use fangkuai_kit::{ArcadeGame, Choice, Flags, Lang, Prefs, Random, Setup, cycle_among, phrases};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::drill::Drill;
use super::lesson::{Lesson, Material};
use super::progress::Progress;
use super::{text, view};
use crate::chosen_list::ChosenList;
use crate::exercise::Exercise;
use crate::settings::{self, OWN_PACE, TARGETS};

phrases! {
    width 112, size 1, lines 1 {
        WEAKEST = "weakest ({})", "最弱的（{}）";
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrainerSetup {
    words: ChosenList,
    target_wpm: u32,
    /// The player's choice. Without one, the weakest letter is the focus.
    focus: Option<char>,
    progress: Progress,
}

impl TrainerSetup {
    /// Checks the setup, which may come from a damaged replay, and makes its lesson.
    pub fn lesson(&self, seed: u64) -> Result<Lesson> {
        let TrainerSetup { target_wpm, focus, progress, .. } = self;
        progress.check()?;
        let follows = *target_wpm == OWN_PACE;
        ensure!(follows || TARGETS.contains(target_wpm), "no target speed is {target_wpm}");
        let open = progress.open_letters();
        ensure!(focus.is_none_or(|focus| open.contains(focus)), "the focus letter is not open");
        // The count of finished lessons is added, so that one seed gives a series of lessons.
        let mut random = Random::new(seed.wrapping_add(progress.history.lessons.into()));
        let (exercise, material) = self.text(&mut random)?;
        Ok(Lesson::new(exercise, material, *target_wpm, progress.clone()))
    }

    fn text(&self, random: &mut Random) -> Result<(Exercise, Material)> {
        let list = &self.words.list;
        if !list.is_own() {
            let focus = self.focus.unwrap_or(self.progress.weakest(self.target_wpm));
            let open = self.progress.open_letters();
            let text = text::for_open_letters(&list.entries()?, open, focus, random);
            return Ok((Exercise::new(&text), Material::Focus(focus)));
        }
        let missed = if list.has_meanings() { &self.progress.missed[..] } else { &[] };
        let mut exercise = Exercise::default();
        let mut drill = Drill::default();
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

impl Setup for TrainerSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.lesson(seed)?))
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

#[cfg(test)]
mod tests {
    use fangkuai_kit::{ChoiceRows, load_setup};
    use serde_json::json;

    use super::*;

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
            setup.choice_rows(Lang::En).remove(0).value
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
