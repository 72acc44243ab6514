//! What a system reports of keys, mouse and focus, turned into events.

use fangkuai_kit::{Event, Key};

use crate::picture::Picture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// What was held when a key went down. AltGr, which types letters, is none of these.
#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
    /// The Windows, Super or Command key.
    pub system: bool,
}

/// What a system's module reports. Points are pixels of the window.
#[derive(Clone, Copy, Debug)]
pub enum Report {
    /// A key went down or repeats. The number is the system's for the physical key.
    Down(u32, Key, Modifiers),
    Up(u32),
    /// A character that the last key typed.
    Text(char),
    Button(Button, bool, (i32, i32)),
    Pointer((i32, i32)),
    Wheel(i32),
    FocusLost,
}

/// What a window reports: an [`Event`] of the kit, or something that the kit has no event for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Event(Event),
    /// The system repeats a held key, with its character if it has one.
    Repeat(Key, Option<char>),
    /// A key went down with Alt held. There is no event for it.
    WithAlt(Key),
    /// Ctrl+C, or Command+C.
    Copy,
    /// Ctrl+V, Command+V or Shift+Insert.
    Paste,
    /// The middle or right button went down or came up at a pixel of the frame.
    Button(Button, bool, (i32, i32)),
}

/// The key to report for `key` when it typed `typed` with AltGr held. Punctuation that names a key
/// counts as that key, so AltGr+8 on a German keyboard is `[`.
#[cfg_attr(target_os = "macos", allow(dead_code))]
pub fn key_with_alt_gr(key: Key, typed: Option<char>) -> Key {
    typed.filter(|&c| Key::PUNCTUATION.contains(c)).map_or(key, Key::Char)
}

/// What becomes of the characters that follow a key.
#[derive(Clone, Copy, Default, PartialEq)]
enum Text {
    #[default]
    Typed,
    Repeated,
    Dropped,
}

/// A physical key that is down.
struct HeldKey {
    /// The system's number for it.
    code: u32,
    /// `None` if it went down as part of a shortcut, and so gives no events.
    key: Option<Key>,
}

/// Turns a system's reports into inputs, and keeps them until they are taken.
#[derive(Default)]
pub struct Inputs {
    held: Vec<HeldKey>,
    text: Text,
    inputs: Vec<Input>,
}

impl Inputs {
    pub fn follow(&mut self, report: Report, picture: &Picture) {
        match report {
            Report::Down(code, key, with) => self.down(code, key, with),
            Report::Up(code) => self.up(code),
            Report::Text(c) if c.is_control() => {}
            Report::Text(c) => match (self.text, self.inputs.last_mut()) {
                (Text::Typed, _) => self.push(Event::Char(c)),
                (Text::Repeated, Some(Input::Repeat(_, typed))) => *typed = Some(c),
                _ => {}
            },
            Report::Button(button, down, at) => match (button, picture.frame_point(at)) {
                (Button::Left, (x, y)) if down => self.push(Event::Click(x, y)),
                (Button::Left, (x, y)) => self.push(Event::ClickEnd(x, y)),
                (_, at) => self.inputs.push(Input::Button(button, down, at)),
            },
            Report::Pointer(at) => {
                // A mouse may report a thousand times a second, so only the last move is kept.
                self.inputs.pop_if(|last| matches!(last, Input::Event(Event::Pointer(..))));
                let (x, y) = picture.frame_point(at);
                self.push(Event::Pointer(x, y));
            }
            Report::Wheel(notches) => self.push(Event::Wheel(notches)),
            // Keys that are let go in another window are never reported.
            Report::FocusLost => {
                self.held.clear();
                self.push(Event::FocusLost);
            }
        }
    }

    fn push(&mut self, event: Event) {
        self.inputs.push(Input::Event(event));
    }

    fn down(&mut self, code: u32, key: Key, with: Modifiers) {
        let shortcut = with.alt || with.system;
        if let Some(held) = self.held.iter().find(|held| held.code == code) {
            // The system is repeating a key that is already down.
            self.text = Text::Dropped;
            if !shortcut && let Some(key) = held.key {
                self.inputs.push(Input::Repeat(key, None));
                if !with.ctrl {
                    self.text = Text::Repeated;
                }
            }
            return;
        }
        self.text = if shortcut || with.ctrl { Text::Dropped } else { Text::Typed };
        // Two keys of one name, such as the two Ctrl keys, are one key that is down while either is.
        if !shortcut && !self.is_down(key) {
            self.push(Event::Down(key));
        }
        self.held.push(HeldKey { code, key: if shortcut { None } else { Some(key) } });
        let command = if cfg!(target_os = "macos") { with.system } else { with.ctrl };
        match key {
            _ if with.alt => self.inputs.push(Input::WithAlt(key)),
            Key::Char('c') if command => self.inputs.push(Input::Copy),
            Key::Char('v') if command => self.inputs.push(Input::Paste),
            Key::Insert if with.shift => self.inputs.push(Input::Paste),
            _ => {}
        }
    }

    fn is_down(&self, key: Key) -> bool {
        key != Key::Other && self.held.iter().any(|held| held.key == Some(key))
    }

    fn up(&mut self, code: u32) {
        self.text = Text::Typed;
        if let Some(index) = self.held.iter().position(|held| held.code == code)
            && let Some(key) = self.held.remove(index).key
            && !self.is_down(key)
        {
            self.push(Event::Up(key));
        }
    }

    pub fn take(&mut self) -> Vec<Input> {
        std::mem::take(&mut self.inputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const F: Key = Key::Char('f');
    const NONE: Modifiers = Modifiers { shift: false, ctrl: false, alt: false, system: false };
    const ALT: Modifiers = Modifiers { alt: true, ..NONE };

    fn inputs(reports: &[Report]) -> Vec<Input> {
        let (mut inputs, picture) = (Inputs::default(), Picture::new((4, 3), (4, 3)));
        for &report in reports.iter() {
            inputs.follow(report, &picture);
        }
        inputs.take()
    }

    fn events<const N: usize>(events: [Event; N]) -> Vec<Input> {
        events.map(Input::Event).to_vec()
    }

    #[test]
    fn the_systems_repeats_are_no_events() {
        let press = [Report::Down(1, F, NONE), Report::Text('f')];
        let mut expected = events([Event::Down(F), Event::Char('f')]);
        expected.push(Input::Repeat(F, Some('f')));
        assert_eq!(inputs(&press.repeat(2)), expected);
    }

    #[test]
    fn a_shortcut_is_no_key_even_if_it_is_held_longer_than_alt() {
        let reports = [ALT, ALT, NONE].map(|with| [Report::Down(1, F, with), Report::Text('f')]);
        assert_eq!(inputs(&[reports.concat(), vec![Report::Up(1)]].concat()), [Input::WithAlt(F)]);
        let with_super = Report::Down(2, Key::Space, Modifiers { system: true, ..NONE });
        assert_eq!(inputs(&[with_super, Report::Text(' '), Report::Up(2)]), []);
    }

    #[test]
    fn a_held_key_stays_down_however_many_others_come_and_go() {
        let others = (2..200).flat_map(|code| [Report::Down(code, F, NONE), Report::Up(code)]);
        let reports: Vec<_> =
            [Report::Down(1, Key::Down, NONE)].into_iter().chain(others).collect();
        assert!(!inputs(&reports).contains(&Input::Event(Event::Up(Key::Down))));
    }

    #[test]
    fn ctrl_is_down_while_either_of_its_keys_is() {
        let both = [1, 2].map(|code| Report::Down(code, Key::Ctrl, NONE));
        assert_eq!(inputs(&[both[0], both[1], Report::Up(1)]), events([Event::Down(Key::Ctrl)]));
        assert_eq!(inputs(&[both[0], both[1], Report::Up(1), Report::Up(2)]).len(), 2);
    }

    #[test]
    fn a_key_let_go_out_of_focus_can_be_pressed_again() {
        let down = Report::Down(1, F, NONE);
        let expected = events([Event::Down(F), Event::FocusLost, Event::Down(F)]);
        assert_eq!(inputs(&[down, Report::FocusLost, down]), expected);
    }
}
