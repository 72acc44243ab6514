//! A program that runs, on the machine or as a process.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use fangkuai_kit::Lang;
use fangkuai_machine::{Machine, Pc, Stop};
use fangkuai_system::terminal::say;

/// The machine's instructions between two looks at the real clock.
const STEPS: u64 = 100_000;

pub enum State {
    Running,
    /// It has nothing to do for this much real time.
    Sleeps(Duration),
    WaitsForKey,
    Ended,
    /// With the whole message.
    Crashed(String),
}

pub trait Running {
    fn pc(&mut self) -> &mut Pc;
    /// Runs for a moment, and not long after `deadline`.
    fn advance(&mut self, deadline: Instant) -> Result<State>;
    /// Ends the program, and keeps what it has written.
    fn stop(&mut self);
    /// How many times as fast as its author's PC it runs, if that can be changed.
    fn speed(&mut self) -> Option<&mut f64>;
}

/// Copies a program's text to standard output. It runs on if nobody reads that.
pub fn print(text: &str) {
    if !text.is_empty() {
        let mut output = io::stdout().lock();
        _ = output.write_all(text.as_bytes()).and_then(|()| output.flush());
    }
}

pub struct OnMachine {
    machine: Machine,
    lang: Lang,
    ran_at: Option<Instant>,
}

impl OnMachine {
    pub fn new(machine: Machine, lang: Lang) -> OnMachine {
        OnMachine { machine, lang, ran_at: None }
    }

    fn pass_on_text(&mut self) {
        print(&self.machine.take_printed());
        for warning in self.machine.take_warnings() {
            say(&warning.render(self.lang));
        }
    }
}

impl Running for OnMachine {
    fn pc(&mut self) -> &mut Pc {
        &mut self.machine.pc
    }

    fn advance(&mut self, _deadline: Instant) -> Result<State> {
        let now = Instant::now();
        self.machine.pass_time(now - self.ran_at.replace(now).unwrap_or(now));
        let stop = self.machine.run(STEPS);
        self.pass_on_text();
        Ok(match stop {
            Stop::Paused | Stop::NextLine => State::Running,
            Stop::Sleeps(time) => State::Sleeps(time),
            Stop::WaitsForKey => State::WaitsForKey,
            Stop::Ended => State::Ended,
            Stop::Crashed => State::Crashed(
                self.machine.crash().map(|crash| crash.render(self.lang)).unwrap_or_default(),
            ),
        })
    }

    fn stop(&mut self) {
        self.machine.save_files();
        self.pass_on_text();
    }

    fn speed(&mut self) -> Option<&mut f64> {
        Some(&mut self.machine.speed)
    }
}
