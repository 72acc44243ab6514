//! Tests of the modern rules, and what they share.

mod handling;
mod locking;
mod modes;
mod properties;
mod turns;

use super::falling::Falling;
use super::piece::Piece;
use super::rules::{Goal, Modern};
use super::setup::ModernSetup;
use super::stack::{HIDDEN_ROWS, Stack};
use crate::games::tetris::modern::options::Handling;
use crate::games::tetris::tap;
use crate::kit::{Action, Button, Game, Sound};

fn practice_with(handling: Handling, board: &[&str], queue: &str) -> Modern {
    let mut setup = ModernSetup::new(Goal::Practice);
    setup.handling = handling;
    if !board.is_empty() {
        setup.set_board(&board.join("\n")).unwrap();
    }
    setup.set_queue(queue).unwrap();
    setup.start(1).unwrap()
}

fn practice(board: &[&str], queue: &str) -> Modern {
    practice_with(Handling::default(), board, queue)
}

/// Puts a stack into a round, and a piece where it is wanted.
fn arrange(game: &mut Modern, board: &[&str], piece: Piece) {
    let stack = Stack::parse(&board.join("\n")).unwrap();
    assert!(stack.well().fits(piece.cells()));
    game.position.falling = Some(Falling::new(piece, stack.well()));
    game.position.stack = stack;
}

fn tick(game: &mut Modern, actions: &[Action]) -> Vec<Sound> {
    let mut sounds = Vec::new();
    game.tick(actions, &mut sounds);
    sounds
}

/// Taps these buttons within one tick.
fn press(game: &mut Modern, buttons: &[Button]) -> Vec<Sound> {
    tick(game, &buttons.iter().copied().flat_map(tap).collect::<Vec<_>>())
}

fn wait(game: &mut Modern, ticks: u32) {
    (0..ticks).for_each(|_| _ = tick(game, &[]));
}

fn piece(game: &Modern) -> Piece {
    game.position.piece().unwrap()
}

/// The piece's leftmost column.
fn column(game: &Modern) -> i32 {
    piece(game).sorted_cells()[0].0
}

/// The piece's lowest row, from the top of the field.
fn row(game: &Modern) -> i32 {
    piece(game).bottom() - HIDDEN_ROWS
}

fn locked(game: &Modern) -> u32 {
    game.position.tally.pieces()
}

fn stack(game: &Modern) -> Vec<String> {
    game.position.stack.picture(game.position.stack.height())
}

/// Lets the computer play a piece in one tick.
fn autoplay(game: &mut Modern) -> Vec<Sound> {
    let plan = super::player::plan(&game.position, true).unwrap();
    tick(game, &plan.keys(usize::MAX))
}
