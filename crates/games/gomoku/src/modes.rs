//! The three modes, and their titles' choices. The choices decide which mode a round belongs to.

use anyhow::{Result, ensure};
use fangkuai_gomoku_engine::{LEVELS, Rule};
use fangkuai_kit::{
    ArcadeGame, Choice, Countdown, Flags, Lang, Mode, Pausing, Phrase, Ranking, Setup, cycle,
    cycle_among, load_setup, phrases, words,
};
use serde_json::Value;

use super::analysis::AnalysisBoard;
use super::clock::TimeControl;
use super::controls::{self, label};
use super::flags;
use super::opening::Opening;
use super::play::Gomoku;
use super::record::Record;
use super::setup::{GomokuSetup, Players, Variations};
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
    original_screen: false,
    setup: load_setup::<GomokuSetup>,
};

pub static CLUB: Mode = Mode {
    name: "club",
    title: CLUB_TITLE,
    blurb: CLUB_BLURB,
    help: "renju or exactly five, with Swap2 and a clock if wanted",
    remembered: &["side", "level", "rule", "opening", "clock"],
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
    setup: |stored| {
        let variations = Some(Variations::of_game(&Record::default()));
        stored_or(stored, GomokuSetup { variations, ..GomokuSetup::default() })
    },
    ..CLASSIC
};

fn stored_or(stored: Option<Value>, usual: GomokuSetup) -> Result<Box<dyn Setup>> {
    Ok(Box::new(stored.map_or(Ok(usual), serde_json::from_value)?))
}

impl Setup for GomokuSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        ensure!(LEVELS.contains(&self.level), "there is no level {}", self.level);
        Ok(match &self.variations {
            Some(variations) => Box::new(AnalysisBoard::new(self, variations, seed, &CLASSIC)?),
            None => Box::new(Gomoku::new(self, seed, &ANALYSIS)?),
        })
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        flags::take(self, given)
    }

    fn mode(&self) -> Option<&'static Mode> {
        Some(match self.variations {
            Some(_) => &ANALYSIS,
            None if self.is_classic() => &CLASSIC,
            None => &CLUB,
        })
    }

    fn table(&self, lang: Lang) -> Option<String> {
        let swap2 = if self.opening == Opening::Swap2 { ", Swap2" } else { "" };
        let is_club = self.variations.is_none() && !self.is_classic();
        is_club.then(|| format!("{}{swap2}", rule_name(self.rule).get(lang)))
    }

    fn choices(&self, lang: Lang) -> Vec<Choice> {
        let choice = |label, value: Phrase| Choice { label, value: value.get(lang).to_owned() };
        let rule = choice(label::RULE, rule_name(self.rule));
        if self.variations.is_some() {
            return vec![rule];
        }
        let (sides, opening) = match self.opening {
            Opening::Free => ([AS_BLACK, AS_WHITE, AS_BOTH], FREE_OPENING),
            Opening::Swap2 => ([AS_OPENER, AS_CHOOSER, AS_BOTH], SWAP2),
        };
        let level = LEVEL_NAMES.get(usize::from(self.level)).map_or("", |name| name.get(lang));
        let clock = match self.clock.map(TimeControl::minutes_and_seconds) {
            Some([minutes, seconds]) => TIME_CONTROL.fill(lang, &[&minutes, &seconds]),
            None => words::OFF.get(lang).to_owned(),
        };
        vec![
            choice(YOU_PLAY, sides[self.players as usize]),
            Choice { label: words::LEVEL, value: format!("{} {level}", self.level) },
            rule,
            choice(OPENING, opening),
            Choice { label: CLOCK, value: clock },
        ]
    }

    fn choose(&mut self, index: usize, step: i32) {
        match (index, self.variations.is_some()) {
            (2, _) | (_, true) => self.rule = cycle_among(self.rule, step, &Rule::ALL),
            (0, _) => self.players = cycle_among(self.players, step, &Players::ALL),
            (1, _) => self.level = cycle(self.level.into(), step, LEVEL_NAMES.len()) as u8,
            (3, _) => {
                self.opening = cycle_among(self.opening, step, &[Opening::Free, Opening::Swap2])
            }
            _ => self.clock = cycle_among(self.clock, step, &TimeControl::CHOICES),
        }
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        let rule = [None, Some(STANDARD_NOTE), Some(RENJU_NOTE)][self.rule as usize];
        let has_swap2 = self.opening == Opening::Swap2 && self.variations.is_none();
        let notes = rule.into_iter().chain(has_swap2.then_some(SWAP2_NOTE));
        notes.map(|note| note.get(lang).to_owned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_setup_is_refused() {
        let with =
            |size, moves| GomokuSetup { record: Record { size, moves }, ..Default::default() };
        let variations = Some(Variations { sgf: "(;B[zz])".into(), shown: None });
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
                assert_eq!(setup.mode().unwrap().name, mode);
            }
        }
    }
}
