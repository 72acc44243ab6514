//! The levels mode: its boards, which of them are open, and the one that a round plays.

use anyhow::{Result, ensure};
use fangkuai_kit::{
    ArcadeGame, Choice, Countdown, Flags, Keeps, Lang, Mode, Pausing, Phrase, Prefs, Ranking,
    Setup, cycle, load_setup, phrases, words,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pace::Delay;
use super::pilot::Sight;
use super::solo::{LevelRules, Solo};
use super::{controls, flags, progress};

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Levels", "闯关";
        MEADOW = "Meadow", "草地";
        PILLARS = "Pillars", "石柱";
        CROSS = "The cross", "十字墙";
        ROOMS = "Four rooms", "四个房间";
        CAVE = "The cave", "山洞";
        RIVAL = "A rival", "对手来了";
        ZIGZAG = "Zigzag", "之字路";
        TWIN_CAVES = "Twin caves", "双子洞";
        FORT = "The fort", "城堡";
        ORCHARD = "Orchard", "果园";
        SPIRAL = "Spiral", "螺旋";
        TUNNELS = "Tunnels", "地道";
        STREETS = "Streets", "街巷";
        NEST = "The nest", "蛇窝";
    }
    width crate::view::panels::PANEL_TEXT, size 1, lines 3 {
        STEER = "Steer to the fruit. Keep off the walls.", "去吃果子，别撞到墙。";
        U_TURN = "Two quick turns make a tight U-turn.", "快速连转两次，就能掉头。";
        LOOK_AHEAD = "See the way to the fruit before you go.", "先看好路，再去吃果子。";
        DOORS = "Line up with a door early.", "提前对准门口。";
        RAGGED = "Come at a fruit along the wall, not head-on.", "墙边的果子，要顺着墙去吃。";
        SLOW_DOWN = "Too quick? Slow down, for fewer points.", "太快了？可以减速，只是得分少一些。";
        DEAD_END = "In a dead end, leave room to turn round.", "进了死路，要留出掉头的地方。";
    }
    width 360, size 1, lines 3 {
        BLURB = "Eat enough fruit to open the next level. Where there are rivals, get there before they do.",
            "吃够果子就能打开下一关。有对手的时候，要抢在它们前面吃够。";
    }
}

pub static MODE: Mode = Mode {
    game: "snake",
    name: "levels",
    rules: 1,
    earlier: &[],
    title: TITLE,
    blurb: BLURB,
    help: "Walls, caves and rivals, one board after another",
    controls: &controls::SOLO,
    flags: &[&flags::DELAY],
    remembered: &["delay"],
    ranking: Ranking::HighestScore,
    countdown: Countdown::Queueing,
    pausing: Pausing::Over,
    keeps: Keeps::Progress,
    original_screen: false,
    setup: load_setup::<Levels>,
};

/// The highest level number that a setup may have. It exceeds `COUNT`, because a replay may come
/// from a release with more levels.
const HIGHEST_NUMBER: u32 = 999;

#[derive(Clone, Copy)]
struct Level {
    name: Phrase,
    board: &'static str,
    goal: u32,
    /// From how many steps away its rivals notice a fruit.
    sight: u32,
    tip: Option<Phrase>,
}

/// A level without rivals, and what it teaches.
const fn lesson(name: Phrase, board: &'static str, goal: u32, tip: Phrase) -> Level {
    Level { name, board, goal, sight: 0, tip: Some(tip) }
}

const fn race(name: Phrase, board: &'static str, goal: u32, sight: u32) -> Level {
    Level { name, board, goal, sight, tip: None }
}

const LEVELS: [Level; 14] = [
    lesson(MEADOW, include_str!("01-meadow.snk"), 5, STEER),
    lesson(PILLARS, include_str!("02-pillars.snk"), 8, U_TURN),
    lesson(CROSS, include_str!("03-cross.snk"), 10, LOOK_AHEAD),
    lesson(ROOMS, include_str!("04-rooms.snk"), 12, DOORS),
    lesson(CAVE, include_str!("05-cave.snk"), 12, RAGGED),
    race(RIVAL, include_str!("06-rival.snk"), 10, 4),
    lesson(ZIGZAG, include_str!("07-zigzag.snk"), 15, SLOW_DOWN),
    race(TWIN_CAVES, include_str!("08-twin-caves.snk"), 12, 6),
    race(FORT, include_str!("09-fort.snk"), 15, 8),
    race(ORCHARD, include_str!("10-orchard.snk"), 15, 5),
    lesson(SPIRAL, include_str!("11-spiral.snk"), 20, DEAD_END),
    race(TUNNELS, include_str!("12-tunnels.snk"), 15, 10),
    race(STREETS, include_str!("13-streets.snk"), 18, 7),
    race(NEST, include_str!("14-nest.snk"), 20, 8),
];
const COUNT: u32 = LEVELS.len() as u32;

/// The level of this number, from 1, or the nearest that there is.
fn numbered(number: u32) -> &'static Level {
    &LEVELS[number.clamp(1, COUNT) as usize - 1]
}

#[derive(Serialize, Deserialize)]
struct Levels {
    level: u32,
    board: String,
    goal: u32,
    delay: Delay,
    #[serde(skip)]
    passed: u32,
    /// Whether no level has been chosen yet, so that the furthest open one is offered.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_undecided: bool,
}

impl Default for Levels {
    fn default() -> Levels {
        Levels::new(Delay::default())
    }
}

impl Levels {
    fn new(delay: Delay) -> Levels {
        let Level { board, goal, .. } = *numbered(1);
        Levels { level: 1, board: board.into(), goal, delay, passed: 0, is_undecided: true }
    }

    fn furthest(&self) -> u32 {
        self.passed.min(COUNT - 1) + 1
    }

    fn go_to(&mut self, number: u32) {
        self.level = number.clamp(1, self.furthest());
        let Level { board, goal, .. } = *numbered(self.level);
        self.board = board.into();
        self.goal = goal;
        self.is_undecided = false;
    }
}

impl Setup for Levels {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        ensure!((1..=HIGHEST_NUMBER).contains(&self.level), "there is no level {}", self.level);
        ensure!(self.goal > 0, "a level's goal is at least one fruit");
        let Level { name, tip, sight, .. } = *numbered(self.level);
        let rules = LevelRules {
            level: self.level,
            goal: self.goal,
            name,
            tip,
            rival_sight: Sight(sight),
            is_last: self.level == COUNT,
        };
        Ok(Box::new(Solo::level(&self.board, rules, self.delay, seed)?))
    }

    fn prepare(&mut self, _prefs: &Prefs, stored: &Value) -> Result<()> {
        self.passed = progress::passed(stored)?.max(self.passed);
        self.go_to(if self.is_undecided { COUNT } else { self.level });
        Ok(())
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        flags::take_delay(given, &mut self.delay)?;
        Ok(Vec::new())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let level = format!("{} {}", self.level, numbered(self.level).name.get(lang));
        vec![
            Choice::new(words::LEVEL, level, |setup: &mut Self, step| {
                let index = cycle(setup.level as usize - 1, step, setup.furthest() as usize);
                setup.go_to(index as u32 + 1);
            }),
            self.delay.choice(lang).within(|setup: &mut Self| &mut setup.delay),
        ]
    }

    fn advance(&mut self) {
        self.go_to(self.level + 1);
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::ChoiceRows;
    use serde_json::json;

    use super::*;
    use crate::arena::Arena;
    use crate::cell::{Direction, Side};
    use crate::tests::demonstrate;

    fn prepared(passed: u32) -> Levels {
        let mut levels = Levels::new(Delay::try_from(1).unwrap());
        levels.prepare(&Prefs::default(), &json!({ "passed": passed })).unwrap();
        levels
    }

    #[test]
    fn every_level_can_be_won_with_the_keys_and_opens_the_next() {
        for number in 1..=COUNT {
            // A race can be lost to luck, so this looks for one seed that shows a win.
            let games = (0..12).map(|seed| demonstrate(prepared(number - 1).open(seed).unwrap()));
            let won = games.into_iter().find(|game| game.state()["won"] == true);
            let progress = won.unwrap_or_else(|| panic!("level {number}")).progress(&Value::Null);
            assert_eq!(progress.unwrap(), Some(json!({ "passed": number })));
        }
    }

    #[test]
    fn rivals_compete_for_the_fruit() {
        for (passed, _) in (0..).zip(&LEVELS).filter(|(_, level)| level.sight > 0) {
            let games = (0..3).map(|seed| demonstrate(prepared(passed).open(seed).unwrap()));
            let eaten: u64 = games.map(|game| game.state()["rival_eaten"].as_u64().unwrap()).sum();
            assert!(eaten >= 6, "the rivals of level {} ate {eaten}", passed + 1);
        }
    }

    #[test]
    fn no_level_has_a_dead_end_or_starts_at_a_wall() {
        for level in &LEVELS {
            let arena = Arena::new(level.board, &[Side::First], 1, 0).unwrap();
            let (board, snake) = (&arena.board, arena.contestants()[0].snake);
            let is_floor = |place| board.get(place).is_open() || arena.side(place) != Side::Nobody;
            let places = (0..board.text().len()).map(|index| board.place(index));
            for place in places.filter(|&place| is_floor(place)) {
                let ways = Direction::ALL.into_iter().filter(|&way| is_floor(place.next(way)));
                assert!(ways.count() >= 2, "{}: {place:?}", level.name.en);
            }
            let heading = board.heading(snake).unwrap();
            let ahead = std::iter::successors(Some(snake.head), |place| Some(place.next(heading)));
            assert!(ahead.skip(1).take(5).all(|p| board.get(p).is_open()), "{}", level.name.en);
        }
    }

    #[test]
    fn the_title_offers_the_furthest_level_and_only_open_ones() {
        let mut levels = prepared(2);
        let mut after = |step| {
            levels.choose(0, step);
            levels.level
        };
        assert_eq!([after(1), after(-1), after(-1)], [1, 3, 2]);
        levels.prepare(&Prefs::default(), &json!({ "passed": 2 })).unwrap();
        assert_eq!(levels.level, 2);
        levels.advance();
        levels.advance();
        assert_eq!(levels.level, 3);
        assert_eq!(prepared(u32::MAX).level, COUNT);
    }

    #[test]
    fn winning_an_early_level_again_closes_none() {
        assert_eq!(
            progress::after_winning(&json!({ "passed": 7 }), 2).unwrap(),
            json!({ "passed": 7 })
        );
    }
}
