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

    fn computer(&self) -> String {
        let user = std::env::var(if cfg!(windows) { "USERNAME" } else { "USER" });
        format!("{}-{}", gethostname::gethostname().display(), user.unwrap_or_default())
    }
}

pub fn today() -> u32 {
    SystemClock.now().day()
}

pub fn new_seed() -> Result<u64> {
    Ok(rand::rngs::SysRng.try_next_u64()?)
}
