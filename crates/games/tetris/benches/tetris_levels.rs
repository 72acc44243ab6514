//! Measures the levels of Tetris's computer player, each against the one below.
//!
//! `cargo bench --bench tetris_levels [-- GAMES]`: the top level plays that many games, and
//! the others, which think less, five times as many.

use fangkuai_kit::TICKS_PER_SECOND;
use fangkuai_tetris::bot::{LEVELS, Record, compare_levels};

fn main() {
    let games: u64 = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(40);
    for (number, pair) in (2..).zip(LEVELS.windows(2)) {
        let games = games * if number == LEVELS.len() { 1 } else { 5 };
        let [below, own] = compare_levels([pair[0], pair[1]], 0..games);
        let attack_a_minute = |record: Record, ticks_a_piece: u32| {
            let ticks = f64::from(record.pieces) * f64::from(ticks_a_piece);
            f64::from(record.attack) / ticks * f64::from(60 * TICKS_PER_SECOND)
        };
        println!(
            "level {number} wins {} and loses {} of {games} games against the one below, \
             with {:.0} attack a minute to its {:.0}",
            own.wins,
            below.wins,
            attack_a_minute(own, pair[1].ticks_a_piece),
            attack_a_minute(below, pair[0].ticks_a_piece),
        );
    }
}
