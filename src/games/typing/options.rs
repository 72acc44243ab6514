//! The settings and the flags of the typing games.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::list::{WordList, read_list};
use crate::kit::{
    FileKind, Flag, Flags, Numbers, Phrase, Prefs, Setting, Takes, Values, decode, phrases,
};

phrases! {
    width 280, size 1, lines 6 {
        TARGET_LABEL = "Typing target", "目标速度";
        LAYOUT_LABEL = "Keyboard", "键盘布局";
        WPM = "{} WPM", "{} 词/分";
        ABOUT_TARGET = "The speed that opens the next letter in the typing trainer.", "打字训练中，达到这个速度才会解锁新字母。";
        ABOUT_LAYOUT = "The keyboard that the typing trainer shows.", "打字训练中显示的键盘。";
    }
}

pub const TARGET_WPM: RangeInclusive<u32> = 5..=200;
pub static TARGET: Setting = Setting::new(
    "target_wpm",
    [TARGET_LABEL, ABOUT_TARGET],
    35,
    Values::Number(Numbers {
        least: 5,
        most: 200,
        step: 5,
        tenths: false,
        show: |wpm, lang| WPM.fill(lang, &[&wpm]),
    }),
);
pub static LAYOUT: Setting = Setting::new(
    "layout",
    [LAYOUT_LABEL, ABOUT_LAYOUT],
    0,
    Values::OneOf(&[
        ("qwerty", Phrase::same("QWERTY")),
        ("dvorak", Phrase::same("Dvorak")),
        ("colemak", Phrase::same("Colemak")),
        ("azerty", Phrase::same("AZERTY")),
    ]),
);
pub static WORDS: Flag = Flag::new(
    "words",
    "FILE",
    Takes::File(FileKind { limit: 1 << 20, extensions: &["txt", "csv"], folder: "words" }),
    "Your own words: one a line, or separated by commas or spaces",
)
.naming_the_round();

/// Reads a teacher's list, and names each word that is left out.
pub fn take_words(flags: &Flags, list: &mut WordList) -> Result<Vec<String>> {
    let Some(file) = flags.file(&WORDS) else { return Ok(Vec::new()) };
    let (words, left_out) = read_list(&decode(&file.bytes));
    ensure!(!words.is_empty(), "{}: no word that can be played", file.name);
    *list = WordList::Own(words);
    Ok(left_out.iter().map(|word| format!("{}: {word}", file.name)).collect())
}

/// The keyboard that the trainer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Qwerty,
    Dvorak,
    Colemak,
    Azerty,
}

impl Layout {
    pub const ALL: [Layout; 4] = [Layout::Qwerty, Layout::Dvorak, Layout::Colemak, Layout::Azerty];

    pub fn of(prefs: &Prefs) -> Layout {
        Layout::ALL[prefs.get(&LAYOUT) as usize]
    }
}
