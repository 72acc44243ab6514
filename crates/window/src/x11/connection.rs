//! A connection to the X server whose loss does not end the program.

use std::ffi::{CStr, c_int, c_ulong, c_void};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, mem, ptr, slice};

use anyhow::{Result, ensure};
use x11_dl::xlib::{self, Atom, Display, XErrorEvent, XEvent, Xlib};

use crate::picture::Extent;

static LOST: AtomicBool = AtomicBool::new(false);

/// Whether the server has gone away, or another program has destroyed the window.
pub fn is_lost() -> bool {
    LOST.load(Ordering::Relaxed)
}

pub fn count_as_lost() {
    LOST.store(true, Ordering::Relaxed);
}

/// Ignores an error. Xlib's own handler would end the program before the round is saved. A
/// destroyed window is noticed by its event, so the errors of painting it can be ignored.
extern "C" fn on_error(_: *mut Display, _: *mut XErrorEvent) -> c_int {
    0
}

extern "C" fn on_loss(_: *mut Display) -> c_int {
    count_as_lost();
    0
}

extern "C" fn in_place_of_exit(_: *mut Display, _: *mut c_void) {}

/// A rectangle of the screen.
#[derive(Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn extent(self) -> Extent {
        (self.width as usize, self.height as usize)
    }

    /// What the two have in common, if anything.
    pub fn overlap(self, other: Area) -> Option<Area> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = (self.x + self.width).min(other.x + other.width) - x;
        let height = (self.y + self.height).min(other.y + other.height) - y;
        (width > 0 && height > 0).then_some(Area { x, y, width, height })
    }
}

pub struct Connection {
    pub lib: Box<Xlib>,
    pub display: *mut Display,
    pub root: c_ulong,
}

// SAFETY, throughout: `display` is open until the drop, and every other pointer is to a local or is
// Xlib's own, checked before it is read.
impl Connection {
    pub fn open() -> Result<Connection> {
        // minifb crashes if the input method that is named is not running, and one that runs would
        // take the games' letters. SAFETY: no other thread of ours calls C before a window is open.
        unsafe { env::set_var("XMODIFIERS", "@im=none") };
        let lib = Box::new(Xlib::open()?);
        LOST.store(false, Ordering::Relaxed);
        unsafe {
            (lib.XInitThreads)();
            let display = (lib.XOpenDisplay)(ptr::null());
            ensure!(!display.is_null(), "XOpenDisplay failed");
            (lib.XSetErrorHandler)(Some(on_error));
            (lib.XSetIOErrorHandler)(Some(on_loss));
            let connection = Connection { root: (lib.XDefaultRootWindow)(display), lib, display };
            connection.survive_loss_of(display);
            Ok(connection)
        }
    }

    /// Keeps Xlib from ending the program when `display` is lost. The function for that is looked
    /// up by name, since x11-dl lacks it. A libX11 before 1.7 lacks it too, and still exits.
    pub fn survive_loss_of(&self, display: *mut Display) {
        type Handler = extern "C" fn(*mut Display, *mut c_void);
        type Setter = unsafe extern "C" fn(*mut Display, Handler, *mut c_void);
        unsafe {
            let library = libc::dlopen(c"libX11.so.6".as_ptr(), libc::RTLD_LAZY);
            let setter = libc::dlsym(library, c"XSetIOErrorExitHandler".as_ptr());
            if let Some(set) = mem::transmute::<*mut c_void, Option<Setter>>(setter) {
                set(display, in_place_of_exit, ptr::null_mut());
            }
        }
    }

    pub fn next_event(&self) -> Option<XEvent> {
        if is_lost() || unsafe { (self.lib.XPending)(self.display) } <= 0 {
            return None;
        }
        unsafe {
            let mut event = mem::zeroed();
            (self.lib.XNextEvent)(self.display, &mut event);
            Some(event)
        }
    }

    pub fn atom(&self, name: &CStr) -> Atom {
        unsafe { (self.lib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// A property that is a list of numbers or atoms. It is empty if there is none.
    pub fn numbers(&self, window: c_ulong, name: &CStr) -> Vec<c_ulong> {
        let (mut kind, mut format, mut count, mut left, mut data) = (0, 0, 0, 0, ptr::null_mut());
        unsafe {
            #[rustfmt::skip]
            (self.lib.XGetWindowProperty)(
                self.display, window, self.atom(name), 0, 4096, xlib::False, 0,
                &mut kind, &mut format, &mut count, &mut left, &mut data,
            );
            if data.is_null() {
                return Vec::new();
            }
            let count = if format == 32 { count as usize } else { 0 };
            let numbers = slice::from_raw_parts(data.cast(), count).to_vec();
            (self.lib.XFree)(data.cast());
            numbers
        }
    }

    /// Where a window's inside is on the screen.
    pub fn geometry(&self, window: c_ulong) -> Option<Area> {
        let (mut x, mut y, mut child) = (0, 0, 0);
        unsafe {
            let mut attributes: xlib::XWindowAttributes = mem::zeroed();
            let found = (self.lib.XGetWindowAttributes)(self.display, window, &mut attributes);
            let translate = self.lib.XTranslateCoordinates;
            translate(self.display, window, self.root, 0, 0, &mut x, &mut y, &mut child);
            if found == 0 {
                return None;
            }
            Some(Area { x, y, width: attributes.width, height: attributes.height })
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        unsafe { (self.lib.XCloseDisplay)(self.display) };
    }
}
