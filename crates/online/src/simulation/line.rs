//! A simulated connection, which delays messages and keeps their order, as TCP does.

use std::collections::VecDeque;

use fangkuai_kit::Random;

use crate::client::{Connection, Incoming};
use crate::room::Peer;

/// In milliseconds.
#[derive(Clone, Copy)]
pub struct Delay {
    pub round_trip: u32,
    /// Each way takes up to so much longer or shorter.
    pub jitter: u32,
}

pub struct SimulatedLine {
    /// The server's number for the present connection. It changes with each.
    pub peer: Peer,
    /// The time, and until when nothing gets through, in milliseconds.
    pub now: u32,
    pub dead_until: u32,
    pub bytes: usize,
    is_open: bool,
    delay: Delay,
    random: Random,
    up: VecDeque<(u32, String)>,
    down: VecDeque<(u32, Incoming)>,
}

impl SimulatedLine {
    pub fn new(first_peer: Peer, delay: Delay, seed: u64) -> SimulatedLine {
        SimulatedLine {
            peer: first_peer,
            now: 0,
            dead_until: 0,
            bytes: 0,
            is_open: false,
            delay,
            random: Random::new(seed),
            up: VecDeque::new(),
            down: VecDeque::new(),
        }
    }

    fn arrival(&mut self) -> u32 {
        let Delay { round_trip, jitter } = self.delay;
        let longest = round_trip / 2 + jitter;
        let way = longest.saturating_sub(self.random.below(2 * jitter as usize + 1) as u32);
        self.now.max(self.dead_until) + way
    }

    /// Ends the connection. What is under way is lost.
    pub fn cut(&mut self) {
        self.close();
        self.down.push_back((self.now, Incoming::Closed));
    }

    pub fn send_down(&mut self, text: String) {
        self.bytes += text.len();
        let arrival = self.arrival();
        if self.is_open {
            self.down.push_back((arrival, Incoming::Text(text)));
        }
    }

    /// What has reached the server.
    pub fn take_up(&mut self) -> Option<String> {
        let &(arrival, _) = self.up.front()?;
        if arrival > self.now { None } else { self.up.pop_front().map(|(_, text)| text) }
    }
}

impl Connection for SimulatedLine {
    fn open(&mut self, _address: &str) {
        self.close();
        self.peer += 1;
        self.is_open = true;
        let arrival = self.arrival();
        self.down.push_back((arrival, Incoming::Opened));
    }

    fn send(&mut self, text: String) {
        self.bytes += text.len();
        let arrival = self.arrival();
        if self.is_open {
            self.up.push_back((arrival, text));
        }
    }

    fn receive(&mut self) -> Option<Incoming> {
        let &(arrival, _) = self.down.front()?;
        if arrival > self.now { None } else { self.down.pop_front().map(|(_, incoming)| incoming) }
    }

    fn close(&mut self) {
        self.is_open = false;
        self.up.clear();
        self.down.clear();
    }
}
