//! Drawing each screen and converting it to RGB, against a plain copy of the RGB buffer.
//!
//! `cargo bench --bench frames`

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use fangkuai::bgi::{Canvas, HEIGHT, WIDTH};
use fangkuai_arcade::shell::bench_screens;
use fangkuai_catalog::CATALOG;

/// In copies of the buffer.
const BUDGET: f64 = 10.0;
const RUNS: usize = 301;

fn median_time(mut work: impl FnMut()) -> Duration {
    let mut time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(&mut time).collect();
    times.sort();
    times[RUNS / 2]
}

fn main() -> anyhow::Result<ExitCode> {
    let (mut canvas, mut rgb, mut copy) =
        (Canvas::new(), vec![1; WIDTH * HEIGHT], vec![2; WIDTH * HEIGHT]);
    let mut ratios = Vec::new();
    for (name, draw) in bench_screens::screens(CATALOG)? {
        let frame = median_time(|| {
            draw(&mut canvas);
            canvas.write_rgb(black_box(&mut rgb));
        });
        let baseline = median_time(|| black_box(&mut copy).copy_from_slice(&rgb));
        let ratio = frame.div_duration_f64(baseline);
        println!("{name:32} {frame:>9.0?} {ratio:5.1} × a copy of {baseline:.0?}");
        ratios.push(ratio);
    }
    ratios.sort_by(f64::total_cmp);
    let (median, worst) = (ratios[ratios.len() / 2], ratios[ratios.len() - 1]);
    println!("{} screens: median {median:.1}, worst {worst:.1}, budget {BUDGET}", ratios.len());
    Ok(if worst <= BUDGET { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
