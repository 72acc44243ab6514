//! The time that a program sees.

use std::time::{Duration, Instant};

/// The PC's timer ticks 18.2 times a second.
pub const TICK: Duration = Duration::from_micros(54_925);

pub enum Clock {
    Real(Instant),
    /// It moves only when it is told to, so waiting takes no time.
    Simulated(Duration),
}

impl Clock {
    pub fn real() -> Clock {
        Clock::Real(Instant::now())
    }

    pub fn simulated() -> Clock {
        Clock::Simulated(Duration::ZERO)
    }

    pub fn now(&self) -> Duration {
        match self {
            Clock::Real(start) => start.elapsed(),
            Clock::Simulated(now) => *now,
        }
    }

    pub fn ticks(&self) -> i32 {
        (self.now().as_micros() / TICK.as_micros()) as i32
    }

    /// Moves a simulated clock on.
    pub fn advance(&mut self, by: Duration) {
        if let Clock::Simulated(now) = self {
            *now += by;
        }
    }
}
