//! The client's clock, which runs as far ahead of the server's as a message takes to get there.

use std::collections::VecDeque;

/// The most ticks that a client plays beyond what the server has confirmed.
pub const WINDOW: u32 = 90;
/// A clock that is further behind than this jumps, where it would otherwise hurry.
pub const LONGEST_HURRY: i32 = 30;
const SAMPLES: usize = 20;

/// Estimates the server's tick at which a message arrives that is sent in some frame.
#[derive(Default)]
pub struct Pace {
    /// For the latest messages: the server's tick at arrival, less the frame of sending.
    samples: VecDeque<i32>,
}

impl Pace {
    pub fn note_arrival(&mut self, frame: i32, tick: i32) {
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(tick.saturating_sub(frame));
    }

    /// Notes that the server has reached this tick. If the estimate is behind even that, this
    /// machine has slept, and the samples say nothing about its frames any more.
    pub fn note_news(&mut self, frame: i32, tick: i32) {
        if self.samples.is_empty() || self.arrival(frame) < tick {
            self.samples.clear();
            self.note_arrival(frame, tick);
        }
    }

    /// Nine messages in ten arrive by this tick. The slowest are left out, so that one stall does
    /// not push the clock ahead.
    pub fn arrival(&self, frame: i32) -> i32 {
        let mut samples = Vec::from(self.samples.clone());
        samples.sort_unstable();
        let usual = samples.get(samples.len().saturating_sub(1 + samples.len() / 10));
        frame.saturating_add(usual.copied().unwrap_or(0))
    }
}
