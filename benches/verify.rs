//! Reading and verifying an hour of each mode's replays, against the hour that they took to play.
//!
//! `cargo bench --bench verify`

use std::process::ExitCode;
use std::time::{Duration, Instant};

use fangkuai_arcade::shell::bench_screens;
use fangkuai_catalog::CATALOG;

const HOUR: Duration = Duration::from_secs(3600);
const BUDGET: Duration = Duration::from_secs(1);

fn main() -> anyhow::Result<ExitCode> {
    let mut worst = Duration::ZERO;
    for (name, replays) in bench_screens::hours_of_play(CATALOG) {
        let start = Instant::now();
        replays.iter().try_for_each(|replay| bench_screens::verify(replay, CATALOG))?;
        let time = start.elapsed();
        let (rounds, kib) = (replays.len(), replays.concat().len() >> 10);
        let speed = HOUR.div_duration_f64(time);
        println!("{name:16} {rounds:4} rounds {kib:5} KiB {time:>7.1?} {speed:9.0} × real time");
        worst = worst.max(time);
    }
    Ok(if worst < BUDGET { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
