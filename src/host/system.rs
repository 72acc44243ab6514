//! The system's clock and its random numbers.

use anyhow::Result;
use fangkuai_arcade::{Clock, Moment};
use rand::TryRng;

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Moment {
        let now = jiff::ZonedDateTime::now();
        Moment {
            microseconds: now.timestamp().as_microsecond(),
            offset_seconds: now.offset().seconds(),
        }
    }

    fn process(&self) -> u32 {
        std::process::id()
    }
}

pub fn new_seed() -> Result<u64> {
    Ok(rand::rngs::SysRng.try_next_u64()?)
}
