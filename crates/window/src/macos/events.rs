//! AppKit's events about keys and mouse, seen before minifb sees them.

use std::cell::RefCell;
use std::ffi::{c_ulong, c_void};
use std::ptr::NonNull;
use std::rc::Rc;

use block2::RcBlock;
use fangkuai_kit::Key;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2_app_kit::{NSEvent, NSEventMask, NSEventModifierFlags, NSEventType, NSWindow};
use objc2_foundation::NSData;

use crate::input::{Button, Modifiers, Report};
use crate::layout::Layout;

/// The key codes of the main block's places, of F1 to F12, and of the number pad's 0 to 9.
const MAIN_BLOCK: [u16; 47] = [
    18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24, 12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30,
    0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 50, 42, 6, 7, 8, 9, 11, 45, 46, 43, 47, 44,
];
const FUNCTION_KEYS: [u16; 12] = [122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111];
const PAD: [u16; 10] = [82, 83, 84, 85, 86, 87, 88, 89, 91, 92];
const NAMED: [(u16, Key); 16] = [
    (123, Key::Left),
    (124, Key::Right),
    (125, Key::Down),
    (126, Key::Up),
    (49, Key::Space),
    (36, Key::Enter),
    (76, Key::Enter),
    (53, Key::Esc),
    (48, Key::Tab),
    (51, Key::Backspace),
    (117, Key::Delete),
    (114, Key::Insert),
    (115, Key::Home),
    (119, Key::End),
    (116, Key::PageUp),
    (121, Key::PageDown),
];
/// Each with the bit of the modifier flags that says whether it is down.
const MODIFIER_KEYS: [(u16, Key, usize); 4] = [
    (56, Key::LeftShift, 0x2),
    (60, Key::RightShift, 0x4),
    (59, Key::Ctrl, 0x1),
    (62, Key::Ctrl, 0x2000),
];
/// How far a trackpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f64 = 20.0;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *mut AnyObject;
    fn TISGetInputSourceProperty(source: &AnyObject, key: *const c_void) -> *const NSData;
    fn LMGetKbdType() -> u8;
    #[rustfmt::skip]
    fn UCKeyTranslate(
        table: *const u8,
        code: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_keys: &mut u32,
        room: c_ulong,
        length: &mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

fn read_layout() -> Layout {
    const FOR_DISPLAY: u16 = 3;
    const NO_DEAD_KEYS: u32 = 1;
    // SAFETY: the copy is ours to release, and its table is data that lives as long as it does.
    let source = unsafe { Retained::from_raw(TISCopyCurrentKeyboardLayoutInputSource()) };
    let table = source.as_ref().and_then(|source| unsafe {
        Some(
            TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData)
                .as_ref()?
                .as_bytes_unchecked(),
        )
    });
    let mark = |code| {
        let (table, mut text) = (table?.as_ptr(), [0; 4]);
        // SAFETY: the table is the system's, and there is room for four characters.
        unsafe {
            let (keyboard, text) = (LMGetKbdType().into(), text.as_mut_ptr());
            UCKeyTranslate(
                table,
                code,
                FOR_DISPLAY,
                0,
                keyboard,
                NO_DEAD_KEYS,
                &mut 0,
                4,
                &mut 0,
                text,
            );
        }
        char::from_u32(text[0].into()).filter(|mark| !mark.is_control())
    };
    Layout::new(MAIN_BLOCK.into_iter().map(|code| (code.into(), mark(code))))
}

#[derive(Default)]
struct Seen {
    reports: Vec<Report>,
    layout: Layout,
    /// What has been scrolled that is not yet a whole notch.
    wheel: f64,
}

impl Seen {
    fn key_down(&mut self, event: &NSEvent) {
        self.layout = read_layout();
        let (code, flags) = (event.keyCode(), event.modifierFlags());
        let among = |codes: &[u16]| codes.iter().position(|&other| other == code).map(|n| n as u8);
        let key = (NAMED.iter().find(|named| named.0 == code).map(|named| named.1))
            .or(among(&FUNCTION_KEYS).map(|n| Key::F(n + 1)))
            .or(among(&PAD).map(Key::Pad))
            .or(self.layout.key(code.into()))
            .unwrap_or(Key::Other);
        let with = Modifiers {
            shift: flags.contains(NSEventModifierFlags::Shift),
            ctrl: flags.contains(NSEventModifierFlags::Control),
            // With a letter, Option is what AltGr is elsewhere.
            alt: flags.contains(NSEventModifierFlags::Option) && !matches!(key, Key::Char(_)),
            system: flags.contains(NSEventModifierFlags::Command),
        };
        self.reports.push(Report::Down(code.into(), key, with));
        let text = event.characters().map(|text| text.to_string()).unwrap_or_default();
        // Arrows and function keys type characters of this private range.
        let typed = text.chars().filter(|c| !('\u{f700}'..='\u{f8ff}').contains(c));
        self.reports.extend(typed.map(Report::Text));
    }

    fn modifier(&mut self, event: &NSEvent) {
        if let Some(&(code, key, bit)) = MODIFIER_KEYS.iter().find(|key| key.0 == event.keyCode()) {
            self.reports.push(match event.modifierFlags().bits() & bit {
                0 => Report::Up(code.into()),
                _ => Report::Down(code.into(), key, Modifiers::default()),
            });
        }
    }

    fn scroll(&mut self, event: &NSEvent) {
        let notch = if event.hasPreciseScrollingDeltas() { POINTS_PER_NOTCH } else { 1.0 };
        self.wheel -= event.scrollingDeltaY() / notch;
        let notches = self.wheel as i32;
        self.wheel = self.wheel.fract();
        if notches != 0 {
            self.reports.push(Report::Wheel(notches));
        }
    }

    fn mouse(&mut self, event: &NSEvent, window: &NSWindow) {
        let (point, inside) = (event.locationInWindow(), window.contentLayoutRect().size);
        let at = (point.x.floor() as i32, (inside.height - point.y).floor() as i32);
        let below_title = at.1 >= 0;
        self.reports.push(match event.r#type() {
            NSEventType::LeftMouseDown if below_title => Report::Button(Button::Left, true, at),
            NSEventType::RightMouseDown if below_title => Report::Button(Button::Right, true, at),
            NSEventType::OtherMouseDown if below_title => Report::Button(Button::Middle, true, at),
            NSEventType::LeftMouseUp => Report::Button(Button::Left, false, at),
            NSEventType::RightMouseUp => Report::Button(Button::Right, false, at),
            NSEventType::OtherMouseUp => Report::Button(Button::Middle, false, at),
            NSEventType::MouseMoved | NSEventType::LeftMouseDragged => Report::Pointer(at),
            _ => return,
        });
    }

    fn follow(&mut self, event: &NSEvent, window: &NSWindow) {
        match event.r#type() {
            _ if event.windowNumber() != window.windowNumber() => {}
            NSEventType::KeyDown => self.key_down(event),
            NSEventType::KeyUp => self.reports.push(Report::Up(event.keyCode().into())),
            NSEventType::FlagsChanged => self.modifier(event),
            NSEventType::ScrollWheel => self.scroll(event),
            _ => self.mouse(event, window),
        }
    }
}

/// Watches the application's events for as long as it lives.
pub struct Monitor {
    seen: Rc<RefCell<Seen>>,
    token: Option<Retained<AnyObject>>,
}

impl Monitor {
    pub fn new(window: Retained<NSWindow>) -> Monitor {
        let seen = Rc::new(RefCell::new(Seen { layout: read_layout(), ..Seen::default() }));
        let shared = Rc::clone(&seen);
        let handler = RcBlock::new(move |event: NonNull<NSEvent>| {
            // SAFETY: the event lives until the handler returns.
            shared.borrow_mut().follow(unsafe { event.as_ref() }, &window);
            event.as_ptr()
        });
        let keys = NSEventMask::KeyDown | NSEventMask::KeyUp | NSEventMask::FlagsChanged;
        let moves =
            NSEventMask::MouseMoved | NSEventMask::LeftMouseDragged | NSEventMask::ScrollWheel;
        let downs =
            NSEventMask::LeftMouseDown | NSEventMask::RightMouseDown | NSEventMask::OtherMouseDown;
        let ups = NSEventMask::LeftMouseUp | NSEventMask::RightMouseUp | NSEventMask::OtherMouseUp;
        let mask = keys | moves | downs | ups;
        // SAFETY: the handler returns the event that it was given.
        let token =
            unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(mask, &handler) };
        Monitor { seen, token }
    }

    pub fn take_reports(&self) -> Vec<Report> {
        std::mem::take(&mut self.seen.borrow_mut().reports)
    }

    pub fn key_labels(&self) -> Vec<(Key, char)> {
        self.seen.borrow().layout.labels()
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        if let Some(token) = &self.token {
            // SAFETY: it is the token of a monitor.
            unsafe { NSEvent::removeMonitor(token) };
        }
    }
}
