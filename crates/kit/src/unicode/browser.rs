//! The browser's tables. `crates/web/page/wasm.js` is the other end.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::form::Form;

#[link(wasm_import_module = "text")]
unsafe extern "C" {
    /// Converts the bytes to the normal form, or from the encoding, of this name. Returns whether
    /// they had errors.
    fn convert(name: *const u8, name_length: usize, bytes: *const u8, length: usize) -> bool;
    /// The length of the result, in UTF-8.
    fn length() -> usize;
    /// Writes the result.
    fn take(target: *mut u8);
}

fn converted(name: &str, bytes: &[u8]) -> (Cow<'static, str>, bool) {
    // SAFETY: the page only reads the two slices, and writes as many bytes as `length` gives.
    let (result, has_errors) = unsafe {
        let has_errors = convert(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
        let mut result = vec![0; length()];
        take(result.as_mut_ptr());
        (result, has_errors)
    };
    (String::from_utf8(result).expect("the page writes UTF-8").into(), has_errors)
}

pub fn normalized(text: &str, form: Form) -> Cow<'_, str> {
    let name = match form {
        Form::Composed => "NFC",
        Form::Decomposed => "NFD",
        Form::Compatible => "NFKC",
    };
    converted(name, text.as_bytes()).0
}

pub fn decode_lossy<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> (Cow<'a, str>, bool) {
    converted(encoding.name(), bytes)
}
