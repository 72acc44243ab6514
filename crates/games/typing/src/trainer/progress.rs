//! What a learner has reached, and the rule that opens letters. Times are in microseconds.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fangkuai_kit::read_progress;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::history::{History, Mark, smooth};
use crate::settings::{OWN_PACE, TARGETS};
use crate::tally::{Doubt, HUMAN_KEY_TIME, Hundredths, KeyRecords, time_at};

/// The letters by their frequency in English, which is the order in which they open.
pub const ORDER: &str = "etaoinshrdlcumwfgypbvkjxqz";
pub const FIRST_OPEN: usize = 6;
/// The accuracy that a lesson needs to open a letter.
pub const ACCURATE: Hundredths = Hundredths(9500);
/// A target that follows the player is this many percent of the usual speed, since some letters
/// are always slower than the rest.
const OWN_PACE_PERCENT: u32 = 75;
/// With such a target a letter is quick enough at this speed, however fast the others are.
const QUICK_ENOUGH_WPM: u32 = 35;
const MISSED_KEPT: usize = 50;
/// A letter's smoothed time moves one part in this many of the way to a new sample.
pub const SMOOTHING: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Times {
    pub smoothed: u32,
    /// The lowest that `smoothed` has been.
    pub best: u32,
}

/// The results of a finished lesson, as [`Progress::add`] takes them.
pub struct Outcome<'a> {
    /// See [`SMOOTHING`].
    pub smoothing: u64,
    pub mark: Mark,
    pub records: &'a KeyRecords,
    /// The player's setting.
    pub target_wpm: u32,
    /// On a teacher's list, the words that were drilled, and whether each was missed.
    pub own_words: Option<Vec<(&'a str, bool)>>,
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
    NotCounted(Doubt),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// How many letters of [`ORDER`] are open.
    open: usize,
    pub letters: BTreeMap<char, Times>,
    #[serde(flatten)]
    pub history: History,
    /// The words of vocabulary lists that were missed when they last came, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missed: Vec<String>,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            open: FIRST_OPEN,
            letters: BTreeMap::new(),
            history: History::default(),
            missed: Vec::new(),
        }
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
        ensure!(self.missed.len() <= MISSED_KEPT, "there are too many missed words");
        self.history.check()
    }

    pub fn open_letters(&self) -> &'static str {
        &ORDER[..self.open]
    }

    /// The target speed for this setting. A target that follows the player is unknown until the
    /// first lesson is finished.
    pub fn target(&self, setting: u32) -> Option<u32> {
        if setting != OWN_PACE {
            return Some(setting);
        }
        let share = self.history.usual_speed()?.0.saturating_mul(OWN_PACE_PERCENT) / 100;
        Some(Hundredths(share).whole().clamp(1, *TARGETS.end()))
    }

    /// The time that every open letter must have reached for the next to open.
    pub fn time_to_reach(&self, setting: u32) -> u32 {
        let target = self.target(setting).unwrap_or(QUICK_ENOUGH_WPM);
        time_at(if setting == OWN_PACE { target.min(QUICK_ENOUGH_WPM) } else { target })
    }

    /// The open letter for which `time` is highest, and that time. A letter that has no times yet
    /// counts as the slowest. On a tie the letter that opened first wins.
    fn slowest(&self, time: fn(&Times) -> u32) -> (char, u32) {
        let timed = |letter| (letter, self.letters.get(&letter).map_or(u32::MAX, time));
        // `max_by_key` takes the last of equals, so the letters go in backwards.
        let letters = self.open_letters().chars().rev().map(timed);
        letters.max_by_key(|&(_, time)| time).expect("some letters are always open")
    }

    /// The letter whose best time is furthest from the target, unless all have reached it.
    fn lagging(&self, target_wpm: u32) -> Option<char> {
        let (letter, best) = self.slowest(|times| times.best);
        (best > self.time_to_reach(target_wpm)).then_some(letter)
    }

    /// The letter to train. Once all have reached the target it is the one that is slowest now,
    /// since a best time says nothing of a letter that has grown rusty.
    pub fn weakest(&self, target_wpm: u32) -> char {
        if let Some(letter) = self.lagging(target_wpm) {
            return letter;
        }
        let (letter, _) = self.slowest(|times| times.smoothed);
        letter
    }

    /// Adds a finished lesson, and opens the next letter if the lesson earns it.
    pub fn add(&mut self, outcome: &Outcome) -> Verdict {
        self.history.add(outcome.mark, outcome.records);
        if let Some(words) = &outcome.own_words {
            self.update_missed(words);
            return Verdict::Practised;
        }
        self.update_times(outcome);
        if outcome.mark.accuracy < ACCURATE {
            return Verdict::Inaccurate;
        }
        if let Some(letter) = self.lagging(outcome.target_wpm) {
            return Verdict::Slow(letter);
        }
        let Some(next) = ORDER.chars().nth(self.open) else { return Verdict::Mastered };
        self.open += 1;
        Verdict::Opened(next)
    }

    fn update_missed(&mut self, words: &[(&str, bool)]) {
        for &(word, is_missed) in words {
            self.missed.retain(|missed| missed != word);
            if is_missed {
                self.missed.push(word.to_owned());
            }
        }
        self.missed.drain(..self.missed.len().saturating_sub(MISSED_KEPT));
    }

    fn update_times(&mut self, outcome: &Outcome) {
        for letter in ORDER.chars() {
            let Some(record) = outcome.records.get(&letter) else { continue };
            let Some(sample) = record.mean() else { continue };
            if !HUMAN_KEY_TIME.contains(&sample) {
                continue;
            }
            let first = Times { smoothed: sample, best: sample };
            let times = self.letters.entry(letter).or_insert(first);
            times.smoothed = smooth(times.smoothed, sample, outcome.smoothing);
            times.best = times.best.min(times.smoothed);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::history::MARKS_KEPT;
    use crate::tally::{KeyRecord, wpm};

    /// A lesson with these milliseconds for each open letter, at the speed that they add up to.
    fn lesson_by(
        target_wpm: u32,
        progress: &mut Progress,
        accuracy: u32,
        millis: impl Fn(char) -> u32,
    ) -> Verdict {
        let letters = progress.open_letters().chars();
        let record = |c| (c, KeyRecord { clean: 50, ticks: 3 * millis(c), slips: 0 });
        let records: KeyRecords = letters.map(record).collect();
        let speed = wpm(50 * records.len() as u64, records.values().map(|key| key.ticks).sum());
        let mark = Mark { wpm: speed, accuracy: Hundredths(accuracy) };
        progress.add(&Outcome {
            smoothing: SMOOTHING,
            mark,
            records: &records,
            target_wpm,
            own_words: None,
        })
    }

    /// The same with a target of 35 words a minute.
    fn lesson(progress: &mut Progress, accuracy: u32, millis: impl Fn(char) -> u32) -> Verdict {
        lesson_by(35, progress, accuracy, millis)
    }

    #[test]
    fn at_ones_own_pace_a_slow_or_uneven_typist_opens_letters_unless_one_lags_far() {
        let first =
            |millis: fn(char) -> u32| lesson_by(OWN_PACE, &mut Progress::default(), 10000, millis);
        assert_eq!(first(|_| 1000), Verdict::Opened('s'));
        assert_eq!(first(|_| 4000), Verdict::Opened('s'));
        assert_eq!(first(|c| if c == 'o' { 300 } else { 80 }), Verdict::Opened('s'));
        assert_eq!(first(|c| if c == 'o' { 2000 } else { 1000 }), Verdict::Slow('o'));
    }

    #[test]
    fn a_new_letter_that_began_three_times_as_slow_opens_the_next_within_eight_lessons() {
        let mut progress = Progress::default();
        let mut play = |s_takes| {
            let millis = move |c| if c == 's' { s_takes } else { 1000 };
            lesson_by(OWN_PACE, &mut progress, 10000, millis)
        };
        assert_eq!([play(1000), play(3000)], [Verdict::Opened('s'), Verdict::Slow('s')]);
        assert!((0..7).any(|_| play(1000) == Verdict::Opened('h')));
    }

    #[test]
    fn a_letter_opens_when_all_are_up_to_speed_in_an_accurate_lesson() {
        let first = |accuracy, millis| lesson(&mut Progress::default(), accuracy, move |_| millis);
        assert_eq!(first(9500, 342), Verdict::Opened('s'));
        assert_eq!(first(9500, 343), Verdict::Slow('e'));
        assert_eq!(first(9499, 342), Verdict::Inaccurate);
    }

    #[test]
    fn a_sample_counts_a_quarter_and_the_best_time_stays() {
        let mut progress = Progress::default();
        let times = [1000, 500, 2000].map(|millis| {
            lesson(&mut progress, 10000, |_| millis);
            (progress.letters[&'e'].smoothed / 1000, progress.letters[&'e'].best / 1000)
        });
        assert_eq!(times, [(1000, 1000), (875, 875), (1156, 875)]);
    }

    #[test]
    fn samples_under_40_ms_or_over_12_s_are_discarded() {
        let mut progress = Progress::default();
        lesson(&mut progress, 10000, |c| [39, 40, 12_000, 12_001, 0, 0][ORDER.find(c).unwrap()]);
        assert_eq!(progress.letters.keys().collect::<String>(), "at");
    }

    #[test]
    fn the_focus_is_the_letter_furthest_from_the_target_and_a_new_letter_is_furthest() {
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
        for _ in 0..MARKS_KEPT {
            lesson(&mut progress, 5000, |c| if c == 'k' { 5000 } else { 3000 });
        }
        assert_eq!((progress.open_letters(), progress.weakest(35)), (ORDER, 'k'));
        assert_eq!((progress.history.lessons, progress.history.marks.len()), (121, MARKS_KEPT));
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
