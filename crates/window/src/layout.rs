//! Which [`Key`] each key of the main block is, whatever the keyboard's layout.
//!
//! A key's *mark* is the character printed on it, and its *name* is the US character that the games
//! know it by. A Latin letter is its own name wherever it lies, and a layout without Latin letters
//! is named by place. Every US name goes to some key, so that every binding can be reached.

use std::ops::RangeInclusive;

use fangkuai_kit::Key;

/// The main block of a US keyboard, row by row. A place is an index into this.
pub const US: &[u8; 47] = b"1234567890-=qwertyuiop[]asdfghjkl;'`\\zxcvbnm,./";
/// The PC scan codes of those places.
const SCAN_CODES: [RangeInclusive<u32>; 4] = [0x02..=0x0d, 0x10..=0x1b, 0x1e..=0x29, 0x2b..=0x35];

#[cfg_attr(target_os = "macos", allow(dead_code))]
pub fn scan_codes() -> impl Iterator<Item = u32> {
    SCAN_CODES.into_iter().flatten()
}

/// One key of the main block.
#[derive(Clone, Debug, PartialEq)]
struct LayoutKey {
    /// The system's number for it.
    code: u32,
    name: char,
    /// Its mark, if the name would not help a player to find it.
    mark: Option<char>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    keys: Vec<LayoutKey>,
}

impl Layout {
    /// `marked` has, for each place, the system's code and what the key types by itself.
    pub fn new(marked: impl Iterator<Item = (u32, Option<char>)>) -> Layout {
        let (codes, mut marks): (Vec<u32>, Vec<Option<char>>) = marked.unzip();
        if marks.iter().flatten().filter(|mark| mark.is_ascii_lowercase()).count() < 20 {
            // Such keyboards carry the US marks beside their own.
            marks.fill(None);
        }
        let us = |place: usize| char::from(US[place]);
        let mut names: Vec<Option<char>> = vec![None; codes.len()];
        let mut free = US.map(char::from).to_vec();
        // Gives each unnamed key the name that `wish` has for its place, if that is still free.
        let mut name_by = |wish: &dyn Fn(usize) -> Option<char>| {
            for (place, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_none()) {
                let wished = wish(place);
                *name = free.extract_if(.., |free| Some(*free) == wished).next();
            }
        };
        name_by(&|place| marks[place].filter(char::is_ascii_alphanumeric));
        // On French and Czech keyboards the digits are there, but need Shift.
        name_by(&|place| Some(us(place)).filter(char::is_ascii_digit));
        name_by(&|place| marks[place]);
        name_by(&|place| Some(us(place)));
        // The keys that are left take the names that are left.
        for spare in 0..US.len() {
            name_by(&|_| Some(us(spare)));
        }

        let mut keys = Vec::new();
        for (place, code) in codes.into_iter().enumerate() {
            let Some(name) = names[place] else { continue };
            let mark = marks[place].filter(|&mark| mark != name && !name.is_ascii_digit());
            keys.push(LayoutKey { code, name, mark });
        }
        Layout { keys }
    }

    /// The key with this code of the system's, if it is in the main block.
    pub fn key(&self, code: u32) -> Option<Key> {
        self.keys.iter().find(|key| key.code == code).map(|key| Key::Char(key.name))
    }

    /// The keys whose mark is not their name, with that mark as a capital where it has one.
    pub fn labels(&self) -> Vec<(Key, char)> {
        let capital = |mark: char| match mark.to_uppercase().collect::<Vec<_>>()[..] {
            [capital] if !capital.is_ascii_alphabetic() || mark.is_ascii() => capital,
            _ => mark,
        };
        self.keys.iter().filter_map(|key| Some((Key::Char(key.name), capital(key.mark?)))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GERMAN: &str = "1234567890ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-";
    const FRENCH: &str = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!";
    const RUSSIAN: &str = "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю.";
    const DVORAK: &str = "1234567890[]',.pyfgcrl/=aoeuidhtns-`\\;qjkxbmwvz";
    const TURKISH: &str = "1234567890*-qwertyuıopğüasdfghjklşi\",zxcvbnmöç.";

    fn layout(marks: &str) -> Layout {
        Layout::new((0..).zip(marks.chars().map(Some)))
    }

    fn names(marks: &str) -> String {
        (0..47).map(|code| layout(marks).key(code).unwrap().to_string()).collect()
    }

    #[test]
    fn every_name_is_on_one_key_of_every_layout() {
        let mut all = US.to_vec();
        all.sort();
        for marks in [GERMAN, FRENCH, RUSSIAN, DVORAK, TURKISH] {
            let mut names = names(marks).into_bytes();
            names.sort();
            assert_eq!(names, all, "{marks}");
        }
    }

    #[test]
    fn a_layout_without_latin_letters_goes_by_place() {
        assert_eq!(names(RUSSIAN).as_bytes(), US);
        assert_eq!(layout(RUSSIAN).labels(), []);
    }

    #[test]
    fn letters_and_marks_that_have_a_name_keep_it() {
        assert_eq!(names(DVORAK), DVORAK);
        assert!(names(GERMAN).contains("qwertzuiop[]"));
        assert!(names(FRENCH).starts_with("1234567890-=azertyuiop[]"));
    }

    #[test]
    fn a_key_that_stands_in_for_another_is_labelled_with_its_own_mark() {
        for (marks, expected) in [(GERMAN, "Ü+"), (FRENCH, "^$")] {
            let labels = layout(marks).labels();
            let label = |name| labels.iter().find(|label| label.0 == Key::Char(name)).unwrap().1;
            assert_eq!(String::from_iter(['[', ']'].map(label)), expected);
        }
    }
}
