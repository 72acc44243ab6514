//! The keys of the keyboard, and their names in scripts, in settings and on screen.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Space,
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    /// In a binding, either Shift key. A window reports the two below.
    Shift,
    LeftShift,
    RightShift,
    Ctrl,
    /// A small letter, a digit or one of [`Key::PUNCTUATION`].
    Char(char),
    /// F1 to F12.
    F(u8),
    /// A key of the number pad, 0 to 9.
    Pad(u8),
    /// Any other key. It can start the classic Tetris, but cannot be bound.
    Other,
}

/// Each key with its name in files and on screen.
const NAMED: [(Key, &str, &str); 19] = [
    (Key::Left, "left", "←"),
    (Key::Right, "right", "→"),
    (Key::Up, "up", "↑"),
    (Key::Down, "down", "↓"),
    (Key::Space, "space", "Space"),
    (Key::Enter, "enter", "Enter"),
    (Key::Esc, "esc", "Esc"),
    (Key::Tab, "tab", "Tab"),
    (Key::Backspace, "backspace", "Bksp"),
    (Key::Delete, "delete", "Del"),
    (Key::Insert, "insert", "Ins"),
    (Key::Home, "home", "Home"),
    (Key::End, "end", "End"),
    (Key::PageUp, "pageup", "PgUp"),
    (Key::PageDown, "pagedown", "PgDn"),
    (Key::Shift, "shift", "Shift"),
    (Key::LeftShift, "lshift", "LShift"),
    (Key::RightShift, "rshift", "RShift"),
    (Key::Ctrl, "ctrl", "Ctrl"),
];

impl Key {
    pub const PUNCTUATION: &str = "[],./;'-=`\\";
    pub const HELP: Key = Key::F(1);
    pub const MUTE: Key = Key::F(2);
    pub const RESTART: Key = Key::Char('r');

    /// Whether a player may bind this key: the shell keeps a few for itself.
    pub fn is_bindable(self) -> bool {
        ![Key::Esc, Key::HELP, Key::MUTE, Key::Other].contains(&self)
    }

    /// Whether a binding of this key answers to `pressed`. `shift` is either Shift key.
    pub fn matches(self, pressed: Key) -> bool {
        self == pressed || (self == Key::Shift && pressed.is_shift())
    }

    /// Whether this is a Shift key.
    pub fn is_shift(self) -> bool {
        matches!(self, Key::Shift | Key::LeftShift | Key::RightShift)
    }

    /// The character that comes with a press of this key.
    pub fn character(self) -> Option<char> {
        match self {
            Key::Space => Some(' '),
            Key::Char(c) => Some(c),
            _ => None,
        }
    }

    /// The name on screen.
    pub fn label(self) -> String {
        match NAMED.iter().find(|named| named.0 == self) {
            Some(named) => named.2.to_owned(),
            None => self.to_string().to_uppercase(),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::Char(c) => write!(f, "{c}"),
            Key::F(n) => write!(f, "f{n}"),
            Key::Pad(n) => write!(f, "pad{n}"),
            _ => {
                let named = NAMED.iter().find(|named| named.0 == *self);
                f.write_str(named.map_or("other", |named| named.1))
            }
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Key, String> {
        let name = text.trim().to_ascii_lowercase();
        let characters = ('a'..='z').chain('0'..='9').chain(Key::PUNCTUATION.chars());
        (NAMED.iter().map(|named| named.0))
            .chain(characters.map(Key::Char))
            .chain((1..=12).map(Key::F))
            .chain((0..=9).map(Key::Pad))
            .find(|key| key.to_string() == name)
            .ok_or_else(|| {
                let names = NAMED.map(|named| named.1).join(" ");
                let text = format!("{text:.20}");
                format!("unknown key {text:?}; keys are {names}, a to z, 0 to 9, [ ], f1 to f12")
            })
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Key, String> {
        name.parse()
    }
}

impl From<Key> for String {
    fn from(key: Key) -> String {
        key.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_any_case() {
        assert_eq!("LEFT".parse(), Ok(Key::Left));
        assert_eq!("F12".parse(), Ok(Key::F(12)));
        assert_eq!("F".parse(), Ok(Key::Char('f')));
        assert_eq!("[".parse(), Ok(Key::Char('[')));
        assert!("f13".parse::<Key>().is_err());
    }

    #[test]
    fn shift_is_either_key_and_each_side_is_only_itself() {
        assert!(Key::Shift.matches(Key::LeftShift) && Key::Shift.matches(Key::RightShift));
        assert!(Key::LeftShift.matches("lshift".parse().unwrap()));
        assert!(!Key::LeftShift.matches(Key::RightShift) && !Key::LeftShift.matches(Key::Shift));
    }
}
