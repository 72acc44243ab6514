//! Comparing what was written with the word, letter by letter.

use crate::latin::{spelling, types};

/// Which letters of the word and of an attempt correspond. The others are the mistakes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marking {
    /// For each letter of the word, the place of the key that typed it.
    pub word: Vec<Option<usize>>,
    /// For each key, whether it typed a letter of the word.
    pub written: Vec<bool>,
}

/// How many keys from the start of `keys` type this letter, if any do. `ß` takes both of `ss`.
fn keys_for(letter: char, keys: &[char]) -> Option<usize> {
    let first = *keys.first()?;
    match spelling(letter).filter(|plain| plain.len() == 2 && first != letter) {
        Some(plain) => plain.chars().eq(keys.iter().copied().take(2)).then_some(2),
        None => types(first, letter).then_some(1),
    }
}

impl Marking {
    /// Finds the most letters that both have in the same order, so that one letter too many or too
    /// few does not make all the later ones wrong.
    pub fn new(word: &[char], written: &[char]) -> Marking {
        // `shared[w][k]` counts those letters from letter `w` and key `k` on.
        let mut shared = vec![vec![0; written.len() + 1]; word.len() + 1];
        for w in (0..word.len()).rev() {
            for k in (0..written.len()).rev() {
                let keys = keys_for(word[w], &written[k..]);
                let with_this = keys.map_or(0, |keys| 1 + shared[w + 1][k + keys]);
                shared[w][k] = with_this.max(shared[w + 1][k]).max(shared[w][k + 1]);
            }
        }
        let mut marking =
            Marking { word: vec![None; word.len()], written: vec![false; written.len()] };
        let (mut w, mut k) = (0, 0);
        while w < word.len() && k < written.len() {
            match keys_for(word[w], &written[k..]) {
                Some(keys) if shared[w][k] == 1 + shared[w + 1][k + keys] => {
                    marking.word[w] = Some(k);
                    marking.written[k..k + keys].fill(true);
                    (w, k) = (w + 1, k + keys);
                }
                _ if shared[w][k] == shared[w + 1][k] => w += 1,
                _ => k += 1,
            }
        }
        marking
    }

    /// A wrong letter is one mistake, though it leaves a letter over on both sides.
    pub fn mistakes(&self) -> usize {
        let missing = self.word.iter().filter(|key| key.is_none()).count();
        missing.max(self.written.iter().filter(|&&is_right| !is_right).count())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn mark(word: &str, written: &str) -> Marking {
        Marking::new(&Vec::from_iter(word.chars()), &Vec::from_iter(written.chars()))
    }

    #[test]
    fn only_the_letters_that_differ_are_mistakes() {
        let missing = mark("because", "becuse").word.iter().position(Option::is_none);
        assert_eq!(missing, Some(3));
        assert_eq!(mark("until", "untill").written, [true, true, true, true, true, false]);
        for (word, written, mistakes) in [
            ("friend", "freind", 1),
            ("London", "london", 1),
            ("cat", "", 3),
            ("Maßstab", "Massstab", 0),
            ("Maßstab", "Maßstab", 0),
            ("Fuß", "Fus", 1),
            ("café", "cafe", 0),
            ("café", "cafè", 1),
        ] {
            assert_eq!(mark(word, written).mistakes(), mistakes, "{written}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn there_is_no_mistake_just_if_the_two_are_equal(word in "[ab]{1,4}", written in "[ab]{0,4}") {
            prop_assert_eq!(mark(&word, &written).mistakes() == 0, word == written);
        }
    }
}
