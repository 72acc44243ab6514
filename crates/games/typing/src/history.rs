//! What every teaching mode stores of a player's rounds: their speed and accuracy, and each key's.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::latin::plain;
use super::tally::{HUMAN_KEY_TIME, Hundredths, KeyRecord, KeyRecords};

pub const MARKS_KEPT: usize = 100;
/// "At first" and "now" are the means of at most this many rounds.
const MARKS_IN_A_MEAN: usize = 5;
/// A key's statistics move one part in this many of the way to a new sample.
const SMOOTHING: u64 = 3;
/// A slip weighs as much as this many keystrokes' time.
const COST_OF_A_SLIP: f64 = 4.0;

/// A round's speed and accuracy. It is stored as a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Hundredths, Hundredths)", into = "(Hundredths, Hundredths)")]
pub struct Mark {
    pub wpm: Hundredths,
    /// In percent.
    pub accuracy: Hundredths,
}

impl From<(Hundredths, Hundredths)> for Mark {
    fn from((wpm, accuracy): (Hundredths, Hundredths)) -> Mark {
        Mark { wpm, accuracy }
    }
}

impl From<Mark> for (Hundredths, Hundredths) {
    fn from(mark: Mark) -> (Hundredths, Hundredths) {
        (mark.wpm, mark.accuracy)
    }
}

/// One key's time and slips, smoothed over the latest rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyStats {
    /// In microseconds, or 0 if it was never hit cleanly.
    pub time: u32,
    /// Slips in a thousand tries.
    pub slips: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    /// How many rounds were finished.
    pub lessons: u32,
    /// The latest rounds, oldest first.
    #[serde(rename = "history")]
    pub marks: Vec<Mark>,
    /// The very first rounds, once `marks` has no room for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    first: Vec<Mark>,
    /// By the small ASCII character that stands for the key.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub keys: BTreeMap<char, KeyStats>,
}

/// Moves a value one part in `parts` of the way to a sample.
pub fn smooth(value: u32, sample: u32, parts: u64) -> u32 {
    ((u64::from(sample) + (parts - 1) * u64::from(value)) / parts) as u32
}

fn mean(marks: &[Mark]) -> Option<Mark> {
    if marks.is_empty() {
        return None;
    }
    let mean_of = |figure: fn(&Mark) -> Hundredths| {
        let sum: u64 = marks.iter().map(|mark| u64::from(figure(mark).0)).sum();
        Hundredths((sum / marks.len() as u64) as u32)
    };
    Some(Mark { wpm: mean_of(|mark| mark.wpm), accuracy: mean_of(|mark| mark.accuracy) })
}

impl History {
    pub fn check(&self) -> Result<()> {
        let fits = self.marks.len() <= MARKS_KEPT && self.first.len() <= MARKS_IN_A_MEAN;
        ensure!(fits, "the history of lessons is too long");
        Ok(())
    }

    pub fn add(&mut self, mark: Mark, records: &KeyRecords) {
        self.lessons = self.lessons.saturating_add(1);
        self.marks.push(mark);
        if self.marks.len() > MARKS_KEPT {
            if self.first.is_empty() {
                self.first = self.marks[..MARKS_IN_A_MEAN].to_vec();
            }
            self.marks.drain(..self.marks.len() - MARKS_KEPT);
        }
        let mut by_key = KeyRecords::new();
        for (&c, &record) in records.iter().filter(|(c, _)| **c != ' ') {
            by_key.entry(plain(c).to_ascii_lowercase()).or_default().add(record);
        }
        for (key, record) in by_key {
            self.add_key(key, record);
        }
    }

    fn add_key(&mut self, key: char, record: KeyRecord) {
        let Some(slips) = (1000 * record.slips).checked_div(record.clean + record.slips) else {
            return;
        };
        let stats = self.keys.entry(key).or_insert(KeyStats { time: 0, slips });
        stats.slips = smooth(stats.slips, slips, SMOOTHING);
        if let Some(time) = record.mean().filter(|time| HUMAN_KEY_TIME.contains(time)) {
            stats.time = if stats.time == 0 { time } else { smooth(stats.time, time, SMOOTHING) };
        }
    }

    /// How many rounds go into a mean. It is a third of them, so that "at first" and "now" are
    /// taken from different rounds.
    fn span(&self) -> usize {
        (self.marks.len() / 3).clamp(1, MARKS_IN_A_MEAN).min(self.marks.len())
    }

    /// The mean of the earliest rounds that are known.
    pub fn at_first(&self) -> Option<Mark> {
        mean(&self.first).or_else(|| mean(&self.marks[..self.span()]))
    }

    /// The mean of the latest rounds.
    pub fn now(&self) -> Option<Mark> {
        mean(&self.marks[self.marks.len() - self.span()..])
    }

    /// The median speed of the latest rounds.
    pub fn usual_speed(&self) -> Option<Hundredths> {
        let latest = self.marks.iter().rev().take(MARKS_IN_A_MEAN);
        let mut speeds: Vec<Hundredths> = latest.map(|mark| mark.wpm).collect();
        speeds.sort();
        speeds.get(speeds.len().checked_sub(1)? / 2).copied()
    }

    /// What each key costs in time and slips, in units of the median key's time.
    pub fn key_costs(&self) -> impl Iterator<Item = (char, f64)> {
        let mut times: Vec<u32> =
            self.keys.values().map(|key| key.time).filter(|&t| t > 0).collect();
        times.sort_unstable();
        let median = if times.is_empty() { 1 } else { times[(times.len() - 1) / 2] };
        self.keys.iter().map(move |(&key, stats)| {
            let time =
                if stats.time == 0 { 1.0 } else { f64::from(stats.time) / f64::from(median) };
            (key, time + COST_OF_A_SLIP * f64::from(stats.slips) / 1000.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(speeds: impl IntoIterator<Item = u32>) -> History {
        let mut history = History::default();
        for wpm in speeds {
            history.add(
                Mark { wpm: Hundredths(100 * wpm), accuracy: Hundredths(9000) },
                &KeyRecords::new(),
            );
        }
        history
    }

    #[test]
    fn the_first_rounds_are_remembered_after_the_history_has_dropped_them() {
        let speeds =
            |history: History| [history.at_first(), history.now()].map(|m| Some(m?.wpm.whole()));
        assert_eq!(speeds(after([])), [None; 2]);
        assert_eq!(speeds(after([12, 30])), [Some(12), Some(30)]);
        assert_eq!(speeds(after(1..=300)), [Some(3), Some(298)]);
        assert_eq!(after(1..=300).marks.len(), MARKS_KEPT);
    }

    #[test]
    fn now_is_the_mean_of_the_latest_third_and_of_five_at_most() {
        let now = |count| after((1..=count).map(|n| 10 * n)).now().unwrap().wpm.whole();
        assert_eq!([1, 2, 3, 4, 6, 7, 40].map(now), [10, 20, 30, 40, 55, 65, 380]);
    }

    #[test]
    fn one_odd_round_does_not_move_the_usual_speed() {
        assert_eq!(after([50, 12, 13, 90, 11, 12]).usual_speed(), Some(Hundredths(1200)));
    }
}
