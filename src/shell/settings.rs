//! The settings, their TOML text, and the flags that override them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::games;
use crate::kit::{Button, Controls, Handling, Key, Keymap, Lang, Layout, Mode, Prefs};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub name: String,
    pub language: Language,
    /// 0 is the largest that fits the screen.
    pub scale: u32,
    pub volume: u32,
    pub das: u32,
    pub arr: u32,
    pub soft_drop: u32,
    pub patterns: bool,
    pub target_wpm: u32,
    pub layout: Layout,
    /// The bindings that differ from the defaults, by the name of the controls.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub keys: BTreeMap<String, BTreeMap<Button, Vec<Key>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// The system's.
    Auto,
    En,
    Zh,
}

/// What holds for one run and is never written to the file.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub lang: Option<Lang>,
    pub system_lang: Lang,
    pub scale: Option<u32>,
    pub mute: bool,
}

impl Overrides {
    pub fn lang(&self, settings: &Settings) -> Lang {
        self.lang.unwrap_or(match settings.language {
            Language::Auto => self.system_lang,
            Language::En => Lang::En,
            Language::Zh => Lang::Zh,
        })
    }

    pub fn scale(&self, settings: &Settings) -> u32 {
        self.scale.unwrap_or(settings.scale)
    }
}

impl Default for Settings {
    fn default() -> Settings {
        let Prefs { handling, patterns, target_wpm, layout } = Prefs::default();
        Settings {
            version: VERSION,
            name: "Player".to_owned(),
            language: Language::Auto,
            scale: 0,
            volume: 50,
            das: handling.das,
            arr: handling.arr,
            soft_drop: handling.soft_drop,
            patterns,
            target_wpm,
            layout,
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub const SCALE: RangeInclusive<u32> = 0..=8;
    pub const VOLUME: RangeInclusive<u32> = 0..=100;
    /// In characters.
    pub const NAME_LENGTH: usize = 16;

    pub fn prefs(&self) -> Prefs {
        let Settings { das, arr, soft_drop, patterns, target_wpm, layout, .. } = *self;
        Prefs { handling: Handling { das, arr, soft_drop }, patterns, target_wpm, layout }
    }

    pub fn keymap(&self, controls: &'static Controls) -> Keymap {
        Keymap::new(controls, self.keys.get(controls.name).unwrap_or(&BTreeMap::new()))
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("settings are a table")
    }

    /// Letter case counts in the player's name alone.
    pub fn parse(text: &str) -> Result<Settings> {
        let explain = |error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
            anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message())
        };
        let table: toml::Table = toml::from_str(text).map_err(explain)?;
        let value = |name: &str| table.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        if let Some(version) = value("version").and_then(|(_, version)| version.as_integer()) {
            ensure!(version <= VERSION.into(), "format {version} is from a later version");
        }
        let mut settings: Settings = toml::from_str(&text.to_ascii_lowercase()).map_err(explain)?;
        if let Some(name) = value("name").and_then(|(_, name)| name.as_str()) {
            settings.name = name.trim().to_owned();
        }
        match settings.fault() {
            Some((key, cause)) => bail!("line {}: {key} {cause}", line_of(text, &key)),
            None => Ok(settings),
        }
    }

    /// The first setting that cannot be used, and why.
    fn fault(&self) -> Option<(String, String)> {
        let numbers = [
            ("scale", self.scale, Settings::SCALE),
            ("volume", self.volume, Settings::VOLUME),
            ("das", self.das, Handling::DAS),
            ("arr", self.arr, Handling::ARR),
            ("soft_drop", self.soft_drop, Handling::SOFT_DROP),
            ("target_wpm", self.target_wpm, Prefs::TARGET_WPM),
        ];
        if let Some((key, _, range)) = numbers.into_iter().find(|(_, n, range)| !range.contains(n))
        {
            return Some((key.into(), format!("must be {} to {}", range.start(), range.end())));
        }
        let length = self.name.chars().count();
        if !(1..=Settings::NAME_LENGTH).contains(&length) || self.name.contains(char::is_control) {
            let cause = format!("must be 1 to {} printable characters", Settings::NAME_LENGTH);
            return Some(("name".into(), cause));
        }
        let mut tables = self.keys.iter();
        tables.find_map(|(name, keys)| Some((format!("[keys.{name}]"), binding_fault(name, keys)?)))
    }
}

/// For each set of controls with keys to bind, the mode that has the most of them.
pub fn all_controls() -> Vec<&'static Mode> {
    let mut modes: Vec<&Mode> = Vec::new();
    for mode in games::modes() {
        match modes.iter_mut().find(|other| other.controls.name == mode.controls.name) {
            Some(other) if other.controls.bindings.len() < mode.controls.bindings.len() => {
                *other = mode
            }
            Some(_) => {}
            None => modes.push(mode),
        }
    }
    modes.retain(|mode| !mode.controls.bindings.is_empty());
    modes
}

fn binding_fault(name: &str, changes: &BTreeMap<Button, Vec<Key>>) -> Option<String> {
    let known = all_controls();
    let Some(mode) = known.iter().find(|mode| mode.controls.name == name) else {
        let names: Vec<_> = known.iter().map(|mode| mode.controls.name).collect();
        return Some(format!("is unknown; the tables are {}", names.join(", ")));
    };
    let mut seen = Vec::new();
    for (button, keys) in changes {
        if !mode.controls.bindings.iter().any(|binding| binding.button == *button) {
            return Some(format!("has no `{button}`"));
        }
        for key in keys {
            if !key.is_bindable() || seen.contains(key) {
                return Some(format!("cannot bind `{key}` to `{button}`: it is taken"));
            }
            seen.push(*key);
        }
    }
    None
}

fn line_of(text: &str, key: &str) -> usize {
    let starts = |line: &str| line.trim_start().to_ascii_lowercase().starts_with(key);
    text.lines().position(starts).map_or(1, |index| index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        Settings::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn an_empty_file_is_the_defaults() {
        assert_eq!(Settings::parse("").unwrap(), Settings::default());
    }

    #[test]
    fn letter_case_counts_in_the_name_alone() {
        let text = "Name = ' Ann '\r\n\r\nLANGUAGE = \"ZH\"\r\n[Keys.Tetris]\r\nLeft = ['J']\r\n";
        let settings = Settings::parse(text).unwrap();
        assert_eq!((settings.name.as_str(), settings.language), ("Ann", Language::Zh));
        assert_eq!(settings.keys["tetris"][&Button::Left], [Key::Char('j')]);
    }

    #[test]
    fn any_name_stays_text() {
        for name in ["\"]\\", "a'b\"c #x", "../..", "小明"] {
            let settings = Settings { name: name.into(), ..Settings::default() };
            assert_eq!(Settings::parse(&settings.to_toml()).unwrap(), settings);
        }
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        assert_eq!(error("\nvolume = 101"), "line 2: volume must be 0 to 100");
        assert!(error("scale = 1\nvolum = 3").starts_with("line 2: unknown field `volum`"));
        assert!(
            error("[keys.tetris]\nleft = ['lift']").starts_with("line 2: unknown key \"lift\"")
        );
        assert!(error("[keys.tetris]\nleft = ['esc']").ends_with("`esc` to `left`: it is taken"));
        assert_eq!(error("version = 2\nnew = 1"), "format 2 is from a later version");
    }
}
