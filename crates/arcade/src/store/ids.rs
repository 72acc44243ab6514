//! Stamps, which name rounds and players and sort in the order in which they were made, and dates.

use jiff::Timestamp;
use jiff::tz::Offset;

use crate::hosts::{Clock, Moment};

/// `20261225T115633645100Z`: the day, a `T`, the time to the microsecond and a `Z`.
const DAY: usize = 9;
const TIME: usize = 12;

pub struct Ids {
    clock: Box<dyn Clock>,
    /// The greatest stamp that has been seen.
    latest: Option<String>,
}

fn timestamp(moment: &Moment) -> Timestamp {
    Timestamp::from_microsecond(moment.microseconds).unwrap_or_default()
}

/// The day and the time of an id, if it is one.
fn split(id: &str) -> Option<(&str, u64)> {
    let day = id.get(..DAY).filter(|day| day.ends_with('T'))?;
    Some((day, id.get(DAY..DAY + TIME)?.parse().ok()?))
}

impl Ids {
    pub fn new(clock: Box<dyn Clock>) -> Ids {
        Ids { clock, latest: None }
    }

    /// Makes all further stamps sort after this one, which a clock that was ahead may have made.
    pub fn follow(&mut self, stamp: &str) {
        if split(stamp) > self.latest.as_deref().and_then(split) {
            self.latest = Some(stamp.to_owned());
        }
    }

    pub fn computer(&self) -> String {
        self.clock.computer()
    }

    fn by_the_clock(&self) -> String {
        // `strftime` would add much to the page's first download.
        let time = format!("{:.6}", timestamp(&self.clock.now())).replace(['-', ':', '.'], "");
        format!("{time}-{}", self.clock.process())
    }

    /// A stamp that no other has, and that follows `latest` even if a clock was wrong.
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
        let now = self.clock.now();
        let offset = Offset::from_seconds(now.offset_seconds).unwrap_or(Offset::UTC);
        format!("{:.0}", timestamp(&now).display_with_offset(offset))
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
        ids.follow("20050601T040000999999Z-7");
        assert_eq!(ids.next(), "20050601T040001000000Z-42");
        assert_eq!(ids.date(), "2004-06-01T00:30:00-03:30");
        assert_eq!(Stopped.now().day(), 12_570);
    }
}
