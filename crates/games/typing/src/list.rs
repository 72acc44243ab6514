//! The words of a round: the built-in list or a teacher's, and dealing from either.

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail, ensure};
use fangkuai_kit::Random;
use serde::{Deserialize, Serialize};

use super::word::{Entry, LONGEST, LONGEST_MEANING, fault};

/// The built-in list, from edition 1 on. Replays name an edition, so a released one never
/// changes: a correction is the next edition.
const EDITIONS: [&str; 1] = [include_str!("english/edition-1.txt")];
/// The editions as entries, made once and shared by all rounds.
static BUILT_IN: LazyLock<[Arc<[Entry]>; EDITIONS.len()]> = LazyLock::new(|| {
    let entry = |word: &str| Entry { word: word.into(), meaning: String::new() };
    EDITIONS.map(|list| list.lines().map(entry).collect())
});

/// The words of a round, as a replay holds them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WordList {
    /// An edition of the built-in list.
    English(usize),
    Own(Vec<String>),
    /// A teacher's words, each with its meaning or an empty text.
    Vocabulary(Vec<(String, String)>),
    /// Readings, each with its Chinese characters and then any meaning.
    Pinyin(Vec<(String, String)>),
}

impl Default for WordList {
    fn default() -> WordList {
        WordList::English(EDITIONS.len())
    }
}

impl WordList {
    pub fn of(entries: &[Entry], is_pinyin: bool) -> WordList {
        let entries = entries.iter().cloned();
        let pairs = entries.clone().map(|entry| (entry.word, entry.meaning));
        if is_pinyin {
            WordList::Pinyin(pairs.collect())
        } else if entries.clone().any(|entry| !entry.meaning.is_empty()) {
            WordList::Vocabulary(pairs.collect())
        } else {
            WordList::Own(entries.map(|entry| entry.word).collect())
        }
    }

    pub fn is_pinyin(&self) -> bool {
        matches!(self, WordList::Pinyin(_))
    }

    pub fn is_own(&self) -> bool {
        !matches!(self, WordList::English(_))
    }

    pub fn has_meanings(&self) -> bool {
        matches!(self, WordList::Vocabulary(_) | WordList::Pinyin(_))
    }

    /// The words, checked: there is at least one, and each can be played.
    pub fn entries(&self) -> Result<Arc<[Entry]>> {
        let entry =
            |word: &str, meaning: &str| Entry { word: word.into(), meaning: meaning.into() };
        let entries: Arc<[Entry]> = match self {
            WordList::English(edition) => {
                let list = edition.checked_sub(1).and_then(|index| BUILT_IN.get(index));
                return list.cloned().with_context(|| format!("no edition {edition} of the words"));
            }
            WordList::Own(words) => words.iter().map(|word| entry(word, "")).collect(),
            WordList::Vocabulary(pairs) | WordList::Pinyin(pairs) => {
                pairs.iter().map(|(word, meaning)| entry(word, meaning)).collect()
            }
        };
        ensure!(!entries.is_empty(), "the list of words is empty");
        let is_damaged = |entry: &&Entry| {
            fault(&entry.word).is_some() || entry.meaning.chars().count() > LONGEST_MEANING
        };
        if let Some(Entry { word, .. }) = entries.iter().find(is_damaged) {
            bail!(
                "the word {:?} cannot be played",
                word.chars().take(2 * LONGEST).collect::<String>()
            );
        }
        Ok(entries)
    }
}

/// Deals every word once, in a random order, before it deals any again.
#[derive(Clone)]
pub struct Deck {
    entries: Arc<[Entry]>,
    order: Vec<u32>,
    dealt: usize,
    /// Whether the word that ends one deal never begins the next.
    pub keeps_apart: bool,
}

impl Deck {
    /// `entries` is not empty.
    pub fn new(entries: Arc<[Entry]>) -> Deck {
        Deck { order: (0..entries.len() as u32).collect(), entries, dealt: 0, keeps_apart: false }
    }

    pub fn deal(&mut self, random: &mut Random) -> &Entry {
        let next = self.dealt % self.order.len();
        let is_reshuffled = next == 0 && self.dealt > 1;
        // The word that was dealt last lies at the end.
        let choices = self.order.len() - next - usize::from(is_reshuffled && self.keeps_apart);
        self.order.swap(next, next + random.below(choices));
        self.dealt = next + 1;
        &self.entries[self.order[next] as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn released_editions_never_change() {
        let hash = |list: &str| {
            let bytes = list.lines().flat_map(|word| word.bytes().chain([b' ']));
            bytes.fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
        };
        assert_eq!(EDITIONS.map(hash), [3_311_881_931]);
    }

    #[test]
    fn the_built_in_words_are_plain_and_none_is_one_of_those_left_out() {
        let list = WordList::default();
        let entries = list.entries().unwrap();
        let words: HashSet<&str> = entries.iter().map(|entry| entry.word.as_str()).collect();
        assert!(words.len() > 3000);
        for word in &words {
            assert!((2..=9).contains(&word.len()) && word.bytes().all(|c| c.is_ascii_lowercase()));
        }
        let lines = include_str!("english/left-out.txt").lines().filter(|l| !l.starts_with('#'));
        assert_eq!(lines.flat_map(str::split_whitespace).find(|word| words.contains(word)), None);
    }

    fn own(words: &[&str]) -> WordList {
        WordList::Own(words.iter().map(|&word| word.to_owned()).collect())
    }

    #[test]
    fn a_damaged_list_is_refused() {
        let lists =
            [WordList::English(0), WordList::English(99), own(&[]), own(&["a", ""]), own(&[" a"])];
        for list in lists {
            assert!(list.entries().is_err(), "{list:?}");
        }
    }

    #[test]
    fn a_deck_deals_every_word_before_any_again() {
        let mut deck = Deck::new(own(&["a", "b", "c", "d"]).entries().unwrap());
        let mut random = Random::new(1);
        for _ in 0..5 {
            let mut dealt = [(); 4].map(|()| deck.deal(&mut random).word.clone());
            dealt.sort();
            assert_eq!(dealt, ["a", "b", "c", "d"]);
        }
    }
}
