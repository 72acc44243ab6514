//! The rules of the timed test: words typed freely, with Backspace, until the time is up.

use std::sync::Arc;

use anyhow::Result;
use fangkuai_kit::{Action, Button, Random, Repeat, Sound, TICKS_PER_SECOND};

use crate::controls::{ERASE, ERASE_DELAY, ERASE_INTERVAL, WHOLE_WORD};
use crate::history::Mark;
use crate::latin::{SecondLetter, types};
use crate::list::{Deck, WordList};
use crate::tally::{
    self, Doubt, HUMAN_KEY_TIME, Hundredths, KeyRecord, KeyRecords, Stopwatch, Tally,
};
use crate::word::Entry;

/// Built-in words have at most this many letters, so that the mean is near the five of a "word".
const LONGEST_BUILT_IN: usize = 6;
/// The text begins with enough words for this speed.
const WORDS_A_MINUTE: usize = 300;
/// The text always has at least this many words from the cursor on.
const WORDS_AHEAD: usize = 50;
/// A word takes at most this many extra characters after its end.
const MOST_EXTRA: usize = 10;

#[derive(Clone)]
pub struct Word {
    pub wanted: Vec<char>,
    /// What was typed and not erased. A right key is kept as the letter that was wanted.
    pub typed: Vec<char>,
    /// The meaning of the phrase that the word belongs to.
    pub meaning: Arc<str>,
}

impl Word {
    fn is_right(&self) -> bool {
        self.typed == self.wanted
    }
}

#[derive(Clone)]
pub struct Test {
    random: Random,
    deck: Deck,
    pub own_list: bool,
    pub has_meanings: bool,
    pub seconds: u32,
    pub words: Vec<Word>,
    /// The word that is being typed.
    pub current: usize,
    pub watch: Stopwatch,
    pub tally: Tally,
    pub records: KeyRecords,
    /// Keys that came sooner after the one before than a hand can manage.
    hurried_keys: u64,
    second_letter: SecondLetter,
    erasing: Repeat<Button>,
    erases_words: bool,
}

impl Test {
    /// By rules 1 a word may come twice running, where the list is dealt anew.
    pub fn new(seed: u64, list: &WordList, seconds: u32, rules: u32) -> Result<Test> {
        let suits = |entry: &&Entry| list.is_own() || entry.word.len() <= LONGEST_BUILT_IN;
        let mut test = Test {
            random: Random::new(seed),
            deck: Deck::new(list.entries()?.iter().filter(suits).cloned().collect()),
            own_list: list.is_own(),
            has_meanings: list.has_meanings(),
            seconds,
            words: Vec::new(),
            current: 0,
            watch: Stopwatch::default(),
            tally: Tally::default(),
            records: KeyRecords::new(),
            hurried_keys: 0,
            second_letter: SecondLetter::default(),
            erasing: Repeat::new(ERASE_DELAY, ERASE_INTERVAL),
            erases_words: false,
        };
        test.deck.keeps_apart = rules > 1;
        test.deal_up_to(WORDS_AHEAD + WORDS_A_MINUTE * seconds as usize / 60);
        Ok(test)
    }

    fn deal_up_to(&mut self, count: usize) {
        while self.words.len() < count {
            let entry = self.deck.deal(&mut self.random);
            let meaning: Arc<str> = entry.meaning.as_str().into();
            let word = |text: &str| Word {
                wanted: text.chars().collect(),
                typed: Vec::new(),
                meaning: meaning.clone(),
            };
            self.words.extend(entry.word.split(' ').map(word));
        }
    }

    pub fn ticks_left(&self) -> u32 {
        (self.seconds * TICKS_PER_SECOND).saturating_sub(self.watch.elapsed())
    }

    pub fn is_over(&self) -> bool {
        self.ticks_left() == 0
    }

    /// The key that would be right.
    pub fn next_char(&self) -> char {
        let word = &self.words[self.current];
        word.wanted.get(word.typed.len()).copied().unwrap_or(' ')
    }

    /// The speed. It counts wholly right words with their spaces, and the last word if it is right
    /// so far.
    pub fn wpm(&self) -> Hundredths {
        let finished = &self.words[..self.current];
        let last = &self.words[self.current];
        let right = finished.iter().filter(|word| word.is_right()).map(|word| word.typed.len() + 1);
        let begun = if last.wanted.starts_with(&last.typed) { last.typed.len() } else { 0 };
        tally::wpm((right.sum::<usize>() + begun) as u64, self.watch.elapsed())
    }

    /// The characters that are left in the text, right or wrong, with the spaces.
    fn length(&self) -> usize {
        self.words[..=self.current].iter().map(|word| word.typed.len()).sum::<usize>()
            + self.current
    }

    pub fn raw_wpm(&self) -> Hundredths {
        tally::wpm(self.length() as u64, self.watch.elapsed())
    }

    pub fn mark(&self) -> Mark {
        Mark { wpm: self.wpm(), accuracy: self.tally.accuracy() }
    }

    /// Why the speed does not count, if it does not. Fast typists roll a few keys together, so a
    /// test is too quick only if most of its keys were hurried.
    pub fn doubt(&self) -> Option<Doubt> {
        self.watch.doubt(2 * self.hurried_keys > self.tally.hits + self.tally.misses)
    }

    /// A key in the tick at which the time is up comes too late.
    pub fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.watch.now += 1;
        if self.is_over() {
            sounds.push(Sound::Win);
            return;
        }
        for &action in actions {
            self.erasing.follow(action, &[ERASE]);
            match action {
                Action::Char(typed) => {
                    self.erasing.release(ERASE);
                    // No character comes while Ctrl is down, so its release was missed.
                    self.erases_words = false;
                    sounds.extend(self.type_char(typed));
                }
                Action::Press(ERASE) => self.erase(),
                Action::Press(WHOLE_WORD) => self.erases_words = true,
                Action::Release(WHOLE_WORD) => self.erases_words = false,
                Action::Resumed => self.watch.note_pause(),
                _ => {}
            }
        }
        if self.erasing.tick().is_some() {
            self.erase();
        }
    }

    /// A space goes on to the next word. It is a right key where the word's letters end.
    fn type_char(&mut self, typed: char) -> Option<Sound> {
        let wanted = self.next_char();
        let word = &self.words[self.current];
        let is_right = types(typed, wanted);
        let is_full = typed != ' ' && word.typed.len() >= word.wanted.len() + MOST_EXTRA;
        if typed == ' ' && word.typed.is_empty() {
            return None;
        }
        if !is_right && self.second_letter.excuses(typed) {
            return None;
        }
        self.watch.start();
        let time = self.watch.lap().map(|ticks| KeyRecord { clean: 1, ticks, slips: 0 });
        let is_hurried =
            time.and_then(KeyRecord::mean).is_some_and(|time| time < *HUMAN_KEY_TIME.start());
        if is_hurried {
            self.hurried_keys += 1;
        }
        if typed == ' ' {
            self.current += 1;
            self.deal_up_to(self.current + WORDS_AHEAD);
        } else if !is_full {
            self.words[self.current].typed.push(if is_right { wanted } else { typed });
        }
        let record = self.records.entry(wanted).or_default();
        if !is_right {
            record.slips += 1;
            return Some(self.tally.miss(typed, self.watch.now));
        }
        record.add(time.unwrap_or_default());
        self.second_letter.hit(typed, wanted);
        self.tally.hit();
        Some(self.tally.hit_sound(tally::KEYS_A_COMBO))
    }

    /// Takes back a character or the space after a wrong word, and with Ctrl all of that word. A
    /// right word stays.
    fn erase(&mut self) {
        self.second_letter = SecondLetter::default();
        let is_empty = self.words[self.current].typed.pop().is_none();
        if is_empty && self.current > 0 && !self.words[self.current - 1].is_right() {
            self.current -= 1;
        }
        if self.erases_words {
            self.words[self.current].typed.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Speed, raw speed and accuracy after six seconds on `cat dog cat dog …`. `<` is Backspace.
    fn figures(keys: &str) -> [f64; 3] {
        let mut test = Test::new(1, &WordList::Own(vec!["cat dog".into()]), 15, 2).unwrap();
        let erase = vec![Action::Press(ERASE), Action::Release(ERASE)];
        for c in keys.chars() {
            test.tick(
                &if c == '<' { erase.clone() } else { vec![Action::Char(c)] },
                &mut Vec::new(),
            );
        }
        while test.watch.is_running() && test.watch.elapsed() < 6 * TICKS_PER_SECOND {
            test.tick(&[], &mut Vec::new());
        }
        [test.wpm(), test.raw_wpm(), test.tally.accuracy()].map(Hundredths::to_f64)
    }

    #[test]
    fn speed_counts_right_words_and_raw_speed_all_that_is_left_in_the_text() {
        assert_eq!(figures("cat dig"), [8.0, 14.0, 85.71]);
        assert_eq!(figures("cat do"), [12.0, 12.0, 100.0]);
        assert_eq!(figures("cats dog "), [8.0, 18.0, 88.89]);
        assert_eq!(figures("c dog"), [6.0, 10.0, 80.0]);
    }

    #[test]
    fn a_repaired_slip_costs_accuracy_alone() {
        assert_eq!(figures("cat di<og"), [14.0, 14.0, 87.5]);
        assert_eq!(figures("cut <<<at dog"), [14.0, 14.0, 90.0]);
    }

    #[test]
    fn a_right_word_cannot_be_erased_and_spaces_alone_earn_nothing() {
        assert_eq!(figures("cat <<<dog"), [14.0, 14.0, 100.0]);
        assert_eq!(figures("  <  "), [0.0; 3]);
        assert_eq!(figures("cat    "), [8.0, 8.0, 100.0]);
    }

    #[test]
    fn no_word_of_a_list_comes_twice_running() {
        for (seed, count) in (0..40).zip((2..6).cycle()) {
            let list = WordList::Own((0..count).map(|number| format!("w{number}")).collect());
            let words = Test::new(seed, &list, 60, 2).unwrap().words;
            assert!(words.windows(2).all(|pair| pair[0].wanted != pair[1].wanted), "{seed}");
        }
        assert!(Test::new(1, &WordList::Own(vec!["alone".into()]), 15, 2).is_ok());
    }

    #[test]
    fn a_held_backspace_repeats() {
        let mut test = Test::new(1, &WordList::default(), 15, 2).unwrap();
        test.tick(&[Action::Char('#'); 8], &mut Vec::new());
        test.tick(&[Action::Press(ERASE)], &mut Vec::new());
        for _ in 0..ERASE_DELAY + ERASE_INTERVAL {
            test.tick(&[], &mut Vec::new());
        }
        assert_eq!(test.length(), 5);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn speed_never_passes_raw_speed(keys in "[catdog <]{0,300}") {
            let [wpm, raw, accuracy] = figures(&keys);
            prop_assert!(wpm <= raw && raw <= 2.0 * keys.len() as f64 && accuracy <= 100.0);
        }
    }
}
