//! The fewest moves and turns that bring a piece above a place.

use std::sync::LazyLock;

use super::piece::{Kind, Piece, Turn};
use super::stack::Stack;
use crate::games::tetris::well::{Cells, Well, shifted};

/// For each kind, every footprint with its number of keys, the fewest first.
static FEWEST: LazyLock<[Vec<(Cells, u32)>; 7]> = LazyLock::new(|| Kind::ALL.map(survey));

/// The columns and the shape of a piece, at whatever height.
fn footprint(piece: Piece) -> Cells {
    shifted(piece.sorted_cells(), 0, -piece.bottom())
}

/// A tap, a slide to the wall and a quarter turn are one key each. Half turns are left out, so
/// that those who play without them make no fault.
fn survey(kind: Kind) -> Vec<(Cells, u32)> {
    let well = *Stack::default().well();
    let mut reached = vec![(Piece::new(kind), 0)];
    let mut visited = 0;
    while let Some(&(from, keys)) = reached.get(visited) {
        visited += 1;
        let moves = [-1, 1].map(|dx| [from.step(&well, dx, 0), Some(from.slid(&well, dx))]);
        let turns = [Turn::Clockwise, Turn::Anticlockwise].map(|turn| from.turned(&well, turn));
        for to in moves.into_iter().flatten().chain(turns.map(|to| Some(to?.0))).flatten() {
            if reached.iter().all(|(seen, _)| (seen.x, seen.facing) != (to.x, to.facing)) {
                reached.push((to, keys + 1));
            }
        }
    }
    reached.into_iter().map(|(piece, keys)| (footprint(piece), keys)).collect()
}

/// How many of the `keys` that moved and turned a piece were more than it needed. A piece that
/// was tucked or spun under something is not judged.
pub fn faults(well: &Well, piece: Piece, keys: u32) -> u32 {
    let covered = |&(x, y): &(i32, i32)| (0..y).any(|above| well.is_solid((x, above)));
    if piece.cells().iter().any(covered) {
        return 0;
    }
    let place = footprint(piece);
    let fewest = FEWEST[piece.kind as usize].iter().find(|(cells, _)| *cells == place);
    fewest.map_or(0, |&(_, fewest)| keys.saturating_sub(fewest))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys needed for each column, from the left wall to the right one.
    fn needed(kind: Kind, facing: usize) -> Vec<u32> {
        let well = *Stack::default().well();
        let leftmost = Piece { facing, ..Piece::new(kind) }.slid(&well, -1);
        let places = (0..).map_while(|dx| leftmost.step(&well, dx, 0));
        places.map(|piece| 9 - faults(&well, piece.landed(&well), 9)).collect()
    }

    #[test]
    fn the_fewest_keys_are_those_of_two_step_finesse() {
        assert_eq!(needed(Kind::O, 0), [1, 2, 2, 1, 0, 1, 2, 2, 1]);
        assert_eq!(needed(Kind::I, 0), [1, 2, 1, 0, 1, 2, 1]);
        assert_eq!(needed(Kind::I, 1), [2, 2, 2, 2, 1, 1, 2, 2, 2, 2]);
        assert_eq!(needed(Kind::T, 0), [1, 2, 1, 0, 1, 2, 2, 1]);
        assert_eq!(needed(Kind::T, 1), [2, 2, 3, 2, 1, 2, 3, 3, 2]);
        assert_eq!(needed(Kind::T, 2), [3, 4, 3, 2, 3, 4, 4, 3]);
        assert_eq!(needed(Kind::S, 1), [2, 2, 2, 1, 1, 2, 3, 2, 2]);
    }

    #[test]
    fn a_tucked_piece_is_not_judged() {
        let well = *Stack::parse("#.........\n..........\n..........").unwrap().well();
        let landed = Piece::new(Kind::O).landed(&well);
        assert_eq!(faults(&well, landed, 5), 5);
        assert_eq!(faults(&well, landed.slid(&well, -1), 5), 0);
    }
}
