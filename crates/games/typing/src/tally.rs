//! Counting keystrokes: speed, accuracy, each key's time, and what a run of misses points to.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use fangkuai_kit::{Marks, Sound, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::latin::is_playable;

pub const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;
/// Words a minute count this many characters as one word.
pub const WORD_LENGTH: u64 = 5;
/// The time that a person takes for a key, in microseconds. A quicker key was not typed by hand,
/// and a slower one follows a break.
pub const HUMAN_KEY_TIME: RangeInclusive<u32> = 40_000..=12_000_000;
/// A round with more pauses than this has no true speed: each key could be found while paused.
const MOST_PAUSES: u32 = 3;
/// This many misses in a row bring a hint.
const SUSPICIOUS_RUN: u32 = 4;
/// In a text, a combo sounds after so many right keys in a row.
pub const KEYS_A_COMBO: u32 = 10;

pub fn combo(number: u32) -> Sound {
    Sound::Combo(number.try_into().unwrap_or(u8::MAX))
}

/// A figure with two decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hundredths(pub u32);

impl Hundredths {
    /// The rounded quotient, or 0 if there is nothing to divide by.
    fn ratio(top: u64, bottom: u64) -> Hundredths {
        let rounded = (100 * top + bottom / 2).checked_div(bottom).unwrap_or(0);
        Hundredths(rounded.try_into().unwrap_or(u32::MAX))
    }

    /// Rounded down, so that nothing short of a goal looks as if it had reached it.
    pub fn whole(self) -> u32 {
        self.0 / 100
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl fmt::Display for Hundredths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{:02}", self.whole(), self.0 % 100)
    }
}

/// Words a minute, for this many characters of correct words.
pub fn wpm(characters: u64, ticks: u32) -> Hundredths {
    Hundredths::ratio(characters * TICKS_PER_MINUTE, WORD_LENGTH * u64::from(ticks))
}

/// The microseconds for a character at this speed.
pub fn time_at(wpm: u32) -> u32 {
    60_000_000 / (wpm.max(1) * WORD_LENGTH as u32)
}

/// One character's hits and slips in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyRecord {
    /// Hits at the first try, and the ticks that they took together.
    pub clean: u32,
    pub ticks: u32,
    /// The times that a wrong key was pressed for it.
    pub slips: u32,
}

pub type KeyRecords = BTreeMap<char, KeyRecord>;

/// Each key but Space, once for each of its slips.
pub fn missed_keys(records: &KeyRecords) -> Vec<char> {
    let keys = records.iter().filter(|(key, _)| **key != ' ');
    keys.flat_map(|(&key, record)| [key].repeat(record.slips as usize)).collect()
}

impl KeyRecord {
    /// The mean time of the clean hits, in microseconds.
    pub fn mean(self) -> Option<u32> {
        let time = u64::from(self.ticks) * 1_000_000;
        let mean = time.checked_div(u64::from(self.clean) * u64::from(TICKS_PER_SECOND))?;
        Some(mean.try_into().unwrap_or(u32::MAX))
    }

    pub fn add(&mut self, other: KeyRecord) {
        self.clean += other.clean;
        self.ticks += other.ticks;
        self.slips += other.slips;
    }
}

/// Why a round's speed is not to be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// No hand types that fast.
    TooQuick,
    TooManyPauses,
}

/// The time since the first key, and the pauses in it.
#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    /// Ticks since the round began.
    pub now: u32,
    first_key_at: Option<u32>,
    /// Where the time for the next key begins, unless a pause lies between.
    lap_start: Option<u32>,
    pauses: u32,
}

impl Stopwatch {
    /// Starts it, if it is not running yet.
    pub fn start(&mut self) {
        self.first_key_at.get_or_insert(self.now);
    }

    pub fn is_running(self) -> bool {
        self.first_key_at.is_some()
    }

    pub fn elapsed(self) -> u32 {
        self.first_key_at.map_or(0, |first| self.now - first)
    }

    /// The ticks since the last lap, unless this is the first or follows a pause.
    pub fn lap(&mut self) -> Option<u32> {
        self.lap_start.replace(self.now).map(|start| self.now - start)
    }

    pub fn note_pause(&mut self) {
        if self.is_running() {
            self.pauses += 1;
        }
        self.lap_start = None;
    }

    /// Why the round's speed does not count, if it does not. Each mode has its own test for
    /// `is_too_quick`.
    pub fn doubt(self, is_too_quick: bool) -> Option<Doubt> {
        if self.pauses > MOST_PAUSES {
            Some(Doubt::TooManyPauses)
        } else if is_too_quick {
            Some(Doubt::TooQuick)
        } else {
            None
        }
    }
}

/// The likely cause of a run of misses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    CapsLock,
    InputMethod,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Miss {
    pub typed: char,
    pub tick: u32,
}

/// Keystrokes, judged as they are typed.
#[derive(Clone, Default)]
pub struct Tally {
    pub hits: u64,
    pub misses: u64,
    /// The latest keystroke, if it was a miss.
    pub last_miss: Option<Miss>,
    /// Misses since the latest hit.
    run: u32,
    /// Hits since the latest miss.
    pub streak: u32,
}

impl Tally {
    pub fn hit(&mut self) {
        self.hits += 1;
        self.last_miss = None;
        self.run = 0;
        self.streak = self.streak.saturating_add(1);
    }

    /// The sound of the latest hit. A combo sounds, each time higher, after every so many in a row.
    pub fn hit_sound(&self, keys_a_combo: u32) -> Sound {
        if self.streak.is_multiple_of(keys_a_combo) {
            combo(self.streak / keys_a_combo)
        } else {
            Sound::Hit
        }
    }

    pub fn miss(&mut self, typed: char, tick: u32) -> Sound {
        self.misses += 1;
        self.streak = 0;
        self.last_miss = Some(Miss { typed, tick });
        self.run = self.run.saturating_add(1);
        Sound::Miss
    }

    /// In percent.
    pub fn accuracy(&self) -> Hundredths {
        Hundredths::ratio(100 * self.hits, self.hits + self.misses)
    }

    /// Marks with these keystrokes, and nothing else.
    pub fn marks(&self) -> Marks {
        Marks { hits: self.hits, misses: self.misses, ..Marks::default() }
    }

    pub fn hits_a_minute(&self, ticks: u32) -> u32 {
        Hundredths::ratio(self.hits * TICKS_PER_MINUTE, ticks.into()).whole()
    }

    pub fn trouble(&self) -> Option<Trouble> {
        if self.run < SUSPICIOUS_RUN {
            return None;
        }
        Some(match self.last_miss?.typed {
            'A'..='Z' => Trouble::CapsLock,
            typed if !is_playable(typed) && typed != ' ' => Trouble::InputMethod,
            _ => Trouble::Unknown,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_misses(typed: &str) -> Tally {
        let mut tally = Tally::default();
        for c in typed.chars() {
            tally.miss(c, 0);
        }
        tally
    }

    #[test]
    fn cat_dig_for_cat_dog_in_six_seconds_gives_monkeytypes_figures() {
        assert_eq!(wpm(4, 360).to_string(), "8.00");
        assert_eq!(wpm(7, 360).to_string(), "14.00");
        let tally = Tally { hits: 6, ..after_misses("i") };
        assert_eq!(tally.accuracy().to_f64(), 85.71);
    }

    #[test]
    fn no_time_or_no_keystrokes_gives_zero() {
        assert_eq!(wpm(60, 0), Hundredths(0));
        assert_eq!(Tally::default().accuracy(), Hundredths(0));
        assert_eq!(Tally { hits: 9, ..Tally::default() }.hits_a_minute(0), 0);
    }

    #[test]
    fn a_run_of_misses_names_its_likely_cause_until_a_hit() {
        assert_eq!(after_misses("ABC").trouble(), None);
        assert_eq!(after_misses("ABCD").trouble(), Some(Trouble::CapsLock));
        assert_eq!(after_misses("你好世界").trouble(), Some(Trouble::InputMethod));
        let mut tally = after_misses("abcd");
        assert_eq!(tally.trouble(), Some(Trouble::Unknown));
        tally.hit();
        assert_eq!(tally.trouble(), None);
    }
}
