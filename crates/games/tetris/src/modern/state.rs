//! What every modern mode tells scripts of a field.

use serde_json::{Value, json};

use super::rules::dealer::letters;
use super::rules::position::Position;
use super::rules::stack::{HIDDEN_ROWS, VISIBLE_ROWS};
use crate::piece::{Kind, Piece};
use crate::well::Cells;

/// A piece's cells, with rows from the top of the field.
pub fn cells(piece: Piece) -> Cells {
    piece.moved(0, -HIDDEN_ROWS).sorted_cells()
}

/// The fields of the `state` line.
pub fn of(position: &Position) -> Value {
    json!({
        "board": position.stack.picture(VISIBLE_ROWS),
        "piece": position.piece().map(cells),
        "lines": position.tally.lines,
        "hold": position.held.map(Kind::letter),
        "next": letters(position.dealer.previews()),
        "pieces": position.tally.pieces(),
        "keys": position.keys,
        "faults": position.faults,
    })
}
