//! The `bench` command: a node count that shows any change in the search, and the search's speed.

use std::io::{self, Write};
use std::time::Instant;

use fangkuai::internal::engine::{Engine, Limits, Point, Position, Rule};

const DEPTH: i32 = 160;
const TABLE_BYTES: usize = 8 << 20;
const MOVES_A_GAME: usize = 12;

/// Board sizes and even openings, from which the engine plays itself.
const GAMES: [(u8, &[Point]); 4] = [
    (15, &[(5, 3), (5, 4), (7, 3), (5, 5), (6, 7)]),
    (15, &[(10, 7), (7, 7), (11, 11)]),
    (15, &[(2, 4), (4, 5), (2, 6), (3, 8), (3, 7)]),
    (20, &[(17, 17), (19, 18), (18, 18)]),
];

pub fn run(mut output: impl Write) -> io::Result<()> {
    let (began, mut nodes) = (Instant::now(), 0);
    for (size, opening) in GAMES {
        let mut position = Position::after(size, Rule::Freestyle, opening);
        let mut engine = Engine::new(TABLE_BYTES);
        for side in (opening.len()..).take(MOVES_A_GAME).map(|ply| ply % 2) {
            let limits = Limits { depth: DEPTH, ..Limits::until(&|| false) };
            let Some(finding) = engine.think(&position, side, limits) else { break };
            nodes += finding.nodes;
            position.place(finding.best, side);
        }
    }
    let speed = nodes as f64 / began.elapsed().as_secs_f64();
    writeln!(output, "{nodes} nodes {speed:.0} nps")
}
