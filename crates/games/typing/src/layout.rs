//! Where each character is on each keyboard, and which finger types it.

use serde::{Deserialize, Serialize};

use super::latin::plain;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Qwerty,
    Dvorak,
    Colemak,
    Azerty,
}

impl Layout {
    pub const ALL: [Layout; 4] = [Layout::Qwerty, Layout::Dvorak, Layout::Colemak, Layout::Azerty];
}

/// A layout's characters, in the row of digits and the three rows of letters.
struct Rows {
    unshifted: [&'static str; 4],
    shifted: [&'static str; 4],
}

const QWERTY: Rows = Rows {
    unshifted: ["`1234567890-=", "qwertyuiop[]\\", "asdfghjkl;'", "zxcvbnm,./"],
    shifted: ["~!@#$%^&*()_+", "QWERTYUIOP{}|", "ASDFGHJKL:\"", "ZXCVBNM<>?"],
};
const DVORAK: Rows = Rows {
    unshifted: ["`1234567890[]", "',.pyfgcrl/=\\", "aoeuidhtns-", ";qjkxbmwvz"],
    shifted: ["~!@#$%^&*(){}", "\"<>PYFGCRL?+|", "AOEUIDHTNS_", ":QJKXBMWVZ"],
};
const COLEMAK: Rows = Rows {
    unshifted: ["`1234567890-=", "qwfpgjluy;[]\\", "arstdhneio'", "zxcvbkm,./"],
    shifted: ["~!@#$%^&*()_+", "QWFPGJLUY:{}|", "ARSTDHNEIO\"", "ZXCVBKM<>?"],
};
const AZERTY: Rows = Rows {
    unshifted: ["²&é\"'(-è_çà)=", "azertyuiop^$", "qsdfghjklmù*", "wxcvbn,;:!"],
    shifted: ["²1234567890°+", "AZERTYUIOP¨£", "QSDFGHJKLM%µ", "WXCVBN?./§"],
};

pub const TOP_ROW: usize = 1;
pub const HOME_ROW: usize = 2;
pub const BOTTOM_ROW: usize = 3;
/// Where the fingers rest, from the left little finger to the right one.
pub const HOME_COLUMNS: [usize; 8] = [0, 1, 2, 3, 6, 7, 8, 9];
/// The keys that the index fingers find by their bumps.
pub const BUMPS: [usize; 2] = [3, 6];

fn rows(layout: Layout) -> &'static Rows {
    match layout {
        Layout::Qwerty => &QWERTY,
        Layout::Dvorak => &DVORAK,
        Layout::Colemak => &COLEMAK,
        Layout::Azerty => &AZERTY,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finger {
    Little,
    Ring,
    Middle,
    Index,
    Thumb,
}

/// A key's place, whatever is printed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Key { row: usize, column: usize },
    Shift(Hand),
    Space,
}

impl Place {
    pub fn hand(self) -> Hand {
        let (hand, _) = self.hand_and_finger();
        hand
    }

    pub fn finger(self) -> Finger {
        let (_, finger) = self.hand_and_finger();
        finger
    }

    pub fn hand_and_finger(self) -> (Hand, Finger) {
        const FROM_THE_EDGE: [Finger; 5] =
            [Finger::Little, Finger::Ring, Finger::Middle, Finger::Index, Finger::Index];
        match self {
            Place::Space => (Hand::Right, Finger::Thumb),
            Place::Shift(hand) => (hand, Finger::Little),
            Place::Key { row, column } => {
                // The row of digits begins one key further left.
                let column = if row == 0 { column.saturating_sub(1) } else { column };
                if column < FROM_THE_EDGE.len() {
                    (Hand::Left, FROM_THE_EDGE[column])
                } else {
                    (Hand::Right, FROM_THE_EDGE[9usize.saturating_sub(column)])
                }
            }
        }
    }
}

/// The keys that make a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: Place,
    /// The other hand's Shift, if one is needed.
    pub shift: Option<Place>,
}

/// Every character's key with what it types, with or without Shift.
pub fn keys(layout: Layout, shifted: bool) -> impl Iterator<Item = (Place, char)> {
    let rows = if shifted { &rows(layout).shifted } else { &rows(layout).unshifted };
    rows.iter().enumerate().flat_map(|(row, keys)| {
        keys.chars().enumerate().map(move |(column, c)| (Place::Key { row, column }, c))
    })
}

/// What a key types without Shift.
pub fn character(layout: Layout, row: usize, column: usize) -> char {
    rows(layout).unshifted[row].chars().nth(column).expect("every row has ten keys")
}

/// How to type a character or, if the keyboard lacks it, its plain letter.
pub fn stroke(layout: Layout, c: char) -> Option<Stroke> {
    if c == ' ' {
        return Some(Stroke { key: Place::Space, shift: None });
    }
    let ways = [(c, false), (c, true), (plain(c), false), (plain(c), true)];
    ways.into_iter().find_map(|(c, shifted)| {
        let (key, _) = keys(layout, shifted).find(|&(_, on_key)| on_key == c)?;
        let other_hand = if key.hand() == Hand::Left { Hand::Right } else { Hand::Left };
        Some(Stroke { key, shift: shifted.then_some(Place::Shift(other_hand)) })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_has_every_letter_and_digit_and_its_two_levels_match() {
        for layout in Layout::ALL {
            assert!(
                ('a'..='z').chain('A'..='Z').chain('0'..='9').all(|c| stroke(layout, c).is_some())
            );
            assert_eq!(keys(layout, false).count(), keys(layout, true).count());
            for (lower, upper) in keys(layout, false).zip(keys(layout, true)) {
                assert_eq!(lower.0, upper.0);
                assert!(!lower.1.is_ascii_lowercase() || lower.1.to_ascii_uppercase() == upper.1);
            }
        }
    }

    #[test]
    fn each_finger_rests_on_its_home_key() {
        let left = [Finger::Little, Finger::Ring, Finger::Middle, Finger::Index];
        let fingers = left.map(|f| (Hand::Left, f)).into_iter();
        let fingers: Vec<_> =
            fingers.chain(left.map(|f| (Hand::Right, f)).into_iter().rev()).collect();
        for (layout, home) in
            Layout::ALL.into_iter().zip(["asdfjkl;", "aoeuhtns", "arstneio", "qsdfjklm"])
        {
            let found = home.chars().map(|c| stroke(layout, c).unwrap().key.hand_and_finger());
            assert_eq!(found.collect::<Vec<_>>(), fingers, "{layout:?}");
        }
    }

    #[test]
    fn shift_is_the_other_hands_and_an_accent_has_its_own_key_where_there_is_one() {
        assert_eq!(stroke(Layout::Qwerty, 'B').unwrap().shift, Some(Place::Shift(Hand::Right)));
        assert_eq!(stroke(Layout::Qwerty, '^').unwrap().shift, Some(Place::Shift(Hand::Left)));
        assert_eq!(stroke(Layout::Qwerty, 'é'), stroke(Layout::Qwerty, 'e'));
        assert_eq!(stroke(Layout::Azerty, 'é').unwrap().key, Place::Key { row: 0, column: 2 });
    }
}
