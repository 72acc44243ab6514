//! Unicode's normal forms, and the encodings that came before it.
//!
//! Both need large tables, which a browser has already. The page's build has the feature
//! `browser-tables`, and uses those.

mod form;
#[cfg_attr(feature = "browser-tables", path = "browser.rs")]
#[cfg_attr(not(feature = "browser-tables"), path = "embedded.rs")]
mod tables;

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
pub use form::Form;

pub fn normalized(text: &str, form: Form) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { tables::normalized(text, form) }
}

/// The text, with U+FFFD for what does not decode, and whether there was any such error. A
/// byte-order mark gets no special treatment.
pub fn decode_lossy<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> (Cow<'a, str>, bool) {
    if encoding != UTF_8 {
        return tables::decode_lossy(bytes, encoding);
    }
    let text = String::from_utf8_lossy(bytes);
    let has_errors = matches!(text, Cow::Owned(_));
    (text, has_errors)
}

/// The bytes after any byte-order mark, and the encoding that it names, or else `otherwise`.
pub(crate) fn without_mark<'a>(
    bytes: &'a [u8],
    otherwise: &'static Encoding,
) -> (&'a [u8], &'static Encoding) {
    let (encoding, length) = Encoding::for_bom(bytes).unwrap_or((otherwise, 0));
    (&bytes[length..], encoding)
}
