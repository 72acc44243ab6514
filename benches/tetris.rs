//! Modern Tetris: how long the computer player lasts and thinks, and what the rules and a frame
//! cost. Fails if the player tops out.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use fangkuai::bgi::{Canvas, HEIGHT, WIDTH};
use fangkuai::internal::Autoplay;

const SEEDS: u64 = 10;
const LINES: u32 = 10_000;
const TICKS_A_PIECE: u32 = 20;
const HOUR: u32 = 60 * 60 * 60;

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// The shortest of several runs, which other programs have disturbed least.
fn shortest(runs: u32, mut work: impl FnMut()) -> Duration {
    (0..runs).map(|_| timed(&mut work).1).min().unwrap_or_default()
}

/// Returns whether the player lasted.
fn endurance(seed: u64) -> bool {
    let mut game = Autoplay::new(seed);
    let mut times = Vec::new();
    while game.lines() < LINES {
        let (Some(plan), time) = timed(|| game.decide()) else { break };
        times.push(time);
        game.follow(&plan, 0);
    }
    times.sort_unstable();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    let (lines, decisions) = (game.lines(), times.len());
    println!("{seed:4} {lines:6} {decisions:9} {median:>9.0?} {slow:>9.0?}");
    lines >= LINES
}

fn hour_of_rules() {
    let mut game = Autoplay::new(1);
    let plans = (0..HOUR / TICKS_A_PIECE).map_while(|_| {
        let plan = game.decide()?;
        game.follow(&plan, TICKS_A_PIECE - 1);
        Some(plan)
    });
    let plans: Vec<_> = plans.collect();
    let time = shortest(5, || {
        let mut game = Autoplay::new(1);
        plans.iter().for_each(|plan| game.follow(plan, TICKS_A_PIECE - 1));
    });
    println!("replaying an hour, {} pieces: {time:.0?}", plans.len());
}

fn frames() {
    let mut game = Autoplay::new(1);
    while let Some(plan) = game.decide().filter(|_| game.lines() < 100) {
        game.follow(&plan, 0);
    }
    let mut canvas = Canvas::new();
    let (mut rgb, mut copy) = (vec![0; WIDTH * HEIGHT], vec![0; WIDTH * HEIGHT]);
    for patterns in [false, true] {
        let frame = shortest(1000, || {
            game.draw(&mut canvas, patterns);
            canvas.write_rgb(black_box(&mut rgb));
        });
        let plain = shortest(1000, || black_box(&mut copy).copy_from_slice(&rgb));
        let ratio = frame.as_secs_f64() / plain.as_secs_f64();
        println!("a frame in RGB, patterns {patterns}: {frame:.0?}, {ratio:.1} times its copy");
    }
}

fn main() -> ExitCode {
    println!("seed  lines decisions    median       99%");
    let losses = (1..=SEEDS).filter(|&seed| !endurance(seed)).count();
    hour_of_rules();
    frames();
    if losses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
