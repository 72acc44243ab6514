//! Gomoku: its one mode and its keys.

mod answer;
pub mod board;
mod buttons;
mod demo;
pub mod engine;
mod game;
pub mod psq;
mod review;
mod rules;
pub mod setup;
mod view;

use crate::kit::{
    Binding, Button, Controls, Countdown, Key, Mode, Ranking, load_setup, phrases, words,
};

phrases! {
    width 360, size 1, lines 3 {
        BLURB = "Take turns to place a stone, by mouse or keys. Five in a row win: across, down or slanting.",
            "用鼠标或键盘轮流落子，横、竖、斜任一方向先连成五子者获胜。";
    }
    width 96, size 1, lines 1 {
        GOMOKU = "Gomoku", "五子棋";
        PLACE = "Place", "落子";
        UNDO = "Undo", "悔棋";
        NUMBERS = "Numbers", "显示手数";
        REVIEW = "Analyse", "复盘";
        SAVE = "Save .psq", "保存棋谱";
    }
}

pub static GAME: crate::kit::GameEntry = crate::kit::GameEntry {
    name: "gomoku",
    title: GOMOKU,
    help: "Play Gomoku: five in a row, against the computer or a friend",
    examples: &["gomoku --level 2 --side white"],
    modes: &[&CLASSIC],
    controls: &[&CONTROLS],
    answer: Some(game::answer),
    answers_take_a_tick: true,
    numbered_decision: answer::numbered_decision,
    ..crate::kit::GameEntry::EMPTY
};

pub static CLASSIC: Mode = Mode {
    game: "gomoku",
    name: "classic",
    rules: 1,
    title: words::CLASSIC,
    blurb: BLURB,
    controls: &CONTROLS,
    ranking: Ranking::HighestScore,
    countdown: Countdown::None,
    earlier: &[],
    help: "Five in a row",
    flags: &[&setup::RECORD, &setup::LEVEL, &setup::SIDE],
    remembered: &["side", "level"],
    pausing: crate::kit::Pausing::Beside(crate::kit::Rect::new(460, 0, 180, 460)),
    original_screen: false,
    setup: load_setup::<setup::GomokuSetup>,
};

static CONTROLS: Controls = Controls {
    name: "gomoku",
    title: GOMOKU,
    bindings: &[
        Binding::new(Button::UP, words::MOVE, &[Key::Up]),
        Binding::new(Button::LEFT, words::MOVE, &[Key::Left]),
        Binding::new(Button::DOWN, words::MOVE, &[Key::Down]),
        Binding::new(Button::RIGHT, words::MOVE, &[Key::Right]),
        Binding::new(crate::games::gomoku::buttons::PLACE, PLACE, &[Key::Enter, Key::Space]),
        Binding::new(crate::games::gomoku::buttons::UNDO, UNDO, &[Key::Char('u'), Key::Backspace]),
        Binding::new(crate::games::gomoku::buttons::HINT, words::HINT, &[Key::Char('h')]),
        Binding::new(crate::games::gomoku::buttons::REVIEW, REVIEW, &[Key::Char('a')]),
        Binding::new(crate::games::gomoku::buttons::NUMBERS, NUMBERS, &[Key::Char('n')]),
        Binding::new(crate::games::gomoku::buttons::SAVE, SAVE, &[Key::Char('s')]),
    ],
    text: false,
    mouse: true,
    quick_restart: false,
};
