//! The window's messages about keys, mouse and focus, seen before minifb sees them.

use std::cell::{Cell, RefCell};
use std::mem;

use fangkuai_kit::Key;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse as vk;
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging as wm;

use crate::input::{Button, Modifiers, Report, key_with_alt_gr};
use crate::layout::{self, Layout};

/// Added to the scan codes of the arrows, the right Ctrl key and so on.
const EXTENDED: u32 = 0x100;
const LEFT_SHIFT: u32 = 0x2a;
const RIGHT_SHIFT: u32 = 0x36;
/// The scan codes of the number pad's 0 to 9, which are those keys whatever Num Lock says.
const PAD: [u32; 10] = [0x52, 0x4f, 0x50, 0x51, 0x4b, 0x4c, 0x4d, 0x47, 0x48, 0x49];

thread_local! {
    static REPORTS: RefCell<Vec<Report>> = const { RefCell::new(Vec::new()) };
    static LAYOUT: RefCell<Layout> = RefCell::new(read_layout());
    /// What a trackpad has scrolled that is not yet a whole notch.
    static WHEEL: Cell<i32> = const { Cell::new(0) };
}

// SAFETY, throughout: every pointer is to a local, and Windows checks the handles that it is given.
pub fn listen(window: HWND) {
    unsafe { SetWindowSubclass(window, Some(on_message), 1, 0) };
}

pub fn take_reports() -> Vec<Report> {
    // With both Shift keys down, Windows reports only the release of the last.
    for (key, code) in [(vk::VK_LSHIFT, LEFT_SHIFT), (vk::VK_RSHIFT, RIGHT_SHIFT)] {
        if !is_down(key) {
            report(Report::Up(code));
        }
    }
    REPORTS.take()
}

pub fn key_labels() -> Vec<(Key, char)> {
    LAYOUT.with_borrow(Layout::labels)
}

fn report(report: Report) {
    REPORTS.with_borrow_mut(|reports| reports.push(report));
}

fn is_down(key: vk::VIRTUAL_KEY) -> bool {
    unsafe { vk::GetKeyState(key.into()) < 0 }
}

fn read_layout() -> Layout {
    const KEEP_DEAD_KEYS: u32 = 4;
    let mark = |code| unsafe {
        let (key, mut text) = (vk::MapVirtualKeyW(code, vk::MAPVK_VSC_TO_VK), [0; 4]);
        vk::ToUnicode(key, code, [0; 256].as_ptr(), text.as_mut_ptr(), 4, KEEP_DEAD_KEYS);
        char::from_u32(text[0].into()).filter(|mark| !mark.is_control())
    };
    Layout::new(layout::scan_codes().map(|code| (code, mark(code))))
}

/// The next of the queued messages from `first` to `last`, which stays queued.
fn next_message(window: HWND, first: u32, last: u32) -> Option<wm::MSG> {
    unsafe {
        let mut next = mem::zeroed();
        (wm::PeekMessageW(&mut next, window, first, last, wm::PM_NOREMOVE) != 0).then_some(next)
    }
}

/// `None` for the keys that switch windows and the like, which start no game.
fn key(virtual_key: vk::VIRTUAL_KEY, code: u32) -> Option<Key> {
    if let Some(digit) = PAD.iter().position(|&pad| pad == code) {
        return Some(Key::Pad(digit as u8));
    }
    Some(match virtual_key {
        vk::VK_MENU | vk::VK_LWIN | vk::VK_RWIN => return None,
        vk::VK_BROWSER_BACK..=vk::VK_LAUNCH_APP2 => return None,
        vk::VK_LEFT => Key::Left,
        vk::VK_RIGHT => Key::Right,
        vk::VK_UP => Key::Up,
        vk::VK_DOWN => Key::Down,
        vk::VK_SPACE => Key::Space,
        vk::VK_RETURN => Key::Enter,
        vk::VK_ESCAPE => Key::Esc,
        vk::VK_TAB => Key::Tab,
        vk::VK_BACK => Key::Backspace,
        vk::VK_DELETE => Key::Delete,
        vk::VK_INSERT => Key::Insert,
        vk::VK_HOME => Key::Home,
        vk::VK_END => Key::End,
        vk::VK_PRIOR => Key::PageUp,
        vk::VK_NEXT => Key::PageDown,
        vk::VK_SHIFT if code == RIGHT_SHIFT => Key::RightShift,
        vk::VK_SHIFT => Key::LeftShift,
        vk::VK_CONTROL => Key::Ctrl,
        vk::VK_F1..=vk::VK_F12 => Key::F((virtual_key - vk::VK_F1) as u8 + 1),
        _ => LAYOUT.with_borrow(|layout| layout.key(code)).unwrap_or(Key::Other),
    })
}

fn scan_code(details: LPARAM) -> u32 {
    match (details >> 16) as u32 & (EXTENDED | 0xff) {
        code if code == RIGHT_SHIFT | EXTENDED => RIGHT_SHIFT,
        code => code,
    }
}

fn key_down(window: HWND, virtual_key: vk::VIRTUAL_KEY, code: u32) {
    // AltGr arrives as Ctrl and Alt at the same moment.
    let brings_alt = |next: wm::MSG| {
        next.wParam == usize::from(vk::VK_MENU)
            && next.time == unsafe { wm::GetMessageTime() } as u32
    };
    if virtual_key == vk::VK_CONTROL
        && next_message(window, wm::WM_KEYDOWN, wm::WM_SYSKEYDOWN).is_some_and(brings_alt)
    {
        return;
    }
    let (ctrl, alt) = (is_down(vk::VK_CONTROL), is_down(vk::VK_MENU));
    let typed = next_message(window, wm::WM_CHAR, wm::WM_CHAR).filter(|_| ctrl && alt);
    let typed = typed.and_then(|typed| char::from_u32(typed.wParam as u32));
    let with = Modifiers {
        shift: is_down(vk::VK_SHIFT),
        ctrl: ctrl && typed.is_none(),
        alt: alt && typed.is_none(),
        system: is_down(vk::VK_LWIN) || is_down(vk::VK_RWIN),
    };
    if let Some(key) = key(virtual_key, code) {
        report(Report::Down(code, key_with_alt_gr(key, typed), with));
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    word: WPARAM,
    details: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    let at = (i32::from(details as i16), i32::from((details >> 16) as i16));
    match message {
        // minifb keeps this key from Windows.
        wm::WM_SYSKEYDOWN if word == usize::from(vk::VK_F4) => unsafe {
            wm::PostMessageW(window, wm::WM_CLOSE, 0, 0);
        },
        wm::WM_KEYDOWN | wm::WM_SYSKEYDOWN => key_down(window, word as u16, scan_code(details)),
        wm::WM_KEYUP | wm::WM_SYSKEYUP => report(Report::Up(scan_code(details))),
        wm::WM_CHAR => {
            if let Some(c) = char::from_u32(word as u32) {
                report(Report::Text(c));
            }
        }
        // Windows would beep at Alt+Enter.
        wm::WM_SYSCHAR => return 0,
        wm::WM_INPUTLANGCHANGE => LAYOUT.set(read_layout()),
        wm::WM_LBUTTONDOWN => {
            unsafe { vk::SetCapture(window) };
            report(Report::Button(Button::Left, true, at));
        }
        wm::WM_LBUTTONUP => {
            unsafe { vk::ReleaseCapture() };
            report(Report::Button(Button::Left, false, at));
        }
        wm::WM_MBUTTONDOWN | wm::WM_MBUTTONUP => {
            report(Report::Button(Button::Middle, message == wm::WM_MBUTTONDOWN, at));
        }
        wm::WM_RBUTTONDOWN | wm::WM_RBUTTONUP => {
            report(Report::Button(Button::Right, message == wm::WM_RBUTTONDOWN, at));
        }
        wm::WM_MOUSEMOVE => report(Report::Pointer(at)),
        wm::WM_MOUSEWHEEL => {
            let turned = WHEEL.get() - i32::from((word >> 16) as i16);
            let notch = wm::WHEEL_DELTA as i32;
            WHEEL.set(turned % notch);
            if turned / notch != 0 {
                report(Report::Wheel(turned / notch));
            }
        }
        // No tick runs while the window is dragged. A pause saves the round before a log-off too.
        wm::WM_KILLFOCUS | wm::WM_ENTERSIZEMOVE | wm::WM_QUERYENDSESSION => {
            report(Report::FocusLost)
        }
        _ => {}
    }
    unsafe { DefSubclassProc(window, message, word, details) }
}
