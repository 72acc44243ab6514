//! The `phrases!` macro, and the tests that it declares.

use crate::phrase::{Lang, Phrase};
use crate::{hanzi, text};

/// Declares a module's phrases, grouped by the room that they are drawn in: its width in pixels,
/// the size of the text and the number of lines. It also declares the test that they fit.
///
/// ```text
/// phrases! {
///     width PANEL.w - 2 * PADDING, size 1, lines 1 {
///         SCORE = "Score", "得分";
///         pub LEVEL = "Level {}", "第 {} 级";
///     }
/// }
/// ```
#[macro_export]
macro_rules! phrases {
    ($(width $width:expr, size $size:literal, lines $lines:literal {
        $($vis:vis $name:ident = $en:literal, $zh:literal;)*
    })*) => {
        $($($vis const $name: $crate::Phrase = $crate::Phrase { en: $en, zh: $zh };)*)*

        #[test]
        fn phrases_fit() {
            $($($crate::assert_fits($name, $width, $size, $lines);)*)*
        }

        #[test]
        fn phrases_have_their_glyphs() {
            $($($crate::assert_glyphs($name);)*)*
        }
    };
}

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
