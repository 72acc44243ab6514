//! X11's key events as keys and characters.

use std::ffi::{c_uint, c_ulong, c_void};
use std::{mem, ptr};

use fangkuai_kit::Key;
use x11_dl::xlib::{self, XEvent, XKeyEvent};
use xkeysym::Keysym;

use super::connection::Connection;
use crate::input::{Modifiers, Report, key_with_alt_gr};
use crate::layout::{self, Layout};

/// X11's key codes are the scan codes plus this.
const FIRST_CODE: u32 = 8;
/// The bits of an event's state that say which of several layouts is in use.
const GROUP: c_uint = 3 << 13;
const ALT_GR: c_uint = xlib::Mod5Mask;
const NUM_LOCK: c_uint = xlib::Mod2Mask;
const CORE_KEYBOARD: c_uint = 0x100;

pub struct Keys {
    window: c_ulong,
    /// Xlib's own input method, which composes dead keys, and its context. Either may be null.
    method: xlib::XIM,
    context: xlib::XIC,
    group: c_uint,
    pub layout: Layout,
}

// SAFETY, throughout: the connection is open, and every pointer is to a local or is checked.
impl Keys {
    pub fn new(x: &Connection, window: c_ulong) -> Keys {
        unsafe {
            (x.lib.XkbSetDetectableAutoRepeat)(x.display, xlib::True, &mut 0);
            // Dead keys compose by the locale's table, and only that of UTF-8 has every letter.
            libc::setlocale(libc::LC_CTYPE, c"C.UTF-8".as_ptr());
            // Xlib's record of the state starts with the group, and x11-dl's has too few fields.
            let mut state = [0_u64; 8];
            (x.lib.XkbGetState)(x.display, CORE_KEYBOARD, state.as_mut_ptr().cast());
            let group = (c_uint::from(state[0].to_ne_bytes()[0]) << 13) & GROUP;
            let (method, context) = (ptr::null_mut(), ptr::null_mut());
            Keys { window, method, context, group, layout: read_layout(x, group) }
        }
    }

    /// Opens the input method. Reading its compose table takes longer than all the rest of
    /// start-up, so this is put off until the first dead key.
    fn start_composing(&mut self, x: &Connection) {
        let style = (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as c_ulong;
        unsafe {
            (x.lib.XSetLocaleModifiers)(c"".as_ptr());
            self.method =
                (x.lib.XOpenIM)(x.display, ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
            if self.method.is_null() {
                return;
            }
            #[rustfmt::skip]
            let context = (x.lib.XCreateIC)(
                self.method, xlib::XNInputStyle_0.as_ptr(), style,
                xlib::XNClientWindow_0.as_ptr(), self.window,
                xlib::XNFocusWindow_0.as_ptr(), self.window, ptr::null::<c_void>(),
            );
            if !context.is_null() {
                (x.lib.XSetICFocus)(context);
            }
            self.context = context;
        }
    }

    pub fn close(&mut self, x: &Connection) {
        unsafe {
            if !self.context.is_null() {
                (x.lib.XDestroyIC)(mem::take(&mut self.context));
            }
            if !self.method.is_null() {
                (x.lib.XCloseIM)(mem::take(&mut self.method));
            }
        }
    }

    pub fn follow_mapping(&mut self, x: &Connection, event: &mut xlib::XMappingEvent) {
        unsafe { (x.lib.XRefreshKeyboardMapping)(event) };
        self.layout = read_layout(x, self.group);
    }

    pub fn follow(&mut self, x: &Connection, event: &mut XEvent, reports: &mut Vec<Report>) {
        let XKeyEvent { keycode: code, state, type_, .. } = XKeyEvent::from(*event);
        let down = type_ == xlib::KeyPress;
        // A character that a dead key has composed arrives as a press with the key code 0.
        if code != 0 && down {
            if self.group != state & GROUP {
                self.group = state & GROUP;
                self.layout = read_layout(x, self.group);
            }
            let with = Modifiers {
                shift: state & xlib::ShiftMask != 0,
                ctrl: state & xlib::ControlMask != 0,
                alt: state & xlib::Mod1Mask != 0,
                system: state & xlib::Mod4Mask != 0,
            };
            if let Some(key) = self.key(x, code, state) {
                reports.push(Report::Down(code, key, with));
            }
            let symbol = keysym(x, code, state);
            let dead = (Keysym::dead_grave..=Keysym::dead_greek).contains(&symbol);
            if self.method.is_null() && (dead || symbol == Keysym::Multi_key) {
                self.start_composing(x);
            }
        } else if code != 0 {
            reports.push(Report::Up(code));
        }
        let composing = unsafe { (x.lib.XFilterEvent)(event, 0) } != 0;
        if down && !composing {
            reports.extend(self.text(x, (*event).into()).chars().map(Report::Text));
        }
    }

    /// `None` for the keys that switch windows and the like, which start no game.
    fn key(&self, x: &Connection, code: u32, state: c_uint) -> Option<Key> {
        let plain = keysym(x, code, self.group);
        let numbered = |symbol: Keysym, first: Keysym, count: u32| {
            symbol.raw().checked_sub(first.raw()).filter(|&n| n < count).map(|n| n as u8)
        };
        let pad = numbered(keysym(x, code, self.group | NUM_LOCK), Keysym::KP_0, 10).map(Key::Pad);
        let function = numbered(plain, Keysym::F1, 12).map(|n| Key::F(n + 1));
        let key = match plain {
            Keysym::Left => Key::Left,
            Keysym::Right => Key::Right,
            Keysym::Up => Key::Up,
            Keysym::Down => Key::Down,
            Keysym::space => Key::Space,
            Keysym::Return | Keysym::KP_Enter => Key::Enter,
            Keysym::Escape => Key::Esc,
            Keysym::Tab => Key::Tab,
            Keysym::BackSpace => Key::Backspace,
            Keysym::Delete => Key::Delete,
            Keysym::Insert => Key::Insert,
            Keysym::Home => Key::Home,
            Keysym::End => Key::End,
            Keysym::Page_Up => Key::PageUp,
            Keysym::Page_Down => Key::PageDown,
            Keysym::Shift_L => Key::LeftShift,
            Keysym::Shift_R => Key::RightShift,
            Keysym::Control_L | Keysym::Control_R => Key::Ctrl,
            Keysym::Caps_Lock | Keysym::Num_Lock => Key::Other,
            // The keys for loudness, brightness and so on have symbols of a vendor's.
            _ if plain.is_modifier_key() || plain.raw() >= 0x1000_0000 => return None,
            // An on-screen keyboard may lend a letter to a key that has none.
            _ => (pad.or(function).or(self.layout.key(code)))
                .or_else(|| plain.key_char()?.to_string().parse().ok())
                .unwrap_or(Key::Other),
        };
        let typed = keysym(x, code, state).key_char().filter(|_| state & ALT_GR != 0);
        Some(key_with_alt_gr(key, typed))
    }

    fn text(&self, x: &Connection, mut event: XKeyEvent) -> String {
        if self.context.is_null() {
            return String::from_iter(keysym(x, event.keycode, event.state).key_char());
        }
        let mut bytes = [0_u8; 64];
        let (buffer, room) = (bytes.as_mut_ptr().cast(), bytes.len() as i32);
        let lookup = x.lib.Xutf8LookupString;
        let length = unsafe { lookup(self.context, &mut event, buffer, room, &mut 0, &mut 0) };
        String::from_utf8_lossy(bytes.get(..length as usize).unwrap_or_default()).into_owned()
    }
}

fn keysym(x: &Connection, code: u32, state: c_uint) -> Keysym {
    let mut symbol = 0;
    unsafe { (x.lib.XkbLookupKeySym)(x.display, code as u8, state, &mut 0, &mut symbol) };
    Keysym::new(symbol as u32)
}

fn read_layout(x: &Connection, group: c_uint) -> Layout {
    let mark = |code| match keysym(x, code, group) {
        Keysym::dead_grave => Some('`'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_tilde => Some('~'),
        Keysym::dead_diaeresis => Some('¨'),
        symbol => symbol.key_char(),
    };
    Layout::new(layout::scan_codes().map(|scan| scan + FIRST_CODE).map(|code| (code, mark(code))))
}
