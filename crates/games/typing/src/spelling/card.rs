//! A word to spell, and the built-in list of them.

use anyhow::{Context, Result};
use fangkuai_kit::Lang;
use serde::{Deserialize, Serialize};

use crate::latin::plain;
use crate::word::{Entry, characters_in};

/// The built-in list, from the easiest word to the hardest: a word, its meaning in English and that
/// in Chinese on each line. Replays name an edition, so a released one's words never change.
pub const EDITIONS: [&str; 1] = [include_str!("edition-1.txt")];
const MASK: &str = "___";
/// A shorter word is part of too many others to be masked within them.
const MASKED_WITHIN_WORDS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub word: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub meaning: String,
    /// Whether the word is the reading of the characters in the meaning.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pinyin: bool,
}

fn rows(edition: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    edition.lines().filter_map(|line| {
        let mut cells = line.split('\t');
        Some((cells.next()?, cells.next()?, cells.next()?))
    })
}

pub fn built_in(edition: usize) -> Result<Vec<Card>> {
    let text = edition.checked_sub(1).and_then(|index| EDITIONS.get(index));
    let text = text.with_context(|| format!("no edition {edition} of the spelling words"))?;
    let card = |(word, meaning, _): (&str, &str, &str)| Card {
        word: word.into(),
        meaning: meaning.into(),
        pinyin: false,
    };
    Ok(rows(text).map(card).collect())
}

impl Card {
    pub fn new(entry: &Entry, pinyin: bool) -> Card {
        Card { word: entry.word.clone(), meaning: entry.meaning.clone(), pinyin }
    }

    /// Characters that sound alike are different words, while a mended meaning makes no new one.
    pub fn is_same(&self, other: &Card) -> bool {
        (&self.word, self.pinyin) == (&other.word, other.pinyin)
            && (!self.pinyin || characters_in(&self.meaning) == characters_in(&other.meaning))
    }

    /// What a list of missed words calls it.
    pub fn name(&self) -> String {
        if self.pinyin {
            format!("{} {}", characters_in(&self.meaning), self.word)
        } else {
            self.word.clone()
        }
    }

    /// The meaning, in the player's language if it is a built-in one.
    pub fn meaning_in(&self, lang: Lang) -> &str {
        let mut all = EDITIONS.iter().flat_map(|edition| rows(edition));
        match all.find(|&(word, meaning, _)| word == self.word && meaning == self.meaning) {
            Some((_, _, chinese)) if lang == Lang::Zh => chinese,
            _ => &self.meaning,
        }
    }

    /// The same with a gap wherever the word itself stands, as it does in an example sentence.
    pub fn clue(&self, lang: Lang) -> String {
        let fold = |c: char| plain(c).to_ascii_lowercase();
        let word: Vec<char> = self.word.chars().map(fold).collect();
        let meaning: Vec<char> = self.meaning_in(lang).chars().collect();
        let folded: Vec<char> = meaning.iter().copied().map(fold).collect();
        let is_letter = |at: usize| folded.get(at).is_some_and(char::is_ascii_alphabetic);
        let mut clue = String::new();
        let mut at = 0;
        while at < meaning.len() {
            let end = at + word.len();
            let is_plural = folded.get(end) == Some(&'s') && !is_letter(end + 1);
            let is_whole = !is_letter(at.wrapping_sub(1)) && (!is_letter(end) || is_plural);
            if folded[at..].starts_with(&word) && (is_whole || word.len() >= MASKED_WITHIN_WORDS) {
                clue += MASK;
                at = end;
            } else {
                clue.push(meaning[at]);
                at += 1;
            }
        }
        clue
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::word::fault;

    #[test]
    fn a_released_edition_keeps_its_words_and_no_meaning_gives_one_away() {
        let cards = built_in(1).unwrap();
        let bytes = cards.iter().flat_map(|card| card.word.bytes().chain([b' ']));
        let hash = bytes.fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        assert_eq!((cards.len(), hash), (120, 2_571_791_355));
        for card in &cards {
            assert_eq!(fault(&card.word), None);
            assert_eq!(card.clue(Lang::En), card.meaning);
            assert!(!card.clue(Lang::Zh).is_ascii(), "{}", card.word);
        }
    }

    #[test]
    fn a_word_is_masked_in_its_own_meaning() {
        for (word, meaning, clue) in [
            ("cat", "Cats scatter. A cat猫", "___s scatter. A ___猫"),
            ("café", "a CAFE, or cafeteria", "a ___, or ___teria"),
            ("a", "an article: a", "an article: ___"),
        ] {
            let card = Card { word: word.into(), meaning: meaning.into(), pinyin: false };
            assert_eq!(card.clue(Lang::En), clue);
        }
    }
}
