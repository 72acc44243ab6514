//! What a modern round starts from, and the best sprint that is kept between rounds.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::dealer::{Dealer, parse_queue};
use super::options;
use super::piece::Kind;
use super::position::Position;
use super::rules::{Goal, Modern, Splits};
use super::stack::Stack;
use crate::games::tetris::modern::options::Handling;
use crate::kit::{Choice, Game, Lang, Prefs, Setup, cycle, phrases, read_progress};

const FIRST_LEVELS: RangeInclusive<u32> = 1..=15;

phrases! {
    width 160, size 1, lines 1 {
        FIRST_LEVEL = "Start at level", "起始等级";
    }
}

/// Handling from the command line, which goes before that of the settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HandlingFlags {
    pub das: Option<u32>,
    pub arr: Option<u32>,
    pub soft_drop: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModernSetup {
    /// A replay names its mode beside the setup.
    #[serde(skip)]
    pub(super) goal: Goal,
    #[serde(skip)]
    pub flags: HandlingFlags,
    pub(super) handling: Handling,
    /// Where a marathon starts.
    pub(super) level: u32,
    /// What practice starts with: rows from the top, and letters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    board: Vec<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    queue: String,
    /// The sprint to beat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) best: Option<Splits>,
}

/// A player's progress in sprint.
#[derive(Default, Serialize, Deserialize, Clone)]
pub struct Progress {
    pub best: Option<Splits>,
}

impl ModernSetup {
    pub fn new(goal: Goal) -> ModernSetup {
        ModernSetup {
            goal,
            flags: HandlingFlags::default(),
            handling: Handling::default(),
            level: 1,
            board: Vec::new(),
            queue: String::new(),
            best: None,
        }
    }

    /// A mode's default setup, or a stored one.
    pub(super) fn load(goal: Goal, stored: Option<Value>) -> Result<Box<dyn Setup>> {
        let stored: Option<ModernSetup> = stored.map(serde_json::from_value).transpose()?;
        Ok(Box::new(stored.map_or(ModernSetup::new(goal), |setup| ModernSetup { goal, ..setup })))
    }

    pub fn set_board(&mut self, picture: &str) -> Result<()> {
        ensure!(!picture.trim().is_empty(), "the board is blank: draw rows of 10 cells, . or #");
        let stack = Stack::parse(picture)?;
        self.board = stack.picture(stack.height());
        Ok(())
    }

    pub fn set_queue(&mut self, letters: &str) -> Result<()> {
        self.queue = parse_queue(letters)?.into_iter().map(Kind::letter).collect();
        ensure!(!self.queue.is_empty(), "the queue is empty; the pieces are I J L O S T Z");
        Ok(())
    }

    pub(super) fn start(&self, seed: u64) -> Result<Modern> {
        let levels = if self.goal == Goal::Marathon { FIRST_LEVELS } else { 1..=1 };
        let numbers = [
            ("das", self.handling.das, Handling::DAS),
            ("arr", self.handling.arr, Handling::ARR),
            ("soft_drop", self.handling.soft_drop, Handling::SOFT_DROP),
            ("level", self.level, levels),
        ];
        for (name, value, range) in numbers {
            let (least, most) = (range.start(), range.end());
            ensure!(range.contains(&value), "{name} is {value}, and must be {least} to {most}");
        }
        let plain = self.board.is_empty() && self.queue.is_empty();
        ensure!(plain || self.goal == Goal::Practice, "only practice takes a board or a queue");
        let stack = Stack::parse(&self.board.join("\n")).context("the board")?;
        let queue = parse_queue(&self.queue).context("the queue")?;
        Ok(Modern::new(self, Position::new(stack, Dealer::new(&queue, seed))))
    }
}

impl Setup for ModernSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn crate::kit::ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, flags: &crate::kit::Flags) -> Result<Vec<String>> {
        self.flags = HandlingFlags {
            das: flags.value(&options::DAS_FLAG)?,
            arr: flags.value(&options::ARR_FLAG)?,
            soft_drop: flags.value(&options::SOFT_DROP_FLAG)?,
        };
        if let Some(file) = flags.file(&options::BOARD) {
            file.parse(|picture| self.set_board(picture))?;
        }
        if let Some(letters) = flags.text(&options::QUEUE) {
            self.set_queue(letters).context("--queue")?;
        }
        Ok(Vec::new())
    }

    fn prepare(&mut self, prefs: &Prefs, progress: &Value) -> Result<()> {
        self.handling = Handling {
            das: self.flags.das.unwrap_or(prefs.get(&options::DAS)),
            arr: self.flags.arr.unwrap_or(prefs.get(&options::ARR)),
            soft_drop: self.flags.soft_drop.unwrap_or(prefs.get(&options::SOFT_DROP)),
        };
        if self.goal == Goal::Sprint {
            self.best = read_progress::<Progress>(progress)?.best;
        }
        Ok(())
    }

    fn choices(&self, _: Lang) -> Vec<Choice> {
        let level = Choice { label: FIRST_LEVEL, value: self.level.to_string() };
        if self.goal == Goal::Marathon { vec![level] } else { Vec::new() }
    }

    fn choose(&mut self, _: usize, step: i32) {
        let levels = *FIRST_LEVELS.end() as usize;
        self.level = cycle(self.level as usize - 1, step, levels) as u32 + 1;
    }
}
