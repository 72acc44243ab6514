//! The settings of the modern modes, the flags that override them, and the handling of a setup.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use fangkuai_kit::{Flag, Flags, Lang, Numbers, Phrase, Prefs, Setting, Takes, Values, phrases};
use serde::{Deserialize, Serialize};

use super::rules::handling::{Handling, Tenths};
use crate::classic::zoomed::ZOOM;

phrases! {
    width 136, size 1, lines 1 {
        DAS_LABEL = "DAS: delay", "DAS：连移延迟";
        ARR_LABEL = "ARR: repeat", "ARR：连移间隔";
        CUT_LABEL = "DAS cut", "连移暂停";
        SOFT_DROP_LABEL = "Soft drop", "软降速度";
        SECOND_DAS = "Player 2 DAS", "玩家 2 连移延迟";
        SECOND_ARR = "Player 2 ARR", "玩家 2 连移间隔";
        SECOND_CUT = "Player 2 DAS cut", "玩家 2 连移暂停";
        SECOND_SOFT_DROP = "Player 2 soft", "玩家 2 软降速度";
        PATTERNS_LABEL = "Patterns", "方块花纹";
    }
    width 280, size 1, lines 6 {
        DAS_ABOUT = "Delayed auto shift: how long Left or Right is held before it repeats, in ticks of 1/60 s.",
            "按住左键或右键多久之后开始连续移动。单位是帧，一帧为 1/60 秒。";
        ARR_ABOUT = "Auto repeat rate: the ticks between the moves of a held key. At 0 the piece slides to the wall at once.",
            "连续移动时，每两步之间相隔的帧数。设为 0 则立即滑到底。";
        CUT_ABOUT = "For how many ticks a held Left or Right rests after a turn, and when a new piece comes.",
            "旋转之后或新方块出现时，连续移动暂停的帧数。";
        SOFT_DROP_ABOUT = "How many times faster the piece falls while soft drop is held. Below 1 is instant.",
            "按住软降键时，下落快多少倍。调到 1 以下则立即到底。";
        PATTERNS_ABOUT = "Gives each piece its own pattern, for those who cannot tell the colours apart.",
            "每种方块使用不同的花纹，方便不易分辨颜色的玩家。";
    }
    width 120, size 1, lines 1 {
        TIME = "{} = {} ms", "{} = {} 毫秒";
        INSTANT = "Instant", "立即";
    }
}

pub static PATTERNS: Setting =
    Setting::new("patterns", [PATTERNS_LABEL, PATTERNS_ABOUT], 0, Values::Switch);

/// One player's settings of handling.
pub struct HandlingSettings {
    das: Setting,
    arr: Setting,
    das_cut: Setting,
    soft_drop: Setting,
}

pub static FIRST_PLAYER: HandlingSettings = HandlingSettings::new([
    ("das", DAS_LABEL),
    ("arr", ARR_LABEL),
    ("das_cut", CUT_LABEL),
    ("soft_drop", SOFT_DROP_LABEL),
]);

pub static SECOND_PLAYER: HandlingSettings = HandlingSettings::new([
    ("das2", SECOND_DAS),
    ("arr2", SECOND_ARR),
    ("das_cut2", SECOND_CUT),
    ("soft_drop2", SECOND_SOFT_DROP),
]);

/// All of Tetris's, in the order of the settings screen.
pub static SETTINGS: [&Setting; 10] = [
    &FIRST_PLAYER.das,
    &FIRST_PLAYER.arr,
    &FIRST_PLAYER.das_cut,
    &FIRST_PLAYER.soft_drop,
    &PATTERNS,
    &ZOOM,
    &SECOND_PLAYER.das,
    &SECOND_PLAYER.arr,
    &SECOND_PLAYER.das_cut,
    &SECOND_PLAYER.soft_drop,
];

impl HandlingSettings {
    /// Takes the name and the label of each setting, in the order of the fields.
    const fn new([das, arr, cut, soft]: [(&'static str, Phrase); 4]) -> HandlingSettings {
        let (das_name, das_label) = das;
        let (arr_name, arr_label) = arr;
        let (cut_name, cut_label) = cut;
        let (soft_name, soft_label) = soft;
        let usual = Handling::DEFAULT;
        let (least, most) = (*Handling::SOFT_DROP.start(), *Handling::SOFT_DROP.end());
        let times =
            Values::Number(Numbers { least, most, step: 1, tenths: false, show: show_times });
        HandlingSettings {
            das: Setting::new(das_name, [das_label, DAS_ABOUT], usual.das.0, time(Handling::DAS)),
            arr: Setting::new(arr_name, [arr_label, ARR_ABOUT], usual.arr.0, time(Handling::ARR)),
            das_cut: Setting::new(cut_name, [cut_label, CUT_ABOUT], 0, time(Handling::DAS_CUT)),
            soft_drop: Setting::new(
                soft_name,
                [soft_label, SOFT_DROP_ABOUT],
                usual.soft_drop,
                times,
            ),
        }
    }

    pub fn read(&self, prefs: &Prefs) -> Handling {
        let [das, arr, das_cut] =
            [&self.das, &self.arr, &self.das_cut].map(|s| Tenths(prefs.get(s)));
        Handling { das, arr, das_cut, soft_drop: prefs.get(&self.soft_drop) }
    }
}

const fn time(range: RangeInclusive<Tenths>) -> Values {
    let (least, most) = (range.start().0, range.end().0);
    Values::Number(Numbers { least, most, step: 1, tenths: true, show: show_time })
}

fn show_time(tenths: u32, lang: Lang) -> String {
    TIME.fill(lang, &[&Tenths(tenths), &Tenths(tenths).milliseconds()])
}

fn show_times(times: u32, lang: Lang) -> String {
    if times == 0 { INSTANT.get(lang).to_owned() } else { format!("{times}x") }
}

pub static DAS: Flag = Flag::new(
    "das",
    "TICKS",
    Takes::Checked(|text| check_time(text, Handling::DAS)),
    "Ticks (1/60 s, to a tenth) before a held direction repeats, in place of the setting",
);
pub static ARR: Flag = Flag::new(
    "arr",
    "TICKS",
    Takes::Checked(|text| check_time(text, Handling::ARR)),
    "Ticks between repeats, in place of the setting; 0 slides to the obstacle at once",
);
pub static DAS_CUT: Flag = Flag::new(
    "das-cut",
    "TICKS",
    Takes::Checked(|text| check_time(text, Handling::DAS_CUT)),
    "Ticks for which repeats rest after a turn and for a new piece, in place of the setting",
);
pub static SOFT_DROP: Flag = Flag::new(
    "soft-drop",
    "TIMES",
    Takes::Number(Handling::SOFT_DROP),
    "Soft drop as a multiple of gravity, in place of the setting; 0 is instant",
);

fn check_time(text: &str, range: RangeInclusive<Tenths>) -> Result<()> {
    let (least, most) = (range.start(), range.end());
    let is_right = text.parse().is_ok_and(|time| range.contains(&time));
    ensure!(is_right, "expected ticks in {least}..={most}, to a tenth at most, such as 7.5");
    Ok(())
}

/// The first player's handling in a setup: that of the flags, and else that of the settings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ChosenHandling {
    handling: Handling,
    #[serde(skip)]
    flags: Prefs,
}

impl ChosenHandling {
    pub fn take_flags(&mut self, flags: &Flags) -> Result<()> {
        let settings = &FIRST_PLAYER;
        let handling = &mut self.handling;
        let times = [
            (&DAS, &settings.das, &mut handling.das),
            (&ARR, &settings.arr, &mut handling.arr),
            (&DAS_CUT, &settings.das_cut, &mut handling.das_cut),
        ];
        for (flag, setting, time) in times {
            if let Some(given) = flags.value(flag)? {
                *time = given;
                self.flags.set(setting, time.0);
            }
        }
        if let Some(given) = flags.value(&SOFT_DROP)? {
            handling.soft_drop = given;
            self.flags.set(&settings.soft_drop, given);
        }
        Ok(())
    }

    pub fn prepare(&mut self, prefs: &Prefs) {
        let mut prefs = prefs.clone();
        prefs.overlay(self.flags.clone());
        self.handling = FIRST_PLAYER.read(&prefs);
    }

    pub fn checked(&self) -> Result<Handling> {
        self.handling.checked()
    }
}

/// The `level` that stored setups have in a mode without levels. It must be 1.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct LevelOne;

impl TryFrom<u32> for LevelOne {
    type Error = String;

    fn try_from(level: u32) -> Result<LevelOne, String> {
        if level == 1 { Ok(LevelOne) } else { Err(format!("level is {level}, and must be 1")) }
    }
}

impl From<LevelOne> for u32 {
    fn from(_: LevelOne) -> u32 {
        1
    }
}
