//! Slowing down wrong cards and wrong passwords. Nobody is ever refused for them, so one child who
//! guesses cannot lock out the others behind the same address.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::limits::{Address, lock};

#[derive(Clone, Copy)]
pub struct Pace {
    /// So many wrong guesses cost nothing. One is forgiven every minute.
    pub free: u32,
    /// After those, every try waits this long, and for its turn in a queue of this spacing.
    pub wait: Duration,
    pub spacing: Duration,
}

pub const CARDS: Pace =
    Pace { free: 60, wait: Duration::from_secs(1), spacing: Duration::from_millis(100) };
pub const PASSWORDS: Pace =
    Pace { free: 5, wait: Duration::from_secs(2), spacing: Duration::from_secs(2) };
const FORGIVEN_AFTER: Duration = Duration::from_secs(60);

struct Record {
    /// When all its wrong guesses will have been forgiven.
    clean_at: Instant,
    last_turn: Instant,
}

pub struct Guesses {
    pace: Pace,
    records: Mutex<HashMap<Address, Record>>,
}

impl Guesses {
    pub fn new(pace: Pace) -> Guesses {
        Guesses { pace, records: Mutex::default() }
    }

    /// How long a try must wait. It counts as wrong until `was_right` is called, so that many
    /// tries at once gain nothing.
    pub fn begin(&self, from: Address, now: Instant) -> Duration {
        let mut records = lock(&self.records);
        records.retain(|_, record| record.clean_at.max(record.last_turn) > now);
        let record = records.entry(from).or_insert(Record { clean_at: now, last_turn: now });
        let is_free = record.clean_at <= now + FORGIVEN_AFTER * (self.pace.free - 1);
        let longest = now + FORGIVEN_AFTER * (self.pace.free + 10);
        record.clean_at = (record.clean_at.max(now) + FORGIVEN_AFTER).min(longest);
        if is_free {
            return Duration::ZERO;
        }
        record.last_turn = (record.last_turn + self.pace.spacing).max(now + self.pace.wait);
        record.last_turn - now
    }

    pub fn was_right(&self, from: Address) {
        if let Some(record) = lock(&self.records).get_mut(&from) {
            record.clean_at =
                record.clean_at.checked_sub(FORGIVEN_AFTER).unwrap_or(record.clean_at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_guesses_queue_up_and_right_ones_and_other_addresses_do_not() {
        let (guesses, now) = (Guesses::new(PASSWORDS), Instant::now());
        let [school, home] = [1, 2].map(|last| Address::of([192, 0, 2, last].into()));
        for _ in 0..100 {
            assert_eq!(guesses.begin(school, now), Duration::ZERO);
            guesses.was_right(school);
        }
        let waits = [(); 8].map(|()| guesses.begin(school, now).as_secs());
        assert_eq!(waits, [0, 0, 0, 0, 0, 2, 4, 6]);
        assert_eq!(guesses.begin(home, now), Duration::ZERO);
        assert_eq!(guesses.begin(school, now + 4 * FORGIVEN_AFTER), Duration::ZERO);
    }
}
