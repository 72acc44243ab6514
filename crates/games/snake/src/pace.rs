//! How long a step takes, and when the next one is due.

use anyhow::{Result, ensure};
use fangkuai_kit::{Choice, Lang, TICKS_PER_SECOND, phrases};
use serde::{Deserialize, Serialize};

phrases! {
    width 160, size 1, lines 1 {
        STEP_TAKES = "A step takes", "每步用时";
        SECONDS = "{} s", "{} 秒";
    }
}

const TENTH: u32 = TICKS_PER_SECOND / 10;
const LONGEST_SECONDS: u32 = 60;
const LONGEST: u32 = LONGEST_SECONDS * TICKS_PER_SECOND;

/// The ticks from one step to the next: at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Delay(u32);

impl Default for Delay {
    fn default() -> Delay {
        Delay(2 * TENTH)
    }
}

impl TryFrom<u32> for Delay {
    type Error = anyhow::Error;

    fn try_from(ticks: u32) -> Result<Delay> {
        ensure!((1..=LONGEST).contains(&ticks), "a step takes 1 to {LONGEST} ticks, not {ticks}");
        Ok(Delay(ticks))
    }
}

impl Delay {
    /// The nearest whole number of ticks.
    pub fn from_seconds(text: &str) -> Result<Delay> {
        let seconds = text.trim().parse().unwrap_or(f64::NAN);
        ensure!(
            seconds > 0.0 && seconds <= LONGEST_SECONDS.into(),
            "a step takes more than 0 and at most {LONGEST_SECONDS} seconds, such as 0.15"
        );
        Ok(Delay(((seconds * f64::from(TICKS_PER_SECOND)).round() as u32).max(1)))
    }

    pub fn of_ticks(ticks: u32) -> Delay {
        Delay(ticks.clamp(1, LONGEST))
    }

    pub fn ticks(self) -> u32 {
        self.0
    }

    /// A tenth of a second less. Below one tenth, the delays are 4, 2 and 1 ticks.
    pub fn faster(self) -> Delay {
        Delay(match self.0 {
            ..=2 => 1,
            ticks @ ..=TENTH => ticks - 2,
            ticks => (ticks - TENTH).max(TENTH),
        })
    }

    pub fn slower(self) -> Delay {
        if self.0 < TENTH {
            Delay((self.0 + 1).next_multiple_of(2))
        } else {
            Delay((self.0 + TENTH).min(LONGEST))
        }
    }

    pub fn label(self, lang: Lang) -> String {
        let seconds = f64::from(self.0) / f64::from(TICKS_PER_SECOND);
        SECONDS.fill(lang, &[&((seconds * 100.0).round() / 100.0)])
    }

    /// The line of the title that changes the delay.
    pub fn choice(self, lang: Lang) -> Choice<Delay> {
        Choice::new(STEP_TAKES, self.label(lang), |delay: &mut Delay, step| {
            *delay = if step < 0 { delay.faster() } else { delay.slower() };
        })
    }
}

/// Counts the ticks to the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub delay: Delay,
    waited: u32,
}

impl Pace {
    pub fn new(delay: Delay) -> Pace {
        Pace { delay, waited: 0 }
    }

    /// Whether the coming tick has a step.
    pub fn is_due(self) -> bool {
        self.waited + 1 >= self.delay.0
    }

    pub fn wait(&mut self) {
        self.waited += 1;
    }

    pub fn restart(&mut self) {
        self.waited = 0;
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;

    #[test]
    fn quickening_never_reaches_zero_and_slowing_goes_back_the_same_way() {
        let ladder = |start, next: fn(Delay) -> Delay| -> Vec<u32> {
            successors(Some(Delay(start)), |&d| Some(next(d))).take(7).map(Delay::ticks).collect()
        };
        assert_eq!(ladder(18, Delay::faster), [18, 12, 6, 4, 2, 1, 1]);
        assert_eq!(ladder(1, Delay::slower), [1, 2, 4, 6, 12, 18, 24]);
        assert_eq!(Delay(LONGEST).slower(), Delay(LONGEST));
    }

    #[test]
    fn seconds_become_at_least_one_tick() {
        assert_eq!(Delay::from_seconds("0.25").unwrap(), Delay(15));
        assert_eq!(Delay::from_seconds("0.001").unwrap(), Delay(1));
        for bad in ["0", "-1", "nan", "inf", "61", "0,5", ""] {
            assert!(Delay::from_seconds(bad).is_err(), "{bad}");
        }
    }
}
