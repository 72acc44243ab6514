//! What the modes share: their keys, and the default values of their `Mode`.

use fangkuai_kit::{
    Binding, Button, Controls, Countdown, Keeps, Key, Mode, Pausing, Phrase, Ranking, phrases,
};

pub const GAME_NAME: &str = "typing";
pub const ERASE: Button = Button::new("erase");
/// While it is held, `ERASE` takes a whole word.
pub const WHOLE_WORD: Button = Button::new("whole-word");
pub const CHECK: Button = Button::new("check");
/// Ticks before a held Backspace repeats, and between its repeats.
pub const ERASE_DELAY: u32 = 30;
pub const ERASE_INTERVAL: u32 = 3;

phrases! {
    width 128, size 2, lines 1 {
        pub TYPING = "Typing", "打字游戏";
    }
    width 96, size 1, lines 1 {
        pub TAKE_BACK = "Erase", "删除";
        pub ERASE_WORD = "Whole word", "整个单词";
        pub CHECK_WORD = "Check", "检查";
        pub LET_GO = "Other word", "换个单词";
    }
}

const TEXT_ONLY: Controls = Controls {
    name: GAME_NAME,
    title: TYPING,
    bindings: &[],
    text: true,
    mouse: false,
    quick_restart: false,
};

pub static TEXT_AND_ERASE: Controls = Controls {
    bindings: &[
        Binding::new(ERASE, TAKE_BACK, &[Key::Backspace]),
        Binding::new(WHOLE_WORD, ERASE_WORD, &[Key::Ctrl]),
    ],
    ..TEXT_ONLY
};

pub static EVERY_BUTTON: Controls = Controls {
    bindings: &[
        Binding::new(ERASE, TAKE_BACK, &[Key::Backspace]),
        Binding::new(WHOLE_WORD, ERASE_WORD, &[Key::Ctrl]),
        Binding::new(CHECK, CHECK_WORD, &[Key::Enter]),
    ],
    ..TEXT_ONLY
};

pub static TEXT_AND_LET_GO: Controls =
    Controls { bindings: &[Binding::new(ERASE, LET_GO, &[Key::Backspace])], ..TEXT_ONLY };

/// A ranked mode that takes text and is hidden while paused. It has no name and no setup yet.
pub const TYPING_MODE: Mode = Mode {
    game: GAME_NAME,
    name: "",
    rules: 1,
    earlier: &[],
    title: Phrase::same(""),
    blurb: Phrase::same(""),
    help: "",
    controls: &TEXT_ONLY,
    flags: &[],
    remembered: &[],
    ranking: Ranking::HighestScore,
    countdown: Countdown::None,
    pausing: Pausing::Hidden,
    keeps: Keeps::Rounds,
    original_screen: false,
    setup: |_| anyhow::bail!("the mode has no setup"),
};
