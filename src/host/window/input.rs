//! The window's keys, mouse and focus as events.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{InputCallback, MouseButton, MouseMode, Window};

use super::Picture;
use crate::host::keyboard::Keyboard;
use crate::kit::{Event, Key};

/// Unlike minifb's lists of keys, its callback keeps their order and the shortest taps.
#[derive(Clone)]
struct Keys(Rc<RefCell<Keyboard<minifb::Key>>>);

impl InputCallback for Keys {
    fn add_char(&mut self, code: u32) {
        // macOS sends its arrows and function keys as characters of this private range.
        if let Some(c) = char::from_u32(code).filter(|c| !('\u{f700}'..='\u{f8ff}').contains(c)) {
            self.0.borrow_mut().character(c);
        }
    }

    fn set_key_state(&mut self, physical: minifb::Key, down: bool) {
        match translate(physical) {
            Some(key) if down => self.0.borrow_mut().down(physical, key),
            _ => self.0.borrow_mut().up(physical),
        }
    }
}

pub struct Input {
    keys: Keys,
    /// In the window's pixels, while the mouse is within it.
    pointer: Option<(f32, f32)>,
    button_down: bool,
    focused: bool,
    polled: bool,
}

impl Input {
    pub fn new(window: &mut Window) -> Input {
        let keys = Keys(Rc::new(RefCell::new(Keyboard::new())));
        window.set_input_callback(Box::new(keys.clone()));
        Input { keys, pointer: None, button_down: false, focused: false, polled: false }
    }

    pub fn has_pointer(&self) -> bool {
        self.pointer.is_some()
    }

    /// Call this after every update of the window.
    pub fn poll(&mut self, window: &mut Window, picture: &Picture) {
        let mut keyboard = self.keys.0.borrow_mut();
        let pointer = window.get_unscaled_mouse_pos(MouseMode::Discard);
        let button_down = window.get_mouse_down(MouseButton::Left);
        if let Some((x, y)) = pointer.map(|at| picture.canvas_point(at)) {
            if button_down && !self.button_down {
                keyboard.push(Event::Click(x, y));
            } else if self.button_down && !button_down {
                keyboard.push(Event::ClickEnd(x, y));
            } else if pointer != self.pointer && self.polled {
                keyboard.push(Event::Pointer(x, y));
            }
        }
        if let Some((_, up)) = window.get_scroll_wheel().filter(|turn| turn.1 != 0.0) {
            keyboard.push(Event::Wheel(-up.signum() as i32));
        }
        // Without a window manager there is never focus, and macOS reports it wrongly.
        let focused = window.is_active() && !cfg!(target_os = "macos");
        if self.focused && !focused {
            keyboard.lose_focus();
        }
        (self.pointer, self.button_down, self.focused, self.polled) =
            (pointer, button_down, focused, true);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.keys.0.borrow_mut().take_events()
    }
}

/// `None` for the keys that switch windows and the like, which start no game.
fn translate(key: minifb::Key) -> Option<Key> {
    use minifb::Key as K;

    let among = |first: K, last: K| (first..=last).contains(&key).then(|| key as u8 - first as u8);
    let numbered = (among(K::Key0, K::Key9).map(|n| Key::Char((b'0' + n).into())))
        .or(among(K::A, K::Z).map(|n| Key::Char((b'a' + n).into())))
        .or(among(K::F1, K::F12).map(|n| Key::F(n + 1)))
        .or(among(K::NumPad0, K::NumPad9).map(Key::Pad));
    Some(match key {
        K::LeftAlt | K::RightAlt | K::LeftSuper | K::RightSuper => return None,
        K::Left => Key::Left,
        K::Right => Key::Right,
        K::Up => Key::Up,
        K::Down => Key::Down,
        K::Space => Key::Space,
        K::Enter | K::NumPadEnter => Key::Enter,
        K::Escape => Key::Esc,
        K::Tab => Key::Tab,
        K::Backspace => Key::Backspace,
        K::LeftShift | K::RightShift => Key::Shift,
        K::LeftCtrl | K::RightCtrl => Key::Ctrl,
        K::LeftBracket => Key::Char('['),
        K::RightBracket => Key::Char(']'),
        K::Comma => Key::Char(','),
        K::Period => Key::Char('.'),
        K::Slash => Key::Char('/'),
        K::Semicolon => Key::Char(';'),
        K::Apostrophe => Key::Char('\''),
        K::Minus => Key::Char('-'),
        K::Equal => Key::Char('='),
        K::Backquote => Key::Char('`'),
        K::Backslash => Key::Char('\\'),
        _ => numbered.unwrap_or(Key::Other),
    })
}

#[cfg(test)]
mod tests {
    use minifb::Key as K;

    use super::*;

    #[test]
    fn digits_letters_function_keys_and_the_pad_keep_their_names() {
        let keys = [K::Key0, K::Key9, K::A, K::Z, K::F1, K::F12, K::NumPad0, K::NumPad9, K::Home];
        let names = keys.map(|key| translate(key).unwrap().to_string());
        assert_eq!(names, ["0", "9", "a", "z", "f1", "f12", "pad0", "pad9", "other"]);
    }
}
