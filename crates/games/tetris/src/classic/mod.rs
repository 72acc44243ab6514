//! The classic mode: "Russia Tarten", as it played under DOS.

mod player;
mod rules;
mod shapes;
#[cfg(test)]
mod tests;
mod view;
pub mod zoomed;

use anyhow::Result;
use fangkuai_kit::{
    Action, ArcadeGame, Binding, Button, Controls, Countdown, Editor, Frame, Game, Keeps, Key,
    Mode, Mouse, Pausing, Phrase, Ranking, Rect, Request, STAGE, Screen, Setup, Sound, Status,
    load_setup, phrases, words,
};
use rules::Classic;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::buttons::{DEMO_PACE, DROP, tap};

phrases! {
    width 360, size 1, lines 3 {
        BLURB = "The Turbo C game of 2004, pixel for pixel. Fill whole rows to clear them.",
            "2004 年的 Turbo C 原版，逐像素重现。填满一整行即可消除。";
    }
    width 112, size 1, lines 1 {
        KEYS_TITLE = "Classic Tetris", "经典方块";
    }
    width 96, size 1, lines 1 {
        TURN = "Turn", "旋转";
        DOWN = "Down", "下移";
        TO_BOTTOM = "To bottom", "落到底";
        ZOOM_LABEL = "Zoom", "放大";
    }
}

const ZOOM: Button = Button::new("zoom");

pub static CONTROLS: Controls = Controls {
    name: "tetris",
    title: KEYS_TITLE,
    bindings: &[
        Binding::new(Button::LEFT, words::MOVE, &[Key::Left]),
        Binding::new(Button::RIGHT, words::MOVE, &[Key::Right]),
        Binding::new(Button::UP, TURN, &[Key::Up]),
        Binding::new(Button::DOWN, DOWN, &[Key::Down]),
        Binding::new(DROP, TO_BOTTOM, &[Key::Space]),
        Binding::new(ZOOM, ZOOM_LABEL, &[Key::Char('z')]),
    ],
    text: false,
    mouse: false,
    quick_restart: false,
};

pub static MODE: Mode = Mode {
    game: "tetris",
    name: "classic",
    rules: 1,
    title: words::CLASSIC,
    blurb: BLURB,
    controls: &CONTROLS,
    ranking: Ranking::HighestScore,
    countdown: Countdown::None,
    earlier: &[],
    help: "The Turbo C original",
    flags: &[],
    remembered: &[],
    pausing: Pausing::Beside(Rect { w: 240, ..STAGE }),
    keeps: Keeps::Rounds,
    original_screen: true,
    setup: load_setup::<ClassicSetup>,
};

/// The original has nothing to set.
#[derive(Default, Serialize, Deserialize)]
pub struct ClassicSetup {}

impl Setup for ClassicSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(Classic::new(seed)))
    }
}

impl Game for Classic {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play(actions, sounds);
    }

    fn status(&self) -> Status {
        Status {
            score: self.score(),
            level: self.level(),
            over: self.piece.is_none(),
            ranked: true,
        }
    }

    fn state(&self) -> Value {
        json!({
            "board": self.well.picture(),
            "piece": self.piece.map(|piece| piece.cells()),
            "lines": self.lines,
        })
    }

    fn draw(&self, screen: &mut Screen) {
        if screen.frame.is_phone() || screen.prefs.is_on(&zoomed::ZOOM) {
            zoomed::draw(self, screen);
        } else {
            view::draw(self, screen);
        }
    }
}

impl ArcadeGame for Classic {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        Some(match self.piece {
            Some(_) => vec![(Button::UP, TURN), (DROP, TO_BOTTOM)],
            None => Vec::new(),
        })
    }

    fn editor(&mut self) -> Option<&mut dyn Editor> {
        Some(self)
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        match self.piece {
            Some(piece) if self.ticks.is_multiple_of(DEMO_PACE) => {
                tap(player::next_button(&self.well, piece)).to_vec()
            }
            _ => Vec::new(),
        }
    }
}

/// Nothing is edited. This is how the zoom key reaches its setting, and stays out of replays.
impl Editor for Classic {
    fn mouse(&mut self, _: Mouse, _: i32, _: i32, _: Frame) -> Vec<Action> {
        Vec::new()
    }

    fn requests(&mut self, button: Button) -> Vec<Request> {
        if button == ZOOM { vec![Request::Toggle(&zoomed::ZOOM)] } else { Vec::new() }
    }
}
