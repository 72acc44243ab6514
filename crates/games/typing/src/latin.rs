//! The Latin letters beyond ASCII: which can be played, and which keys type them.

use unicode_normalization::char::decompose_canonical;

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
    let mut parts = Vec::new();
    decompose_canonical(c, |part| parts.push(part));
    (parts.remove(0), parts)
}

fn spelling(c: char) -> Option<&'static str> {
    SPELLED.iter().find(|pair| pair.0 == c).map(|pair| pair.1)
}

/// The ASCII key that stands in for a Latin letter. Any other character is returned as it is.
pub fn plain(c: char) -> char {
    if c.is_ascii() {
        return c;
    }
    let mut base = None;
    decompose_canonical(c, |part| _ = base.get_or_insert(part));
    let stand_in = |base: char| spelling(base).map_or(Some(base), |text| text.chars().next());
    let is_latin = |key: &char| key.is_ascii_alphabetic() || spelling(c).is_some();
    base.and_then(stand_in).filter(is_latin).unwrap_or(c)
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
pub struct SecondLetter(Option<char>);

impl SecondLetter {
    /// Notes a right keystroke.
    pub fn hit(&mut self, typed: char, wanted: char) {
        let second = spelling(wanted).and_then(|text| text.chars().nth(1));
        // In `Maßstab` the second `s` is taken for the next letter, and the third is the free one.
        self.0 = second.filter(|_| typed != wanted).or(self.0.filter(|&free| free == typed));
    }

    /// Whether a keystroke that is not the next letter is the free one.
    pub fn excuses(&mut self, typed: char) -> bool {
        self.0.take().is_some_and(|free| free.eq_ignore_ascii_case(&typed))
    }
}

/// The letters beyond ASCII of Europe's alphabets, in small type.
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
