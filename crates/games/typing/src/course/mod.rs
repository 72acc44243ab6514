//! The course for someone who has never typed: its setup, and its lesson as a round of the arcade.

mod lesson;
mod plan;
mod progress;
mod text;
mod view;
mod wording;

use anyhow::{Result, ensure};
use fangkuai_kit::{
    Action, ArcadeGame, Choice, Flag, Flags, Game, Keeps, Lang, Marks, Mode, Prefs, Random,
    Ranking, Rect, Screen, Setup, Sound, Status, Takes, cycle, load_setup, phrases,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::lesson::Lesson;
use self::plan::LESSONS;
pub use self::progress::Progress;
use self::progress::{MOST_STARS, Stars};
use super::controls::TYPING_MODE;
use super::exercise::{Exercise, desk};
use super::layout::Layout;
use super::settings;

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Course", "入门课程";
    }
    width 360, size 1, lines 3 {
        BLURB =
            "Never typed before? Start here: short lessons teach each finger its keys. Be right first; speed comes later.",
            "从没学过打字？从这里开始：每一课都很短，教每根手指认识自己的键。先求准，再求快。";
        STANDING = "Stars: {} of {} in this lesson, {} in all. Keyboard: {}.", "本课 {} / {} 颗星，共 {} 颗。键盘：{}。";
    }
}

static LESSON: Flag =
    Flag::new("lesson", "N", Takes::Number(1..=LESSONS as u32), "The lesson of the course to play")
        .picking_its_mode();

pub static MODE: Mode = Mode {
    name: "course",
    title: TITLE,
    blurb: BLURB,
    help: "Short lessons for someone who has never typed",
    flags: &[&LESSON],
    ranking: Ranking::Unranked,
    setup: load_setup::<CourseSetup>,
    keeps: Keeps::Progress,
    ..TYPING_MODE
};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseSetup {
    layout: Layout,
    /// The lesson's number, from 1. Without one, the player's stars decide: see `Stars::place`.
    lesson: Option<usize>,
    stars: Stars,
    /// How many lessons the player has finished, so that one seed gives different texts.
    played: u32,
}

impl CourseSetup {
    /// The lesson's index, from 0. A damaged number 0 wraps round, and `open` refuses it.
    fn index(&self) -> usize {
        self.lesson.map_or_else(|| self.stars.place(), |number| number.wrapping_sub(1))
    }
}

impl Setup for CourseSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        self.stars.check()?;
        let index = self.index();
        let layout = self.layout;
        ensure!(index < LESSONS, "the course has {LESSONS} lessons");
        let mut random = Random::new(seed.wrapping_add(self.played.into()));
        let exercise = Exercise::new(&text::for_lesson(index, layout, &mut random)?);
        Ok(Box::new(Lesson { index, layout, exercise, best: self.stars.clone(), earned: None }))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.lesson = flags.value(&LESSON)?.or(self.lesson);
        Ok(Vec::new())
    }

    fn prepare(&mut self, prefs: &Prefs, progress: &Value) -> Result<()> {
        let progress = Progress::read(progress)?;
        self.layout = settings::layout(prefs);
        self.stars = progress.stars_on(self.layout);
        self.played = progress.history.lessons;
        self.lesson = Some(self.index() + 1);
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let name = wording::lesson_name(plan::step(self.index()), self.layout, lang);
        let value = format!("{}. {name}", self.index() + 1);
        vec![Choice::new(view::LESSON, value, |setup: &mut Self, step| {
            setup.lesson = Some(cycle(setup.index(), step, LESSONS) + 1);
        })]
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        let here = self.stars.of(self.index());
        let all = self.stars.total();
        let standing =
            STANDING.fill(lang, &[&here, &MOST_STARS, &all, &settings::layout_name(self.layout)]);
        vec![wording::home_position(self.layout, lang), standing]
    }

    fn advance(&mut self) {
        self.lesson = Some(self.stars.after(self.index()) + 1);
    }
}

impl Game for Lesson {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.exercise.watch.now += 1;
        sounds.extend(actions.iter().filter_map(|&action| self.act(action)));
        if self.earned.is_some_and(|stars| stars > 0) {
            sounds.push(Sound::Star);
        }
    }

    fn status(&self) -> Status {
        let score = self.earned.unwrap_or(0).into();
        let level = self.index as u32 + 1;
        Status { score, level, over: self.earned.is_some(), ranked: false }
    }

    fn state(&self) -> Value {
        let mut state = self.exercise.state();
        state["lesson"] = json!(self.index + 1);
        state["lessons"] = json!(LESSONS);
        state["stars"] = json!(self.earned.unwrap_or(0));
        state["unlocked"] = json!(plan::known_keys(self.index, self.layout));
        state
    }

    fn draw(&self, screen: &mut Screen) {
        match self.earned {
            None => view::draw(self, screen),
            Some(stars) => view::draw_results(self, stars, screen),
        }
    }
}

impl ArcadeGame for Lesson {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        desk::draw_preview(&self.exercise, self.layout, screen, area);
    }

    fn marks(&self) -> Option<Marks> {
        let passed = self.earned.is_some_and(|stars| stars > 0);
        Some(Marks { passed, ..self.exercise.marks() })
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        self.exercise.demonstrate()
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        let mut progress = Progress::read(stored)?;
        progress.layout = self.layout;
        progress.stars.entry(self.layout).or_default().earn(self.index, self.earned.unwrap_or(0));
        if self.earned.is_some() && self.exercise.doubt().is_none() {
            progress.history.add(self.exercise.mark(), &self.exercise.records);
        }
        Ok(Some(serde_json::to_value(progress)?))
    }
}

#[test]
fn a_damaged_setup_is_refused() {
    for (field, value) in [("lesson", json!(0)), ("lesson", json!(37)), ("stars", json!([4]))] {
        let mut setup = json!(CourseSetup::default());
        setup[field] = value;
        assert!(load_setup::<CourseSetup>(Some(setup)).unwrap().open(1).is_err(), "{field}");
    }
}
