//! Gomoku: its one mode and its keys.

mod answer;
pub mod board;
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
        PLACE = "Place", "落子";
        UNDO = "Undo", "悔棋";
        NUMBERS = "Numbers", "显示手数";
        REVIEW = "Analyse", "复盘";
        SAVE = "Save .psq", "保存棋谱";
    }
}

pub const MODES: &[&Mode] = &[&CLASSIC];

pub static CLASSIC: Mode = Mode {
    game: "gomoku",
    name: "classic",
    rules: 1,
    title: words::CLASSIC,
    blurb: BLURB,
    controls: &CONTROLS,
    ranking: Ranking::HighestScore,
    countdown: Countdown::None,
    original_screen: false,
    setup: load_setup::<setup::GomokuSetup>,
};

static CONTROLS: Controls = Controls {
    name: "gomoku",
    title: crate::games::GOMOKU,
    bindings: &[
        Binding::new(Button::Up, words::MOVE, &[Key::Up]),
        Binding::new(Button::Left, words::MOVE, &[Key::Left]),
        Binding::new(Button::Down, words::MOVE, &[Key::Down]),
        Binding::new(Button::Right, words::MOVE, &[Key::Right]),
        Binding::new(Button::Place, PLACE, &[Key::Enter, Key::Space]),
        Binding::new(Button::Undo, UNDO, &[Key::Char('u'), Key::Backspace]),
        Binding::new(Button::Hint, words::HINT, &[Key::Char('h')]),
        Binding::new(Button::Review, REVIEW, &[Key::Char('a')]),
        Binding::new(Button::Numbers, NUMBERS, &[Key::Char('n')]),
        Binding::new(Button::Save, SAVE, &[Key::Char('s')]),
    ],
    text: false,
    mouse: true,
    quick_restart: false,
};
