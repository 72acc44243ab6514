//! The tables that the program carries.

use std::borrow::Cow;

use encoding_rs::Encoding;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::form::Form;

pub fn normalized(text: &str, form: Form) -> Cow<'_, str> {
    match form {
        Form::Composed if is_nfc(text) => Cow::Borrowed(text),
        Form::Composed => text.nfc().collect(),
        Form::Decomposed => text.nfd().collect(),
        Form::Compatible => text.nfkc().collect(),
    }
}

pub fn decode_lossy<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> (Cow<'a, str>, bool) {
    encoding.decode_without_bom_handling(bytes)
}
