//! The settings that games and the shell declare, and their values.

use std::collections::BTreeMap;

use super::cycle::cycle;
use super::phrase::{Lang, Phrase};
use super::words;

/// One line of the settings file, and one row of the settings screen.
pub struct Setting {
    /// In the file.
    pub name: &'static str,
    /// At most 144 pixels.
    pub label: Phrase,
    /// What it does, in up to six lines of 280 pixels.
    pub about: Phrase,
    pub values: Values,
    pub default: u32,
}

/// What a setting can be. In memory each is a number.
pub enum Values {
    /// `false` (0) or `true` (1).
    Switch,
    /// The index of one of these words of the file, each with its name on screen.
    OneOf(&'static [(&'static str, Phrase)]),
    Number(Numbers),
}

pub struct Numbers {
    pub least: u32,
    pub most: u32,
    /// By how much an arrow changes it.
    pub step: u32,
    /// Whether these numbers count tenths, so that 75 is `7.5` in the file.
    pub tenths: bool,
    /// The value on screen: at most 120 pixels.
    pub show: fn(u32, Lang) -> String,
}

impl Setting {
    pub const fn new(
        name: &'static str,
        [label, about]: [Phrase; 2],
        default: u32,
        values: Values,
    ) -> Setting {
        Setting { name, label, about, values, default }
    }

    /// The value before (-1) or after (1) this one.
    pub fn step(&self, value: u32, step: i32) -> u32 {
        match &self.values {
            Values::Switch => value ^ 1,
            Values::OneOf(words) => cycle(value as usize, step, words.len()) as u32,
            Values::Number(numbers) => value
                .saturating_add_signed(step * numbers.step as i32)
                .clamp(numbers.least, numbers.most),
        }
    }

    pub fn show(&self, value: u32, lang: Lang) -> String {
        match &self.values {
            Values::Switch => if value == 0 { words::OFF } else { words::ON }.get(lang).to_owned(),
            Values::OneOf(words) => words[value as usize].1.get(lang).to_owned(),
            Values::Number(numbers) => (numbers.show)(value, lang),
        }
    }
}

/// The values of the settings that are set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prefs(BTreeMap<&'static str, u32>);

impl Prefs {
    pub fn get(&self, setting: &Setting) -> u32 {
        self.0.get(setting.name).copied().unwrap_or(setting.default)
    }

    pub fn is_on(&self, setting: &Setting) -> bool {
        self.get(setting) != 0
    }

    pub fn set(&mut self, setting: &Setting, value: u32) {
        self.0.insert(setting.name, value);
    }

    /// Takes over every value that is set in `other`.
    pub fn overlay(&mut self, other: Prefs) {
        self.0.extend(other.0);
    }
}
