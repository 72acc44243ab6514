//! Drawing each screen and converting it to RGB, against a plain copy of the RGB buffer.
//!
//! `cargo bench --bench frames`

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use fangkuai_arcade::shell::bench_screens;
use fangkuai_catalog::CATALOG;
use fangkuai_kit::Frame;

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
    let mut ratios = Vec::new();
    let mut samples = bench_screens::screens(CATALOG)?;
    for shape in Frame::ALL {
        let mut canvas = shape.canvas();
        let pixels = canvas.pixels().len();
        let (mut rgb, mut copy) = (vec![1; pixels], vec![2; pixels]);
        for sample in &mut samples {
            sample.shell.set_frame(shape);
            let frame = median_time(|| {
                sample.shell.draw(&mut canvas);
                canvas.write_rgb(black_box(&mut rgb));
            });
            let baseline = median_time(|| black_box(&mut copy).copy_from_slice(&rgb));
            let ratio = frame.div_duration_f64(baseline);
            let name = format!("{}, {shape:?}", sample.name);
            println!("{name:44} {frame:>9.0?} {ratio:5.1} × a copy of {baseline:.0?}");
            ratios.push(ratio);
        }
    }
    ratios.sort_by(f64::total_cmp);
    let (median, worst) = (ratios[ratios.len() / 2], ratios[ratios.len() - 1]);
    println!("{} screens: median {median:.1}, worst {worst:.1}, budget {BUDGET}", ratios.len());
    Ok(if worst <= BUDGET { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
