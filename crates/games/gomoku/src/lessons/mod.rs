//! The lessons' mode: which lesson comes next, and which are done.

mod texts;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, Result};
use fangkuai_gomoku_engine::Rule;
use fangkuai_kit::{
    ArcadeGame, Choice, Flag, Flags, Lang, Mode, Phrase, Prefs, Ranking, Request, Setup, cycle,
    load_setup, phrases, read_progress,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::texts::LESSONS;
use crate::controls::IN_LESSONS;
use crate::flags::{self, PUZZLE};
use crate::modes::CLASSIC;
use crate::problem::Problem;
use crate::setup::GomokuSetup;
use crate::teach::attempt::{Attempt, Stage};
use crate::teach::course::{Course, Words};
use crate::teach::round::Exercise;

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Lessons", "入门课";
        LESSON = "Lesson", "课";
        NEXT = "Next lesson", "下一课";
        TO_A_GAME = "Play a game", "下一盘棋";
        DONE = "{} (done)", "{}（已学）";
    }
    width 150, size 1, lines 1 {
        NTH = "Lesson {} of {}", "第 {}/{} 课";
    }
    width 360, size 1, lines 3 {
        BLURB = "Never played? Start here. Each lesson shows one idea in a sentence or two, and you play it on the board.",
            "没下过五子棋？从这里开始。每课用一两句话讲一个要点，然后由你在棋盘上下出来。";
        COUNT = "You have done {} of the {} lessons.", "你已学完 {} 课，共 {} 课。";
    }
}

/// Without `--mode`, the number is a puzzle's.
static NUMBER: Flag = flags::numbering();

pub static MODE: Mode = Mode {
    name: "lessons",
    title: TITLE,
    blurb: BLURB,
    help: "short lessons on the board, from five in a row to renju",
    controls: &IN_LESSONS,
    flags: &[&NUMBER, &flags::RULE],
    remembered: &[],
    ranking: Ranking::Unranked,
    setup: load_setup::<LessonSetup>,
    ..CLASSIC
};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Progress {
    /// The names of the lessons that were solved.
    done: BTreeSet<String>,
}

/// A replay holds the position, so it stays valid when a lesson changes.
#[derive(Clone, Serialize, Deserialize)]
struct LessonSetup {
    lesson: String,
    number: u32,
    problem: Problem,
    /// Until a lesson is chosen, the player's progress picks the first that is not done.
    chosen: bool,
    /// The lessons that were done, once the progress is known.
    #[serde(skip)]
    done: BTreeSet<String>,
    #[serde(skip)]
    is_prepared: bool,
}

impl Default for LessonSetup {
    fn default() -> LessonSetup {
        let mut first = LessonSetup::of(0);
        first.chosen = false;
        first
    }
}

impl LessonSetup {
    fn of(index: usize) -> LessonSetup {
        let (lesson, problem) = (LESSONS[index].name.to_owned(), LESSONS[index].problem());
        LessonSetup {
            lesson,
            number: index as u32 + 1,
            problem,
            chosen: true,
            done: BTreeSet::new(),
            is_prepared: false,
        }
    }

    fn index(&self) -> Option<usize> {
        LESSONS.iter().position(|lesson| lesson.name == self.lesson)
    }

    fn go_to(&mut self, index: usize) {
        *self = LessonSetup { done: std::mem::take(&mut self.done), ..LessonSetup::of(index) };
    }

    fn step(&mut self, step: i32) {
        self.go_to(cycle(self.index().unwrap_or(0), step, LESSONS.len()));
    }

    fn following(&self) -> Option<usize> {
        self.index().map(|index| index + 1).filter(|&index| index < LESSONS.len())
    }
}

impl Setup for LessonSetup {
    fn open(&self, _: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(Exercise::new(&self.problem, true, Arc::new(self.clone()))?))
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        if let Some(number) = given.value::<usize>(&PUZZLE)? {
            let index = number.checked_sub(1).filter(|&index| index < LESSONS.len());
            let count = LESSONS.len();
            self.go_to(
                index.with_context(|| format!("there is no lesson {number}: there are {count}"))?,
            );
        } else if flags::word(given, &flags::RULE)? == Some(Rule::Renju) {
            self.go_to(LESSONS.iter().position(|lesson| lesson.rule == Rule::Renju).unwrap_or(0));
        }
        Ok(Vec::new())
    }

    fn prepare(&mut self, _: &Prefs, progress: &Value) -> Result<()> {
        let Progress { done } = read_progress(progress)?;
        // Starting again repeats the lesson that has just been done.
        let is_newly_done = done.contains(&self.lesson) && !self.done.contains(&self.lesson);
        let is_just_done = self.is_prepared && is_newly_done;
        if !self.chosen && !is_just_done {
            let index = LESSONS.iter().position(|lesson| !done.contains(lesson.name));
            self.go_to(index.unwrap_or(0));
            self.chosen = false;
        }
        self.done = done;
        self.is_prepared = true;
        Ok(())
    }

    fn advance(&mut self) {
        self.step(1);
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let title = self.words().map_or("", |words| words.title.get(lang));
        let mut value = format!("{} {title}", self.number);
        if self.done.contains(&self.lesson) {
            value = DONE.fill(lang, &[&value]);
        }
        vec![Choice::new(LESSON, value, LessonSetup::step)]
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        match LESSONS.iter().filter(|lesson| self.done.contains(lesson.name)).count() {
            0 => Vec::new(),
            done => vec![COUNT.fill(lang, &[&done, &LESSONS.len()])],
        }
    }
}

impl Course for LessonSetup {
    fn number(&self) -> u32 {
        self.number
    }

    fn caption(&self, lang: Lang) -> String {
        NTH.fill(lang, &[&self.number, &LESSONS.len()])
    }

    fn words(&self) -> Option<Words> {
        Some(LESSONS[self.index()?].words)
    }

    fn progress(&self, stored: &Value, attempt: &Attempt) -> Result<Value> {
        let mut progress: Progress = read_progress(stored)?;
        if attempt.stage == Stage::Solved {
            progress.done.insert(self.lesson.clone());
        }
        Ok(json!(progress))
    }

    fn next_label(&self) -> Phrase {
        if self.following().is_some() { NEXT } else { TO_A_GAME }
    }

    fn next(&self) -> Request {
        match self.following() {
            Some(index) => Request::GoTo { mode: &MODE, setup: json!(LessonSetup::of(index)) },
            None => {
                let setup = json!(GomokuSetup { level: 1, ..GomokuSetup::default() });
                Request::GoTo { mode: &CLASSIC, setup }
            }
        }
    }
}
