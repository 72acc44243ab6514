//! The browser's keys and mouse, as the PC's.

use fangkuai_kit::Key;
use fangkuai_machine::{MouseButton, Pc};

use crate::messages::Input;

/// The signs of a US keyboard that need Shift, and the keys that have them.
const SHIFTED: (&str, &str) = ("~!@#$%^&*()_+{}|:\"<>?", "`1234567890-=[]\\;',./");

/// A key goes by what it types if a US keyboard has that, and otherwise by its place.
fn key_of(code: &str, key: &str) -> Key {
    let plain = SHIFTED.0.find(key).filter(|_| key.len() == 1).map(|at| &SHIFTED.1[at..=at]);
    let name = match (key, code.strip_prefix("Numpad"), code.strip_prefix("Digit")) {
        (_, Some(digit), _) if key == digit && digit.len() == 1 => &format!("pad{digit}"),
        (.., Some(digit)) => digit,
        ("Shift", ..) if code == "ShiftRight" => "rshift",
        ("Shift", ..) => "lshift",
        ("Control", ..) => "ctrl",
        ("Escape", ..) => "esc",
        (" ", ..) => "space",
        _ => plain.unwrap_or(key.trim_start_matches("Arrow")),
    };
    name.parse().or_else(|_| code.trim_start_matches("Key").parse()).unwrap_or(Key::Other)
}

/// Presses the key too, for the programs that ask which keys are down.
fn tap(pc: &mut Pc, c: char) {
    let key = key_of("", c.encode_utf8(&mut [0; 4]));
    pc.keyboard.press(key);
    pc.keyboard.type_character(c);
    pc.keyboard.release(key);
}

pub fn give(pc: &mut Pc, input: Input) {
    match input {
        Input::Down { code, key, types, alt, repeat } => {
            let typed = key.parse::<char>().ok().filter(|_| types);
            let key = key_of(&code, &key);
            if repeat {
                pc.keyboard.repeat(key, typed);
            } else if alt {
                pc.keyboard.press_with_alt(key);
            } else {
                pc.keyboard.press(key);
                if let Some(c) = typed {
                    pc.keyboard.type_character(c);
                }
            }
        }
        Input::Up { code, key } => pc.keyboard.release(key_of(&code, &key)),
        Input::Text { text } => match text.parse() {
            Ok(c) => tap(pc, c),
            Err(_) => pc.keyboard.paste(&text.replace("\r\n", "\n")),
        },
        Input::ReleaseAll => pc.keyboard.release_all(),
        Input::Mouse { x, y, button } => {
            pc.mouse.move_to(x, y / pc.row_repeats() as i32);
            let (button, is_down) = match button {
                Some((0, is_down)) => (MouseButton::Left, is_down),
                Some((1, is_down)) => (MouseButton::Middle, is_down),
                Some((2, is_down)) => (MouseButton::Right, is_down),
                _ => return,
            };
            pc.mouse.set_button(button, is_down, pc.clock.now());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_one_name_with_or_without_shift_and_on_any_layout() {
        for (code, key, name) in [
            ("KeyA", "A", "a"),
            ("KeyQ", "a", "a"),
            ("KeyW", "ц", "w"),
            ("Digit1", "&", "1"),
            ("Slash", "?", "/"),
            ("", "+", "="),
            ("Numpad8", "8", "pad8"),
            ("Numpad8", "ArrowUp", "up"),
            ("NumpadEnter", "Enter", "enter"),
            ("ShiftRight", "Shift", "rshift"),
            ("Space", " ", "space"),
            ("F10", "F10", "f10"),
            ("", "好", "other"),
        ] {
            assert_eq!(key_of(code, key).to_string(), name, "{code} {key}");
        }
    }
}
