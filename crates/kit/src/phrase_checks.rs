//! The tests that `phrases!` declares.

use crate::phrase::{Lang, Phrase};
use crate::{hanzi, text};

/// Panics unless the small font of phrases has every character of both languages.
pub fn assert_glyphs(phrase: Phrase) {
    assert!(phrase.en.chars().all(fangkuai_bgi::has_glyph), "{phrase:?} lacks a glyph");
    if text::needs_hanzi(phrase.zh) {
        for c in phrase.zh.chars() {
            assert!(hanzi::has_glyph(c), "{c:?} has no glyph: run fonts/subset.py");
        }
    }
}

/// Panics unless both languages fit, with three digits for every `{}`.
pub fn assert_fits(phrase: Phrase, width: i32, size: i32, lines: usize) {
    let holes = phrase.en.matches("{}").count();
    assert_eq!(phrase.zh.matches("{}").count(), holes, "{phrase:?}");
    for lang in [Lang::En, Lang::Zh] {
        let text = phrase.get(lang).replace("{}", "000");
        let wrapped = text::wrap(&text, width, size);
        assert!(wrapped.len() <= lines, "{text:?} does not fit {lines} × {width} pixels");
    }
}
