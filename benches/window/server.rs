//! Watching windows and pressing keys through Xlib.

use std::ffi::c_ulong;
use std::{mem, ptr};

use x11_dl::xlib::{self, Display, Xlib};
use x11_dl::xtest::Xf86vmode as XTest;

pub struct Server {
    xlib: Xlib,
    xtest: XTest,
    display: *mut Display,
}

// SAFETY, throughout: `display` is open for the whole run, and every pointer passed is to a local.
impl Server {
    pub fn connect() -> Option<Server> {
        let (xlib, xtest) = (Xlib::open().ok()?, XTest::open().ok()?);
        let display = unsafe { (xlib.XOpenDisplay)(ptr::null()).as_mut()? };
        unsafe {
            let root = (xlib.XDefaultRootWindow)(display);
            (xlib.XSelectInput)(display, root, xlib::SubstructureNotifyMask);
            (xlib.XSync)(display, 0);
        }
        Some(Server { xlib, xtest, display })
    }

    /// Waits for the next window to be mapped.
    pub fn next_window(&self) -> c_ulong {
        loop {
            let mut event: xlib::XEvent = unsafe { mem::zeroed() };
            unsafe { (self.xlib.XNextEvent)(self.display, &mut event) };
            if event.get_type() == xlib::MapNotify {
                return unsafe { event.map.window };
            }
        }
    }

    pub fn forget_events(&self) {
        unsafe { (self.xlib.XSync)(self.display, xlib::True) };
    }

    pub fn tap(&self, window: c_ulong, keysym: u32) {
        unsafe {
            (self.xlib.XSetInputFocus)(self.display, window, xlib::RevertToParent, 0);
            let code = (self.xlib.XKeysymToKeycode)(self.display, keysym.into()).into();
            (self.xtest.XTestFakeKeyEvent)(self.display, code, xlib::True, 0);
            (self.xtest.XTestFakeKeyEvent)(self.display, code, xlib::False, 0);
            (self.xlib.XSync)(self.display, 0);
        }
    }

    pub fn size(&self, window: c_ulong) -> (usize, usize) {
        let mut attributes: xlib::XWindowAttributes = unsafe { mem::zeroed() };
        unsafe { (self.xlib.XGetWindowAttributes)(self.display, window, &mut attributes) };
        (attributes.width as usize, attributes.height as usize)
    }

    /// A row of pixels.
    pub fn strip(&self, window: c_ulong, (x, y): (i32, i32), width: u32) -> Vec<c_ulong> {
        unsafe {
            let image =
                (self.xlib.XGetImage)(self.display, window, x, y, width, 1, !0, xlib::ZPixmap);
            let pixels = (0..width as i32).map(|x| (self.xlib.XGetPixel)(image, x, 0)).collect();
            (self.xlib.XDestroyImage)(image);
            pixels
        }
    }
}
