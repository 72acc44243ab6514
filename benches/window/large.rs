//! A window of 1920×1080: scaling a frame, frames a second in play, and the cost of rest.

use std::env;
use std::hint::black_box;
use std::thread::sleep;
use std::time::{Duration, Instant};

use fangkuai_window::Picture;
use x11_dl::keysym::XK_Return;

use crate::running::{BARE, FANGKUAI, REST, RESTS, Running, percentile};
use crate::server::Server;

pub const SIZE: (usize, usize) = (1920, 1080);
const SETTINGS: &str = "window_width = 1920\nwindow_height = 1080\n";
const SCREENS: [&str; 4] = ["borland-tetris-playing", "menu", "tetris-marathon", "gomoku-22"];
const PLAY: Duration = Duration::from_secs(10);

fn screenshot(name: &str) -> Vec<u32> {
    let path = format!("{}/screenshots/{name}.png", env!("CARGO_MANIFEST_DIR"));
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let samples = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    bytes
        .chunks(samples)
        .map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]))
        .collect()
}

/// Every row changes from frame to frame, which is the most that there is to scale.
pub fn scaling() {
    let (source, mut copy) = (vec![1_u32; SIZE.0 * SIZE.1], vec![0; SIZE.0 * SIZE.1]);
    let chequers = (0..640 * 480).map(|at| (at + at / 640) % 2 * 0xff_ffff).collect();
    let frames = SCREENS.map(|name| (name, screenshot(name)));
    for (name, frame) in frames.into_iter().chain([("a chequer of single pixels", chequers)]) {
        let both = [frame.iter().map(|pixel| pixel ^ 0xff_ffff).collect(), frame];
        let mut picture = Picture::new((640, 480), SIZE);
        let (mut scaled, mut copied) = (Vec::new(), Vec::new());
        for frame in both.iter().cycle().take(200) {
            let start = Instant::now();
            picture.take(frame);
            black_box((picture.refresh(), picture.pixels()));
            scaled.push(start.elapsed().as_secs_f64() * 1e3);
            let start = Instant::now();
            black_box(&mut copy).copy_from_slice(black_box(&source));
            copied.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let (scaled, copied) = (percentile(&mut scaled, 50), percentile(&mut copied, 50));
        println!(
            "scaling {name:27} {scaled:5.2} ms, {:4.2} × a copy of {copied:.2} ms",
            scaled / copied
        );
    }
}

fn start(server: &Server, words: &[&str]) -> Running {
    let running = Running::start_with(server, words, SETTINGS);
    sleep(Duration::from_millis(500));
    assert_eq!(server.size(running.window), SIZE, "the screen must be at least as large");
    running
}

pub fn rest(server: &Server) {
    let this = env::current_exe().unwrap();
    let programs: [&[&str]; 2] = [&[this.to_str().unwrap(), BARE, "large"], &[FANGKUAI, "tetris"]];
    let mut shares = [vec![], vec![]];
    for _ in 0..RESTS {
        for (words, shares) in programs.iter().zip(&mut shares) {
            shares.push(start(server, words).cpu_percent_over(REST));
        }
    }
    let [bare, ours] = shares.map(|mut shares| percentile(&mut shares, 50));
    println!(
        "rest at 1920×1080: {ours:.2}% of a core, {:.2} × bare minifb's {bare:.2}%",
        ours / bare
    );
}

/// A sprint's clock shows hundredths, so each of its frames is a new picture on the server.
pub fn play(server: &Server) {
    let game = start(server, &[FANGKUAI, "tetris", "--mode", "sprint", "--mute"]);
    server.tap(game.window, XK_Return);
    sleep(Duration::from_secs(3));
    let row = |y: i32| server.strip(game.window, (240, y), 1440);
    let changes = |&y: &i32| {
        let before = row(y);
        sleep(Duration::from_millis(40));
        let between = row(y);
        sleep(Duration::from_millis(40));
        before != between && between != row(y)
    };
    let top = (0..SIZE.1 as i32).step_by(12).find(changes).expect("the clock runs");
    let clock = || [-8, -4, 0, 4, 8].map(|offset| row(top + offset));
    let (start, used) = (Instant::now(), game.cpu_seconds());
    let (mut last, mut frames) = (clock(), 0);
    while start.elapsed() < PLAY {
        sleep(Duration::from_millis(2));
        if clock() != last {
            // A frame reaches the server in bands. Waiting for the rest counts it only once.
            sleep(Duration::from_millis(5));
            last = clock();
            frames += 1;
        }
    }
    let seconds = start.elapsed().as_secs_f64();
    let rate = f64::from(frames) / seconds;
    let share = (game.cpu_seconds() - used) / seconds * 100.0;
    println!(
        "play at 1920×1080: {rate:.1} frames a second on the screen, for {share:.1}% of a core"
    );
}
