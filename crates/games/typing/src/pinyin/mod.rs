//! Pinyin as it is typed: small letters without tones or spaces, and `v` for `ü`.
//!
//! `syllables` reads the pinyin that a list gives, and `dictionary` finds it where a list has none.
//! Both are used only while a list is read. A round has the readings in its setup.

pub mod dictionary;
pub mod syllables;

pub fn is_hanzi(c: char) -> bool {
    matches!(c, '〇' | '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}' | '\u{20000}'..='\u{323AF}')
}
