//! How long the menu's demonstration player lasts and thinks. Fails if it tops out.
//!
//! `cargo bench --bench tetris`

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use fangkuai_tetris::Autoplay;

const SEEDS: u64 = 10;
const LINES: u32 = 10_000;

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// Returns whether the player lasted.
fn endurance(seed: u64) -> bool {
    let mut game = Autoplay::new(seed);
    let mut times = Vec::new();
    while game.lines() < LINES {
        let (Some(plan), time) = timed(|| game.decide()) else { break };
        times.push(time);
        game.follow(&plan);
    }
    times.sort_unstable();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    let (lines, decisions) = (game.lines(), times.len());
    println!("{seed:4} {lines:6} {decisions:9} {median:>9.0?} {slow:>9.0?}");
    lines >= LINES
}

fn main() -> ExitCode {
    println!("seed  lines decisions    median       99%");
    let losses = (1..=SEEDS).filter(|&seed| !endurance(seed)).count();
    if losses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
