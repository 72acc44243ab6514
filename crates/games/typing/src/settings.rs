//! The typing game's settings: the trainer's target speed, and the keyboard's layout.

use std::ops::RangeInclusive;

use fangkuai_kit::{Lang, Numbers, Phrase, Prefs, Setting, Values, phrases};

use super::layout::Layout;

/// The target speeds that can be set, in words a minute.
pub const TARGETS: RangeInclusive<u32> = 5..=200;
/// The target that follows the player's own speed.
pub const OWN_PACE: u32 = 0;

phrases! {
    width 144, size 1, lines 1 {
        TARGET_LABEL = "Target speed", "目标速度";
        LAYOUT_LABEL = "Keyboard", "键盘布局";
    }
    width 120, size 1, lines 1 {
        FOLLOWS_YOU = "follows you", "跟随你的速度";
        WORDS_A_MINUTE = "{} words/min", "{} 词/分钟";
    }
    width 280, size 1, lines 6 {
        TARGET_ABOUT =
            "The speed at which the trainer opens a new letter. Unless you set one, it follows your own speed.",
            "指法练习中解锁新字母所需的速度。不设定时，目标会跟随你自己的速度。";
        LAYOUT_ABOUT =
            "The keyboard that the course teaches and the lessons show. Choose the one that your computer uses.",
            "课程所教、练习中所显示的键盘。请选择你的电脑正在使用的那一种。";
    }
}

fn show_target(wpm: u32, lang: Lang) -> String {
    match wpm {
        OWN_PACE => FOLLOWS_YOU.get(lang).into(),
        wpm => WORDS_A_MINUTE.fill(lang, &[&wpm]),
    }
}

pub static TARGET_WPM: Setting = Setting::new(
    "target_wpm",
    [TARGET_LABEL, TARGET_ABOUT],
    OWN_PACE,
    Values::Number(Numbers {
        least: OWN_PACE,
        most: *TARGETS.end(),
        step: 5,
        tenths: false,
        show: show_target,
    }),
);

/// Each layout's name in the settings file and on screen, in the order of `Layout::ALL`.
const LAYOUTS: [(&str, Phrase); 4] = [
    ("qwerty", Phrase::same("QWERTY")),
    ("dvorak", Phrase::same("Dvorak")),
    ("colemak", Phrase::same("Colemak")),
    ("azerty", Phrase::same("AZERTY")),
];

pub static LAYOUT: Setting =
    Setting::new("layout", [LAYOUT_LABEL, LAYOUT_ABOUT], 0, Values::OneOf(&LAYOUTS));

pub fn target_wpm(prefs: &Prefs) -> u32 {
    match prefs.get(&TARGET_WPM) {
        OWN_PACE => OWN_PACE,
        wpm => wpm.max(*TARGETS.start()),
    }
}

pub fn layout(prefs: &Prefs) -> Layout {
    Layout::ALL[prefs.get(&LAYOUT) as usize]
}

pub fn layout_name(layout: Layout) -> &'static str {
    let (_, name) = LAYOUTS[layout as usize];
    name.en
}

#[test]
fn each_layout_has_its_own_name() {
    for layout in Layout::ALL {
        assert_eq!(serde_json::json!(layout), LAYOUTS[layout as usize].0);
    }
}
