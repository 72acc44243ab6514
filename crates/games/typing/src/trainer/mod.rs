//! The trainer: its mode, and its lesson as a round of the arcade.

mod drill;
mod lesson;
mod progress;
pub mod rules_1;
mod setup;
mod text;
mod view;

use anyhow::Result;
use fangkuai_kit::{
    Action, ArcadeGame, Game, Keeps, Marks, Mode, Rect, Screen, Sound, Status, load_setup, phrases,
};
use serde_json::{Value, json};

use self::lesson::Lesson;
pub use self::progress::Progress;
use self::setup::TrainerSetup;
use crate::controls::TYPING_MODE;
use crate::exercise::desk;
use crate::{chosen_list, settings};

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Trainer", "指法练习";
    }
    width 360, size 1, lines 3 {
        BLURB =
            "Type the words with the finger that is shown. When you are quick and sure with your letters, a new one opens.",
            "用提示的手指打出单词。已学的字母打得又快又准，就会解锁一个新字母。";
    }
}

const TRAINER: Mode = Mode {
    name: "trainer",
    rules: 2,
    title: TITLE,
    blurb: BLURB,
    help: "Lessons that start from six letters and open more, or that drill your own words",
    flags: chosen_list::FLAGS,
    remembered: &["focus"],
    setup: load_setup::<TrainerSetup>,
    keeps: Keeps::Progress,
    ..TYPING_MODE
};

pub static MODE: Mode = Mode { earlier: &[&rules_1::mode(TRAINER)], ..TRAINER };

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
        state["target_wpm"] = json!(self.progress.target(self.target_wpm));
        state["meaning"] = json!(self.meaning());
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

    fn marks(&self) -> Option<Marks> {
        Some(Marks { on_own_file: self.focus().is_none(), ..self.exercise.marks() })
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
