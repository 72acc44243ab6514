//! A text to copy, in which a wrong key does not move the cursor. The lessons of the course and
//! of the trainer are such exercises.

pub mod desk;

use fangkuai_kit::{Action, Marks, Sound};
use serde_json::{Value, json};

use super::history::Mark;
use super::latin::{SecondLetter, types};
use super::tally::{
    self, Doubt, HUMAN_KEY_TIME, Hundredths, KeyRecord, KeyRecords, Stopwatch, Tally,
};

/// Ticks between the keys of the player in the menu's preview.
const DEMO_PACE: u32 = 18;

#[derive(Clone, Default)]
pub struct Exercise {
    pub text: Vec<char>,
    /// Whether a wrong key was pressed at each place.
    pub slipped: Vec<bool>,
    /// The cursor's place in the text.
    pub typed: usize,
    pub watch: Stopwatch,
    pub tally: Tally,
    pub records: KeyRecords,
    second_letter: SecondLetter,
}

/// Adds the words and the keys of a text at which a wrong key was pressed.
pub fn with_slips(mut marks: Marks, text: &[char], slipped: &[bool]) -> Marks {
    let places = Vec::from_iter(text.iter().copied().zip(slipped.iter().copied()));
    for word in places.split(|&(c, _)| c == ' ') {
        marks.missed_keys.extend(word.iter().filter(|(_, slip)| *slip).map(|(c, _)| c));
        if word.iter().any(|(_, slip)| *slip) {
            marks.missed_words.push(word.iter().map(|(c, _)| c).collect());
        }
    }
    marks
}

impl Exercise {
    pub fn new(text: &str) -> Exercise {
        let mut exercise = Exercise::default();
        exercise.append(text);
        exercise
    }

    pub fn append(&mut self, text: &str) {
        self.text.extend(text.chars());
        self.slipped.resize(self.text.len(), false);
    }

    pub fn next_char(&self) -> Option<char> {
        self.text.get(self.typed).copied()
    }

    pub fn is_done(&self) -> bool {
        self.typed == self.text.len()
    }

    /// Every word so far is right, since a slip must be repaired before going on.
    pub fn wpm(&self) -> Hundredths {
        tally::wpm(self.typed as u64, self.watch.elapsed())
    }

    pub fn mark(&self) -> Mark {
        Mark { wpm: self.wpm(), accuracy: self.tally.accuracy() }
    }

    pub fn marks(&self) -> Marks {
        let passed = self.is_done() && self.doubt().is_none();
        let speed = passed.then(|| self.wpm().to_f64());
        with_slips(Marks { passed, speed, ..self.tally.marks() }, &self.text, &self.slipped)
    }

    /// Why the speed of the finished exercise does not count, if it does not.
    pub fn doubt(&self) -> Option<Doubt> {
        let gaps = self.typed.saturating_sub(1) as u32;
        let whole = KeyRecord { clean: gaps, ticks: self.watch.elapsed(), slips: 0 };
        self.watch.doubt(whole.mean().is_none_or(|mean| mean < *HUMAN_KEY_TIME.start()))
    }

    pub fn type_char(&mut self, typed: char) -> Option<Sound> {
        let wanted = self.next_char()?;
        self.watch.start();
        if !types(typed, wanted) {
            if self.second_letter.excuses(typed) {
                return None;
            }
            self.slipped[self.typed] = true;
            return Some(self.tally.miss(typed, self.watch.now));
        }
        self.tally.hit();
        self.second_letter.hit(typed, wanted);
        let record = self.records.entry(wanted).or_default();
        let lap = self.watch.lap();
        if self.slipped[self.typed] {
            record.slips += 1;
        } else if let Some(ticks) = lap {
            record.add(KeyRecord { clean: 1, ticks, slips: 0 });
        }
        self.typed += 1;
        Some(self.tally.hit_sound(tally::KEYS_A_COMBO))
    }

    /// The fields of `state` that every exercise has.
    pub fn state(&self) -> Value {
        json!({
            "letters": [],
            "text": self.text.iter().collect::<String>(),
            "typed": self.typed,
            "wpm": self.wpm().to_f64(),
            "accuracy": self.tally.accuracy().to_f64(),
        })
    }

    pub fn demonstrate(&self) -> Vec<Action> {
        match self.next_char() {
            Some(next) if self.watch.now.is_multiple_of(DEMO_PACE) => vec![Action::Char(next)],
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Types with this many ticks before each key. `|` is a pause.
    fn play(text: &str, keys: &str, ticks: u32) -> Exercise {
        let mut exercise = Exercise::new(text);
        for typed in keys.chars() {
            if typed == '|' {
                exercise.watch.note_pause();
            } else {
                exercise.watch.now += ticks;
                exercise.type_char(typed);
            }
        }
        exercise
    }

    #[test]
    fn a_repaired_slip_costs_accuracy_and_gives_no_time() {
        let exercise = play("cat dog", "cat dixog", 45);
        assert_eq!(exercise.watch.elapsed(), 360);
        assert_eq!(exercise.mark(), Mark { wpm: Hundredths(1400), accuracy: Hundredths(7778) });
        assert_eq!(exercise.records[&'o'], KeyRecord { clean: 0, ticks: 0, slips: 1 });
        assert_eq!(exercise.records[&'g'].mean(), Some(750_000));
    }

    #[test]
    fn neither_the_first_key_nor_one_after_a_pause_is_timed() {
        let times = play("tea", "te|a", 60).records.into_values().map(KeyRecord::mean);
        assert_eq!(times.collect::<Vec<_>>(), [None, Some(1_000_000), None]);
    }

    #[test]
    fn keys_after_the_last_letter_are_ignored() {
        let exercise = play("tea", "tea  ", 0);
        assert_eq!((exercise.typed, exercise.tally.misses), (3, 0));
    }

    #[test]
    fn under_40_ms_a_key_or_with_four_pauses_the_speed_is_doubted() {
        let doubt = |keys, ticks| play("a tie", keys, ticks).doubt();
        assert_eq!([0, 2].map(|ticks| doubt("a tie", ticks)), [Some(Doubt::TooQuick); 2]);
        assert_eq!([doubt("a tie", 3), doubt("||a| |t|ie", 3)], [None; 2]);
        assert_eq!(doubt("a| |t|i|e", 3), Some(Doubt::TooManyPauses));
    }

    #[test]
    fn two_plain_letters_type_a_double_letter() {
        for keys in ["Maßstab cœur", "Massstab coeur", "Masstab cour"] {
            let exercise = play("Maßstab cœur", keys, 9);
            assert!(exercise.is_done() && exercise.tally.misses == 0, "{keys}");
        }
    }
}
