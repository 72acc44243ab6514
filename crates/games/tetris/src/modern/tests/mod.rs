//! Tests of the modern rules, and what they share.

mod dig;
mod effects;
mod handling;
mod locking;
mod modes;
mod practice;
mod properties;
mod screens;
mod turns;
mod versus;

use fangkuai_bgi::Canvas;
use fangkuai_kit::{
    Action, ArcadeGame, Button, Controls, Frame, Game, Keymap, Lang, Prefs, Screen, Seat, Sound,
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::controls::*;
use super::demo;
use super::practice::PracticeSetup;
use super::practice::round::Practice;
use super::rules::falling::Falling;
use super::rules::field::Field;
use super::rules::handling::Handling;
use super::rules::position::Position;
use super::rules::stack::{HIDDEN_ROWS, Stack};
use super::solo::Goal;
use crate::buttons::{DROP, tap};
use crate::piece::Piece;
use crate::question::answer;

const LEFT: Button = Button::LEFT;
const RIGHT: Button = Button::RIGHT;
const DOWN: Button = Button::DOWN;

/// So many cases, the same in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn practice_with(handling: Handling, board: &[&str], queue: &str) -> Practice {
    let setup = json!({"handling": handling, "level": 1, "board": board, "queue": queue});
    serde_json::from_value::<PracticeSetup>(setup).unwrap().start(1).unwrap()
}

fn practice(board: &[&str], queue: &str) -> Practice {
    practice_with(Handling::default(), board, queue)
}

/// Puts a stack into a position, and a piece where it is wanted.
fn arrange(position: &mut Position, board: &[&str], piece: Piece) {
    let stack = Stack::parse(&board.join("\n")).unwrap();
    assert!(stack.well().fits(piece.cells()));
    position.falling = Some(Falling::new(piece, stack.well()));
    position.stack = stack;
}

fn tick(game: &mut impl Game, actions: &[Action]) -> Vec<Sound> {
    let mut sounds = Vec::new();
    game.tick(actions, &mut sounds);
    sounds
}

/// Taps these buttons within one tick.
fn press(game: &mut impl Game, buttons: &[Button]) -> Vec<Sound> {
    tick(game, &buttons.iter().copied().flat_map(tap).collect::<Vec<_>>())
}

fn wait(game: &mut impl Game, ticks: u32) {
    for _ in 0..ticks {
        tick(game, &[]);
    }
}

fn piece(game: &Practice) -> Piece {
    game.field.position.piece().unwrap()
}

/// The piece's leftmost column.
fn column(game: &Practice) -> i32 {
    piece(game).sorted_cells()[0].0
}

/// The piece's lowest row, from the top of the field.
fn row(game: &Practice) -> i32 {
    piece(game).bottom() - HIDDEN_ROWS
}

fn locked(game: &Practice) -> u32 {
    game.field.position.tally.pieces()
}

fn picture(position: &Position) -> Vec<String> {
    position.stack.picture(position.stack.height())
}

fn stack(game: &Practice) -> Vec<String> {
    picture(&game.field.position)
}

/// How many cells have settled.
fn cells(position: &Position) -> u32 {
    position.stack.well().rows().iter().map(|row| row.count_ones()).sum()
}

/// Lets the preview's player play a piece in one tick.
fn autoplay(game: &mut Field<impl Goal>) -> Vec<Sound> {
    let plan = demo::plan(&game.position).unwrap();
    tick(game, &plan.keys(Seat::FIRST))
}

/// What this draws in a frame.
fn drawn(
    (frame, lang): (Frame, Lang),
    prefs: &Prefs,
    controls: &'static Controls,
    draw: impl FnOnce(&mut Screen),
) -> Canvas {
    let keys = Keymap::new(controls, &Default::default(), &Default::default());
    let mut canvas = frame.canvas();
    draw(&mut Screen::new(&mut canvas, lang, prefs, &keys));
    canvas
}
