//! What a round starts from: who plays, how well, and the moves already on the board.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::board::{Board, Stone};
use super::engine::{DEFAULT_LEVEL, LEVELS};
use super::game::Gomoku;
use super::psq::Record;
use crate::kit::{
    Choice, FileKind, Flag, Flags, Game, Lang, Phrase, Setup, Takes, cycle, cycle_among, phrases,
    words,
};

phrases! {
    width 128, size 1, lines 1 {
        YOU_PLAY = "You play", "你执";
        AS_BLACK = "Black, first", "黑棋，先手";
        AS_WHITE = "White, second", "白棋，后手";
        AS_BOTH = "Two players", "双人对弈";
        RANDOM = "Random", "随机";
        BEGINNER = "Beginner", "入门";
        EASY = "Easy", "简单";
        MEDIUM = "Medium", "中等";
        HARD = "Hard", "困难";
        EXPERT = "Expert", "高手";
        MASTER = "Master", "大师";
    }
}

pub static RECORD: Flag = Flag::new(
    "record-file",
    "GAME.psq",
    Takes::File(FileKind { limit: 1 << 20, extensions: &["psq"], folder: "gomoku" }),
    "A game to review or go on with",
)
.positional()
.naming_the_round();
pub static LEVEL: Flag = Flag::new(
    "level",
    "N",
    Takes::Number(0..=6),
    "How well the computer plays, from 0 (at random) to 6",
);
pub static SIDE: Flag = Flag::new(
    "side",
    "SIDE",
    Takes::OneOf(&["black", "white", "both"]),
    "Your stones. Black moves first; both is for two people",
);

const LEVEL_NAMES: [Phrase; *LEVELS.end() as usize + 1] =
    [RANDOM, BEGINNER, EASY, MEDIUM, HARD, EXPERT, MASTER];

/// The stones that people play. The computer has the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Black,
    White,
    Both,
}

impl Side {
    const ALL: [Side; 3] = [Side::Black, Side::White, Side::Both];

    /// People play both sides of a record whose rules the engine does not know.
    pub fn on(self, board: &Board) -> Side {
        if board.has_other_rules() { Side::Both } else { self }
    }

    pub fn plays(self, stone: Stone) -> bool {
        matches!(
            (self, stone),
            (Side::Both, _) | (Side::Black, Stone::Black) | (Side::White, Stone::White)
        )
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GomokuSetup {
    pub side: Side,
    pub level: u8,
    /// An empty 15×15 board, unless a file was opened.
    pub record: Record,
}

impl Default for GomokuSetup {
    fn default() -> GomokuSetup {
        GomokuSetup { side: Side::Black, level: DEFAULT_LEVEL, record: Record::default() }
    }
}

impl Setup for GomokuSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn crate::kit::ArcadeGame>> {
        ensure!(LEVELS.contains(&self.level), "there is no level {}", self.level);
        Ok(Box::new(Gomoku::new(self, seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.level = flags.value(&LEVEL)?.unwrap_or(self.level);
        if let Some(side) = flags.text(&SIDE) {
            self.side = serde_json::from_value(side.into())?;
        }
        if let Some(file) = flags.file(&RECORD) {
            self.record = file.parse(Record::parse)?;
        }
        Ok(Vec::new())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice> {
        let side = [AS_BLACK, AS_WHITE, AS_BOTH][self.side as usize].get(lang);
        let name = LEVEL_NAMES.get(usize::from(self.level)).map_or("", |name| name.get(lang));
        vec![
            Choice { label: YOU_PLAY, value: side.to_owned() },
            Choice { label: words::LEVEL, value: format!("{} {name}", self.level) },
        ]
    }

    fn choose(&mut self, index: usize, step: i32) {
        match index {
            0 => self.side = cycle_among(self.side, step, &Side::ALL),
            _ => self.level = cycle(self.level.into(), step, LEVEL_NAMES.len()) as u8,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_setup_is_refused() {
        let with =
            |size, moves| GomokuSetup { record: Record { size, moves }, ..Default::default() };
        for setup in [
            GomokuSetup { level: 7, ..Default::default() },
            with(0, vec![]),
            with(23, vec![]),
            with(15, vec![((255, 255), 0)]),
            with(15, vec![((1, 1), 0); 2]),
        ] {
            assert!(setup.open(0).is_err(), "{setup:?}");
        }
    }

    #[test]
    fn the_choices_go_round() {
        let mut setup = GomokuSetup { level: 6, ..Default::default() };
        setup.choose(0, -1);
        setup.choose(1, 1);
        assert_eq!((setup.side, setup.level), (Side::Both, 0));
    }
}
