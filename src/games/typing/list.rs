//! Word lists: the built-in one, a teacher's, and dealing from either.

use std::collections::HashSet;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::kit::Random;

/// The built-in list, from edition 1 on. Replays name an edition, so a released one never
/// changes: a correction is the next edition.
const EDITIONS: [&str; 1] = [include_str!("english/edition-1.txt")];
/// The longest word that the field holds with a margin.
const LONGEST: usize = 28;
/// The accented letters of the 8×8 font, and the plain letters that also type them.
const ACCENTED: &str = "àáâäåçèéêëìíîïñòóôöùúûüÿÄÅÇÉÑÖÜ";
const PLAIN: &str = "aaaaaceeeeiiiinoooouuuuyAACENOU";
/// What separates words besides white space.
const SEPARATORS: &str = ",;、";
/// Quotation marks, as spreadsheets and word processors put them around words.
const QUOTES: [char; 3] = ['"', '“', '”'];
/// What comes unseen with text that is pasted from a web page or joined from two files.
const INVISIBLE: [char; 3] = ['\u{AD}', '\u{200B}', '\u{FEFF}'];

/// The words of a round, as a replay holds them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WordList {
    /// An edition of the built-in list.
    English(usize),
    Own(Vec<String>),
}

impl Default for WordList {
    fn default() -> WordList {
        WordList::English(EDITIONS.len())
    }
}

impl WordList {
    pub fn is_own(&self) -> bool {
        matches!(self, WordList::Own(_))
    }

    /// At least one word, and each of them playable.
    pub(super) fn words(&self) -> Result<Vec<&str>> {
        match self {
            WordList::English(edition) => {
                let list = edition.checked_sub(1).and_then(|index| EDITIONS.get(index));
                let list = list.with_context(|| format!("no edition {edition} of the words"))?;
                Ok(list.lines().collect())
            }
            WordList::Own(words) => {
                ensure!(!words.is_empty(), "the list of words is empty");
                if let Some((word, fault)) = words.iter().find_map(|w| Some((w, fault(w)?))) {
                    bail!("the word {} {fault}", quoted(word));
                }
                Ok(words.iter().map(String::as_str).collect())
            }
        }
    }
}

/// The letter without its accent.
pub(super) fn plain(c: char) -> char {
    if c.is_ascii() {
        return c;
    }
    ACCENTED.chars().zip(PLAIN.chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1)
}

/// Whether a keystroke is right. Few keyboards have `é`, so `e` will do for it.
pub(super) fn types(typed: char, wanted: char) -> bool {
    typed == wanted || typed == plain(wanted)
}

/// Why a word cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    NotText,
    Character(char),
    TooLong,
    NotAWord,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::NotText => write!(f, "is not UTF-8 text"),
            Fault::Character(c) => write!(f, "has {c:?}, which cannot be typed or drawn"),
            Fault::TooLong => write!(f, "is longer than {LONGEST} characters"),
            Fault::NotAWord => write!(f, "is not a word"),
        }
    }
}

fn fault(word: &str) -> Option<Fault> {
    let is_number = |text: &str| text.chars().all(|c| c.is_ascii_digit());
    let numbers_a_line = word.strip_suffix(['.', ')']).is_some_and(is_number);
    match word.chars().find(|&c| !plain(c).is_ascii_graphic()) {
        Some(char::REPLACEMENT_CHARACTER) => Some(Fault::NotText),
        Some(c) => Some(Fault::Character(c)),
        None if word.chars().count() > LONGEST => Some(Fault::TooLong),
        None if numbers_a_line || !word.chars().any(char::is_alphanumeric) => Some(Fault::NotAWord),
        None => None,
    }
}

/// A word for a message: escaped, and cut if it is far too long.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(2 * LONGEST).collect::<String>())
}

/// A word of a teacher's file that cannot be played.
#[derive(Debug)]
pub struct LeftOut {
    line: usize,
    word: String,
    fault: Fault,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: left out {}: it {}", self.line, quoted(&self.word), self.fault)
    }
}

/// The playable words of a teacher's file and the others, each once and in the file's order.
pub fn read_list(text: &str) -> (Vec<String>, Vec<LeftOut>) {
    let (mut words, mut left_out, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    // NFKC joins accents to their letters, parts a PDF's ligatures and narrows full-width forms.
    let text: String = text.replace(['‘', '’', '´'], "'").replace(INVISIBLE, "").nfkc().collect();
    for (line, text) in (1..).zip(text.lines()) {
        let parts = text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c));
        let parts = parts.map(|part| part.trim_matches(QUOTES));
        for word in parts.filter(|&word| !word.is_empty() && seen.insert(word)) {
            match fault(word) {
                None => words.push(word.to_owned()),
                Some(fault) => left_out.push(LeftOut { line, word: word.to_owned(), fault }),
            }
        }
    }
    (words, left_out)
}

/// Deals every word once, in a random order, before it deals any again.
#[derive(Clone)]
pub(super) struct Deck {
    words: Vec<String>,
    dealt: usize,
}

impl Deck {
    /// `words` is not empty.
    pub fn new(words: &[&str]) -> Deck {
        Deck { words: words.iter().map(|&word| word.to_owned()).collect(), dealt: 0 }
    }

    pub fn deal(&mut self, random: &mut Random) -> &str {
        let next = self.dealt % self.words.len();
        let chosen = next + random.below(self.words.len() - next);
        self.words.swap(next, chosen);
        self.dealt = next + 1;
        &self.words[next]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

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
        let words: HashSet<&str> = list.words().unwrap().into_iter().collect();
        assert!(words.len() > 3000);
        for word in &words {
            assert!((2..=9).contains(&word.len()) && word.bytes().all(|c| c.is_ascii_lowercase()));
        }
        let lines = include_str!("english/left-out.txt").lines().filter(|l| !l.starts_with('#'));
        assert_eq!(lines.flat_map(str::split_whitespace).find(|word| words.contains(word)), None);
    }

    #[test]
    fn lines_commas_spaces_and_spreadsheet_cells_give_the_same_words() {
        for text in [
            "cat\ndon't\nLondon",
            "cat, don't,London,\n",
            "  cat \t don’t\u{A0}London\r\n\r\n",
            "\"cat\";\"don't\";\"London\"",
            "cat，don't、London cat",
            "cat\rdon't\rLondon\r",
            "cat\u{200B}\n\u{FEFF}don't\nLon\u{AD}don",
        ] {
            let (words, left_out) = read_list(text);
            assert_eq!(words, ["cat", "don't", "London"], "{text:?}");
            assert!(left_out.is_empty(), "{text:?}");
        }
    }

    #[test]
    fn loose_accents_ligatures_and_full_width_letters_become_what_they_look_like() {
        let (words, _) = read_list("cafe\u{301} ﬁsh ｃａｔ；it´s");
        assert_eq!(words, ["café", "fish", "cat", "it's"]);
    }

    #[test]
    fn words_that_cannot_be_played_are_named_with_line_and_cause() {
        let text = "1. café\n你好 pneumonoultramicroscopicsilico\n- na\u{FFFD}ve \x1b[2J";
        let (words, left_out) = read_list(text);
        assert_eq!(words, ["café"]);
        assert_eq!(
            left_out.iter().map(LeftOut::to_string).collect::<Vec<_>>(),
            [
                "line 1: left out \"1.\": it is not a word",
                "line 2: left out \"你好\": it has '你', which cannot be typed or drawn",
                "line 2: left out \"pneumonoultramicroscopicsilico\": it is longer than 28 characters",
                "line 3: left out \"-\": it is not a word",
                "line 3: left out \"na\u{FFFD}ve\": it is not UTF-8 text",
                "line 3: left out \"\\u{1b}[2J\": it has '\\u{1b}', which cannot be typed or drawn",
            ]
        );
    }

    #[test]
    fn accented_letters_are_drawn_and_are_typed_with_or_without_their_accent() {
        assert_eq!(ACCENTED.chars().count(), PLAIN.len());
        assert!(ACCENTED.chars().all(crate::bgi::has_glyph));
        assert!(types('é', 'é') && types('e', 'é') && types('U', 'Ü') && types('n', 'ñ'));
        assert!(!types('é', 'e') && !types('E', 'é'));
    }

    #[test]
    fn a_damaged_list_is_refused() {
        let own = |words: &[&str]| WordList::Own(words.iter().map(|&w| w.to_owned()).collect());
        for list in [WordList::English(0), WordList::English(99), own(&[]), own(&["a", ""])] {
            assert!(list.words().is_err(), "{list:?}");
        }
    }

    #[test]
    fn a_deck_deals_every_word_before_any_again() {
        let (mut deck, mut random) = (Deck::new(&["a", "b", "c", "d"]), Random::new(1));
        for _ in 0..5 {
            let mut dealt = [(); 4].map(|()| deck.deal(&mut random).to_owned());
            dealt.sort();
            assert_eq!(dealt, ["a", "b", "c", "d"]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_word_is_dropped_silently(words in prop::collection::hash_set("[a-zé猫я😀+]{1,30}", 0..20)) {
            let text = words.iter().fold(String::new(), |text, word| text + word + ", ");
            let (kept, left_out) = read_list(&text);
            let named = left_out.into_iter().map(|left_out| left_out.word);
            prop_assert_eq!(kept.into_iter().chain(named).collect::<HashSet<_>>(), words);
        }

        #[test]
        fn whatever_is_read_can_be_played_and_reads_the_same_again(
            text in "([ -~\n\té\u{301}’“]|.){0,80}",
        ) {
            let (words, _) = read_list(&format!("word {text}"));
            prop_assert_eq!(&read_list(&words.join("\n")).0, &words);
            prop_assert!(WordList::Own(words).words().is_ok());
        }
    }
}
