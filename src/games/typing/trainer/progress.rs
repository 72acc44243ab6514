//! What a learner has reached, and the rule that opens letters. Times are in microseconds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::typing::tally::{Hundredths, WORD_LENGTH};
use crate::kit::read_progress;

/// The letters by their frequency in English, which is the order in which they open.
pub const ORDER: &str = "etaoinshrdlcumwfgypbvkjxqz";
pub const FIRST_OPEN: usize = 6;
/// The accuracy that a lesson needs to open a letter.
pub const ACCURATE: Hundredths = Hundredths(9500);
/// Anything quicker is no typing, and anything slower is a break.
pub const HUMAN: RangeInclusive<u32> = 40_000..=12_000_000;
/// A new sample counts for one part in this many.
const SMOOTHING: u64 = 10;
const LESSONS_KEPT: usize = 100;

/// The time for a character at this speed.
pub fn target_time(wpm: u32) -> u32 {
    60_000_000 / (wpm * WORD_LENGTH as u32)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Times {
    pub smoothed: u32,
    /// The lowest that `smoothed` has been.
    pub best: u32,
}

/// A lesson's speed and accuracy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark(pub Hundredths, pub Hundredths);

/// What a finished lesson tells.
pub struct Report {
    pub mark: Mark,
    /// Each letter's mean time, or `None` for a lesson that is no part of the course.
    pub samples: Option<Vec<(char, u32)>>,
    pub target_wpm: u32,
}

/// What a lesson has led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Opened(char),
    /// This letter is the furthest from the target speed.
    Slow(char),
    Inaccurate,
    /// Every letter is open and up to speed.
    Mastered,
    /// A lesson on a teacher's list.
    Practised,
    /// No hand types that fast.
    NotCounted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    /// How many letters of [`ORDER`] are open.
    open: usize,
    pub lessons: u32,
    pub letters: BTreeMap<char, Times>,
    /// The latest lessons, oldest first.
    pub history: Vec<Mark>,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { open: FIRST_OPEN, lessons: 0, letters: BTreeMap::new(), history: Vec::new() }
    }
}

impl Progress {
    pub fn read(stored: &Value) -> Result<Progress> {
        let progress: Progress = read_progress(stored)?;
        progress.check()?;
        Ok(progress)
    }

    pub fn check(&self) -> Result<()> {
        let open = self.open;
        ensure!((FIRST_OPEN..=ORDER.len()).contains(&open), "{open} letters cannot be open");
        ensure!(self.history.len() <= LESSONS_KEPT, "the history of lessons is too long");
        Ok(())
    }

    pub fn open_letters(&self) -> &'static str {
        &ORDER[..self.open]
    }

    /// The open letter with the highest such time, or with none; the earliest on a tie.
    fn slowest(&self, time: fn(&Times) -> u32) -> (char, u32) {
        let timed = |letter| (letter, self.letters.get(&letter).map_or(u32::MAX, time));
        let letters = self.open_letters().chars().rev().map(timed);
        letters.max_by_key(|&(_, time)| time).expect("some letters are always open")
    }

    /// The letter of lowest confidence, unless every open letter has reached the target.
    fn lagging(&self, target_wpm: u32) -> Option<char> {
        let (letter, best) = self.slowest(|times| times.best);
        (best > target_time(target_wpm)).then_some(letter)
    }

    /// The letter to train. Once all have reached the target it is the one that is slowest now,
    /// since a best time says nothing of a letter that has grown rusty.
    pub fn weakest(&self, target_wpm: u32) -> char {
        self.lagging(target_wpm).unwrap_or_else(|| self.slowest(|times| times.smoothed).0)
    }

    pub fn add(&mut self, report: &Report) -> Verdict {
        self.lessons = self.lessons.saturating_add(1);
        self.history.push(report.mark);
        self.history.drain(..self.history.len().saturating_sub(LESSONS_KEPT));
        let Some(samples) = &report.samples else { return Verdict::Practised };
        for &(letter, sample) in samples.iter().filter(|(_, sample)| HUMAN.contains(sample)) {
            let first = Times { smoothed: sample, best: sample };
            let times = self.letters.entry(letter).or_insert(first);
            let sum = u64::from(sample) + (SMOOTHING - 1) * u64::from(times.smoothed);
            times.smoothed = (sum / SMOOTHING) as u32;
            times.best = times.best.min(times.smoothed);
        }
        let Mark(_, accuracy) = report.mark;
        match (self.lagging(report.target_wpm), ORDER.chars().nth(self.open)) {
            _ if accuracy < ACCURATE => Verdict::Inaccurate,
            (Some(letter), _) => Verdict::Slow(letter),
            (None, None) => Verdict::Mastered,
            (None, Some(next)) => {
                self.open += 1;
                Verdict::Opened(next)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// A lesson at the default target, with these milliseconds for each open letter.
    fn lesson(progress: &mut Progress, accuracy: u32, millis: impl Fn(char) -> u32) -> Verdict {
        let samples = progress.open_letters().chars().map(|c| (c, 1000 * millis(c))).collect();
        let mark = Mark(Hundredths(3500), Hundredths(accuracy));
        progress.add(&Report { mark, samples: Some(samples), target_wpm: 35 })
    }

    #[test]
    fn a_letter_opens_when_all_are_up_to_speed_in_an_accurate_lesson() {
        let first = |accuracy, millis| lesson(&mut Progress::default(), accuracy, move |_| millis);
        assert_eq!(first(9500, 342), Verdict::Opened('s'));
        assert_eq!(first(9500, 343), Verdict::Slow('e'));
        assert_eq!(first(9499, 342), Verdict::Inaccurate);
    }

    #[test]
    fn a_sample_counts_a_tenth_and_the_best_time_stays() {
        let mut progress = Progress::default();
        let times = [1000, 500, 2000].map(|millis| {
            lesson(&mut progress, 10000, |_| millis);
            (progress.letters[&'e'].smoothed / 1000, progress.letters[&'e'].best / 1000)
        });
        assert_eq!(times, [(1000, 1000), (950, 950), (1055, 950)]);
    }

    #[test]
    fn samples_under_40_ms_or_over_12_s_are_discarded() {
        let mut progress = Progress::default();
        lesson(&mut progress, 10000, |c| [39, 40, 12_000, 12_001, 0, 0][ORDER.find(c).unwrap()]);
        assert_eq!(progress.letters.keys().collect::<String>(), "at");
    }

    #[test]
    fn the_focus_is_the_letter_of_lowest_confidence_and_a_new_letter_has_none() {
        let mut progress = Progress::default();
        assert_eq!(progress.weakest(35), 'e');
        lesson(&mut progress, 10000, |c| if "on".contains(c) { 350 } else { 300 });
        assert_eq!(progress.weakest(35), 'o');
        assert_eq!(lesson(&mut progress, 10000, |_| 200), Verdict::Opened('s'));
        assert_eq!(progress.weakest(35), 's');
    }

    #[test]
    fn letters_never_close_and_after_the_last_the_weakest_is_trained() {
        let mut progress = Progress::default();
        for next in ORDER.chars().skip(FIRST_OPEN) {
            assert_eq!(lesson(&mut progress, 10000, |_| 200), Verdict::Opened(next));
        }
        assert_eq!(lesson(&mut progress, 10000, |_| 200), Verdict::Mastered);
        for _ in 0..LESSONS_KEPT {
            lesson(&mut progress, 5000, |c| if c == 'k' { 5000 } else { 3000 });
        }
        assert_eq!((progress.open_letters(), progress.weakest(35)), (ORDER, 'k'));
        assert_eq!((progress.lessons, progress.history.len()), (121, LESSONS_KEPT));
    }

    #[test]
    fn the_stored_form_stays_readable() {
        let stored = json!({
            "open": 7,
            "lessons": 1,
            "letters": {"e": {"smoothed": 310_000, "best": 300_000}},
            "history": [[4012, 9850]],
        });
        let progress = Progress::read(&stored).unwrap();
        assert_eq!((progress.open_letters(), progress.letters[&'e'].best), ("etaoins", 300_000));
        assert_eq!(serde_json::to_value(progress).unwrap(), stored);
    }
}
