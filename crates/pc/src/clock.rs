//! The time that a program sees.

use std::time::Duration;

/// The PC's timer ticks 18.2 times a second.
pub const TICK: Duration = Duration::from_micros(54_925);

/// It moves only when it is told to.
pub struct Clock {
    now: Duration,
    /// The time that a *look* takes, which is one poll of the keyboard, mouse or clock.
    pub look: Duration,
}

impl Default for Clock {
    fn default() -> Clock {
        Clock { now: Duration::ZERO, look: Duration::from_millis(1) }
    }
}

impl Clock {
    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn ticks(&self) -> i32 {
        (self.now.as_micros() / TICK.as_micros()) as i32
    }

    pub fn advance(&mut self, by: Duration) {
        self.now += by;
    }

    /// Moves on to a time, unless that has passed.
    pub fn advance_to(&mut self, time: Duration) {
        self.now = self.now.max(time);
    }
}
