//! The settings that belong to no game.

use fangkuai_kit::{EFFECTS, Lang, Numbers, Phrase, Setting, Values, phrases};

phrases! {
    width 144, size 1, lines 1 {
        LANGUAGE_LABEL = "Language", "语言";
        SCALE_LABEL = "Window size", "窗口大小";
        VOLUME_LABEL = "Volume", "音量";
        COUNTDOWN_LABEL = "Quick restart", "快速重开";
    }
    width 96, size 1, lines 1 {
        FULL_SCREEN_LABEL = "Full screen", "全屏";
        AUTOMATIC = "Automatic", "自动";
        CHINESE = "Chinese", "中文";
    }
    width 280, size 1, lines 6 {
        ABOUT_LANGUAGE = "Automatic follows the system.", "自动：跟随系统语言。";
        ABOUT_SCALE = "Automatic is the largest that fits the screen. You can also drag the window to any size.",
            "自动：屏幕放得下的最大尺寸。也可以把窗口拖成任意大小。";
        ABOUT_VOLUME = "F2 mutes at any time.", "随时可按 F2 静音。";
        ABOUT_FULL_SCREEN = "F11 and Alt+Enter switch this at any time.", "随时可按 F11 或 Alt+Enter 切换。";
        ABOUT_COUNTDOWN = "Starting again counts down from 1, and not from 3.", "重新开始时只倒数 1，而不是从 3 开始。";
    }
}

pub const LARGEST_SCALE: u32 = 8;

const fn whole(most: u32, step: u32, show: fn(u32, Lang) -> String) -> Values {
    Values::Number(Numbers { least: 0, most, step, tenths: false, show })
}

/// The system's, English or Chinese.
pub static LANGUAGE: Setting = Setting::new(
    "language",
    [LANGUAGE_LABEL, ABOUT_LANGUAGE],
    0,
    Values::OneOf(&[("auto", AUTOMATIC), ("en", Phrase::same("English")), ("zh", CHINESE)]),
);

/// 0 is the largest that fits the screen.
pub static SCALE: Setting = Setting::new(
    "scale",
    [SCALE_LABEL, ABOUT_SCALE],
    0,
    whole(LARGEST_SCALE, 1, |scale, lang| match scale {
        0 => AUTOMATIC.get(lang).to_owned(),
        _ => format!("{scale}x"),
    }),
);

pub static VOLUME: Setting = Setting::new(
    "volume",
    [VOLUME_LABEL, ABOUT_VOLUME],
    50,
    whole(100, 10, |n, _| format!("{n}%")),
);

pub static FULL_SCREEN: Setting =
    Setting::new("full_screen", [FULL_SCREEN_LABEL, ABOUT_FULL_SCREEN], 0, Values::Switch);

pub static SHORT_COUNTDOWN: Setting =
    Setting::new("short_countdown", [COUNTDOWN_LABEL, ABOUT_COUNTDOWN], 0, Values::Switch);

const fn window_side(name: &'static str) -> Setting {
    Setting::new(name, [SCALE_LABEL, ABOUT_SCALE], 0, whole(16_384, 1, |n, _| n.to_string()))
}

/// The size that the window was dragged to. 0 leaves it to the scale.
pub static WINDOW_WIDTH: Setting = window_side("window_width");
pub static WINDOW_HEIGHT: Setting = window_side("window_height");

/// The rows of the settings screen's first page.
pub static ON_SCREEN: [&Setting; 6] =
    [&LANGUAGE, &SCALE, &VOLUME, &FULL_SCREEN, &SHORT_COUNTDOWN, &EFFECTS];

/// The same on a phone, which has no window.
pub static ON_PHONE: [&Setting; 4] = [&LANGUAGE, &VOLUME, &SHORT_COUNTDOWN, &EFFECTS];

/// What all players share. Every other setting is each player's own.
pub static SHARED: [&Setting; 5] = [&SCALE, &VOLUME, &FULL_SCREEN, &WINDOW_WIDTH, &WINDOW_HEIGHT];

/// Those of them that each computer remembers for itself, where several share a data folder.
pub static OF_THE_COMPUTER: [&Setting; 3] = [&FULL_SCREEN, &WINDOW_WIDTH, &WINDOW_HEIGHT];
