//! A fixed piece of work, whose node count shows any change in the search or the weights.

use crate::limits::Limits;
use crate::position::Position;
use crate::root::Engine;
use crate::rules::{Point, Rule, Stone};

const DEPTH: u32 = 11;
const TABLE_BYTES: usize = 8 << 20;
const MOVES_A_GAME: usize = 12;

/// Board sizes, rules and even openings, from which the engine plays itself.
const GAMES: [(u8, Rule, &[Point]); 4] = [
    (15, Rule::Freestyle, &[(5, 3), (5, 4), (7, 3), (5, 5), (6, 7)]),
    (15, Rule::Renju, &[(10, 7), (7, 7), (11, 11)]),
    (15, Rule::Standard, &[(2, 4), (4, 5), (2, 6), (3, 8), (3, 7)]),
    (20, Rule::Freestyle, &[(17, 17), (19, 18), (18, 18)]),
];

/// Searches fixed positions, and returns the nodes: the same number on every processor.
pub fn bench() -> u64 {
    let mut nodes = 0;
    for (size, rule, opening) in GAMES {
        let mut position = Position::after(size, rule, opening);
        let mut engine = Engine::new(TABLE_BYTES);
        for side in (opening.len()..).take(MOVES_A_GAME).map(Stone::after) {
            let limits = Limits { depth: DEPTH, resists: false, ..Limits::until(&|| false) };
            let Some(finding) = engine.think(&position, side, limits) else { break };
            nodes += finding.nodes;
            position.place(finding.best(), side);
        }
    }
    nodes
}
