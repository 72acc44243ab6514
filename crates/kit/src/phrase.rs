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

/// Something said in English and in Chinese. Declare these with `phrases!`.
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
