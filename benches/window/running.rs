//! A program under measurement: starting it, and reading its use of the processor and memory.

use std::ffi::c_ulong;
use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::server::Server;

pub const FANGKUAI: &str = env!("CARGO_BIN_EXE_fangkuai");
/// The flag that makes this benchmark run as the bare minifb program.
pub const BARE: &str = "--bare";
/// How many times, and for how long, a program at rest is measured.
pub const RESTS: usize = 5;
pub const REST: Duration = Duration::from_secs(3);

pub struct Running {
    child: Child,
    pub window: c_ulong,
    pub start_up: Duration,
    _home: TempDir,
}

impl Running {
    pub fn start(server: &Server, words: &[&str]) -> Running {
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

    pub fn peak_megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        first_number(status.split_once("VmHWM:").unwrap().1) / 1024.0
    }

    pub fn cpu_percent_over(&self, time: Duration) -> f64 {
        let before = self.cpu_seconds();
        sleep(time);
        (self.cpu_seconds() - before) / time.as_secs_f64() * 100.0
    }

    /// The processor time of all its threads so far.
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
