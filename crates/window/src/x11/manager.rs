//! What a window manager is asked and told: the work area, class, icon, size and full screen.

use std::ffi::{CStr, c_long, c_ulong};
use std::sync::OnceLock;
use std::{mem, slice};

use x11_dl::xlib::{self, Atom};
use x11_dl::xrandr::Xrandr;

use super::connection::{Area, Connection};
use crate::frame;
use crate::picture::Extent;

const STATE: &CStr = c"_NET_WM_STATE";
const FULL_SCREEN: &CStr = c"_NET_WM_STATE_FULLSCREEN";
const MAXIMISED: [&CStr; 2] = [c"_NET_WM_STATE_MAXIMIZED_VERT", c"_NET_WM_STATE_MAXIMIZED_HORZ"];

// SAFETY, throughout: the connection is open, and every pointer is to a local that outlives the
// call, or is Xlib's own and checked before it is read.

/// Sets the class, by which a desktop finds the menu entry, and the icon.
pub fn name(x: &Connection, window: c_ulong) {
    let name = c"fangkuai".as_ptr().cast_mut();
    unsafe {
        let mut class = xlib::XClassHint { res_name: name, res_class: name };
        (x.lib.XSetClassHint)(x.display, window, &mut class);
        (x.lib.XFlush)(x.display);
    }
    let sized = |side: usize| [side as u32; 2].into_iter().chain(frame::icon(side));
    let icons: Vec<c_ulong> =
        [16, 32, 48, 64].into_iter().flat_map(sized).map(From::from).collect();
    let set = |name: &CStr, numbers: &[c_ulong]| unsafe {
        let (data, count) = (numbers.as_ptr().cast(), numbers.len() as i32);
        let (kind, mode) = (xlib::XA_CARDINAL, xlib::PropModeReplace);
        (x.lib.XChangeProperty)(x.display, window, x.atom(name), kind, 32, mode, data, count);
    };
    set(c"_NET_WM_ICON", &icons);
}

/// The monitors, the primary one first. There are none without libXrandr.
fn monitors(x: &Connection) -> Vec<Area> {
    // libXrandr leaves a hook in the connection, so it has to stay loaded.
    static XRANDR: OnceLock<Option<Xrandr>> = OnceLock::new();
    let Some(xrandr) = XRANDR.get_or_init(|| Xrandr::open().ok()) else { return Vec::new() };
    let mut count = 0;
    unsafe {
        let found = (xrandr.XRRGetMonitors)(x.display, x.root, xlib::True, &mut count);
        if found.is_null() {
            return Vec::new();
        }
        let mut all = slice::from_raw_parts(found, count.max(0) as usize).to_vec();
        (xrandr.XRRFreeMonitors)(found);
        all.sort_by_key(|monitor| monitor.primary == 0);
        all.iter().map(|m| Area { x: m.x, y: m.y, width: m.width, height: m.height }).collect()
    }
}

fn pointer(x: &Connection) -> Area {
    let (mut at, mut within, mut windows, mut mask) = ((0, 0), (0, 0), (0, 0), 0);
    #[rustfmt::skip]
    unsafe {
        (x.lib.XQueryPointer)(
            x.display, x.root, &mut windows.0, &mut windows.1,
            &mut at.0, &mut at.1, &mut within.0, &mut within.1, &mut mask,
        )
    };
    Area { x: at.0, y: at.1, width: 1, height: 1 }
}

/// The monitor with most of the window, or else the one with the mouse, where a new one opens.
fn monitor(x: &Connection, window: Option<c_ulong>) -> Area {
    let place = window.and_then(|window| x.geometry(window)).unwrap_or_else(|| pointer(x));
    let shared = |monitor: &Area| monitor.overlap(place).map(|area| area.width * area.height);
    let best = monitors(x).into_iter().rev().max_by_key(shared);
    best.or_else(|| x.geometry(x.root)).unwrap_or(place)
}

pub fn work_area(x: &Connection, window: Option<c_ulong>) -> Extent {
    let monitor = monitor(x, window);
    let free = x.numbers(x.root, c"_NET_WORKAREA").first_chunk().and_then(|area| {
        let [x, y, width, height] = area.map(|number| i32::from(number as i16));
        monitor.overlap(Area { x, y, width, height })
    });
    free.unwrap_or(monitor).extent()
}

pub struct Manager {
    window: c_ulong,
    state: Atom,
    full_screen: bool,
    /// Where the window was before it filled a screen that has no window manager.
    before: Option<Area>,
}

impl Manager {
    pub fn new(x: &Connection, window: c_ulong) -> Manager {
        Manager { window, state: x.atom(STATE), full_screen: false, before: None }
    }

    pub fn is_full_screen(&self) -> bool {
        self.full_screen || self.before.is_some()
    }

    pub fn follow_property(&mut self, x: &Connection, changed: Atom) {
        if changed == self.state {
            self.full_screen = x.numbers(self.window, STATE).contains(&x.atom(FULL_SCREEN));
        }
    }

    pub fn set_full_screen(&mut self, x: &Connection, on: bool) {
        if x.numbers(x.root, c"_NET_SUPPORTED").contains(&x.atom(FULL_SCREEN)) {
            self.ask_for_state(x, on, [x.atom(FULL_SCREEN), 0]);
        } else if on != self.before.is_some() {
            // Without a window manager, the window moves itself.
            let area = match self.before.take() {
                Some(before) => before,
                None => {
                    self.before = x.geometry(self.window);
                    monitor(x, Some(self.window))
                }
            };
            let (width, height) = (area.width as u32, area.height as u32);
            unsafe {
                (x.lib.XMoveResizeWindow)(x.display, self.window, area.x, area.y, width, height)
            };
        }
        unsafe { (x.lib.XFlush)(x.display) };
    }

    pub fn resize(&mut self, x: &Connection, (width, height): Extent) {
        self.ask_for_state(x, false, MAXIMISED.map(|name| x.atom(name)));
        unsafe {
            (x.lib.XResizeWindow)(x.display, self.window, width as u32, height as u32);
            (x.lib.XFlush)(x.display);
        }
    }

    fn ask_for_state(&self, x: &Connection, on: bool, states: [Atom; 2]) {
        const FROM_AN_APPLICATION: c_long = 1;
        let data = [on.into(), states[0] as c_long, states[1] as c_long, FROM_AN_APPLICATION, 0];
        let mut event = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            window: self.window,
            message_type: self.state,
            format: 32,
            data: data.into(),
            ..unsafe { mem::zeroed() }
        });
        let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        unsafe { (x.lib.XSendEvent)(x.display, x.root, xlib::False, mask, &mut event) };
    }
}
