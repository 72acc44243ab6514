//! The fewest moves and turns that bring a piece above a place.

use std::sync::LazyLock;

use super::stack::Stack;
use crate::piece::{Kind, Piece, Turn};
use crate::well::{Cells, Well, shifted};

/// For each kind, every footprint with the keys that reach it, the shortest ways first.
static WAYS: LazyLock<[Vec<Way>; 7]> = LazyLock::new(|| Kind::ALL.map(survey));

struct Way {
    footprint: Cells,
    strokes: Vec<Stroke>,
}

/// What one press of a key does. Half turns are left out, so that those who play without them
/// make no fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    TapLeft,
    TapRight,
    HoldLeft,
    HoldRight,
    Clockwise,
    Anticlockwise,
}

/// The columns and the shape of a piece, at whatever height.
fn footprint(piece: Piece) -> Cells {
    shifted(piece.sorted_cells(), 0, -piece.bottom())
}

/// Searches an empty field, and counts keys as finesse does: a held direction is one press.
fn survey(kind: Kind) -> Vec<Way> {
    let well = *Stack::default().well();
    let mut reached = vec![(Piece::new(kind), Vec::new())];
    let mut visited = 0;
    while let Some((from, way)) = reached.get(visited).cloned() {
        visited += 1;
        let turned = |turn| from.turned(&well, turn).map(|(piece, _)| piece);
        let strokes = [
            (Stroke::TapLeft, from.step(&well, -1, 0)),
            (Stroke::TapRight, from.step(&well, 1, 0)),
            (Stroke::HoldLeft, Some(from.slid(&well, -1))),
            (Stroke::HoldRight, Some(from.slid(&well, 1))),
            (Stroke::Clockwise, turned(Turn::Clockwise)),
            (Stroke::Anticlockwise, turned(Turn::Anticlockwise)),
        ];
        for (stroke, to) in strokes {
            let Some(to) = to else { continue };
            if reached.iter().all(|(seen, _)| (seen.x, seen.facing) != (to.x, to.facing)) {
                let mut longer_way = way.clone();
                longer_way.push(stroke);
                reached.push((to, longer_way));
            }
        }
    }
    reached
        .into_iter()
        .map(|(piece, strokes)| Way { footprint: footprint(piece), strokes })
        .collect()
}

/// The fewest keys for a piece's place, or `None` if it was tucked under something.
pub fn shortest_way(well: &Well, piece: Piece) -> Option<&'static [Stroke]> {
    let covered = |&(x, y): &(i32, i32)| (0..y).any(|above| well.is_solid((x, above)));
    if piece.cells().iter().any(covered) {
        return None;
    }
    let place = footprint(piece);
    WAYS[piece.kind as usize]
        .iter()
        .find(|way| way.footprint == place)
        .map(|way| way.strokes.as_slice())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys needed for each column, from the left wall to the right one.
    fn needed(kind: Kind, facing: usize) -> Vec<usize> {
        let well = *Stack::default().well();
        let leftmost = Piece { facing, ..Piece::new(kind) }.slid(&well, -1);
        let places = (0..).map_while(|dx| leftmost.step(&well, dx, 0));
        places.map(|piece| shortest_way(&well, piece.landed(&well)).unwrap().len()).collect()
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
        assert_eq!(
            shortest_way(&well, landed.moved(-3, 0)),
            Some(&[Stroke::HoldLeft, Stroke::TapRight][..])
        );
        assert_eq!(shortest_way(&well, landed.moved(-4, 0)), None);
    }
}
