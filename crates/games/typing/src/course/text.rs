//! Making a lesson's text: a drill of its new keys, then words or sentences that use them.

use anyhow::Result;
use fangkuai_kit::Random;

use super::plan::{self, Stage, Step, Topic};
use crate::layout::{self, HOME_COLUMNS, HOME_ROW, Layout, Place};
use crate::list::WordList;

/// Replays depend on this edition of the words and on the sentences, so neither may change.
const WORDS: WordList = WordList::English(1);
const SENTENCES: &str = include_str!("sentences.txt");
/// The least length of the very first lesson, in characters.
const FIRST_LENGTH: usize = 36;
const LONGEST_WORD: usize = 5;
/// With fewer real words than this, made-up groups of letters fill the lesson.
const ENOUGH_WORDS: usize = 6;

struct Writer<'a> {
    step: Step,
    layout: Layout,
    new: Vec<char>,
    known: Vec<char>,
    random: &'a mut Random,
}

/// The least length of a stage's lessons, in characters.
fn least_length(stage: Stage) -> usize {
    match stage {
        Stage::HomeRow => 45,
        Stage::TopRow | Stage::BottomRow | Stage::Capitals => 55,
        Stage::Punctuation => 70,
        Stage::Digits => 50,
    }
}

pub fn for_lesson(lesson: usize, layout: Layout, random: &mut Random) -> Result<String> {
    let step = plan::step(lesson);
    let new = step.new_keys(layout);
    let known = plan::known_keys(lesson, layout);
    let mut writer =
        Writer { step, layout, new: new.chars().collect(), known: known.chars().collect(), random };
    let length = if lesson == 0 { FIRST_LENGTH } else { least_length(step.stage) };
    let mut text = writer.drill().join(" ");
    let mut pool = writer.practice()?.into_iter();
    let lacks_a_key = |text: &str| new.chars().any(|key| !text.contains(key));
    while text.chars().count() < length || lacks_a_key(&text) {
        let next = pool.next().unwrap_or_else(|| writer.group());
        if !text.is_empty() {
            text.push(' ');
        }
        text += &next;
    }
    Ok(text)
}

impl Writer<'_> {
    /// The key that the finger of `c` rests on.
    fn home_of(&self, c: char) -> char {
        let finger = layout::stroke(self.layout, c).map(|stroke| stroke.key.hand_and_finger());
        let is_home = |&column: &usize| {
            Some(Place::Key { row: HOME_ROW, column }.hand_and_finger()) == finger
        };
        let column = HOME_COLUMNS.into_iter().find(is_home);
        column.map_or(c, |column| layout::character(self.layout, HOME_ROW, column))
    }

    /// Each new key alone, then from the key that its finger rests on and back.
    fn drill(&mut self) -> Vec<String> {
        let reach = |&c: &char| match self.home_of(c) {
            home if home == c => format!("{c}{c}"),
            home => format!("{home}{c}{home}"),
        };
        match self.step.topic {
            Topic::Review => Vec::new(),
            Topic::Capitals(_) => {
                let home = HOME_COLUMNS.map(|at| layout::character(self.layout, HOME_ROW, at));
                let is_new = |c: &char| self.new.contains(&c.to_ascii_uppercase());
                home.into_iter()
                    .filter(is_new)
                    .map(|c| format!("{}{c}", c.to_ascii_uppercase()))
                    .collect()
            }
            Topic::Characters(_) if self.step.stage == Stage::Punctuation => {
                self.new.iter().map(reach).collect()
            }
            Topic::Pair(_) | Topic::Characters(_) => {
                let alone = self.new.iter().map(|c| c.to_string().repeat(4));
                alone.chain(self.new.iter().map(reach)).collect()
            }
        }
    }

    /// Words or sentences of known keys, in the order in which they are taken.
    fn practice(&mut self) -> Result<Vec<String>> {
        let entries = WORDS.entries()?;
        let words =
            entries.iter().map(|entry| entry.word.as_str()).filter(|w| w.len() <= LONGEST_WORD);
        let pool: Vec<String> = match self.step.stage {
            Stage::Capitals => words.map(|word| word[..1].to_uppercase() + &word[1..]).collect(),
            Stage::Digits if self.step.topic != Topic::Review => Vec::new(),
            Stage::Punctuation | Stage::Digits => SENTENCES.lines().map(String::from).collect(),
            _ => words.map(String::from).collect(),
        };
        let is_known = |text: &String| text.chars().all(|c| c == ' ' || self.known.contains(&c));
        let mut pool: Vec<String> = pool.into_iter().filter(is_known).collect();
        self.random.shuffle(&mut pool);
        // The keys take turns, so that a common letter does not crowd out a rare one.
        let mut keys = self.keys_to_practise();
        self.random.shuffle(&mut keys);
        let mut chosen = Vec::new();
        for &key in keys.iter().cycle().take(keys.len().max(30)) {
            let found = pool.iter().position(|text| text.contains(key));
            let is_scarce = pool.len() < ENOUGH_WORDS && chosen.len() % 2 == 0;
            chosen.push(match found {
                Some(at) if !is_scarce || self.step.stage == Stage::Punctuation => {
                    pool.swap_remove(at)
                }
                _ if !key.is_alphanumeric() && pool.len() >= ENOUGH_WORDS => {
                    format!("{}{key}", pool.swap_remove(0))
                }
                _ => self.group_with(key),
            });
        }
        Ok(chosen)
    }

    /// The new keys or, in a review, those of the stage so far.
    fn keys_to_practise(&self) -> Vec<char> {
        if !self.new.is_empty() {
            return self.new.clone();
        }
        let stage = plan::steps().filter(|step| step.stage == self.step.stage);
        let keys: String = stage.map(|step| step.new_keys(self.layout)).collect();
        keys.chars().filter(|c| self.known.contains(c)).collect()
    }

    fn group(&mut self) -> String {
        let keys = self.keys_to_practise();
        let key = keys[self.random.below(keys.len())];
        self.group_with(key)
    }

    /// `key` and another known digit or small letter, twice each in any order. More letters than two
    /// would make rude words by chance.
    fn group_with(&mut self, key: char) -> String {
        if key.is_uppercase() {
            return [key, key.to_ascii_lowercase()].iter().collect();
        }
        let is_alike = |c: &char| {
            if key.is_ascii_digit() { c.is_ascii_digit() } else { c.is_ascii_lowercase() }
        };
        let others: Vec<char> =
            self.known.iter().copied().filter(is_alike).filter(|&c| c != key).collect();
        let other = others[self.random.below(others.len())];
        let mut group = [key, key, other, other];
        self.random.shuffle(&mut group);
        group.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(seed: u64) -> impl Iterator<Item = (Layout, usize, String)> {
        let lessons = Layout::ALL.into_iter().flat_map(|l| (0..plan::LESSONS).map(move |n| (l, n)));
        lessons.map(move |(layout, lesson)| {
            (layout, lesson, for_lesson(lesson, layout, &mut Random::new(seed)).unwrap())
        })
    }

    #[test]
    fn every_lesson_is_short_practises_its_new_keys_and_uses_none_that_is_still_to_come() {
        for (layout, lesson, text) in (1..=3).flat_map(texts) {
            let (step, known) = (plan::step(lesson), plan::known_keys(lesson, layout) + " ");
            assert!((FIRST_LENGTH..=120).contains(&text.len()), "{text}");
            assert!(text.chars().all(|c| known.contains(c)), "{layout:?} {lesson}: {text}");
            assert!(text.split(' ').all(|word| !word.is_empty()), "{text}");
            let uses =
                step.new_keys(layout).chars().map(|c| text.matches(c).count()).collect::<Vec<_>>();
            match step.topic {
                Topic::Capitals(_) => assert!(uses.iter().all(|&count| count >= 1), "{text}"),
                _ => assert!(uses.iter().all(|&count| count >= 2), "{text}"),
            }
        }
    }

    /// Every stored replay of the course depends on these texts.
    #[test]
    fn released_lessons_never_change() {
        let bytes = texts(1).flat_map(|(.., text)| text.into_bytes());
        let all = bytes.chain(SENTENCES.lines().flat_map(str::bytes));
        assert_eq!(
            all.fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())),
            1_875_931_043
        );
    }
}
