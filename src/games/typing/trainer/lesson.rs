//! One lesson being typed: the cursor, the clock, and each character's times and slips.

use std::collections::BTreeMap;

use super::progress::{FIRST_OPEN, HUMAN, Mark, ORDER, Progress, Report, Verdict};
use crate::games::typing::list::types;
use crate::games::typing::tally::{self, Hundredths, Tally};
use crate::kit::{Sound, TICKS_PER_SECOND};

/// How one character went in this lesson.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Hits at the first try, and the ticks that they took together.
    pub clean: u32,
    pub ticks: u32,
    /// Hits that came after a wrong key.
    pub slips: u32,
}

impl Record {
    /// The mean time of the clean hits, in microseconds.
    pub fn mean(self) -> Option<u32> {
        let time = u64::from(self.ticks) * 1_000_000;
        let mean = time.checked_div(u64::from(self.clean) * u64::from(TICKS_PER_SECOND))?;
        Some(mean.try_into().unwrap_or(u32::MAX))
    }
}

#[derive(Clone)]
pub struct Lesson {
    pub text: Vec<char>,
    /// Whether a wrong key was pressed at each place.
    pub slipped: Vec<bool>,
    /// The cursor, which a wrong key does not move.
    pub typed: usize,
    /// `None` on a teacher's list.
    pub focus: Option<char>,
    pub target_wpm: u32,
    pub level: u32,
    pub ticks: u32,
    first_key_at: Option<u32>,
    last_hit_at: u32,
    pub tally: Tally,
    pub records: BTreeMap<char, Record>,
    /// Takes in this lesson at its end.
    pub progress: Progress,
    pub verdict: Option<Verdict>,
}

impl Lesson {
    pub fn new(text: &str, focus: Option<char>, target_wpm: u32, progress: Progress) -> Lesson {
        Lesson {
            text: text.chars().collect(),
            slipped: vec![false; text.chars().count()],
            typed: 0,
            focus,
            target_wpm,
            level: (1 + progress.open_letters().len() - FIRST_OPEN) as u32,
            ticks: 0,
            first_key_at: None,
            last_hit_at: 0,
            tally: Tally::default(),
            records: BTreeMap::new(),
            progress,
            verdict: None,
        }
    }

    pub fn next_char(&self) -> Option<char> {
        self.text.get(self.typed).copied()
    }

    /// The open letters or, on a teacher's list, the small letters of the text.
    pub fn letters(&self) -> String {
        match self.focus {
            Some(_) => self.progress.open_letters().into(),
            None => ORDER.chars().filter(|letter| self.text.contains(letter)).collect(),
        }
    }

    /// Ticks since the first key.
    pub fn elapsed(&self) -> u32 {
        self.first_key_at.map_or(0, |first| self.ticks - first)
    }

    /// Every word so far is right, since a slip must be repaired before going on.
    pub fn wpm(&self) -> Hundredths {
        tally::wpm(self.typed as u64, self.elapsed())
    }

    /// Whether the lesson is finished, and by a hand.
    pub fn counts(&self) -> bool {
        self.verdict.is_some_and(|verdict| verdict != Verdict::NotCounted)
    }

    pub fn type_char(&mut self, typed: char) -> Option<Sound> {
        let wanted = self.next_char()?;
        self.first_key_at.get_or_insert(self.ticks);
        if !types(typed, wanted) {
            self.slipped[self.typed] = true;
            return Some(self.tally.miss(typed, self.ticks));
        }
        self.tally.hit();
        let record = self.records.entry(wanted).or_default();
        if self.slipped[self.typed] {
            record.slips += 1;
        } else if self.typed > 0 {
            record.clean += 1;
            record.ticks += self.ticks - self.last_hit_at;
        }
        self.last_hit_at = self.ticks;
        self.typed += 1;
        Some(if self.typed < self.text.len() { Sound::Hit } else { self.finish() })
    }

    fn finish(&mut self) -> Sound {
        let whole = Record { clean: self.typed as u32 - 1, ticks: self.elapsed(), slips: 0 };
        let by_hand = whole.mean().is_some_and(|mean| mean >= *HUMAN.start());
        let verdict = if by_hand { self.progress.add(&self.report()) } else { Verdict::NotCounted };
        self.verdict = Some(verdict);
        if matches!(verdict, Verdict::Opened(_)) { Sound::LevelUp } else { Sound::Win }
    }

    pub fn report(&self) -> Report {
        let sample = |letter| Some((letter, self.records.get(&letter)?.mean()?));
        Report {
            mark: Mark(self.wpm(), self.tally.accuracy()),
            samples: self.focus.map(|_| ORDER.chars().filter_map(sample).collect()),
            target_wpm: self.target_wpm,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Types with this many ticks before each key.
    fn play(text: &str, focus: Option<char>, keys: &str, pause: u32) -> Lesson {
        let mut lesson = Lesson::new(text, focus, 35, Progress::default());
        for typed in keys.chars() {
            lesson.ticks += pause;
            lesson.type_char(typed);
        }
        lesson
    }

    #[test]
    fn a_repaired_slip_costs_accuracy_and_gives_no_time() {
        let lesson = play("cat dog", Some('o'), "cat dixog", 45);
        assert_eq!(lesson.elapsed(), 360);
        assert_eq!((lesson.wpm().to_f64(), lesson.tally.accuracy().to_f64()), (14.0, 77.78));
        assert_eq!(lesson.records[&'o'], Record { clean: 0, ticks: 0, slips: 1 });
        assert_eq!(lesson.records[&'g'].mean(), Some(750_000));
    }

    #[test]
    fn the_wait_before_the_first_key_is_no_letters_time() {
        assert_eq!(play("tea", Some('e'), "te", 600).records[&'t'].mean(), None);
    }

    #[test]
    fn keys_after_the_last_letter_are_ignored() {
        let lesson = play("tea", Some('e'), "tea  ", 0);
        assert_eq!((lesson.typed, lesson.tally.misses), (3, 0));
    }

    #[test]
    fn a_lesson_under_40_ms_a_key_is_not_counted() {
        let verdict = |pause| play("a tie onto", Some('e'), "a tie onto", pause).verdict;
        assert_eq!([0, 2].map(verdict), [Some(Verdict::NotCounted); 2]);
        assert_eq!(verdict(3), Some(Verdict::Slow('a')));
    }

    #[test]
    fn a_teachers_list_enters_the_history_and_leaves_the_course_alone() {
        let lesson = play("Café etaoin", None, "Cafe etaoin", 10);
        assert_eq!(
            (lesson.verdict, lesson.letters()),
            (Some(Verdict::Practised), "etaoinf".into())
        );
        assert_eq!((lesson.progress.history.len(), lesson.progress.letters.len()), (1, 0));
    }
}
