//! How held keys move a piece, and the tenths of a tick in which that is set.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use fangkuai_kit::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};
use serde_json::Number;

/// A time in tenths of a tick. It is written in ticks, as `7.5` or `10`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "Number", into = "Number")]
pub struct Tenths(pub u32);

impl Tenths {
    pub const fn of_ticks(ticks: u32) -> Tenths {
        Tenths(10 * ticks)
    }

    pub fn milliseconds(self) -> u32 {
        (self.0 * 100 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f64::from(self.0) / 10.0).fmt(f)
    }
}

impl FromStr for Tenths {
    type Err = Error;

    fn from_str(text: &str) -> Result<Tenths> {
        let tenths = text.trim().parse().ok().map(|ticks: f64| ticks * 10.0);
        let is_whole = |tenths: &f64| *tenths >= 0.0 && (tenths - tenths.round()).abs() < 1e-6;
        let tenths = tenths.filter(is_whole).context("expected whole tenths of a tick")?;
        Ok(Tenths(tenths.round() as u32))
    }
}

impl TryFrom<Number> for Tenths {
    type Error = Error;

    fn try_from(ticks: Number) -> Result<Tenths> {
        ticks.to_string().parse()
    }
}

impl From<Tenths> for Number {
    fn from(time: Tenths) -> Number {
        time.to_string().parse().expect("a decimal fraction is a number in JSON")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handling {
    /// Delayed auto shift: the time before a held direction repeats.
    pub das: Tenths,
    /// Auto repeat rate: the time between repeats. 0 slides to the obstacle at once.
    pub arr: Tenths,
    /// How long the repeat rests after a turn and for a new piece.
    #[serde(default, skip_serializing_if = "Tenths::is_zero")]
    pub das_cut: Tenths,
    /// Soft drop as a multiple of gravity. 0 is instant.
    pub soft_drop: u32,
}

impl Handling {
    pub const DAS: RangeInclusive<Tenths> = Tenths::of_ticks(1)..=Tenths::of_ticks(60);
    pub const ARR: RangeInclusive<Tenths> = Tenths(0)..=Tenths::of_ticks(30);
    pub const DAS_CUT: RangeInclusive<Tenths> = Tenths(0)..=Tenths::of_ticks(30);
    pub const SOFT_DROP: RangeInclusive<u32> = 0..=100;
    pub const DEFAULT: Handling = Handling::whole(10, 2, 20);

    /// A handling with times in whole ticks, and no DAS cut.
    pub const fn whole(das: u32, arr: u32, soft_drop: u32) -> Handling {
        let (das, arr) = (Tenths::of_ticks(das), Tenths::of_ticks(arr));
        Handling { das, arr, das_cut: Tenths(0), soft_drop }
    }

    pub fn checked(self) -> Result<Handling> {
        check_range("das", self.das, Handling::DAS)?;
        check_range("arr", self.arr, Handling::ARR)?;
        check_range("das_cut", self.das_cut, Handling::DAS_CUT)?;
        check_range("soft_drop", self.soft_drop, Handling::SOFT_DROP)?;
        Ok(self)
    }
}

impl Default for Handling {
    fn default() -> Handling {
        Handling::DEFAULT
    }
}

/// Refuses a number of a setup that lies outside its range.
pub fn check_range<T>(name: &str, value: T, range: RangeInclusive<T>) -> Result<()>
where
    T: PartialOrd + fmt::Display,
{
    let (least, most) = (range.start(), range.end());
    ensure!(range.contains(&value), "{name} is {value}, and must be {least} to {most}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_time_reads_back_and_whole_ticks_are_written_whole() {
        for time in (0..=600).map(Tenths) {
            assert_eq!(time.to_string().parse::<Tenths>().unwrap(), time);
            assert_eq!(serde_json::from_value::<Tenths>(json!(time)).unwrap(), time);
        }
        assert_eq!(json!([Tenths(70), Tenths(75)]).to_string(), "[7,7.5]");
    }

    #[test]
    fn what_is_not_whole_tenths_is_refused() {
        for text in ["", "-1", "7.25", "NaN", "inf", "7ms"] {
            assert!(text.parse::<Tenths>().is_err(), "{text}");
        }
    }

    #[test]
    fn milliseconds_are_rounded() {
        assert_eq!([100, 75, 20, 1].map(|tenths| Tenths(tenths).milliseconds()), [167, 125, 33, 2]);
    }
}
