//! The browser's reports of keys, and which of them stay the browser's own.

use fangkuai_arcade::shell::Shell;
use fangkuai_kit::Key;

use super::messages::KeyReport;

/// The signs of a US keyboard, by the names of their places.
const SIGNS: [(&str, char); 11] = [
    ("BracketLeft", '['),
    ("BracketRight", ']'),
    ("Comma", ','),
    ("Period", '.'),
    ("Slash", '/'),
    ("Semicolon", ';'),
    ("Quote", '\''),
    ("Minus", '-'),
    ("Equal", '='),
    ("Backquote", '`'),
    ("Backslash", '\\'),
];

impl KeyReport {
    pub fn character(&self) -> Option<char> {
        self.key.parse().ok()
    }

    /// A key goes by what it types where that is one of ours, and otherwise by its place, so that
    /// a Russian keyboard has letters and a French one digits.
    fn named(&self) -> Option<Key> {
        let after = |prefix: &str| self.code.strip_prefix(prefix);
        let name = match (self.key.as_str(), after("Numpad"), after("Digit")) {
            ("Alt" | "AltGraph" | "Meta" | "OS", ..) => return None,
            (_, Some(digit), _) if digit.len() == 1 && self.key == digit => format!("pad{digit}"),
            (.., Some(digit)) => digit.to_owned(),
            ("Shift", ..) if self.code == "ShiftRight" => return Some(Key::RightShift),
            ("Shift", ..) => return Some(Key::LeftShift),
            ("Control", ..) => return Some(Key::Ctrl),
            ("Escape", ..) => return Some(Key::Esc),
            (" ", ..) => return Some(Key::Space),
            (name, ..) => name.trim_start_matches("Arrow").to_owned(),
        };
        let sign = SIGNS.iter().find(|(place, _)| *place == self.code);
        let by_place = after("Key").and_then(|letter| letter.parse().ok());
        Some(
            name.parse()
                .ok()
                .or(by_place)
                .or(sign.map(|sign| Key::Char(sign.1)))
                .unwrap_or(Key::Other),
        )
    }

    /// `None` for a shortcut of the browser's or the system's.
    pub fn for_arcade(&self, shell: &Shell) -> Option<Key> {
        let key = self.named()?;
        // On a Mac, Alt types accents.
        let is_accent = self.character().is_some_and(|c| !c.is_ascii());
        let is_ours = match key {
            _ if self.meta || (self.alt && !is_accent) => false,
            // Ctrl may be bound, and is then still down when the next arrow is pressed.
            Key::Ctrl | Key::Left | Key::Right | Key::Up | Key::Down | Key::Space => true,
            // In a game of typing, it erases a word.
            Key::Backspace => true,
            _ if self.ctrl => false,
            Key::Tab if shell.hints().iter().any(|hint| hint.keys.contains(&key)) => true,
            Key::Tab | Key::F(5..=7 | 9..) => shell.wants(key),
            _ => true,
        };
        is_ours.then_some(key)
    }
}
