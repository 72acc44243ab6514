//! minifb's window on X11.
//!
//! minifb keeps only the last state of the mouse, and only the keys of a US layout. So a second
//! connection takes the window's events, and minifb's own is left with painting and closing.

mod connection;
mod keys;
mod manager;

use std::ffi::{c_int, c_ulong};
use std::mem::{self, ManuallyDrop};
use std::ops::Range;
use std::ptr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use connection::Connection;
use fangkuai_kit::Key;
use keys::Keys;
use manager::Manager;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use x11_dl::xlib::{self, Display, XEvent};

use crate::frame::{self, Polled};
use crate::input::{Button, Report};
use crate::picture::{Extent, Picture};

/// minifb never frees any of its buffer, so it is not told of a window with more pixels than this.
const MOST_FOR_MINIFB: usize = 2560 * 1600;

pub struct System {
    /// Dropped only while the server is still there.
    parts: ManuallyDrop<Parts>,
    id: c_ulong,
    /// minifb's connection.
    painter: *mut Display,
    size: Extent,
    manager: Manager,
}

/// The fields are declared in the order in which they must be dropped.
struct Parts {
    keys: Keys,
    window: minifb::Window,
    x: Connection,
}

// SAFETY, throughout: both displays stay open as long as `parts`, and every other pointer is to a
// local or to a slice that outlives the call.
impl System {
    /// `size_within` chooses the window's size from the work area's.
    pub fn open(title: &str, size_within: impl FnOnce(Extent) -> Extent) -> Result<System> {
        let x = Connection::open().context("no display to open a window on")?;
        let size = size_within(manager::work_area(&x, None));
        let for_minifb = if size.0 * size.1 > MOST_FOR_MINIFB { (640, 480) } else { size };
        let window = frame::open(title, for_minifb)?;
        let id = window.get_window_handle() as c_ulong;
        let Ok(RawDisplayHandle::Xlib(handle)) = window.display_handle().map(|h| h.as_raw()) else {
            bail!("the window is not on an X server");
        };
        let painter = handle.display.context("the window has no display")?.as_ptr().cast();
        x.survive_loss_of(painter);
        manager::name(&x, id);
        let events = xlib::KeyPressMask
            | xlib::KeyReleaseMask
            | xlib::PointerMotionMask
            | xlib::FocusChangeMask
            | xlib::ExposureMask
            | xlib::PropertyChangeMask
            | xlib::StructureNotifyMask;
        let buttons = xlib::ButtonPressMask | xlib::ButtonReleaseMask;
        unsafe {
            // Only one connection at a time may ask for the buttons.
            (x.lib.XSelectInput)(x.display, id, events);
            (x.lib.XFlush)(x.display);
            (x.lib.XSelectInput)(painter, id, 0);
            (x.lib.XSync)(painter, xlib::True);
            (x.lib.XSelectInput)(x.display, id, events | buttons);
            if for_minifb != size {
                (x.lib.XResizeWindow)(x.display, id, size.0 as u32, size.1 as u32);
            }
        }
        let (keys, manager) = (Keys::new(&x, id), Manager::new(&x, id));
        let size = x.geometry(id).map_or(size, |area| area.extent());
        let parts = ManuallyDrop::new(Parts { keys, window, x });
        let mut system = System { parts, id, painter, size: for_minifb, manager };
        system.follow_size(size);
        Ok(system)
    }

    pub fn window(&mut self) -> &mut minifb::Window {
        &mut self.parts.window
    }

    pub fn is_open(&self) -> bool {
        self.parts.window.is_open() && !connection::is_lost()
    }

    pub fn size(&self) -> Extent {
        self.size
    }

    pub fn work_area(&self) -> Extent {
        manager::work_area(&self.parts.x, Some(self.id))
    }

    pub fn resize(&mut self, size: Extent) {
        self.manager.resize(&self.parts.x, size);
    }

    pub fn is_full_screen(&self) -> bool {
        self.manager.is_full_screen()
    }

    pub fn set_full_screen(&mut self, on: bool) {
        self.manager.set_full_screen(&self.parts.x, on);
    }

    pub fn key_labels(&self) -> Vec<(Key, char)> {
        self.parts.keys.layout.labels()
    }

    /// Sleeps for this long, or until the server has an event. An event is read at once because an
    /// on-screen keyboard lends a key its meaning for just a moment.
    pub fn wait(&self, time: Duration) {
        let x = &self.parts.x;
        if unsafe { (x.lib.XQLength)(x.display) } > 0 {
            return;
        }
        let fd = unsafe { (x.lib.XConnectionNumber)(x.display) };
        let mut wanted = libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
        let time =
            libc::timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos() as _ };
        unsafe { libc::ppoll(&mut wanted, 1, &time, ptr::null()) };
    }

    pub fn poll(&mut self) -> Polled {
        let mut polled = Polled::default();
        while let Some(mut event) = self.parts.x.next_event() {
            // The clicks so far were made at the old size, so the new one waits for the next poll.
            if event.get_type() == xlib::ConfigureNotify && !polled.reports.is_empty() {
                unsafe { (self.parts.x.lib.XPutBackEvent)(self.parts.x.display, &mut event) };
                break;
            }
            self.follow(event, &mut polled);
        }
        if self.is_open() && unsafe { (self.parts.x.lib.XPending)(self.painter) } > 0 {
            self.parts.window.update();
        }
        polled
    }

    fn follow(&mut self, mut event: XEvent, polled: &mut Polled) {
        let Parts { keys, x, .. } = &mut *self.parts;
        let reports = &mut polled.reports;
        match event.get_type() {
            xlib::KeyPress | xlib::KeyRelease => keys.follow(x, &mut event, reports),
            xlib::MappingNotify => keys.follow_mapping(x, &mut event.into()),
            xlib::ButtonPress | xlib::ButtonRelease => {
                if let Some(report) = button_report(event.into()) {
                    reports.push(report);
                }
            }
            xlib::MotionNotify => {
                reports.push(unsafe { Report::Pointer((event.motion.x, event.motion.y)) })
            }
            xlib::FocusOut => {
                // Without a window manager the keys go where the mouse is, which is no focus.
                let detail = unsafe { event.focus_change.detail };
                if detail != xlib::NotifyPointer {
                    reports.push(Report::FocusLost);
                }
            }
            xlib::Expose => polled.uncovered |= unsafe { event.expose.count } == 0,
            xlib::PropertyNotify => self.manager.follow_property(x, unsafe { event.property.atom }),
            xlib::ConfigureNotify => {
                let new = unsafe { event.configure };
                self.follow_size((new.width as usize, new.height as usize));
            }
            xlib::DestroyNotify => connection::count_as_lost(),
            _ => {}
        }
    }

    fn suits_minifb(&self) -> bool {
        self.size.0 * self.size.1 <= MOST_FOR_MINIFB
    }

    /// Records the window's size, and passes it on to minifb, which gets no events of its own.
    fn follow_size(&mut self, size: Extent) {
        let has_changed = self.size != size;
        self.size = size;
        if has_changed && self.suits_minifb() {
            let mut event = XEvent::from(xlib::XConfigureEvent {
                type_: xlib::ConfigureNotify,
                display: self.painter,
                event: self.id,
                window: self.id,
                width: size.0 as c_int,
                height: size.1 as c_int,
                ..unsafe { mem::zeroed() }
            });
            unsafe { (self.parts.x.lib.XPutBackEvent)(self.painter, &mut event) };
            self.parts.window.update();
        }
    }

    /// Shows the picture, of which only `bands` of rows are new, or else all.
    pub fn paint(&mut self, picture: &Picture, bands: Option<&[Range<usize>]>) -> Result<()> {
        let all = 0..picture.size().1;
        match bands.filter(|bands| bands[0] != all) {
            // minifb would send every pixel of a large window for the sake of a clock's digit.
            Some(bands) if picture.size() != picture.frame_size() => {
                for band in bands.iter() {
                    self.send_rows(picture, band);
                }
            }
            _ if self.suits_minifb() => return frame::paint(&mut self.parts.window, picture),
            _ => {
                if bands.is_none() {
                    unsafe { (self.parts.x.lib.XClearWindow)(self.painter, self.id) };
                }
                self.send_rows(picture, &all);
            }
        }
        // Waiting for the server keeps frames from queueing up before it.
        unsafe { (self.parts.x.lib.XSync)(self.painter, xlib::False) };
        Ok(())
    }

    fn send_rows(&self, picture: &Picture, band: &Range<usize>) {
        let (lib, display) = (&self.parts.x.lib, self.painter);
        let (width, (left, top)) = (picture.size().0, picture.corner());
        let rows = &picture.pixels()[band.start * width..band.end * width];
        let (width, height) = (width as u32, band.len() as u32);
        let (left, top) = (left as c_int, (top + band.start) as c_int);
        unsafe {
            let screen = (lib.XDefaultScreen)(display);
            let visual = (lib.XDefaultVisual)(display, screen);
            let depth = (lib.XDefaultDepth)(display, screen) as u32;
            let data = rows.as_ptr().cast_mut().cast();
            let image = (lib.XCreateImage)(
                display,
                visual,
                depth,
                xlib::ZPixmap,
                0,
                data,
                width,
                height,
                32,
                0,
            );
            if !image.is_null() {
                let gc = (lib.XDefaultGC)(display, screen);
                (lib.XPutImage)(display, self.id, gc, image, 0, 0, left, top, width, height);
                (*image).data = ptr::null_mut();
                (lib.XDestroyImage)(image);
            }
        }
    }
}

fn button_report(event: xlib::XButtonEvent) -> Option<Report> {
    let down = event.type_ == xlib::ButtonPress;
    let button = match event.button {
        xlib::Button1 => Button::Left,
        xlib::Button2 => Button::Middle,
        xlib::Button3 => Button::Right,
        xlib::Button4 if down => return Some(Report::Wheel(-1)),
        xlib::Button5 if down => return Some(Report::Wheel(1)),
        _ => return None,
    };
    Some(Report::Button(button, down, (event.x, event.y)))
}

impl Drop for System {
    fn drop(&mut self) {
        if !connection::is_lost() {
            let Parts { keys, x, .. } = &mut *self.parts;
            keys.close(x);
            unsafe { ManuallyDrop::drop(&mut self.parts) };
        }
    }
}
