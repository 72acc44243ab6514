//! A window of 640×480: start-up, memory, the cost of rest, and the time from a key to its frame.
//! The programs take turns, so that a busy machine slows all alike.

use std::env;
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11_dl::keysym::{XK_Left, XK_Return, XK_Right};

use crate::running::{BARE, FANGKUAI, REST, RESTS, Running, percentile};
use crate::server::Server;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const STARTS: usize = 21;
const KEYS: u32 = 200;
/// A row of pixels across the field of modern Tetris, through the ghost on its floor.
const FLOOR_START: (i32, i32) = (220, 438);
const FLOOR_WIDTH: u32 = 200;

/// The least that a minifb program does at rest: 60 polls and 4 frames a second.
pub fn bare_loop((width, height): (usize, usize)) {
    let mut window = minifb::Window::new("bare", width, height, Default::default()).unwrap();
    window.set_target_fps(0);
    let (frame, start) = (vec![0xaa; width * height], Instant::now());
    for tick in 0.. {
        match tick % 15 {
            0 => window.update_with_buffer(&frame, width, height).unwrap(),
            _ => window.update(),
        }
        sleep((start + TICK * (tick + 1)).saturating_duration_since(Instant::now()));
    }
}

pub fn compare(server: &Server) {
    let this = env::current_exe().unwrap();
    let programs: [(&str, &[&str]); 5] = [
        ("bare minifb", &[this.to_str().unwrap(), BARE]),
        ("LTris", &["/usr/games/ltris"]),
        ("Tetris title", &[FANGKUAI, "tetris", "--scale", "1", "--lang", "en"]),
        ("menu", &[FANGKUAI, "--scale", "1", "--lang", "en"]),
        ("menu, Chinese", &[FANGKUAI, "--scale", "1", "--lang", "zh"]),
    ];
    let mut samples = programs.map(|_| [vec![], vec![], vec![]]);
    for run in 0..STARTS {
        for ((_, words), [start_up, memory, cpu]) in programs.iter().zip(&mut samples) {
            let running = Running::start(server, words);
            start_up.push(running.start_up.as_secs_f64() * 1e3);
            if run < RESTS {
                sleep(Duration::from_millis(500));
                cpu.push(running.cpu_percent_over(REST));
                memory.push(running.peak_megabytes());
            }
        }
    }
    let medians = samples.map(|figures| figures.map(|mut values| percentile(&mut values, 50)));
    let [[_, _, bare_cpu], [ltris_start_up, ltris_memory, _], ..] = medians;
    println!(
        "{:14} {:>22} {:>22} {:>22}",
        "", "to window, × LTris", "peak memory, × LTris", "CPU at rest, × bare"
    );
    for ((name, _), [start_up, memory, cpu]) in programs.iter().zip(medians) {
        let ratios = [start_up / ltris_start_up, memory / ltris_memory, cpu / bare_cpu];
        let [a, b, c] = ratios;
        println!(
            "{name:14} {start_up:12.1} ms {a:6.2} {memory:12.1} MB {b:6.2} {cpu:12.2} %  {c:6.2}"
        );
    }
}

/// Times how long the X server waits for the new frame after a key. The keys are spread evenly
/// over the tick.
pub fn key_to_frame(server: &Server) {
    let game = Running::start(
        server,
        &[FANGKUAI, "tetris", "--mode", "practice", "--scale", "1", "--mute"],
    );
    sleep(Duration::from_millis(300));
    server.tap(game.window, XK_Return);
    sleep(Duration::from_secs(2));
    let floor = || server.strip(game.window, FLOOR_START, FLOOR_WIDTH);
    let time = |key: u32| {
        sleep(2 * TICK + TICK * key / KEYS);
        let before = floor();
        server.tap(game.window, if key.is_multiple_of(2) { XK_Left } else { XK_Right });
        let start = Instant::now();
        while floor() == before {
            assert!(start.elapsed() < REST, "the ghost did not move");
            sleep(Duration::from_micros(200));
        }
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..KEYS).map(time).collect();
    let [least, median, high, most] =
        [0, 50, 95, 100].map(|percent| percentile(&mut times, percent));
    println!(
        "key to frame, {KEYS} keys: least {least:.1} ms, median {median:.1}, 95% {high:.1}, most {most:.1}; a tick is {TICK:.1?}"
    );
}
