//! The modes of play and analysis, and their titles' choices. The choices decide which mode a round belongs to.

use anyhow::{Result, ensure};
use fangkuai_gomoku_engine::{LEVELS, Rule};
use fangkuai_kit::{
    ArcadeGame, Choice, Countdown, Flags, Keeps, Lang, Mode, Pausing, Phrase, Prefs, Ranking,
    Setup, cycle, cycle_among, load_setup, phrases, read_progress, words,
};
use serde::Deserialize;
use serde_json::Value;

use super::analysis::AnalysisBoard;
use super::clock::TimeControl;
use super::controls::{self, label};
use super::flags;
use super::opening::Opening;
use super::play::Gomoku;
use super::record::Record;
use super::setup::{GomokuSetup, Players, Progress};
use super::variations::Variations;
use super::widgets::{SIDEBAR, rule_name};

phrases! {
    width 112, size 1, lines 1 {
        CLUB_TITLE = "Club rules", "比赛规则";
        ANALYSIS_TITLE = "Analysis", "研究";
    }
    width 360, size 1, lines 3 {
        CLASSIC_BLURB = "Take turns to place a stone, by mouse or keys. Five in a row win: across, down or slanting.",
            "用鼠标或键盘轮流落子，横、竖、斜任一方向先连成五子者获胜。";
        CLUB_BLURB = "Five in a row as clubs play it: renju or exactly five, with the Swap2 opening and a clock if you like.",
            "按比赛规则下棋：连珠（有禁手）或恰好五连，可选 Swap2 开局和计时。";
        ANALYSIS_BLURB = "Try variations of a game or of any position, while the engine shows its best three moves.",
            "在任意局面上试下各种变化，引擎随时给出最好的三手。";
        COACH_NOTE = "The coach is on, so a win does not rank.", "教练已打开，获胜不计入排行榜。";
        STANDARD_NOTE = "Standard: exactly five win, and six or more do not.", "标准：恰好五连获胜，长连不算。";
        RENJU_NOTE = "Renju: black may not make two open threes, two fours, or six in a row.", "连珠：黑棋不得下三三、四四或长连。";
        SWAP2_NOTE = "Swap2: one player places three stones. The other picks a colour, or adds two and lets the first pick.",
            "Swap2：一方先摆三子；另一方选择黑白，或再摆两子交由对方选择。";
    }
    width 160, size 1, lines 1 {
        YOU_PLAY = "You play", "你执";
        AS_BLACK = "Black, first", "黑棋，先手";
        AS_WHITE = "White, second", "白棋，后手";
        AS_OPENER = "First: you open", "先摆三子";
        AS_CHOOSER = "Second: you choose", "后选黑白";
        AS_BOTH = "Two players", "双人对弈";
        OPENING = "Opening", "开局";
        FREE_OPENING = "Free", "自由";
        SWAP2 = "Swap2", "Swap2";
        CLOCK = "Clock", "计时";
        TIME_CONTROL = "{} min + {} s", "{} 分 + {} 秒";
        RANDOM = "Random", "随机";
        BEGINNER = "Beginner", "入门";
        EASY = "Easy", "简单";
        MEDIUM = "Medium", "中等";
        HARD = "Hard", "困难";
        EXPERT = "Expert", "高手";
        MASTER = "Master", "大师";
    }
}

const LEVEL_NAMES: [Phrase; *LEVELS.end() as usize + 1] =
    [RANDOM, BEGINNER, EASY, MEDIUM, HARD, EXPERT, MASTER];

pub static CLASSIC: Mode = Mode {
    game: "gomoku",
    name: "classic",
    rules: 1,
    earlier: &[],
    title: words::CLASSIC,
    blurb: CLASSIC_BLURB,
    help: "five or more in a row win",
    controls: &controls::IN_PLAY,
    flags: &flags::ALL,
    remembered: &["side", "level"],
    ranking: Ranking::HighestScore,
    countdown: Countdown::None,
    pausing: Pausing::Beside(SIDEBAR),
    keeps: Keeps::Progress,
    original_screen: false,
    setup: load_setup::<GomokuSetup>,
};

pub static CLUB: Mode = Mode {
    name: "club",
    title: CLUB_TITLE,
    blurb: CLUB_BLURB,
    help: "renju or exactly five, with Swap2 and a clock if wanted",
    remembered: &["side", "level", "rule", "opening", "clock"],
    // A look at the board would be time to think while the clock stands still.
    pausing: Pausing::Hidden,
    setup: |stored| stored_or(stored, GomokuSetup { rule: Rule::Renju, ..GomokuSetup::default() }),
    ..CLASSIC
};

pub static ANALYSIS: Mode = Mode {
    name: "analysis",
    title: ANALYSIS_TITLE,
    blurb: ANALYSIS_BLURB,
    help: "a board for variations, with the engine's best moves",
    controls: &controls::IN_ANALYSIS,
    remembered: &["rule"],
    ranking: Ranking::Unranked,
    keeps: Keeps::Documents,
    setup: |stored| {
        let variations = Some(Variations::of_game(&Record::default()));
        stored_or(stored, GomokuSetup { variations, ..GomokuSetup::default() })
    },
    ..CLASSIC
};

/// The mode to which a setup belongs. It reads the JSON in place, because the variations can be
/// megabytes of SGF.
pub fn mode_of(setup: &Value) -> &'static Mode {
    if !setup["variations"].is_null() {
        return &ANALYSIS;
    }
    let rule = Rule::deserialize(&setup["rule"]).unwrap_or_default();
    let opening = Opening::deserialize(&setup["opening"]).unwrap_or_default();
    let clock = TimeControl::deserialize(&setup["clock"]).ok();
    let rules = GomokuSetup { rule, opening, clock, ..GomokuSetup::default() };
    if rules.is_classic() { &CLASSIC } else { &CLUB }
}

fn stored_or(stored: Option<Value>, usual: GomokuSetup) -> Result<Box<dyn Setup>> {
    match stored {
        Some(stored) => Ok(Box::new(serde_json::from_value::<GomokuSetup>(stored)?)),
        None => Ok(Box::new(usual)),
    }
}

impl Setup for GomokuSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        ensure!(LEVELS.contains(&self.level), "there is no level {}", self.level);
        Ok(match &self.variations {
            Some(variations) => Box::new(AnalysisBoard::new(self, variations, seed, &CLASSIC)?),
            None => Box::new(Gomoku::new(
                self,
                seed,
                [if self.is_classic() { &CLASSIC } else { &CLUB }, &ANALYSIS],
            )?),
        })
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        flags::take(self, given)
    }

    fn prepare(&mut self, prefs: &Prefs, progress: &Value) -> Result<()> {
        self.beaten = read_progress::<Progress>(progress)?.beaten;
        self.coach = prefs.is_on(&controls::COACH) && self.variations.is_none();
        Ok(())
    }

    fn advance(&mut self) {
        if self.beaten == Some(self.level) {
            self.level = self.next_level().unwrap_or(self.level);
        }
    }

    fn people(&self) -> usize {
        if self.players == Players::TwoPeople && self.variations.is_none() { 2 } else { 1 }
    }

    fn table(&self, lang: Lang) -> Option<String> {
        if self.variations.is_some() || self.is_classic() {
            return None;
        }
        let swap2 = if self.opening == Opening::Swap2 { ", Swap2" } else { "" };
        Some(format!("{}{swap2}", rule_name(self.rule).get(lang)))
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        if self.variations.is_some() {
            return vec![rule_choice(self, lang)];
        }
        vec![
            side_choice(self, lang),
            level_choice(self, lang),
            rule_choice(self, lang),
            opening_choice(self, lang),
            clock_choice(self, lang),
        ]
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        let mut notes = match self.rule {
            Rule::Freestyle => Vec::new(),
            Rule::Standard => vec![STANDARD_NOTE],
            Rule::Renju => vec![RENJU_NOTE],
        };
        if self.opening == Opening::Swap2 && self.variations.is_none() {
            notes.push(SWAP2_NOTE);
        }
        if self.coach {
            notes.push(COACH_NOTE);
        }
        notes.iter().map(|note| note.get(lang).to_owned()).collect()
    }
}

fn side_choice(setup: &GomokuSetup, lang: Lang) -> Choice<GomokuSetup> {
    let side = match (setup.players, setup.opening) {
        (Players::PersonFirst, Opening::Free) => AS_BLACK,
        (Players::ComputerFirst, Opening::Free) => AS_WHITE,
        (Players::PersonFirst, Opening::Swap2) => AS_OPENER,
        (Players::ComputerFirst, Opening::Swap2) => AS_CHOOSER,
        (Players::TwoPeople, _) => AS_BOTH,
    };
    Choice::new(YOU_PLAY, side.get(lang), |setup: &mut GomokuSetup, step| {
        setup.players = cycle_among(setup.players, step, &Players::ALL);
    })
}

pub fn level_choice(setup: &GomokuSetup, lang: Lang) -> Choice<GomokuSetup> {
    let name = LEVEL_NAMES.get(usize::from(setup.level)).map_or("", |name| name.get(lang));
    let level = format!("{} {name}", setup.level);
    Choice::new(words::LEVEL, level, |setup: &mut GomokuSetup, step| {
        setup.level = cycle(setup.level.into(), step, LEVEL_NAMES.len()) as u8;
    })
}

pub fn rule_choice(setup: &GomokuSetup, lang: Lang) -> Choice<GomokuSetup> {
    Choice::new(label::RULE, rule_name(setup.rule).get(lang), |setup: &mut GomokuSetup, step| {
        setup.rule = cycle_among(setup.rule, step, &Rule::ALL);
    })
}

pub fn opening_choice(setup: &GomokuSetup, lang: Lang) -> Choice<GomokuSetup> {
    let opening = match setup.opening {
        Opening::Free => FREE_OPENING,
        Opening::Swap2 => SWAP2,
    };
    Choice::new(OPENING, opening.get(lang), |setup: &mut GomokuSetup, step| {
        setup.opening = cycle_among(setup.opening, step, &[Opening::Free, Opening::Swap2]);
    })
}

pub fn clock_choice(setup: &GomokuSetup, lang: Lang) -> Choice<GomokuSetup> {
    let clock = match setup.clock.map(TimeControl::minutes_and_seconds) {
        Some([minutes, seconds]) => TIME_CONTROL.fill(lang, &[&minutes, &seconds]),
        None => words::OFF.get(lang).to_owned(),
    };
    Choice::new(CLOCK, clock, |setup: &mut GomokuSetup, step| {
        setup.clock = cycle_among(setup.clock, step, &TimeControl::CHOICES);
    })
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::{ChoiceRows, ToJson};

    use super::*;

    #[test]
    fn a_damaged_setup_is_refused() {
        let with =
            |size, moves| GomokuSetup { record: Record { size, moves }, ..Default::default() };
        let variations = Some(Variations { sgf: "(;B[zz])".into(), ..Default::default() });
        for setup in [
            GomokuSetup { level: 7, ..Default::default() },
            GomokuSetup { variations, ..Default::default() },
            with(0, vec![]),
            with(23, vec![]),
            with(15, vec![((255, 255), 0)]),
            with(15, vec![((1, 1), 0); 2]),
        ] {
            assert!(setup.open(0).is_err(), "{setup:?}");
        }
    }

    #[test]
    fn the_choices_go_round_and_any_club_rule_changes_the_mode() {
        let mut setup = GomokuSetup { level: 6, ..Default::default() };
        setup.choose(0, -1);
        setup.choose(1, 1);
        assert_eq!((setup.players, setup.level), (Players::TwoPeople, 0));
        for index in 2..5 {
            for (step, mode) in [(1, "club"), (-1, "classic")] {
                setup.choose(index, step);
                assert_eq!(mode_of(&setup.to_json()).name, mode);
            }
        }
    }

    #[test]
    fn each_modes_default_setup_belongs_to_that_mode() {
        for mode in crate::GAME.modes {
            let setup = (mode.setup)(None).unwrap();
            assert_eq!(crate::GAME.mode_of.unwrap()(&setup.to_json()).name, mode.name);
        }
    }
}
