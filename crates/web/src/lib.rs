//! The host for a web page, whose script is in `page/`. `docs/browser.md` describes the two.
//!
//! The page and this module exchange messages of JSON and bytes. `messages` lists them, `wire`
//! carries them, and `requests` performs each on the tab's `Session`, which holds the arcade.
//!
//! The crate is built twice. The feature `worker` adds the slow `work`, which a worker does with no
//! session, and scripts. The page's own module lacks it, so that the first download is small.
//!
//! ```text
//! page:   Tick { count: 1 }
//! module: a frame, if the picture has changed, and View { … }, if the buttons around it have
//! ```

mod address;
mod bindings;
mod catalog;
mod choices;
mod files;
mod finger;
mod gamepads;
mod hosts;
mod keys;
mod label;
mod large_files;
mod messages;
mod network;
mod pads;
mod picture;
mod place;
mod requests;
mod session;
mod view;
mod wire;
#[cfg(feature = "worker")]
mod work;

use std::cell::RefCell;

use session::Session;

thread_local! {
    /// A worker has none.
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Deals with the message that the page has put into the inbox: so many bytes of JSON, and then
/// any others.
#[unsafe(no_mangle)]
extern "C" fn receive(json_length: usize) {
    wire::serve(json_length, |request, bytes| {
        SESSION.with_borrow_mut(|session| requests::perform(session, request, bytes))
    });
}
