//! Messages as bytes in the module's memory. `page/wasm.js` is the other end.

use std::cell::RefCell;
use std::panic;
use std::sync::Once;

use anyhow::Result;
use serde::de::DeserializeOwned;

use super::messages::{FromPage, Returned, ToPage};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Returns whether there is a reply in the inbox.
    #[link_name = "tell"]
    fn tell_page(json: *const u8, json_length: usize, bytes: *const u8, length: usize) -> bool;
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a message or a reply, which the page then writes there.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|inbox| inbox.as_mut_ptr())
}

/// Returns the page's reply, if it has one.
pub fn tell(message: &ToPage, bytes: &[u8]) -> Option<Vec<u8>> {
    let json = serde_json::to_vec(message).expect("messages have only string keys");
    // SAFETY: the page reads the two slices before it returns, and writes to the inbox alone.
    let has_reply = unsafe { tell_page(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) };
    has_reply.then(|| INBOX.take())
}

/// For a message whose reply is JSON.
pub fn ask<T: DeserializeOwned>(message: &ToPage) -> T {
    let reply = tell(message, &[]).unwrap_or_default();
    serde_json::from_slice(&reply).expect("the page replies as `messages` says")
}

/// Reads the message in the inbox, and tells the page what `perform` makes of it.
pub fn serve(json_length: usize, perform: impl FnOnce(FromPage, Vec<u8>) -> Result<Returned>) {
    static REPORT_PANICS: Once = Once::new();
    REPORT_PANICS.call_once(|| {
        panic::set_hook(Box::new(|panic| {
            tell(&ToPage::Panic { message: panic.to_string() }, &[]);
        }));
    });
    let mut bytes = INBOX.take();
    let request = serde_json::from_slice(&bytes[..json_length]);
    bytes.drain(..json_length);
    let (Returned { value, bytes }, error) =
        match request.map_err(Into::into).and_then(|request| perform(request, bytes)) {
            Ok(returned) => (returned, String::new()),
            Err(error) => (Returned::default(), format!("{error:#}")),
        };
    tell(&ToPage::Result { value, error }, &bytes);
}
