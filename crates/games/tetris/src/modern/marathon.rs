//! Marathon: 150 lines, faster every ten.

use std::ops::RangeInclusive;

use anyhow::Result;
use fangkuai_kit::{
    ArcadeGame, Choice, Flag, Flags, Lang, Mode, Phrase, Prefs, Setup, Takes, clock, cycle,
    load_setup, phrases, words,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rules::field::{Field, ModeRules};
use super::rules::handling::check_range;
use super::rules::position::Position;
use super::rules::score::LAP;
use super::settings::{ARR, ChosenHandling, DAS, DAS_CUT, SOFT_DROP};
use super::solo::{self, Goal};
use super::view::news::{FINISHED, Headline, Verdict};
use super::view::panels::{self, Figures};

const LINES: u32 = 150;
const FIRST_LEVELS: RangeInclusive<u32> = 1..=15;

phrases! {
    width 76, size 1, lines 1 {
        TITLE = "Marathon", "马拉松";
    }
    width 360, size 1, lines 3 {
        BLURB = "Fill whole rows to clear them. Every 10 lines the pieces fall faster and score more. Can you reach 150?",
            "填满一整行即可消除。每消 10 行，下落更快，得分更高。你能消满 150 行吗？";
    }
    width 160, size 1, lines 1 {
        FIRST_LEVEL = "Start at level", "起始等级";
    }
    width 160, size 2, lines 1 {
        NEW_LEVEL = "Level {}", "第 {} 级";
    }
}

/// Versus has a flag of this name too, and without `--mode` that one is meant. The command line
/// shows and checks this one, since it comes first.
static LEVEL: Flag = Flag::new(
    "level",
    "LEVEL",
    Takes::Number(FIRST_LEVELS),
    "The computer's level in versus, from 1 to 8. With --mode marathon, the first level, up to 15",
);

pub static MODE: Mode = Mode {
    name: "marathon",
    title: TITLE,
    blurb: BLURB,
    help: "Modern rules: 150 lines, faster every 10",
    flags: &[&LEVEL, &DAS, &ARR, &DAS_CUT, &SOFT_DROP],
    remembered: &["level"],
    setup: load_setup::<MarathonSetup>,
    ..solo::MODE
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MarathonSetup {
    handling: ChosenHandling,
    level: u32,
}

impl Default for MarathonSetup {
    fn default() -> MarathonSetup {
        MarathonSetup { handling: ChosenHandling::default(), level: 1 }
    }
}

impl MarathonSetup {
    pub fn start(&self, seed: u64) -> Result<Field<Marathon>> {
        check_range("level", self.level, FIRST_LEVELS)?;
        let marathon = Marathon { first_level: self.level };
        Ok(Field::new(marathon, self.handling.checked()?, Position::empty(seed)))
    }
}

impl Setup for MarathonSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.handling.take_flags(flags)?;
        self.level = flags.value(&LEVEL)?.unwrap_or(self.level);
        Ok(Vec::new())
    }

    fn prepare(&mut self, prefs: &Prefs, _: &Value) -> Result<()> {
        self.handling.prepare(prefs);
        Ok(())
    }

    fn choices(&self, _: Lang) -> Vec<Choice<Self>> {
        vec![Choice::new(FIRST_LEVEL, self.level.to_string(), |setup: &mut Self, step| {
            let index = cycle(setup.level as usize - 1, step, *FIRST_LEVELS.end() as usize);
            setup.level = index as u32 + 1;
        })]
    }
}

#[derive(Clone)]
pub(super) struct Marathon {
    first_level: u32,
}

impl ModeRules for Marathon {
    fn level(&self, lines: u32) -> u32 {
        self.first_level + lines.min(LINES - 1) / LAP
    }

    fn is_won(&self, position: &Position) -> bool {
        position.tally.lines >= LINES
    }
}

impl Goal for Marathon {
    const TITLE: Phrase = TITLE;

    fn done(field: &Field<Self>) -> (u32, u32) {
        (field.lines(), LINES)
    }

    fn figures(field: &Field<Self>) -> Figures {
        let level = (words::LEVEL, field.level().to_string());
        let time = (words::TIME, clock(field.ticks, false));
        Figures::new([panels::score(field), level, panels::lines(field)], time)
    }

    fn lap_headline(field: &Field<Self>, lang: Lang) -> Option<Headline> {
        if Self::is_finished(field) {
            return None;
        }
        Some(Headline::Text(NEW_LEVEL.fill(lang, &[&field.level()])))
    }

    fn verdict(field: &Field<Self>) -> Verdict {
        Verdict::of_score(field, if Self::is_finished(field) { FINISHED } else { words::GAME_OVER })
    }
}
