//! The classic mode, falling letters: its setup, and its rules as a round of the arcade.

mod rules;
mod view;

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use fangkuai_kit::{
    Action, ArcadeGame, Choice, Game, Lang, Marks, Mode, Pausing, Rect, Screen, Setup, Sound,
    Status, load_setup, phrases, words,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::rules::Letters;
use super::controls::TYPING_MODE;

const START_LEVELS: RangeInclusive<u32> = 1..=30;
/// Ticks between the keys of the player in the menu's preview.
const DEMO_PACE: u32 = 30;
/// The preview types ahead to this level at once, since the first levels hardly move.
const DEMO_LEVEL: u32 = 13;

phrases! {
    width 160, size 1, lines 1 {
        START_LEVEL = "Start at level", "起始等级";
    }
    width 360, size 1, lines 3 {
        BLURB =
            "Type each letter before it falls to the floor. Hold Shift for the capitals, which are purple.",
            "在字母落地之前把它打出来。紫色的是大写字母，要按住 Shift 键。";
    }
}

pub static MODE: Mode = Mode {
    name: "classic",
    title: words::CLASSIC,
    blurb: BLURB,
    help: "Falling letters",
    remembered: &["level"],
    pausing: Pausing::Over,
    setup: load_setup::<ClassicSetup>,
    ..TYPING_MODE
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClassicSetup {
    level: u32,
}

impl Default for ClassicSetup {
    fn default() -> ClassicSetup {
        ClassicSetup { level: *START_LEVELS.start() }
    }
}

impl Setup for ClassicSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        ensure!(START_LEVELS.contains(&self.level), "no round starts at level {}", self.level);
        Ok(Box::new(Letters::new(seed, self.level)))
    }

    fn choices(&self, _: Lang) -> Vec<Choice<Self>> {
        vec![Choice::new(START_LEVEL, self.level.to_string(), |setup: &mut Self, step| {
            let level = setup.level.saturating_add_signed(step);
            setup.level = level.clamp(*START_LEVELS.start(), *START_LEVELS.end());
        })]
    }
}

impl Game for Letters {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for action in actions {
            if let Action::Char(typed) = *action {
                sounds.push(self.type_char(typed));
            }
        }
        sounds.extend(self.pass_time());
    }

    fn status(&self) -> Status {
        Status { score: self.tally.hits, level: self.level, over: self.over, ranked: true }
    }

    fn state(&self) -> Value {
        let letters = self
            .letters()
            .map(|(col, letter)| json!({"char": letter.char, "row": letter.row, "col": col}));
        json!({"letters": letters.collect::<Value>()})
    }

    fn draw(&self, screen: &mut Screen) {
        view::draw(self, screen);
    }
}

impl ArcadeGame for Letters {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn marks(&self) -> Option<Marks> {
        Some(Marks { passed: self.over && self.tally.hits > 0, ..self.tally.marks() })
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let mut ahead = self.clone();
        let mut keys = Vec::new();
        let is_due = self.ticks.is_multiple_of(DEMO_PACE);
        while ahead.level < DEMO_LEVEL || (is_due && keys.is_empty()) {
            let typed = ahead.lowest();
            ahead.type_char(typed);
            keys.push(Action::Char(typed));
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_menus_player_keeps_a_full_field_moving_without_a_miss() {
        let mut game = Letters::new(1, 1);
        for _ in 0..600 {
            let actions = game.demonstrate();
            game.tick(&actions, &mut Vec::new());
        }
        assert_eq!((game.level, game.tally.misses, game.over), (DEMO_LEVEL, 0, false));
        assert!(game.letters().any(|(_, letter)| letter.row > 5));
    }

    #[test]
    fn a_round_starts_at_levels_1_to_30_only() {
        let opens = [0, 1, 30, 31].map(|level| ClassicSetup { level }.open(1).is_ok());
        assert_eq!(opens, [false, true, true, false]);
    }
}
