//! The measurements. Programs take turns, so that a busy machine slows all alike.

use std::ffi::c_ulong;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};
use std::{env, fs};

use tempfile::TempDir;
use x11_dl::keysym::{XK_Left, XK_Return, XK_Right};

use crate::large;
use crate::server::Server;

pub const FANGKUAI: &str = env!("CARGO_BIN_EXE_fangkuai");
pub const BARE: &str = "--bare";
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const STARTS: usize = 21;
pub const RESTS: usize = 5;
pub const REST: Duration = Duration::from_secs(3);
const KEYS: u32 = 200;
/// A row of pixels across the field of modern Tetris, through the ghost on its floor.
const FLOOR: ((i32, i32), u32) = ((220, 438), 200);

pub struct Running {
    child: Child,
    pub window: c_ulong,
    start_up: Duration,
    _home: TempDir,
}

impl Running {
    fn start(server: &Server, words: &[&str]) -> Running {
        Running::start_with(server, words, "")
    }

    pub fn start_with(server: &Server, words: &[&str], settings: &str) -> Running {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null());
        command
            .env("HOME", home.path())
            .env("FANGKUAI_HOME", home.path())
            .env("SDL_AUDIODRIVER", "dummy");
        server.forget_events();
        let start = Instant::now();
        let child = command.spawn().unwrap_or_else(|error| panic!("{}: {error}", words[0]));
        Running { child, window: server.next_window(), start_up: start.elapsed(), _home: home }
    }

    fn peak_megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        first_number(status.split_once("VmHWM:").unwrap().1) / 1024.0
    }

    pub fn cpu_percent_over(&self, time: Duration) -> f64 {
        let before = self.cpu_seconds();
        sleep(time);
        (self.cpu_seconds() - before) / time.as_secs_f64() * 100.0
    }

    /// Of all its threads.
    pub fn cpu_seconds(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap().flatten();
        let statistics =
            threads.flat_map(|thread| fs::read_to_string(thread.path().join("schedstat")));
        statistics.map(|line| first_number(&line) / 1e9).sum()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn first_number(text: &str) -> f64 {
    text.split_whitespace().next().unwrap().parse().unwrap()
}

pub fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) * percent / 100]
}

/// The least that a minifb program does at rest: 60 polls and 4 frames a second.
fn bare_loop((width, height): (usize, usize)) {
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

fn compare(server: &Server) {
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

/// From the server having a key to its having the frame, with keys spread over the tick.
fn key_to_frame(server: &Server) {
    let game = Running::start(
        server,
        &[FANGKUAI, "tetris", "--mode", "practice", "--scale", "1", "--mute"],
    );
    sleep(Duration::from_millis(300));
    server.tap(game.window, XK_Return);
    sleep(Duration::from_secs(2));
    let floor = || server.strip(game.window, FLOOR.0, FLOOR.1);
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

pub fn run() {
    let has = |word: &str| env::args().any(|arg| arg == word);
    if has(BARE) {
        return bare_loop(if has("large") { large::SIZE } else { (640, 480) });
    }
    large::scaling();
    let Some(server) = Server::connect() else {
        return println!("The rest is skipped: it needs an X server and libXtst.");
    };
    large::play(&server);
    large::rest(&server);
    if !has("large") {
        compare(&server);
        key_to_frame(&server);
    }
}
