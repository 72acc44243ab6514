//! The trainer's rules 1, by which old replays and saves are played, and the progress they stored.
//!
//! A lesson by rules 1 is a lesson by the current rules with three differences:
//!
//! - A letter's smoothed time moves a tenth of the way to each sample.
//! - Pauses are not counted, and the key after a pause is timed like any other.
//! - `state` has neither `target_wpm` nor `meaning`.

use anyhow::Result;
use fangkuai_kit::{
    Action, ArcadeGame, Choice, Flags, Game, Lang, Marks, Mode, Prefs, Rect, Screen, Setup, Sound,
    Status, load_setup,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::lesson::Lesson;
use super::progress::Progress;
use super::setup::TrainerSetup;
use crate::history::{History, KeyStats};

const SMOOTHING: u64 = 10;

/// The trainer's mode, played by rules 1.
pub const fn mode(current: Mode) -> Mode {
    Mode { rules: 1, setup: load_setup::<OldSetup>, ..current }
}

/// The player's history, for the class report. Progress that the first release stored has no
/// statistics for each key, so the letters' times stand in where those are missing.
pub fn history_with_letter_times(progress: &Progress) -> History {
    let mut history = progress.history.clone();
    for (&letter, times) in &progress.letters {
        history.keys.entry(letter).or_insert(KeyStats { time: times.smoothed, slips: 0 });
    }
    history
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct OldSetup(TrainerSetup);

impl Setup for OldSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        let mut lesson = self.0.lesson(seed)?;
        lesson.smoothing = SMOOTHING;
        Ok(Box::new(OldLesson(lesson)))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.0.take_flags(flags)
    }

    fn prepare(&mut self, prefs: &Prefs, progress: &Value) -> Result<()> {
        self.0.prepare(prefs, progress)
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let choices = self.0.choices(lang).into_iter();
        choices.map(|choice| choice.within(|OldSetup(setup)| setup)).collect()
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        self.0.notes(lang)
    }
}

#[derive(Clone)]
struct OldLesson(Lesson);

impl Game for OldLesson {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        let mut actions = actions.to_vec();
        actions.retain(|&action| action != Action::Resumed);
        self.0.tick(&actions, sounds);
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    fn state(&self) -> Value {
        let mut state = self.0.state();
        if let Some(fields) = state.as_object_mut() {
            fields.retain(|name, _| name != "target_wpm" && name != "meaning");
        }
        state
    }

    fn draw(&self, screen: &mut Screen) {
        self.0.draw(screen);
    }
}

impl ArcadeGame for OldLesson {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        self.0.draw_preview(screen, area);
    }

    fn marks(&self) -> Option<Marks> {
        self.0.marks()
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        self.0.demonstrate()
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        self.0.progress(stored)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_sample_counts_a_tenth_and_pauses_go_unnoticed() {
        let mut lesson = OldSetup::default().open(1).unwrap();
        while !lesson.status().over {
            let mut actions = vec![Action::Resumed];
            actions.extend(lesson.demonstrate());
            lesson.tick(&actions, &mut Vec::new());
        }
        let state = lesson.state();
        assert_eq!((state.get("target_wpm"), state.get("meaning")), (None, None));

        // The demonstration takes 300 ms for a key.
        let letters = json!({"e": {"smoothed": 1_000_000, "best": 1_000_000}});
        let stored = json!({"open": 6, "lessons": 1, "letters": letters, "history": []});
        let progress = lesson.progress(&stored).unwrap().unwrap();
        assert_eq!(progress["letters"]["e"], json!({"smoothed": 930_000, "best": 930_000}));
    }
}
