//! The rules of the falling words.

use std::collections::VecDeque;

use anyhow::Result;
use fangkuai_kit::{Random, Sound};

use crate::grid::{COLUMNS, Fall, ROWS};
use crate::latin::{SecondLetter, plain, types};
use crate::list::{Deck, WordList};
use crate::tally::{self, Hundredths, TICKS_PER_MINUTE, Tally};
use crate::word::Entry;

pub const LIVES: u32 = 3;
/// The pace rises by one for a word, by two for a word that is still in the upper third, and
/// drops by a level with a life.
pub const PACE_A_LEVEL: u32 = 10;
const HIGHEST_PACE: u32 = 99 * PACE_A_LEVEL - 1;
const EARLY_ROWS: usize = ROWS / 3;
/// A lost life also sweeps away the words from this row down.
const SWEPT_FROM: usize = ROWS - ROWS / 3;
/// The characters that arrive in a minute at level 1, and how many each level adds.
const FIRST_RATE: u32 = 45;
const MORE_RATE: u32 = 15;
/// The ticks that a row takes at level 1, how many each level takes off, and the fewest.
const SLOWEST: u32 = 72;
const QUICKER: u32 = 3;
const QUICKEST: u32 = 18;
/// Built-in words have at most this many letters, and one more for each level.
const BASE_LENGTH: usize = 3;
/// How many words are dealt in search of one that suits. If none does, the search waits for the
/// next fall.
const TRIES: usize = 40;
/// On a list with meanings, a missed word comes again after this many others.
const WORDS_BEFORE_AGAIN: u32 = 2;
/// More words than ever burst at once.
const GONE_KEPT: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub letters: Vec<char>,
    pub row: usize,
    pub column: usize,
    /// How many of its letters are typed. This is above 0 only in the word that is locked on.
    pub typed: usize,
    pub meaning: String,
    /// Whether a wrong key was pressed while it was locked on.
    slipped: bool,
}

#[derive(Clone)]
pub struct Words {
    random: Random,
    deck: Deck,
    pub own_list: bool,
    pub has_meanings: bool,
    /// The words that are to come again, and how many others come first.
    missed: VecDeque<Entry>,
    until_missed: u32,
    /// Every word that had a slip or was lost, and every letter that had a slip.
    pub all_missed: Vec<String>,
    pub missed_keys: Vec<char>,
    second_letter: SecondLetter,
    /// Oldest first. No two begin with the same letter.
    pub words: Vec<Word>,
    pub fall: Fall,
    until_word: u32,
    pub pace: u32,
    pub lives: u32,
    pub score: u64,
    pub ticks: u32,
    pub tally: Tally,
    /// Finished words, and the characters in them.
    pub finished: u64,
    characters: u64,
    /// Whether the latest key finished a word, so that a space out of habit is no miss.
    space_is_free: bool,
    /// Words finished since the latest miss or lost life.
    pub streak: u32,
    /// The latest words that were finished or swept away, each with its place and its tick.
    pub gone: VecDeque<(Word, Fall, u32)>,
    /// The ticks of the latest new level and lost life.
    pub rose_at: Option<u32>,
    pub lost_at: Option<u32>,
}

impl Words {
    pub fn new(seed: u64, list: &WordList) -> Result<Words> {
        let mut game = Words {
            random: Random::new(seed),
            deck: Deck::new(list.entries()?),
            own_list: list.is_own(),
            has_meanings: list.has_meanings(),
            missed: VecDeque::new(),
            until_missed: WORDS_BEFORE_AGAIN,
            all_missed: Vec::new(),
            missed_keys: Vec::new(),
            second_letter: SecondLetter::default(),
            words: Vec::new(),
            fall: Fall::after(SLOWEST),
            until_word: 0,
            pace: 0,
            lives: LIVES,
            score: 0,
            ticks: 0,
            tally: Tally::default(),
            finished: 0,
            characters: 0,
            space_is_free: false,
            streak: 0,
            gone: VecDeque::new(),
            rose_at: None,
            lost_at: None,
        };
        game.add_word();
        Ok(game)
    }

    pub fn level(&self) -> u32 {
        1 + self.pace / PACE_A_LEVEL
    }

    pub fn wpm(&self) -> Hundredths {
        tally::wpm(self.characters, self.ticks)
    }

    pub fn type_char(&mut self, typed: char) -> Option<Sound> {
        let space_is_free = self.space_is_free;
        self.space_is_free = false;
        if space_is_free && typed == ' ' {
            return None;
        }
        let goes_on = |word: &Word| types(typed, word.letters[word.typed]);
        let locked = self.words.iter().position(|word| word.typed > 0);
        let aim = locked.or_else(|| self.words.iter().position(goes_on));
        let Some(index) = aim.filter(|&index| goes_on(&self.words[index])) else {
            if self.second_letter.excuses(typed) {
                return None;
            }
            if let Some(index) = locked {
                let word = &mut self.words[index];
                word.slipped = true;
                self.missed_keys.push(word.letters[word.typed]);
            }
            self.streak = 0;
            return Some(self.tally.miss(typed, self.ticks));
        };
        self.tally.hit();
        let word = &mut self.words[index];
        self.second_letter.hit(typed, word.letters[word.typed]);
        word.typed += 1;
        Some(if word.typed < word.letters.len() { Sound::Hit } else { self.finish(index) })
    }

    /// Gives up the word that is locked on, so that another can be begun.
    pub fn let_go(&mut self) {
        for word in &mut self.words {
            word.typed = 0;
        }
    }

    fn finish(&mut self, index: usize) -> Sound {
        let word = self.words.remove(index);
        let level = self.level();
        if word.slipped {
            self.bring_again(&word);
        }
        self.finished += 1;
        self.characters += word.letters.len() as u64;
        self.score += word.letters.len() as u64 * u64::from(level);
        let steps = if word.row < EARLY_ROWS { 2 } else { 1 };
        self.pace = (self.pace + steps).min(HIGHEST_PACE);
        self.space_is_free = true;
        self.streak += 1;
        self.note_gone(word);
        if self.level() == level {
            return if self.streak > 1 { tally::combo(self.streak - 1) } else { Sound::Clear };
        }
        self.rose_at = Some(self.ticks);
        Sound::LevelUp
    }

    fn note_gone(&mut self, word: Word) {
        self.gone.push_front((word, self.fall, self.ticks));
        self.gone.truncate(GONE_KEPT);
    }

    fn bring_again(&mut self, word: &Word) {
        let entry = Entry { word: word.letters.iter().collect(), meaning: word.meaning.clone() };
        self.all_missed.push(entry.word.clone());
        if self.has_meanings && !self.missed.contains(&entry) {
            self.missed.push_back(entry);
        }
    }

    /// The word whose meaning is shown: the one that is locked on, or else the lowest.
    pub fn current(&self) -> Option<&Word> {
        self.words.iter().find(|word| word.typed > 0).or(self.words.first())
    }

    /// Ends a tick. A new word comes when it is due, and at once to an empty field.
    pub fn pass_time(&mut self) -> Option<Sound> {
        self.ticks += 1;
        self.fall.left -= 1;
        self.until_word -= 1;
        let sound = if self.fall.left == 0 { self.fall() } else { None };
        if self.lives > 0 && (self.until_word == 0 || self.words.is_empty()) {
            self.add_word();
        }
        sound
    }

    fn fall(&mut self) -> Option<Sound> {
        let landed = self.words.iter().any(|word| word.row == ROWS - 1);
        if landed {
            self.lives -= 1;
            self.lost_at = Some(self.ticks);
            if self.lives == 0 {
                return Some(Sound::GameOver);
            }
            let swept: Vec<Word> =
                self.words.extract_if(.., |word| word.row >= SWEPT_FROM).collect();
            for word in swept {
                self.bring_again(&word);
                self.note_gone(word);
            }
            self.streak = 0;
            self.pace = self.pace.saturating_sub(PACE_A_LEVEL);
        }
        for word in &mut self.words {
            word.row += 1;
        }
        self.fall = Fall::after(SLOWEST.saturating_sub(QUICKER * (self.level() - 1)).max(QUICKEST));
        landed.then_some(Sound::Land)
    }

    /// Puts a word in the top row, or tries again after the next fall.
    fn add_word(&mut self) {
        self.until_word = self.fall.left;
        let Some(entry) = self.next_word() else { return };
        let letters: Vec<char> = entry.word.chars().collect();
        let Some(column) = self.room_for(letters.len()) else { return };
        let rate = FIRST_RATE + MORE_RATE * (self.level() - 1);
        self.until_word = (letters.len() as u32 * TICKS_PER_MINUTE as u32).div_ceil(rate);
        self.until_missed = match self.missed.front() {
            Some(missed) if *missed != entry => self.until_missed.saturating_sub(1),
            _ => WORDS_BEFORE_AGAIN,
        };
        self.missed.retain(|missed| *missed != entry);
        let meaning = entry.meaning;
        self.words.push(Word { letters, row: 0, column, typed: 0, meaning, slipped: false });
    }

    /// Deals a word whose first letter no word on the field has. The last try may be too long for
    /// the level, so that an empty field always gets a word.
    fn next_word(&mut self) -> Option<Entry> {
        let is_free = |entry: &Entry| {
            let first = entry.word.chars().next().map(plain);
            self.words.iter().all(|word| Some(plain(word.letters[0])) != first)
        };
        if self.until_missed == 0
            && let Some(missed) = self.missed.front()
            && is_free(missed)
        {
            return Some(missed.clone());
        }
        let longest = if self.own_list { usize::MAX } else { BASE_LENGTH + self.level() as usize };
        for tries_left in (0..TRIES).rev() {
            let entry = self.deck.deal(&mut self.random);
            if is_free(entry) && (entry.word.len() <= longest || tries_left == 0) {
                return Some(entry.clone());
            }
        }
        None
    }

    /// A column where a word of this length touches no other in the top row.
    fn room_for(&mut self, length: usize) -> Option<usize> {
        let is_clear = |&column: &usize| {
            let mut top = self.words.iter().filter(|word| word.row == 0);
            top.all(|word| {
                column + length < word.column || word.column + word.letters.len() < column
            })
        };
        let mut columns = (0..=COLUMNS - length).filter(is_clear);
        columns.nth(self.random.below(columns.clone().count()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn built_in(seed: u64) -> Words {
        Words::new(seed, &WordList::default()).unwrap()
    }

    /// A game with these words on these rows.
    fn with(words: &[(&str, usize)]) -> Words {
        let word = |&(text, row): &(&str, usize)| Word {
            letters: text.chars().collect(),
            row,
            column: 0,
            typed: 0,
            meaning: String::new(),
            slipped: false,
        };
        Words { words: words.iter().map(word).collect(), ..built_in(1) }
    }

    fn type_text(game: &mut Words, text: &str) {
        for typed in text.chars() {
            game.type_char(typed);
        }
    }

    fn typed(game: &Words) -> Vec<usize> {
        game.words.iter().map(|word| word.typed).collect()
    }

    /// Types the lowest word with a key every `pause` ticks, until the game is over.
    fn play_out(pause: u32) -> Words {
        let mut game = built_in(7);
        while game.lives > 0 {
            let aim = game.words.iter().find(|word| word.typed > 0).unwrap_or(&game.words[0]);
            if game.ticks.is_multiple_of(pause) {
                game.type_char(aim.letters[aim.typed]);
            }
            game.pass_time();
        }
        game
    }

    #[test]
    fn the_first_letter_locks_on_until_the_word_is_finished_or_let_go() {
        let mut game = with(&[("cat", 9), ("dog", 6)]);
        type_text(&mut game, "dco");
        assert_eq!((typed(&game), game.tally.misses), (vec![0, 2], 1));
        game.let_go();
        type_text(&mut game, "c");
        assert_eq!(typed(&game), [1, 0]);
        type_text(&mut game, "at");
        assert_eq!((typed(&game), game.score), (vec![0], 3));
    }

    #[test]
    fn one_space_after_a_word_is_no_miss() {
        let mut game = with(&[("cat", 9), ("dog", 6)]);
        type_text(&mut game, "cat  d ");
        assert_eq!((game.tally.hits, game.tally.misses), (4, 2));
    }

    #[test]
    fn a_word_caught_early_quickens_the_pace_twice_as_much() {
        let mut game = with(&[("cat", 5), ("dog", 4)]);
        type_text(&mut game, "cat");
        assert_eq!(game.pace, 1);
        type_text(&mut game, "dog");
        assert_eq!(game.pace, 3);
    }

    #[test]
    fn a_landing_costs_one_life_sweeps_the_low_words_and_eases_the_pace() {
        let mut game =
            Words { pace: 25, ..with(&[("cat", 14), ("hen", 14), ("dog", 10), ("pig", 9)]) };
        assert_eq!(game.fall(), Some(Sound::Land));
        assert_eq!((game.lives, game.level(), game.words.len(), game.words[0].row), (2, 2, 1, 10));
    }

    #[test]
    fn a_quicker_typist_meets_quicker_words_and_everyone_loses_in_the_end() {
        let levels = [90, 30, 10].map(|pause| play_out(pause).level());
        assert!(levels[0] < levels[1] && levels[1] < levels[2], "{levels:?}");
    }

    #[test]
    fn on_a_list_with_meanings_a_word_with_a_slip_comes_again_after_two_others() {
        let pairs = (0..500).map(|number| (format!("w{number}"), "a meaning".to_owned()));
        let mut game = Words::new(1, &WordList::Vocabulary(pairs.collect())).unwrap();
        let seen = ["#", "", "", "", "", "", ""].map(|slip| {
            let word: String = game.words[0].letters.iter().collect();
            type_text(&mut game, &format!("w{slip}{}", &word[1..]));
            game.pass_time();
            word
        });
        assert_eq!(seen[3], seen[0]);
        assert_eq!(seen.iter().collect::<BTreeSet<_>>().len(), 6);
    }

    #[test]
    fn words_that_all_begin_alike_come_one_at_a_time() {
        let list = WordList::Own(vec!["école".into(), "eau".into(), "et".into()]);
        let mut game = Words::new(1, &list).unwrap();
        while game.lives > 0 {
            assert_eq!(game.words.len(), 1);
            game.pass_time();
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 24, rng_seed: RngSeed::Fixed(1), ..Default::default()
        })]

        #[test]
        fn words_stay_on_the_field_apart_and_with_different_first_letters(
            seed: u64,
            list in prop::collection::vec("[a-h]{1,28}", 1..30),
            pace in 0..=HIGHEST_PACE,
            keys in "[a-h ]{300}",
        ) {
            let mut game = Words { pace, ..Words::new(seed, &WordList::Own(list)).unwrap() };
            for typed in keys.chars().cycle().take(2000) {
                game.type_char(typed);
                game.pass_time();
                if game.lives == 0 {
                    break;
                }
                let mut cells = BTreeSet::new();
                for word in &game.words {
                    let end = word.column + word.letters.len();
                    prop_assert!(word.row < ROWS && end <= COLUMNS);
                    prop_assert!((word.column..=end).all(|column| cells.insert((word.row, column))));
                }
                let firsts: BTreeSet<char> = game.words.iter().map(|word| word.letters[0]).collect();
                prop_assert!(!firsts.is_empty() && firsts.len() == game.words.len());
                prop_assert!(game.words.iter().filter(|word| word.typed > 0).count() <= 1);
            }
        }
    }
}
