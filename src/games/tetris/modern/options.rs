//! The settings and the flags of the modern modes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::kit::{FileKind, Flag, Numbers, Setting, Takes, Values, phrases};

phrases! {
    width 136, size 1, lines 1 {
        DAS_LABEL = "DAS", "DAS";
        ARR_LABEL = "ARR", "ARR";
        SOFT_DROP_LABEL = "Soft drop", "软降";
        PATTERNS_LABEL = "Patterns", "方块花纹";
        INSTANT = "Instant", "瞬间";
        TICKS = "{} ticks", "{} 帧";
    }
    width 280, size 1, lines 6 {
        ABOUT_DAS = "How long a direction is held before it repeats in modern Tetris. A tick is 1/60 s.",
            "现代模式中，按住方向键多久后开始连续移动。一帧是 1/60 秒。";
        ABOUT_ARR = "The time between repeats. Instant slides to the obstacle at once.",
            "连续移动的间隔。瞬间：直接滑到障碍处。";
        ABOUT_SOFT_DROP = "How many times faster a piece falls while Down is held.", "按住下键时，方块下落快多少倍。";
        ABOUT_PATTERNS = "Gives each piece its own pattern, for those who cannot tell the colours apart.",
            "给每种方块不同的花纹，方便色盲玩家。";
    }
}

/// How held keys move a modern Tetris piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handling {
    /// Ticks before a held direction repeats.
    pub das: u32,
    /// Ticks between repeats. 0 slides to the obstacle at once.
    pub arr: u32,
    /// Soft drop as a multiple of gravity. 0 is instant.
    pub soft_drop: u32,
}

impl Handling {
    pub const DAS: RangeInclusive<u32> = 1..=60;
    pub const ARR: RangeInclusive<u32> = 0..=30;
    pub const SOFT_DROP: RangeInclusive<u32> = 0..=100;
}

impl Default for Handling {
    fn default() -> Handling {
        Handling { das: 10, arr: 2, soft_drop: 20 }
    }
}

const fn whole(range: RangeInclusive<u32>, show: fn(u32, crate::kit::Lang) -> String) -> Values {
    Values::Number(Numbers {
        least: *range.start(),
        most: *range.end(),
        step: 1,
        tenths: false,
        show,
    })
}

fn ticks(ticks: u32, lang: crate::kit::Lang) -> String {
    if ticks == 0 { INSTANT } else { TICKS }.fill(lang, &[&ticks])
}

pub static DAS: Setting =
    Setting::new("das", [DAS_LABEL, ABOUT_DAS], 10, whole(Handling::DAS, ticks));
pub static ARR: Setting =
    Setting::new("arr", [ARR_LABEL, ABOUT_ARR], 2, whole(Handling::ARR, ticks));
pub static SOFT_DROP: Setting = Setting::new(
    "soft_drop",
    [SOFT_DROP_LABEL, ABOUT_SOFT_DROP],
    20,
    whole(
        Handling::SOFT_DROP,
        |times, lang| if times == 0 { ticks(0, lang) } else { format!("{times}x") },
    ),
);
pub static PATTERNS: Setting =
    Setting::new("patterns", [PATTERNS_LABEL, ABOUT_PATTERNS], 0, Values::Switch);

pub static DAS_FLAG: Flag = Flag::new(
    "das",
    "TICKS",
    Takes::Number(Handling::DAS),
    "Ticks (1/60 s) before a held direction repeats, in place of the setting",
);
pub static ARR_FLAG: Flag = Flag::new(
    "arr",
    "TICKS",
    Takes::Number(Handling::ARR),
    "Ticks between repeats, in place of the setting; 0 slides to the obstacle at once",
);
pub static SOFT_DROP_FLAG: Flag = Flag::new(
    "soft-drop",
    "TIMES",
    Takes::Number(Handling::SOFT_DROP),
    "Soft drop as a multiple of gravity, in place of the setting; 0 is instant",
);
pub static BOARD: Flag = Flag::new(
    "board",
    "FILE",
    Takes::File(FileKind { limit: 64 << 10, extensions: &["txt"], folder: "tetris" }),
    "Practise on this text picture: 10 wide, . or a space for empty, anything else filled",
)
.picking_its_mode()
.naming_the_round();
pub static QUEUE: Flag =
    Flag::new("queue", "LETTERS", Takes::Text, "Practise with these pieces first, such as TIOLJSZ")
        .picking_its_mode()
        .naming_the_round();
