//! A piece's place, and the keys that bring it there, by the game's own moves and turns.

use serde::{Deserialize, Serialize};

use super::board::{Move, WELL_ROWS};
use crate::attack::{Spin, UPGRADING_TEST};
use crate::piece::{Piece, Turn};
use crate::well::Well;

/// How far a piece's box can reach past the left wall or the ceiling.
const OVERHANG: i32 = 2;

/// Where a piece locks. If it is not the piece in play, hold comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub piece: Piece,
    pub spin: Spin,
}

impl From<Move> for Placement {
    fn from(place: Move) -> Placement {
        Placement { piece: place.piece(), spin: place.spin }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Left,
    Right,
    Clockwise,
    Anticlockwise,
    /// One row.
    Down,
    Drop,
}

/// Where some keys lead, and the last of them: after which earlier place, and how often.
#[derive(Clone, Copy)]
struct Reached {
    at: Placement,
    after: Option<(usize, Key, usize)>,
}

/// The fewest presses from `from` to `to`, where a run of [`Key::Down`] counts as one. The last is
/// [`Key::Drop`]. Any facing with the same cells will do.
pub fn keys(well: &Well, from: Piece, to: Placement) -> Option<Vec<Key>> {
    if from.kind != to.piece.kind || to.piece.facing >= 4 || !well.fits(from.cells()) {
        return None;
    }
    // Stopping in mid-air is seldom needed, and a person would not do it.
    search(well, from, to, false).or_else(|| search(well, from, to, true))
}

fn search(well: &Well, from: Piece, to: Placement, by_rows: bool) -> Option<Vec<Key>> {
    let mut seen = [[[0_u16; (WELL_ROWS + OVERHANG) as usize]; 4]; 3];
    let mut is_new = |Placement { piece, spin }| {
        let row = &mut seen[spin as usize][piece.facing][(piece.y + OVERHANG) as usize];
        let before = std::mem::replace(row, *row | 1 << (piece.x + OVERHANG));
        *row != before
    };
    let unspun = |piece| Placement { piece, spin: Spin::None };
    let mut reached = vec![Reached { at: unspun(from), after: None }];
    let (mut index, goal) = (0, to.piece.sorted_cells());
    while let Some(&Reached { at: Placement { piece, spin }, .. }) = reached.get(index) {
        let landed = piece.landed(well);
        let locks_as = if landed == piece { spin } else { Spin::None };
        if landed.sorted_cells() == goal && locks_as == to.spin {
            return Some(keys_to(&reached, index));
        }
        let turned = |turn| {
            let (piece, test) = piece.turned(well, turn)?;
            Some(Placement { piece, spin: Spin::of(well, piece, test == UPGRADING_TEST) })
        };
        let rows = if by_rows { 1 } else { (landed.y - piece.y).max(1) };
        let steps = [
            (Key::Clockwise, 1, turned(Turn::Clockwise)),
            (Key::Anticlockwise, 1, turned(Turn::Anticlockwise)),
            (Key::Left, 1, piece.step(well, -1, 0).map(unspun)),
            (Key::Right, 1, piece.step(well, 1, 0).map(unspun)),
            (Key::Down, rows as usize, piece.step(well, 0, rows).map(unspun)),
        ];
        for (key, times, at) in steps {
            let at = at.filter(|&at| is_new(at));
            reached.extend(at.map(|at| Reached { at, after: Some((index, key, times)) }));
        }
        index += 1;
    }
    None
}

fn keys_to(reached: &[Reached], index: usize) -> Vec<Key> {
    let steps =
        std::iter::successors(reached[index].after, |&(earlier, ..)| reached[earlier].after);
    let backwards = steps.flat_map(|(_, key, times)| std::iter::repeat_n(key, times));
    let mut keys: Vec<Key> = [Key::Drop].into_iter().chain(backwards).collect();
    keys.reverse();
    keys
}
