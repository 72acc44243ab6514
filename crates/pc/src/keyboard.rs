//! The keyboard as the BIOS, the hardware and Windows report it.

use std::collections::VecDeque;

use fangkuai_bgi::borland;
use fangkuai_kit::Key;

/// The most unread keys that are kept.
const ROOM: usize = 4096;
/// A held key stops repeating at this many unread keys, so a slow game does not run on after it.
const ROOM_FOR_REPEATS: usize = 2;

/// Each row of a US keyboard: its first scan code, and its characters without and with Shift.
const ROWS: [(u8, &str, &str); 5] = [
    (0x01, "\x1B1234567890-=\x08\t", "\x1B!@#$%^&*()_+"),
    (0x10, "qwertyuiop[]\r", "QWERTYUIOP{}"),
    (0x1E, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
    (0x2B, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
    (0x39, " ", " "),
];

/// A key that is not a letter, digit or sign, with its codes under DOS and under Windows.
pub struct NamedKey {
    key: Key,
    scan_code: u8,
    pub windows_name: &'static str,
    pub virtual_key: u8,
}

const fn named(key: Key, scan_code: u8, windows_name: &'static str, virtual_key: u8) -> NamedKey {
    NamedKey { key, scan_code, windows_name, virtual_key }
}

pub const NAMED_KEYS: [NamedKey; 18] = [
    named(Key::Backspace, 0x0E, "VK_BACK", 0x08),
    named(Key::Tab, 0x0F, "VK_TAB", 0x09),
    named(Key::Enter, 0x1C, "VK_RETURN", 0x0D),
    named(Key::Ctrl, 0x1D, "VK_CONTROL", 0x11),
    named(Key::Esc, 0x01, "VK_ESCAPE", 0x1B),
    named(Key::Space, 0x39, "VK_SPACE", 0x20),
    named(Key::PageUp, 0x49, "VK_PRIOR", 0x21),
    named(Key::PageDown, 0x51, "VK_NEXT", 0x22),
    named(Key::End, 0x4F, "VK_END", 0x23),
    named(Key::Home, 0x47, "VK_HOME", 0x24),
    named(Key::Left, 0x4B, "VK_LEFT", 0x25),
    named(Key::Up, 0x48, "VK_UP", 0x26),
    named(Key::Right, 0x4D, "VK_RIGHT", 0x27),
    named(Key::Down, 0x50, "VK_DOWN", 0x28),
    named(Key::Insert, 0x52, "VK_INSERT", 0x2D),
    named(Key::Delete, 0x53, "VK_DELETE", 0x2E),
    named(Key::LeftShift, 0x2A, "VK_LSHIFT", 0xA0),
    named(Key::RightShift, 0x36, "VK_RSHIFT", 0xA1),
];
pub const VK_SHIFT: u8 = 0x10;
pub const VK_NUMPAD0: u8 = 0x60;
pub const VK_F1: u8 = 0x70;

fn scan_code_of(c: char) -> u8 {
    let find = |&(first, plain, shifted): &(u8, &str, &str)| {
        Some(first + plain.find(c).or(shifted.find(c))? as u8)
    };
    ROWS.iter().find_map(find).unwrap_or(0)
}

fn scan_code(key: Key) -> u8 {
    match key {
        Key::Char(c) => scan_code_of(c),
        Key::F(number @ 1..=10) => 0x3A + number,
        Key::Pad(digit @ 0..=9) => b"\x52\x4F\x50\x51\x4B\x4C\x4D\x47\x48\x49"[usize::from(digit)],
        _ => NAMED_KEYS.iter().find(|named| named.key == key).map_or(0, |named| named.scan_code),
    }
}

fn is_virtual_key(key: Key, number: i32) -> bool {
    let own = match key {
        Key::Char(c) if c.is_ascii_alphanumeric() => Some(c.to_ascii_uppercase() as u8),
        Key::F(n) => Some(VK_F1 + n - 1),
        Key::Pad(digit) => Some(VK_NUMPAD0 + digit),
        _ => NAMED_KEYS.iter().find(|named| named.key == key).map(|named| named.virtual_key),
    };
    own.map(i32::from) == Some(number) || (key.is_shift() && number == i32::from(VK_SHIFT))
}

#[derive(Default)]
pub struct Keyboard {
    /// The unread keys. The high byte is the scan code, and the low byte is the character, or 0 for
    /// a key that has none, such as an arrow.
    typed: VecDeque<u16>,
    held: Vec<Key>,
    /// Keys that went down since Windows was last asked about them.
    tapped: Vec<Key>,
    /// What the hardware has sent and no handler has seen. The top bit marks a release.
    scan_codes: VecDeque<u8>,
    /// The last scan code that was taken from `scan_codes`, which the keyboard port shows.
    port: u8,
    pub events: i32,
}

impl Keyboard {
    fn push(&mut self, scan_code: u8, character: u8) {
        if self.typed.len() < ROOM {
            self.typed.push_back(u16::from_be_bytes([scan_code, character]));
        }
    }

    fn send_scan_code(&mut self, code: u8) {
        const KEPT: usize = 16;
        if self.scan_codes.len() == KEPT {
            self.scan_codes.pop_front();
        }
        self.scan_codes.push_back(code);
        self.events = self.events.wrapping_add(1);
    }

    /// `\n` is Enter. A character that code page 437 lacks is `?`.
    pub fn type_character(&mut self, c: char) {
        let c = if c == '\n' { '\r' } else { c };
        self.push(scan_code_of(c), borland::byte_of(c).unwrap_or(b'?'));
    }

    pub fn paste(&mut self, text: &str) {
        const CONTROL_V: u16 = 0x2F16;
        self.typed.retain(|&key| key != CONTROL_V);
        for c in text.chars().take(ROOM) {
            self.type_character(c);
        }
    }

    /// A key that types a character is followed by [`type_character`](Self::type_character).
    pub fn press(&mut self, key: Key) {
        for keys in [&mut self.held, &mut self.tapped] {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        self.send_scan_code(scan_code(key));
        self.type_key(key);
    }

    fn type_key(&mut self, key: Key) {
        match key {
            Key::Enter => self.type_character('\r'),
            Key::Esc => self.type_character('\x1B'),
            Key::Tab => self.type_character('\t'),
            Key::Backspace => self.type_character('\x08'),
            Key::Char(c @ 'a'..='z') if self.held.contains(&Key::Ctrl) => {
                self.push(scan_code(key), c as u8 - b'a' + 1)
            }
            Key::Char(_) | Key::Pad(_) | Key::Space | Key::Ctrl => {}
            _ if key.is_shift() || scan_code(key) == 0 => {}
            _ => self.push(scan_code(key), 0),
        }
    }

    pub fn press_with_alt(&mut self, key: Key) {
        if let Key::Char('a'..='z') = key {
            self.push(scan_code(key), 0);
        }
    }

    pub fn repeat(&mut self, key: Key, typed: Option<char>) {
        match typed {
            _ if self.typed.len() >= ROOM_FOR_REPEATS => {}
            Some(c) => self.type_character(c),
            None => self.type_key(key),
        }
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
        self.send_scan_code(0x80 | scan_code(key));
    }

    pub fn release_all(&mut self) {
        for key in self.held.clone() {
            self.release(key);
        }
    }

    pub fn next(&self) -> Option<u16> {
        self.typed.front().copied()
    }

    pub fn read(&mut self) -> Option<u16> {
        self.typed.pop_front()
    }

    /// The BIOS's bits for the right Shift, the left Shift and Ctrl.
    pub fn shift_keys(&self) -> i32 {
        let keys = [Key::RightShift, Key::LeftShift, Key::Ctrl];
        keys.iter().zip(0..).map(|(key, bit)| i32::from(self.held.contains(key)) << bit).sum()
    }

    /// As `GetAsyncKeyState`: the top bit if the key is down, the lowest if it was pressed since.
    pub fn take_state(&mut self, virtual_key: i32) -> i32 {
        let is_it = |&key: &Key| is_virtual_key(key, virtual_key);
        let was_tapped = self.tapped.extract_if(.., |key| is_it(key)).count() > 0;
        i32::from(was_tapped || self.held.iter().any(is_it)) << 15 | i32::from(was_tapped)
    }

    /// Moves the next scan code to the port. Returns false if there is none.
    pub fn next_scan_code(&mut self) -> bool {
        let Some(code) = self.scan_codes.pop_front() else { return false };
        self.port = code;
        true
    }

    pub fn port(&self) -> u8 {
        self.port
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_the_codes_of_the_bios() {
        let mut keyboard = Keyboard::default();
        for c in "1Q \n/é".chars() {
            keyboard.type_character(c);
        }
        for key in [Key::Esc, Key::Left, Key::F(1), Key::Ctrl, Key::Char('c')] {
            keyboard.press(key);
        }
        let keys: Vec<_> = std::iter::from_fn(|| keyboard.read()).collect();
        let specials = [0x011B, 0x4B00, 0x3B00, 0x2E03];
        assert_eq!(
            keys,
            [&[0x0231, 0x1051, 0x3920, 0x1C0D, 0x352F, 0x0082], &specials[..]].concat()
        );
    }

    #[test]
    fn a_tap_between_two_looks_is_seen_once() {
        let mut keyboard = Keyboard::default();
        keyboard.press(Key::Up);
        keyboard.release(Key::Up);
        assert_eq!([0x25, 0x26, 0x26].map(|key| keyboard.take_state(key)), [0, 0x8001, 0]);
    }
}
