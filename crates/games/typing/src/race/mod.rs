//! The race: everybody copies the same words, in a room or alone against computers or one's best.

mod rules;
mod view;

use anyhow::{Result, ensure};
use fangkuai_kit::{
    Action, ArcadeGame, Choice, Countdown, Flags, Game, Keeps, Lang, Marks, Mode, Prefs, Rect,
    Screen, Seat, Setup, Sound, Status, cycle_among, load_setup, phrases, read_progress,
};
use fangkuai_online::{Lineup, Match, RoomMode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::rules::{Pace, Race, TYPE, typed_by};
use super::chosen_list::{self, ChosenList};
use super::controls::TYPING_MODE;
use super::exercise::with_slips;
use super::list::WordList;
use super::word::{Entry, characters_in};

const LENGTHS: [u32; 3] = [10, 25, 50];
/// The computers' words a minute. 0 stands for the player's own best.
const SPEEDS: [u32; 8] = [10, 20, 30, 45, 60, 80, 110, 0];
/// What stands in for a best that the player does not have yet.
const FIRST_BEST: u32 = 20;
const COMPUTERS_AT_HOME: usize = 3;
/// Of a longer list so many words are taken, evenly, so that it fits into a room's message.
const MOST_WORDS: usize = 1500;
const DEMO_PACE: u32 = 14;

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Race", "赛跑";
        LENGTH = "Length", "长度";
        AGAINST = "Against", "对手";
        WORDS = "{} words", "{} 个单词";
    }
    width 240, size 1, lines 1 {
        COMPUTERS = "Computers, {} words/min", "电脑，每分钟 {} 词";
        OWN_BEST = "Your own best", "自己的最好成绩";
    }
    width 360, size 1, lines 3 {
        BLURB = "Everybody copies the same words, and the first to finish wins. A wrong key does not move you on.",
            "大家打同样的单词，先打完的获胜。按错键不会前进。";
    }
}

pub static MODE: Mode = Mode {
    name: "race",
    title: TITLE,
    blurb: BLURB,
    help: "A race against computers or your own best or, with --room, against up to 39 others",
    flags: chosen_list::FLAGS,
    remembered: &["length", "speed"],
    keeps: Keeps::Progress,
    countdown: Countdown::Charging,
    setup: load_setup::<RaceSetup>,
    ..TYPING_MODE
};

pub static ROOM_MODE: RoomMode = RoomMode {
    mode: &MODE,
    stands_for: &[],
    seats: 2..=40,
    personal: &[],
    is_stored: false,
    seat_of: |action| TYPE.read(action).map(|(seat, _)| seat),
    open: |setup, seed| Ok(Box::new(RaceSetup::deserialize(setup)?.start(seed)?)),
};

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// In words a minute.
    best: u32,
}

#[derive(Serialize, Deserialize)]
struct RaceSetup {
    /// In words.
    length: u32,
    speed: u32,
    best: u32,
    words: ChosenList,
    /// Only a race in a room has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lineup: Option<Lineup>,
}

impl Default for RaceSetup {
    fn default() -> RaceSetup {
        RaceSetup { length: 25, speed: 20, best: 0, words: ChosenList::default(), lineup: None }
    }
}

impl RaceSetup {
    fn start(&self, seed: u64) -> Result<Race> {
        ensure!(LENGTHS.contains(&self.length), "no race has {} words", self.length);
        ensure!(SPEEDS.contains(&self.speed), "no computer types {} words a minute", self.speed);
        let (pace, computers) = match (self.speed, self.best) {
            (0, 0) => (Pace::OwnBest(FIRST_BEST), 1),
            (0, best) => (Pace::OwnBest(best.min(1000)), 1),
            (speed, _) => (Pace::Around(speed), COMPUTERS_AT_HOME),
        };
        let lineup = self.lineup.clone().unwrap_or(Lineup::against_computers(computers));
        lineup.check(&ROOM_MODE.seats)?;
        let mut race = Race::new(&self.words.list, self.length, lineup, pace, seed)?;
        race.is_at_home = self.lineup.is_none();
        Ok(race)
    }
}

impl Setup for RaceSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        let warnings = self.words.take_flags(flags)?;
        if self.words.list.is_own() {
            let entries = self.words.list.entries()?;
            let is_pinyin = self.words.list.is_pinyin();
            let most = if is_pinyin { MOST_WORDS / 3 } else { MOST_WORDS };
            let taken = entries.iter().step_by(entries.len().div_ceil(most));
            // A race shows no meanings, but it shows the characters of a reading.
            let bare = |Entry { word, meaning }: &Entry| {
                let characters = if is_pinyin { characters_in(meaning) } else { "" };
                Entry { word: word.clone(), meaning: characters.into() }
            };
            self.words.list = WordList::of(&Vec::from_iter(taken.map(bare)), is_pinyin);
        }
        Ok(warnings)
    }

    fn prepare(&mut self, _: &Prefs, progress: &Value) -> Result<()> {
        self.best = read_progress::<Progress>(progress)?.best;
        // What follows a race in a room is one at home.
        self.lineup = None;
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let against = match self.speed {
            0 => OWN_BEST.get(lang).to_owned(),
            speed => COMPUTERS.fill(lang, &[&speed]),
        };
        let mut choices = vec![
            Choice::new(LENGTH, WORDS.fill(lang, &[&self.length]), |setup: &mut Self, step| {
                setup.length = cycle_among(setup.length, step, &LENGTHS);
            }),
            Choice::new(AGAINST, against, |setup: &mut Self, step| {
                setup.speed = cycle_among(setup.speed, step, &SPEEDS);
            }),
        ];
        for choice in self.words.choices(lang) {
            choices.push(choice.within(|setup: &mut Self| &mut setup.words));
        }
        choices
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        self.words.notes(lang)
    }

    fn table(&self, lang: Lang) -> Option<String> {
        Some(WORDS.fill(lang, &[&self.length]))
    }
}

impl Game for Race {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play(actions, sounds);
    }

    /// A race in a room has no score, since its end must be the same for all its players.
    fn status(&self) -> Status {
        let score = if self.is_at_home { self.honest_speed(0).unwrap_or(0) } else { 0 };
        let ranked = score > 0 && !self.own_list;
        Status { score: score.into(), level: 1, over: self.is_over(), ranked }
    }

    fn state(&self) -> Value {
        let mut state = if self.is_at_home { self.own_state(Seat::FIRST) } else { json!({}) };
        let seats = 0..self.racers.len();
        state["letters"] = json!([]);
        state["text"] = json!(String::from_iter(self.text.iter()));
        state["progress"] = self.racers.iter().map(|racer| racer.typed).collect();
        state["speeds"] = seats.map(|seat| self.wpm(seat).to_f64()).collect();
        state["places"] = json!(self.is_over().then(|| self.standings()));
        state
    }

    fn draw(&self, screen: &mut Screen) {
        view::draw(self, screen);
    }
}

impl ArcadeGame for Race {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn marks(&self) -> Option<Marks> {
        let seat = usize::from(self.lineup.viewer?);
        let racer = self.racers.get(seat)?;
        let passed = self.honest_speed(seat).is_some();
        let speed = passed.then(|| self.wpm(seat).to_f64());
        let marks = Marks { passed, speed, on_own_file: self.own_list, ..racer.tally.marks() };
        let slipped = Vec::from_iter((0..self.text.len()).map(|at| racer.slips.contains(&at)));
        Some(with_slips(marks, &self.text, &slipped))
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let next = self.text.get(self.racers[self.lineup.shown_seat()].typed);
        let due = next.filter(|_| self.ticks.is_multiple_of(DEMO_PACE));
        Vec::from_iter(due.map(|&next| Action::Char(next)))
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        let before = read_progress::<Progress>(stored)?.best;
        let speed = self.lineup.viewer.and_then(|seat| self.honest_speed(seat.into()));
        Ok(Some(json!(Progress { best: before.max(speed.unwrap_or(0)) })))
    }
}

impl Match for Race {
    fn intent(&self, seat: Seat, action: Action) -> Option<Action> {
        let Action::Char(typed) = action else { return None };
        Some(typed_by(seat, typed))
    }

    fn places(&self) -> Vec<usize> {
        self.standings()
    }

    fn own_state(&self, seat: Seat) -> Value {
        let racer = &self.racers[usize::from(seat.0)];
        let mut state =
            json!({ "typed": racer.typed, "accuracy": racer.tally.accuracy().to_f64() });
        if let Some(characters) = self.characters_at(racer.typed) {
            state["meaning"] = characters.into();
        }
        state
    }
}
