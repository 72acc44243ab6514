//! A party's choices and flags: who plays, how hard it is, and what the board has.

use anyhow::{Result, ensure};
use fangkuai_kit::{
    ArcadeGame, Choice, Controls, Countdown, Flag, Flags, Keeps, Lang, Mode, Pausing, Phrase,
    Ranking, Setup, Takes, cycle_among, load_setup, phrases,
};
use serde::{Deserialize, Serialize};

use super::computer::Difficulty;
use super::ground::{Ground, MOST_SNAKES, Size};
use super::round::PartyRound;
use super::rules::{Driver, Party};
use crate::pace::Delay;
use crate::{controls, flags};

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Party", "派对";
        SNAKES = "Snakes", "玩家";
        DIFFICULTY = "Difficulty", "难度";
        BOARD = "Board", "场地";
        EXTRAS = "Extras", "道具";
    }
    width 104, size 1, lines 1 {
        ONE_PERSON = "1 person", "1 人";
        PEOPLE = "{} people", "{} 人";
        ONE_COMPUTER = "1 computer", "1 个电脑";
        COMPUTERS = "{} computers", "{} 个电脑";
        EASY = "Easy", "简单";
        NORMAL = "Normal", "普通";
        HARD = "Hard", "困难";
        SMALL = "Small", "小";
        MEDIUM = "Medium", "中";
        LARGE = "Large", "大";
        WALLS = "walls", "有围墙";
        WRAPS = "wrap-around", "可穿边";
    }
    width 240, size 1, lines 1 {
        PAIR = "{}, {}", "{}，{}";
        NO_EXTRAS = "None", "无";
        PORTALS = "Portals", "传送门";
        BONUS = "Bonus fruit", "奖励果";
        BOTH = "Portals, bonus fruit", "传送门，奖励果";
    }
    width 360, size 1, lines 3 {
        BLURB = "Most points in two minutes wins. Long snakes score more. Make the others crash into you! A crashed snake comes back.",
            "两分钟内得分最多的获胜。蛇越长，得分越多。让别的蛇撞上你！撞毁的蛇还会回来。";
    }
}

const SWITCH: Takes = Takes::OneOf(&["on", "off"]);

static PLAYERS_FLAG: Flag =
    Flag::new("players", "N", Takes::Number(1..=4), "How many people play (party) [default: 1]");
static COMPUTERS_FLAG: Flag = Flag::new(
    "computers",
    "N",
    Takes::Number(0..=3),
    "How many computers play (party) [default: enough to make four snakes]",
);
pub static DIFFICULTY_FLAG: Flag = Flag::new(
    "difficulty",
    "LEVEL",
    Takes::OneOf(&["easy", "normal", "hard"]),
    "The speed and the computers' skill (party) [default: normal]",
);
pub static SIZE_FLAG: Flag = Flag::new(
    "size",
    "SIZE",
    Takes::OneOf(&["small", "medium", "large"]),
    "The board's size (party) [default: medium]",
);
pub static WRAP_FLAG: Flag =
    Flag::new("wrap", "SWITCH", SWITCH, "Open edges in place of a wall (party) [default: on]");
pub static PORTALS_FLAG: Flag =
    Flag::new("portals", "SWITCH", SWITCH, "Two pairs of portals (party) [default: on]");
pub static BONUS_FLAG: Flag =
    Flag::new("bonus", "SWITCH", SWITCH, "Bonus fruit now and then (party) [default: on]");

pub static MODE: Mode = Mode {
    game: "snake",
    name: "party",
    rules: 1,
    earlier: &[],
    title: TITLE,
    blurb: BLURB,
    help: "Up to four snakes, people or computers, race for points",
    controls: &controls::PARTY,
    flags: &[
        &flags::DELAY,
        &PLAYERS_FLAG,
        &COMPUTERS_FLAG,
        &DIFFICULTY_FLAG,
        &SIZE_FLAG,
        &WRAP_FLAG,
        &PORTALS_FLAG,
        &BONUS_FLAG,
    ],
    remembered: &["seats", "difficulty", "size", "wrap", "portals", "bonus"],
    ranking: Ranking::HighestScore,
    countdown: Countdown::Queueing,
    pausing: Pausing::Over,
    keeps: Keeps::Rounds,
    original_screen: false,
    setup: load_setup::<PartySetup>,
};

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
/// People and computers, in the title's order.
const LINE_UPS: [(usize, usize); 10] =
    [(1, 0), (1, 1), (1, 2), (1, 3), (2, 2), (2, 1), (2, 0), (3, 1), (3, 0), (4, 0)];
/// The size, and whether the board wraps around.
const BOARDS: [(Size, bool); 6] = [
    (Size::Small, true),
    (Size::Small, false),
    (Size::Medium, true),
    (Size::Medium, false),
    (Size::Large, true),
    (Size::Large, false),
];
/// Portals, and bonus fruit.
const EXTRA_SETS: [(bool, bool); 4] = [(true, true), (true, false), (false, true), (false, false)];

#[derive(Serialize, Deserialize)]
pub struct PartySetup {
    /// The title and the flags seat the people first. The rules take any order.
    seats: Vec<Driver>,
    difficulty: Difficulty,
    /// What `--delay` gave, in place of the difficulty's speed.
    delay: Option<Delay>,
    size: Size,
    wrap: bool,
    portals: bool,
    bonus: bool,
}

impl Default for PartySetup {
    fn default() -> PartySetup {
        PartySetup {
            seats: seats((1, 3)),
            difficulty: Difficulty::Normal,
            delay: None,
            size: Size::Medium,
            wrap: true,
            portals: true,
            bonus: true,
        }
    }
}

fn seats((people, computers): (usize, usize)) -> Vec<Driver> {
    [vec![Driver::Person; people], vec![Driver::Computer; computers]].concat()
}

impl PartySetup {
    /// There must be from one to [`MOST_SNAKES`] drivers.
    pub fn start(&self, drivers: &[Driver], seed: u64) -> PartyRound {
        let ground = Ground::new(self.size, self.wrap, self.portals);
        let party = Party::new(ground, drivers, self.bonus, self.delay(), seed);
        let is_ranked = self.delay() == self.usual_delay() && self.people() > 0;
        PartyRound::new(party, self.difficulty, is_ranked)
    }

    fn line_up(&self) -> (usize, usize) {
        (self.people(), self.seats.len() - self.people())
    }

    fn usual_delay(&self) -> Delay {
        match self.difficulty {
            Difficulty::Easy => Delay::of_ticks(12),
            Difficulty::Normal => Delay::of_ticks(9),
            Difficulty::Hard => Delay::of_ticks(6),
        }
    }

    fn delay(&self) -> Delay {
        self.delay.unwrap_or(self.usual_delay())
    }

    fn difficulty_name(&self) -> Phrase {
        match self.difficulty {
            Difficulty::Easy => EASY,
            Difficulty::Normal => NORMAL,
            Difficulty::Hard => HARD,
        }
    }

    fn line_up_label(&self, lang: Lang) -> String {
        let (people, computers) = self.line_up();
        let count = |count: usize, one: Phrase, many: Phrase| {
            if count == 1 { one.get(lang).to_owned() } else { many.fill(lang, &[&count]) }
        };
        let people = count(people, ONE_PERSON, PEOPLE);
        if computers == 0 {
            return people;
        }
        PAIR.fill(lang, &[&people, &count(computers, ONE_COMPUTER, COMPUTERS)])
    }

    fn take_line_up(&mut self, given: &Flags) -> Result<()> {
        let asked: (Option<usize>, Option<usize>) =
            (given.value(&PLAYERS_FLAG)?, given.value(&COMPUTERS_FLAG)?);
        let (people, computers) = match asked {
            (None, None) => return Ok(()),
            (Some(people), None) => (people, MOST_SNAKES.saturating_sub(people)),
            (people, Some(computers)) => (people.unwrap_or(1), computers),
        };
        ensure!(
            people + computers <= MOST_SNAKES,
            "a party has at most {MOST_SNAKES} snakes, but --players {people} and --computers \
             {computers} make {}",
            people + computers
        );
        self.seats = seats((people, computers));
        Ok(())
    }
}

impl Setup for PartySetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        let snakes = self.seats.len();
        ensure!(
            (1..=MOST_SNAKES).contains(&snakes),
            "a party has 1 to {MOST_SNAKES} snakes, not {snakes}"
        );
        Ok(Box::new(self.start(&self.seats, seed)))
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        self.take_line_up(given)?;
        if let Some(word) = given.text(&DIFFICULTY_FLAG) {
            self.difficulty = serde_json::from_value(word.into())?;
        }
        if let Some(word) = given.text(&SIZE_FLAG) {
            self.size = serde_json::from_value(word.into())?;
        }
        if let Some(seconds) = given.text(&flags::DELAY) {
            self.delay = Some(Delay::from_seconds(seconds)?);
        }
        let switches = [
            (&WRAP_FLAG, &mut self.wrap),
            (&PORTALS_FLAG, &mut self.portals),
            (&BONUS_FLAG, &mut self.bonus),
        ];
        for (flag, switch) in switches {
            if let Some(word) = given.text(flag) {
                *switch = word == "on";
            }
        }
        Ok(Vec::new())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let difficulty =
            PAIR.fill(lang, &[&self.difficulty_name().get(lang), &self.delay().label(lang)]);
        let size = match self.size {
            Size::Small => SMALL,
            Size::Medium => MEDIUM,
            Size::Large => LARGE,
        };
        let edge = if self.wrap { WRAPS } else { WALLS };
        let board = PAIR.fill(lang, &[&size.get(lang), &edge.get(lang)]);
        let extras = match (self.portals, self.bonus) {
            (true, true) => BOTH,
            (true, false) => PORTALS,
            (false, true) => BONUS,
            (false, false) => NO_EXTRAS,
        };
        vec![
            Choice::new(SNAKES, self.line_up_label(lang), |setup: &mut Self, step| {
                setup.seats = seats(cycle_among(setup.line_up(), step, &LINE_UPS));
            }),
            Choice::new(DIFFICULTY, difficulty, |setup: &mut Self, step| {
                setup.difficulty = cycle_among(setup.difficulty, step, &DIFFICULTIES);
                setup.delay = None;
            }),
            Choice::new(BOARD, board, |setup: &mut Self, step| {
                (setup.size, setup.wrap) = cycle_among((setup.size, setup.wrap), step, &BOARDS);
            }),
            Choice::new(EXTRAS, extras.get(lang), |setup: &mut Self, step| {
                (setup.portals, setup.bonus) =
                    cycle_among((setup.portals, setup.bonus), step, &EXTRA_SETS);
            }),
        ]
    }

    fn people(&self) -> usize {
        self.seats.iter().filter(|&&driver| driver == Driver::Person).count()
    }

    fn controls(&self) -> Option<&'static Controls> {
        match self.seats.iter().rposition(|&driver| driver == Driver::Person) {
            None | Some(0) => Some(&controls::PARTY_OF_ONE),
            Some(1) => Some(&controls::PARTY_OF_TWO),
            Some(2) => Some(&controls::PARTY_OF_THREE),
            Some(_) => None,
        }
    }

    fn table(&self, lang: Lang) -> Option<String> {
        Some(self.difficulty_name().get(lang).to_owned())
    }
}
