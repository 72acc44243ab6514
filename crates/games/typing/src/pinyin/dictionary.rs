//! The readings of characters, from the `pinyin` crate, and of the words in `words.txt`.
//!
//! They are too large for the page's first download. There a worker makes them with
//! [`readings_as_text`] once a list needs them, and the page passes them to [`load_readings`].

use std::collections::HashMap;
use std::sync::OnceLock;

/// In characters.
const LONGEST_WORD: usize = 4;
/// In the text, the characters' own readings come before this line, and `words.txt` after it.
const DIVIDER: &str = "\n\n";

static TEXT: OnceLock<String> = OnceLock::new();
static DICTIONARY: OnceLock<Dictionary> = OnceLock::new();

/// Each map gives syllables with spaces between them.
pub struct Dictionary {
    /// Every reading of a character, the usual one first.
    characters: HashMap<&'static str, &'static str>,
    /// A word's syllables, or the common readings of a character that has several.
    words: HashMap<&'static str, &'static str>,
}

/// The readings of Chinese characters and words, for a build that lacks them.
#[cfg(any(feature = "readings", test))]
pub fn readings_as_text() -> String {
    use pinyin::ToPinyinMulti;

    let line = |c: char| {
        let readings = c.to_pinyin_multi()?.into_iter();
        let keys = readings.map(|reading| super::syllables::typed(reading.plain()));
        Some(format!("{c} {}", keys.collect::<Vec<_>>().join(" ")))
    };
    let lines: Vec<String> = ('〇'..='\u{323AF}').filter_map(line).collect();
    lines.join("\n") + DIVIDER + include_str!("words.txt")
}

/// Takes what `readings_as_text` has made in another build.
pub fn load_readings(text: &str) {
    TEXT.get_or_init(|| text.into());
}

pub fn is_at_hand() -> bool {
    cfg!(any(feature = "readings", test)) || TEXT.get().is_some()
}

impl Dictionary {
    pub fn get() -> Option<&'static Dictionary> {
        #[cfg(any(feature = "readings", test))]
        TEXT.get_or_init(readings_as_text);
        let (characters, words) = TEXT.get()?.split_once(DIVIDER)?;
        let map = |text: &'static str| text.lines().filter_map(|l| l.split_once(' ')).collect();
        Some(
            DICTIONARY
                .get_or_init(|| Dictionary { characters: map(characters), words: map(words) }),
        )
    }

    /// The keys for these characters, and the first character whose reading is a guess. It fails
    /// with a character that has none.
    pub fn read(&self, mut characters: &str) -> Result<(String, Option<char>), char> {
        let (mut keys, mut guessed) = (String::new(), None);
        while let Some(first) = characters.chars().next() {
            let ends = characters.char_indices().map(|(at, c)| at + c.len_utf8());
            let starts = ends.take(LONGEST_WORD).skip(1).map(|end| &characters[..end]);
            let word = starts.filter_map(|start| self.words.get_key_value(start)).last();
            if let Some((word, syllables)) = word {
                keys.extend(syllables.split(' '));
                characters = &characters[word.len()..];
                continue;
            }
            let (alone, rest) = characters.split_at(first.len_utf8());
            let common = self.words.get(alone);
            if common.is_some_and(|readings| readings.contains(' ')) {
                guessed = guessed.or(Some(first));
            }
            let readings = common.or(self.characters.get(alone)).ok_or(first)?;
            keys.extend(readings.split(' ').next());
            characters = rest;
        }
        Ok((keys, guessed))
    }

    /// Whether the keys are these characters in any of their readings.
    pub fn allows(&self, characters: &str, keys: &str) -> bool {
        // What may be left of the keys after the characters so far.
        let mut rests = vec![keys];
        for c in characters.split_inclusive(|_| true) {
            let known = [self.characters.get(c), self.words.get(c), (c == "儿").then_some(&"r")];
            let readings = known.into_iter().flatten().flat_map(|readings| readings.split(' '));
            let after = |reading| rests.iter().filter_map(move |rest| rest.strip_prefix(reading));
            rests = readings.flat_map(after).collect();
            rests.sort_unstable();
            rests.dedup();
        }
        rests.contains(&"")
    }
}
