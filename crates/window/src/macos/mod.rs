//! minifb's window on macOS: its size, full screen, focus, icon and quitting.

mod events;

use std::ops::Range;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use events::Monitor;
use fangkuai_kit::Key;
use fangkuai_system::signal;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::{NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{AnyThread, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSImage, NSScreen, NSWindow,
    NSWindowCollectionBehavior, NSWindowStyleMask,
};
use objc2_foundation::{NSData, NSSize};

use crate::frame::{self, Polled};
use crate::input::Report;
use crate::picture::{Extent, Picture};

/// No event says when minifb's view has lost its picture, so it is painted again this often.
const PAINT_AGAIN: Duration = Duration::from_millis(250);

define_class!(
    /// Turns Command+Q, which would end the program before it has saved, into a request to stop.
    // SAFETY: NSObject asks nothing of a subclass, and the method has the protocol's signature.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    struct QuitCatcher;

    unsafe impl NSObjectProtocol for QuitCatcher {}

    unsafe impl NSApplicationDelegate for QuitCatcher {
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            signal::ask_to_stop();
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

pub struct System {
    monitor: Monitor,
    native: Retained<NSWindow>,
    window: minifb::Window,
    /// The application holds it only weakly.
    _quit_catcher: Retained<QuitCatcher>,
    focused: bool,
    painted: Instant,
}

fn work_area(screen: Option<Retained<NSScreen>>) -> Extent {
    let size = screen.map_or(NSSize::new(640.0, 480.0), |screen| screen.visibleFrame().size);
    (size.width as usize, size.height as usize)
}

impl System {
    /// `size_within` chooses the window's size from the work area's.
    pub fn open(title: &str, size_within: impl FnOnce(Extent) -> Extent) -> Result<System> {
        let main = MainThreadMarker::new().context("a window opens only on the main thread")?;
        let application = NSApplication::sharedApplication(main);
        let window = frame::open(title, size_within(work_area(NSScreen::mainScreen(main))))?;
        // SAFETY: minifb's handle is its NSWindow.
        let native = unsafe { Retained::<NSWindow>::retain(window.get_window_handle().cast()) };
        let native = native.context("the window has no handle")?;
        native.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        // SAFETY: `init` is NSObject's.
        let catcher: Retained<QuitCatcher> = unsafe { msg_send![QuitCatcher::alloc(main), init] };
        application.setDelegate(Some(ProtocolObject::from_ref(&*catcher)));
        if let Some(icon) =
            NSImage::initWithData(NSImage::alloc(), &NSData::with_bytes(frame::ICON))
        {
            // SAFETY: there is an image.
            unsafe { application.setApplicationIconImage(Some(&icon)) };
        }
        Ok(System {
            monitor: Monitor::new(native.clone()),
            native,
            window,
            _quit_catcher: catcher,
            focused: false,
            painted: Instant::now(),
        })
    }

    pub fn window(&mut self) -> &mut minifb::Window {
        &mut self.window
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn size(&self) -> Extent {
        let size = self.native.contentLayoutRect().size;
        (size.width as usize, size.height as usize)
    }

    pub fn work_area(&self) -> Extent {
        work_area(self.native.screen())
    }

    /// Sets the window's outer frame, since minifb's window gives `setContentSize` another meaning.
    pub fn resize(&mut self, (width, height): Extent) {
        let (mut frame, inside) = (self.native.frame(), self.native.contentLayoutRect().size);
        frame.size.width += width as f64 - inside.width;
        frame.size.height += height as f64 - inside.height;
        self.native.setFrame_display(frame, true);
        self.native.center();
    }

    pub fn is_full_screen(&self) -> bool {
        self.native.styleMask().contains(NSWindowStyleMask::FullScreen)
    }

    pub fn set_full_screen(&mut self, on: bool) {
        if on != self.is_full_screen() {
            self.native.toggleFullScreen(None);
        }
    }

    pub fn key_labels(&self) -> Vec<(Key, char)> {
        self.monitor.key_labels()
    }

    pub fn wait(&self, time: Duration) {
        thread::sleep(time);
    }

    pub fn poll(&mut self) -> Polled {
        self.window.update();
        let mut reports = self.monitor.take_reports();
        // minifb's own `is_active` stays false after the first change of focus.
        let focused = self.native.isKeyWindow();
        if self.focused && !focused {
            reports.push(Report::FocusLost);
        }
        self.focused = focused;
        Polled { reports, uncovered: self.painted.elapsed() >= PAINT_AGAIN }
    }

    pub fn paint(&mut self, picture: &Picture, _: Option<&[Range<usize>]>) -> Result<()> {
        self.painted = Instant::now();
        autoreleasepool(|_| frame::paint(&mut self.window, picture))
    }
}
