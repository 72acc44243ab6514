//! The rules of the falling letters.

use fangkuai_kit::{Random, Sound};

use crate::grid::{COLUMNS, Fall, ROWS};
use crate::tally::Tally;

const ALPHABET: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The letters on the field at level 1, and how many each level adds.
const FIRST_LETTERS: u32 = 5;
const MORE_LETTERS: u32 = 2;
/// Ticks a row: 5 s at level 1, 300 ms less at each level, and never under 500 ms.
const SLOWEST: u32 = 300;
const QUICKER: u32 = 18;
const QUICKEST: u32 = 30;
/// A combo sounds after so many hits in a row.
const HITS_A_COMBO: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter {
    pub char: char,
    pub row: usize,
}

/// Where and when a letter was hit.
#[derive(Clone, Copy)]
pub struct Hit {
    pub row: usize,
    pub fall: Fall,
    pub tick: u32,
}

#[derive(Clone)]
pub struct Letters {
    random: Random,
    columns: [Option<Letter>; COLUMNS],
    pub fall: Fall,
    pub level: u32,
    /// Hits that are left until the next level.
    pub to_go: u32,
    pub ticks: u32,
    pub tally: Tally,
    pub over: bool,
    /// The latest hit in each column, and the tick of the latest rise in level.
    pub hits: [Option<Hit>; COLUMNS],
    pub rose_at: Option<u32>,
}

fn letter_count(level: u32) -> u32 {
    (FIRST_LETTERS + MORE_LETTERS * (level - 1)).min(COLUMNS as u32)
}

fn ticks_a_row(level: u32) -> u32 {
    SLOWEST.saturating_sub(QUICKER * (level - 1)).max(QUICKEST)
}

/// The hits that finish a level.
pub fn hits_needed(level: u32) -> u32 {
    letter_count(level) * level
}

impl Letters {
    pub fn new(seed: u64, level: u32) -> Letters {
        let mut game = Letters {
            random: Random::new(seed),
            columns: [None; COLUMNS],
            fall: Fall::after(SLOWEST),
            level,
            to_go: 0,
            ticks: 0,
            tally: Tally::default(),
            over: false,
            hits: [None; COLUMNS],
            rose_at: None,
        };
        game.start_level(None);
        game
    }

    /// Each letter with its column, from the left.
    pub fn letters(&self) -> impl Iterator<Item = (usize, Letter)> {
        self.columns.iter().enumerate().filter_map(|(column, letter)| Some((column, (*letter)?)))
    }

    /// The letter that is nearest to the floor.
    pub fn lowest(&self) -> char {
        let lowest = self.letters().max_by_key(|(_, letter)| (letter.row, letter.char));
        let (_, letter) = lowest.expect("the field is never empty");
        letter.char
    }

    pub fn type_char(&mut self, typed: char) -> Sound {
        let Some((column, letter)) = self.letters().find(|(_, letter)| letter.char == typed) else {
            return self.tally.miss(typed, self.ticks);
        };
        self.columns[column] = None;
        self.hits[column] = Some(Hit { row: letter.row, fall: self.fall, tick: self.ticks });
        self.tally.hit();
        self.to_go -= 1;
        if self.to_go > 0 {
            self.add_letter(Some(typed));
            return self.tally.hit_sound(HITS_A_COMBO);
        }
        self.level += 1;
        self.rose_at = Some(self.ticks);
        self.start_level(Some(typed));
        Sound::LevelUp
    }

    /// Ends a tick. When a letter would fall past the last row, all stay where they are.
    pub fn pass_time(&mut self) -> Option<Sound> {
        self.ticks += 1;
        self.fall.left = self.fall.left.saturating_sub(1);
        if self.fall.left > 0 {
            return None;
        }
        if self.letters().any(|(_, letter)| letter.row == ROWS - 1) {
            self.over = true;
            return Some(Sound::GameOver);
        }
        self.fall = Fall::after(ticks_a_row(self.level));
        for letter in self.columns.iter_mut().flatten() {
            letter.row += 1;
        }
        Some(Sound::Move)
    }

    fn start_level(&mut self, just_typed: Option<char>) {
        self.columns = [None; COLUMNS];
        self.to_go = hits_needed(self.level);
        self.fall = Fall::after(ticks_a_row(self.level));
        for _ in 0..letter_count(self.level) {
            self.add_letter(just_typed);
        }
    }

    /// Puts a new letter at the top of a free column. It is never the one that was just typed,
    /// which would look as if the hit had not counted.
    fn add_letter(&mut self, just_typed: Option<char>) {
        // Whether each ASCII character is ruled out.
        let mut is_taken = [false; 128];
        for (_, letter) in self.letters() {
            is_taken[letter.char as usize] = true;
        }
        if let Some(typed) = just_typed {
            is_taken[typed as usize] = true;
        }
        let letters = ALPHABET.iter().filter(|&&c| !is_taken[usize::from(c)]);
        let char = char::from(*pick(&mut self.random, letters));
        let columns = (0..COLUMNS).filter(|&column| self.columns[column].is_none());
        let column = pick(&mut self.random, columns);
        self.columns[column] = Some(Letter { char, row: 0 });
    }
}

fn pick<T>(random: &mut Random, mut items: impl Iterator<Item = T> + Clone) -> T {
    let nth = random.below(items.clone().count());
    items.nth(nth).expect("there are more letters than columns, and a hit frees a column")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn wait(game: &mut Letters, ticks: u32) {
        for _ in 0..ticks {
            game.pass_time();
        }
    }

    fn rows(game: &Letters) -> Vec<usize> {
        game.letters().map(|(_, letter)| letter.row).collect()
    }

    #[test]
    fn five_letters_fall_a_row_every_five_seconds() {
        let mut game = Letters::new(1, 1);
        wait(&mut game, 299);
        assert_eq!(rows(&game), [0; 5]);
        wait(&mut game, 1);
        assert_eq!(rows(&game), [1; 5]);
    }

    #[test]
    fn the_game_ends_when_a_letter_falls_past_row_14() {
        let mut game = Letters::new(1, 1);
        wait(&mut game, 15 * 300 - 1);
        assert!(!game.over);
        assert_eq!(game.pass_time(), Some(Sound::GameOver));
        assert!(game.over);
        assert_eq!(rows(&game), [14; 5]);
    }

    #[test]
    fn a_hit_swaps_the_letter_for_another_in_the_top_row() {
        let mut game = Letters::new(1, 1);
        wait(&mut game, 300);
        let typed = game.lowest();
        assert_eq!(game.type_char(typed), Sound::Hit);
        assert!(game.letters().all(|(_, letter)| letter.char != typed));
        assert_eq!(rows(&game).iter().sum::<usize>(), 4);
    }

    #[test]
    fn the_other_case_and_other_keys_leave_the_field_alone() {
        let mut game = Letters::new(1, 1);
        game.columns = [None; COLUMNS];
        game.columns[3] = Some(Letter { char: 'q', row: 2 });
        let before = game.columns;
        for typed in ['Q', '1', ' ', 'ｑ', '\0'] {
            assert_eq!(game.type_char(typed), Sound::Miss);
        }
        assert_eq!((game.columns, game.tally.hits, game.tally.misses), (before, 0, 5));
    }

    #[test]
    fn a_new_level_starts_afresh_with_two_more_letters_and_a_quicker_fall() {
        let mut game = Letters::new(1, 1);
        wait(&mut game, 700);
        let sounds = [(); 5].map(|()| game.type_char(game.lowest()));
        assert_eq!(sounds[3..], [Sound::Hit, Sound::LevelUp]);
        assert_eq!((game.level, game.to_go), (2, 14));
        wait(&mut game, 281);
        assert_eq!(rows(&game), [0; 7]);
        wait(&mut game, 1);
        assert_eq!(rows(&game), [1; 7]);
    }

    #[test]
    fn combos_rise_until_a_miss() {
        let mut game = Letters::new(1, 9);
        let mut three = || [(); 3].map(|()| game.type_char(game.lowest()));
        assert_eq!([three(), three()], [1, 2].map(|n| [Sound::Hit, Sound::Hit, Sound::Combo(n)]));
        game.type_char('1');
        assert_eq!([(); 3].map(|()| game.type_char(game.lowest()))[2], Sound::Combo(1));
    }

    #[test]
    fn letters_stop_at_30_and_the_fall_at_half_a_second() {
        assert_eq!([13, 14, 30].map(letter_count), [29, 30, 30]);
        assert_eq!([15, 16, 30].map(ticks_a_row), [48, 30, 30]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 6, rng_seed: RngSeed::Fixed(1), ..Default::default()
        })]

        #[test]
        fn the_field_keeps_its_invariants_through_level_30(seed: u64, stray: char, pause in 0..12u32) {
            let mut game = Letters::new(seed, 1);
            for level in 1..=30 {
                let count = (3 + 2 * level as usize).min(30);
                prop_assert_eq!(rows(&game), vec![0; count]);
                for _ in 0..count * level as usize {
                    let letters: BTreeSet<char> = game.letters().map(|(_, l)| l.char).collect();
                    prop_assert_eq!((game.level, letters.len(), rows(&game).len()), (level, count, count));
                    prop_assert!(letters.iter().all(char::is_ascii_alphabetic));
                    prop_assert!(!game.over && rows(&game).iter().all(|&row| row < 15));
                    if !letters.contains(&stray) {
                        game.type_char(stray);
                    }
                    wait(&mut game, pause);
                    game.type_char(game.lowest());
                }
            }
            prop_assert_eq!(game.level, 31);
        }
    }
}
