//! The names of rounds, which sort in the order in which they were played, and their dates.

use jiff::Timestamp;
use jiff::tz::Offset;

use crate::hosts::{Clock, Moment};

/// `20261225T115633645100Z`: the day, a `T`, the time to the microsecond and a `Z`.
const DAY: usize = 9;
const TIME: usize = 12;

pub struct Ids {
    clock: Box<dyn Clock>,
    /// The greatest id in the store, once that has been looked for.
    pub latest: Option<String>,
}

/// The day, a `T` and the time to the second, with these signs between their parts. jiff's own
/// formatting would add much to the size of the page.
fn format_time(microseconds: i64, [dash, colon]: [&str; 2]) -> String {
    let t = Offset::UTC.to_datetime(Timestamp::from_microsecond(microseconds).unwrap_or_default());
    let day = format!("{:04}{dash}{:02}{dash}{:02}", t.year(), t.month(), t.day());
    format!("{day}T{:02}{colon}{:02}{colon}{:02}", t.hour(), t.minute(), t.second())
}

/// The day and the time of an id, if it is one.
pub fn split(id: &str) -> Option<(&str, u64)> {
    let day = id.get(..DAY).filter(|day| day.ends_with('T'))?;
    Some((day, id.get(DAY..DAY + TIME)?.parse().ok()?))
}

impl Ids {
    pub fn new(clock: Box<dyn Clock>) -> Ids {
        Ids { clock, latest: None }
    }

    pub fn by_the_clock(&self) -> String {
        let now = self.clock.now().microseconds;
        let (time, fraction) = (format_time(now, ["", ""]), now.rem_euclid(1_000_000));
        format!("{time}{fraction:06}Z-{}", self.clock.process())
    }

    /// An id that no other round has, and that follows `latest` even if a clock was wrong.
    pub fn next(&mut self) -> String {
        let by_the_clock = self.by_the_clock();
        let id = match self.latest.as_deref().and_then(split) {
            Some(latest @ (day, time)) if Some(latest) >= split(&by_the_clock) => {
                format!("{day}{:0TIME$}Z-{}", time + 1, self.clock.process())
            }
            _ => by_the_clock,
        };
        self.latest.insert(id).clone()
    }

    /// RFC 3339, in the player's own time zone.
    pub fn date(&self) -> String {
        let Moment { microseconds, offset_seconds } = self.clock.now();
        let local = microseconds + i64::from(offset_seconds) * 1_000_000;
        let (sign, minutes) =
            (if offset_seconds < 0 { '-' } else { '+' }, offset_seconds.abs() / 60);
        let time = format_time(local, ["-", ":"]);
        format!("{time}{sign}{:02}:{:02}", minutes / 60, minutes % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Stopped;

    impl Clock for Stopped {
        fn now(&self) -> Moment {
            Moment { microseconds: 1_086_062_400_000_007, offset_seconds: -12_600 }
        }

        fn process(&self) -> u32 {
            42
        }
    }

    #[test]
    fn ids_rise_although_the_clock_stands_or_was_ahead() {
        let mut ids = Ids::new(Box::new(Stopped));
        assert_eq!(
            [ids.next(), ids.next()],
            ["20040601T040000000007Z-42", "20040601T040000000008Z-42"]
        );
        ids.latest = Some("20050601T040000999999Z-7".into());
        assert_eq!(ids.next(), "20050601T040001000000Z-42");
        assert_eq!(ids.date(), "2004-06-01T00:30:00-03:30");
    }
}
