//! Ultra: the highest score in two minutes.

use anyhow::Result;
use fangkuai_kit::{
    ArcadeGame, Flags, Mode, Phrase, Prefs, Setup, Sound, TICKS_PER_SECOND, clock, load_setup,
    phrases, words,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rules::field::{Field, ModeRules};
use super::rules::position::Position;
use super::settings::{ChosenHandling, LevelOne};
use super::solo::{self, Goal};
use super::view::news::Verdict;
use super::view::panels::{self, Figures};

const TICKS: u32 = 2 * 60 * TICKS_PER_SECOND;
/// The last seconds, which are counted aloud.
const WARNING_TICKS: u32 = 5 * TICKS_PER_SECOND;

phrases! {
    width 76, size 1, lines 1 {
        TITLE = "Ultra", "限时赛";
        TIME_LEFT = "Time left", "剩余时间";
    }
    width 360, size 1, lines 3 {
        BLURB = "Score all you can in two minutes. Four lines at once, T-spins and combos pay best.",
            "两分钟内争取最高分。一次消四行、T 旋和连击得分最多。";
    }
    width 168, size 2, lines 1 {
        TIME_UP = "Time's up!", "时间到！";
    }
}

pub static MODE: Mode = Mode {
    name: "ultra",
    title: TITLE,
    blurb: BLURB,
    help: "Modern rules: the highest score in two minutes",
    setup: load_setup::<UltraSetup>,
    ..solo::MODE
};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UltraSetup {
    handling: ChosenHandling,
    level: LevelOne,
}

impl UltraSetup {
    pub fn start(&self, seed: u64) -> Result<Field<Ultra>> {
        Ok(Field::new(Ultra, self.handling.checked()?, Position::empty(seed)))
    }
}

impl Setup for UltraSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.handling.take_flags(flags)?;
        Ok(Vec::new())
    }

    fn prepare(&mut self, prefs: &Prefs, _: &Value) -> Result<()> {
        self.handling.prepare(prefs);
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct Ultra;

impl ModeRules for Ultra {}

impl Goal for Ultra {
    const TITLE: Phrase = TITLE;

    fn done(field: &Field<Self>) -> (u32, u32) {
        (field.ticks, TICKS)
    }

    fn after_tick(field: &mut Field<Self>, sounds: &mut Vec<Sound>) {
        match TICKS - field.ticks {
            0 => field.position.falling = None,
            left @ ..=WARNING_TICKS if left.is_multiple_of(TICKS_PER_SECOND) => {
                sounds.push(Sound::Countdown);
            }
            _ => {}
        }
    }

    fn figures(field: &Field<Self>) -> Figures {
        let time = (TIME_LEFT, clock(TICKS - field.ticks, true));
        Figures::new([time, panels::score(field), panels::lines(field)], panels::chain(field))
    }

    fn verdict(field: &Field<Self>) -> Verdict {
        Verdict::of_score(field, if Self::is_finished(field) { TIME_UP } else { words::GAME_OVER })
    }
}
