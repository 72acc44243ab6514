//! Time to save when the user logs off, or Windows shuts down.
//!
//! Windows may end a program as soon as all its windows have returned from `WM_ENDSESSION`. The
//! game's own window cannot wait there, since its thread is the one that saves. So a hidden window
//! on another thread does the waiting, and the program ends by itself meanwhile.

use std::sync::Once;
use std::time::Duration;
use std::{mem, ptr, thread};

use fangkuai_system::signal;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging as wm;
use windows_sys::w;

/// After five seconds Windows counts a program as hung.
const PATIENCE: Duration = Duration::from_secs(4);

pub fn watch() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| drop(thread::spawn(run_hidden_window)));
}

fn run_hidden_window() {
    // SAFETY: every pointer is null, to a constant or to a local, and Windows checks the handles.
    unsafe {
        // It is a top-level window, since a message-only one is not told of the session's end.
        let (class, none) = (w!("STATIC"), ptr::null_mut());
        let window =
            wm::CreateWindowExW(0, class, w!(""), 0, 0, 0, 0, 0, none, none, none, ptr::null());
        SetWindowSubclass(window, Some(on_message), 1, 0);
        let mut message = mem::zeroed();
        while wm::GetMessageW(&mut message, none, 0, 0) > 0 {
            wm::DispatchMessageW(&message);
        }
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
    if message == wm::WM_ENDSESSION && word != 0 {
        signal::ask_to_stop();
        thread::sleep(PATIENCE);
    }
    // SAFETY: these are the arguments that Windows gave.
    unsafe { DefSubclassProc(window, message, word, details) }
}
