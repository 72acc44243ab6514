//! The Latin letters beyond ASCII: which can be played, and which keys type them.

use fangkuai_kit::unicode::{Form, normalized};

/// The characters that are not an ASCII letter with accents, each with the ASCII letters that
/// spell it. `letters.txt` has their shapes.
const SPELLED: [(char, &str); 33] = [
    ('ß', "ss"),
    ('ẞ', "SS"),
    ('æ', "ae"),
    ('Æ', "AE"),
    ('œ', "oe"),
    ('Œ', "OE"),
    ('þ', "th"),
    ('Þ', "TH"),
    ('ø', "o"),
    ('Ø', "O"),
    ('đ', "d"),
    ('Đ', "D"),
    ('ð', "d"),
    ('Ð', "D"),
    ('ł', "l"),
    ('Ł', "L"),
    ('ħ', "h"),
    ('Ħ', "H"),
    ('ŋ', "n"),
    ('Ŋ', "N"),
    ('ŧ', "t"),
    ('Ŧ', "T"),
    ('ə', "e"),
    ('Ə', "E"),
    ('ʒ', "z"),
    ('Ʒ', "Z"),
    ('ǥ', "g"),
    ('Ǥ', "G"),
    ('ı', "i"),
    ('ĸ', "k"),
    ('¿', "?"),
    ('¡', "!"),
    ('·', "."),
];

/// A character's base letter, and the accents on it as combining characters.
pub fn take_apart(c: char) -> (char, Vec<char>) {
    let mut parts =
        Vec::from_iter(normalized(c.encode_utf8(&mut [0; 4]), Form::Decomposed).chars());
    (parts.remove(0), parts)
}

/// The ASCII letters that spell a character which is no letter with accents.
pub fn spelling(c: char) -> Option<&'static str> {
    let (_, letters) = SPELLED.iter().find(|&&(letter, _)| letter == c)?;
    Some(letters)
}

/// The ASCII key that stands in for a Latin letter. Any other character is returned as it is.
pub fn plain(c: char) -> char {
    // This runs for every character of a list. The two ranges hold most other scripts, and no
    // character with a Latin base.
    if c.is_ascii() || matches!(c, '\u{400}'..='\u{1dff}' | '\u{3000}'..='\u{d7ff}') {
        return c;
    }
    let (base, _) = take_apart(c);
    let key = spelling(base).and_then(|letters| letters.chars().next()).unwrap_or(base);
    if key.is_ascii_alphabetic() || spelling(c).is_some() { key } else { c }
}

/// Whether a character can be typed and drawn.
pub fn is_playable(c: char) -> bool {
    plain(c).is_ascii_graphic()
}

/// Whether a keystroke is right. Few keyboards have `é`, so `e` will do for it. Romanian keyboards
/// give either a comma or a cedilla below, so these count as one.
pub fn types(typed: char, wanted: char) -> bool {
    let alike = |pair: &str| pair.contains(typed) && pair.contains(wanted);
    typed == wanted || typed == plain(wanted) || ["șş", "ȘŞ", "țţ", "ȚŢ"].into_iter().any(alike)
}

/// Lets `ss` type `ß` and `oe` type `œ`: the first key is the hit, and the second costs nothing.
#[derive(Clone, Copy, Default)]
pub struct SecondLetter {
    /// The key that may follow without counting as a miss.
    free: Option<char>,
}

impl SecondLetter {
    /// Notes a right keystroke.
    pub fn hit(&mut self, typed: char, wanted: char) {
        let second = spelling(wanted).and_then(|text| text.chars().nth(1));
        if second.is_some() && typed != wanted {
            self.free = second;
        } else if self.free != Some(typed) {
            // The free key stays free if it was itself a hit. In `Maßstab` the second `s` is taken
            // for the next letter, and the third is the free one.
            self.free = None;
        }
    }

    /// Whether a keystroke that is not the next letter is the free one.
    pub fn excuses(&mut self, typed: char) -> bool {
        self.free.take().is_some_and(|free| free.eq_ignore_ascii_case(&typed))
    }
}

/// The letters beyond ASCII of Europe's alphabets, in lower case.
#[cfg(test)]
pub const EUROPEAN: &str = "àáâãäåāăąæǽçćĉċčďđðèéêëēĕėęěəĝğġģǧǥĥħȟìíîïĩīĭįıĵķǩĺļľłñńņňŋòóôõöøǿōŏőœŕŗř\
                            śŝşšșßţťŧțþùúûüũūŭůűųŵẁẃẅýÿŷỳźżžʒǯḃḋḟṁṗṡṫǟḑȯȱȭȫ";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_european_letter_has_an_ascii_key_of_its_own_case() {
        for small in EUROPEAN.chars() {
            assert!(plain(small).is_ascii_lowercase(), "{small}");
            assert!(small.to_uppercase().all(|c| plain(c).is_ascii_uppercase()), "{small}");
        }
        assert_eq!("İẞ¿".chars().map(plain).collect::<String>(), "IS?");
        assert!(!"я猫αй≠😀\u{301}\u{1b} ".chars().any(is_playable));
    }

    #[test]
    fn no_accented_latin_letter_is_passed_over_as_another_script() {
        for c in '\0'..='\u{ffff}' {
            let (base, _) = take_apart(c);
            assert!(!base.is_ascii_alphabetic() || plain(c) == base, "{c}");
        }
    }

    #[test]
    fn a_letter_is_typed_with_or_without_its_accent() {
        assert!(types('é', 'é') && types('e', 'é') && types('U', 'Ü') && types('l', 'ł'));
        assert!(types('ş', 'ș') && !types('é', 'e') && !types('E', 'é') && !types('è', 'é'));
    }

    #[test]
    fn the_second_letter_of_a_double_letter_is_free_once() {
        let mut second = SecondLetter::default();
        second.hit('s', 'ß');
        assert!(second.excuses('s') && !second.excuses('s'));
        second.hit('œ', 'œ');
        assert!(!second.excuses('e'));
    }
}
