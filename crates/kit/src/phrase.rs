//! Words in both languages.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Zh,
}

/// Something said in English and in Chinese. Declare these with [`phrases!`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub en: &'static str,
    pub zh: &'static str,
}

impl Phrase {
    /// Something that is said alike in both languages.
    pub const fn same(text: &'static str) -> Phrase {
        Phrase { en: text, zh: text }
    }

    pub fn get(self, lang: Lang) -> &'static str {
        match lang {
            Lang::En => self.en,
            Lang::Zh => self.zh,
        }
    }

    /// The text with each `{}` replaced by the next value.
    pub fn fill(self, lang: Lang, values: &[&dyn Display]) -> String {
        let mut parts = self.get(lang).split("{}");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.zip(values).fold(first, |text, (part, value)| format!("{text}{value}{part}"))
    }
}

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
