//! The timed test: its setup, and its rules as a round of the arcade.

mod rules;
mod view;

use anyhow::{Result, ensure};
use fangkuai_kit::{
    Action, ArcadeGame, Button, Choice, Flag, Flags, Game, Keeps, Lang, Marks, Mode, Phrase, Prefs,
    Rect, Screen, Setup, Sound, Status, TICKS_PER_SECOND, Takes, cycle_among, load_setup, phrases,
    read_progress, words,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::rules::Test;
use super::chosen_list::{COLUMN, ChosenList, ENCODING, SEPARATOR, WORDS};
use super::controls::{ERASE, TAKE_BACK, TEXT_AND_ERASE, TYPING_MODE};
use super::history::History;
use super::tally::missed_keys;

/// The lengths that a test can have, in seconds.
const LENGTHS: [u32; 3] = [15, 60, 120];
const USUAL_LENGTH: u32 = 60;
/// Ticks between the keys of the player in the menu's preview.
const DEMO_PACE: u32 = 10;

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Test", "测速";
        IN_SECONDS = "{} seconds", "{} 秒";
    }
    width 360, size 1, lines 3 {
        BLURB =
            "How fast do you type? Copy the words until the time is up. Only wholly right words count, and Backspace mends a slip.",
            "你打字有多快？照着单词一直打到时间结束。完全正确的单词才计入速度，打错可以用退格键改正。";
    }
}

static SECONDS: Flag =
    Flag::new("seconds", "N", Takes::OneOf(&["15", "60", "120"]), "The length of the test")
        .picking_its_mode();

const TEST: Mode = Mode {
    name: "test",
    rules: 2,
    title: TITLE,
    blurb: BLURB,
    help: "A timed test of speed and accuracy",
    controls: &TEXT_AND_ERASE,
    flags: &[&SECONDS, &WORDS, &ENCODING, &SEPARATOR, &COLUMN],
    remembered: &["seconds"],
    setup: load_setup::<TestSetup<2>>,
    keeps: Keeps::Progress,
    ..TYPING_MODE
};

pub static MODE: Mode =
    Mode { earlier: &[&Mode { rules: 1, setup: load_setup::<TestSetup<1>>, ..TEST }], ..TEST };

/// A player's stored tests.
pub fn history(stored: &Value) -> Result<History> {
    let history: History = read_progress(stored)?;
    history.check()?;
    Ok(history)
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TestSetup<const RULES: u32> {
    seconds: u32,
    words: ChosenList,
    /// The player's earlier tests, which the chart of the results shows.
    history: History,
}

impl<const RULES: u32> Default for TestSetup<RULES> {
    fn default() -> Self {
        TestSetup {
            seconds: USUAL_LENGTH,
            words: ChosenList::default(),
            history: History::default(),
        }
    }
}

impl<const RULES: u32> Setup for TestSetup<RULES> {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        ensure!(LENGTHS.contains(&self.seconds), "no test takes {} seconds", self.seconds);
        self.history.check()?;
        let test = Test::new(seed, &self.words.list, self.seconds, RULES)?;
        Ok(Box::new(TestRound { test, before: self.history.clone() }))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.seconds = flags.value(&SECONDS)?.unwrap_or(self.seconds);
        self.words.take_flags(flags)
    }

    fn prepare(&mut self, _: &Prefs, progress: &Value) -> Result<()> {
        self.history = history(progress)?;
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let length = IN_SECONDS.fill(lang, &[&self.seconds]);
        let mut choices = vec![Choice::new(words::TIME, length, |setup: &mut Self, step| {
            setup.seconds = cycle_among(setup.seconds, step, &LENGTHS);
        })];
        for choice in self.words.choices(lang) {
            choices.push(choice.within(|setup: &mut Self| &mut setup.words));
        }
        choices
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        self.words.notes(lang)
    }

    fn table(&self, lang: Lang) -> Option<String> {
        Some(IN_SECONDS.fill(lang, &[&self.seconds]))
    }
}

/// A test, with those that the player took before it.
#[derive(Clone)]
struct TestRound {
    test: Test,
    before: History,
}

impl TestRound {
    fn counts(&self) -> bool {
        self.test.is_over() && self.test.doubt().is_none()
    }

    fn added_to(&self, mut history: History) -> History {
        if self.counts() {
            history.add(self.test.mark(), &self.test.records);
        }
        history
    }
}

impl Game for TestRound {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.test.tick(actions, sounds);
    }

    fn status(&self) -> Status {
        let score = if self.counts() { self.test.wpm().whole().into() } else { 0 };
        Status {
            score,
            level: 1,
            over: self.test.is_over(),
            ranked: score > 0 && !self.test.own_list,
        }
    }

    fn state(&self) -> Value {
        let test = &self.test;
        let joined = |words: Vec<&Vec<char>>| {
            words.into_iter().map(String::from_iter).collect::<Vec<_>>().join(" ")
        };
        let word = &test.words[test.current];
        let passed: usize =
            test.words[..test.current].iter().map(|word| word.wanted.len() + 1).sum();
        json!({
            "letters": [],
            "text": joined(test.words.iter().map(|word| &word.wanted).collect()),
            "input": joined(test.words[..=test.current].iter().map(|word| &word.typed).collect()),
            "typed": passed + word.typed.len().min(word.wanted.len()),
            "seconds": test.seconds,
            "seconds_left": test.ticks_left().div_ceil(TICKS_PER_SECOND),
            "wpm": test.wpm().to_f64(),
            "raw_wpm": test.raw_wpm().to_f64(),
            "accuracy": test.tally.accuracy().to_f64(),
            "meaning": test.has_meanings.then_some(&*word.meaning),
        })
    }

    fn draw(&self, screen: &mut Screen) {
        if self.test.is_over() {
            view::draw_results(&self.test, &self.added_to(self.before.clone()), screen);
        } else {
            view::draw(&self.test, screen);
        }
    }
}

impl ArcadeGame for TestRound {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(&self.test, screen, area);
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        Some(if self.test.is_over() { Vec::new() } else { vec![(ERASE, TAKE_BACK)] })
    }

    fn marks(&self) -> Option<Marks> {
        let test = &self.test;
        let wrong = test.words[..test.current].iter().filter(|word| word.typed != word.wanted);
        Some(Marks {
            passed: self.counts() && test.wpm().0 > 0,
            speed: self.counts().then(|| test.wpm().to_f64()),
            on_own_file: test.own_list,
            missed_words: wrong.map(|word| word.wanted.iter().collect()).collect(),
            missed_keys: missed_keys(&test.records),
            ..test.tally.marks()
        })
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        if self.test.watch.now.is_multiple_of(DEMO_PACE) {
            vec![Action::Char(self.test.next_char())]
        } else {
            Vec::new()
        }
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        Ok(Some(serde_json::to_value(self.added_to(history(stored)?))?))
    }
}
