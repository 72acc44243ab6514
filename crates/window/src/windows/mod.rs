//! minifb's window on Windows: its size, full screen, icon, sharpness and console.

mod messages;
mod session_end;

use std::ops::Range;
use std::time::Duration;
use std::{mem, ptr, thread};

use anyhow::Result;
use fangkuai_kit::Key;
use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, HMONITOR, MONITOR_DEFAULTTOPRIMARY, MONITORINFO, MonitorFromPoint,
    MonitorFromWindow,
};
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::Input::Ime::ImmAssociateContext;
use windows_sys::Win32::UI::WindowsAndMessaging as wm;

use crate::frame::{self, Polled};
use crate::picture::{Extent, Picture};

pub struct System {
    window: minifb::Window,
    handle: HWND,
    /// Where the window was before it filled the screen.
    before: Option<wm::WINDOWPLACEMENT>,
}

fn extent(area: RECT) -> Extent {
    ((area.right - area.left).max(0) as usize, (area.bottom - area.top).max(0) as usize)
}

// SAFETY, throughout: every pointer is to a local, and Windows checks the handles that it is given.
fn areas(monitor: HMONITOR) -> MONITORINFO {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..<_>::default() };
    unsafe { GetMonitorInfoW(monitor, &mut info) };
    info
}

impl System {
    /// `size_within` chooses the window's size from the work area's.
    pub fn open(title: &str, size_within: impl FnOnce(Extent) -> Extent) -> Result<System> {
        // Otherwise Windows would enlarge the picture on a screen at 125%, and blur it.
        unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
        let primary = unsafe { MonitorFromPoint(POINT::default(), MONITOR_DEFAULTTOPRIMARY) };
        let size = size_within(extent(areas(primary).rcWork));
        let mut window = frame::open(title, size)?;
        let handle = window.get_window_handle();
        messages::listen(handle);
        session_end::watch();
        // minifb heeds no message before its first update.
        window.update();
        unsafe {
            // An input method would take Z, X, C and Shift.
            ImmAssociateContext(handle, ptr::null_mut());
            // A console that nobody shares was opened by a double click, only for us.
            if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 {
                FreeConsole();
            }
        }
        let mut system = System { window, handle, before: None };
        system.set_icon(wm::ICON_SMALL, 16);
        system.set_icon(wm::ICON_BIG, 64);
        system.resize(size);
        Ok(system)
    }

    fn set_icon(&self, which: u32, side: usize) {
        let (pixels, mask) = (frame::icon(side), vec![0; side * side / 8]);
        let (colors, side) = (pixels.as_ptr().cast(), side as i32);
        unsafe {
            let icon = wm::CreateIcon(ptr::null_mut(), side, side, 1, 32, mask.as_ptr(), colors);
            wm::SendMessageW(self.handle, wm::WM_SETICON, which as usize, icon as isize);
        }
    }

    pub fn window(&mut self) -> &mut minifb::Window {
        &mut self.window
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn size(&self) -> Extent {
        let mut inside = RECT::default();
        unsafe { wm::GetClientRect(self.handle, &mut inside) };
        extent(inside)
    }

    fn monitor(&self) -> MONITORINFO {
        areas(unsafe { MonitorFromWindow(self.handle, MONITOR_DEFAULTTOPRIMARY) })
    }

    pub fn work_area(&self) -> Extent {
        extent(self.monitor().rcWork)
    }

    fn place(&self, (x, y): (i32, i32), (width, height): Extent) {
        let flags = wm::SWP_NOZORDER | wm::SWP_FRAMECHANGED;
        unsafe {
            wm::SetWindowPos(self.handle, ptr::null_mut(), x, y, width as _, height as _, flags)
        };
    }

    /// Centres the window too, since Windows would let it hang below the task bar.
    pub fn resize(&mut self, size: Extent) {
        let mut outside = RECT::default();
        unsafe {
            if wm::IsZoomed(self.handle) != 0 {
                wm::ShowWindow(self.handle, wm::SW_RESTORE);
            }
            wm::GetWindowRect(self.handle, &mut outside);
        }
        let (outside, inside, work) = (extent(outside), self.size(), self.monitor().rcWork);
        let new = (size.0 + outside.0 - inside.0, size.1 + outside.1 - inside.1);
        let margin = |room: usize, side: usize| (room.saturating_sub(side) / 2) as i32;
        let room = extent(work);
        self.place((work.left + margin(room.0, new.0), work.top + margin(room.1, new.1)), new);
    }

    pub fn is_full_screen(&self) -> bool {
        self.before.is_some()
    }

    pub fn set_full_screen(&mut self, on: bool) {
        if on == self.is_full_screen() {
            return;
        }
        unsafe {
            let style = wm::GetWindowLongW(self.handle, wm::GWL_STYLE) as u32;
            let set_style =
                |style: u32| wm::SetWindowLongW(self.handle, wm::GWL_STYLE, style as i32);
            if let Some(before) = self.before.take() {
                set_style(style | wm::WS_OVERLAPPEDWINDOW);
                wm::SetWindowPlacement(self.handle, &before);
                let only_the_frame = wm::SWP_NOMOVE | wm::SWP_NOSIZE | wm::SWP_NOZORDER;
                let flags = only_the_frame | wm::SWP_FRAMECHANGED;
                wm::SetWindowPos(self.handle, ptr::null_mut(), 0, 0, 0, 0, flags);
            } else {
                let mut before: wm::WINDOWPLACEMENT = mem::zeroed();
                before.length = size_of_val(&before) as u32;
                wm::GetWindowPlacement(self.handle, &mut before);
                self.before = Some(before);
                set_style(style & !(wm::WS_OVERLAPPEDWINDOW | wm::WS_MAXIMIZE));
                let screen = self.monitor().rcMonitor;
                self.place((screen.left, screen.top), extent(screen));
            }
        }
    }

    pub fn key_labels(&self) -> Vec<(Key, char)> {
        messages::key_labels()
    }

    pub fn wait(&self, time: Duration) {
        thread::sleep(time);
    }

    pub fn poll(&mut self) -> Polled {
        self.window.update();
        // minifb repaints an uncovered window by itself here.
        Polled { reports: messages::take_reports(), uncovered: false }
    }

    pub fn paint(&mut self, picture: &Picture, _: Option<&[Range<usize>]>) -> Result<()> {
        frame::paint(&mut self.window, picture)
    }
}
