//! A mistake that a teacher can put right, in both languages.

use std::fmt;

use fangkuai_kit::{Lang, Phrase};

#[derive(Debug)]
pub struct Fault {
    en: String,
    zh: String,
}

/// Each `{}` takes the next value.
pub fn fault(en: &'static str, zh: &'static str, values: &[&dyn fmt::Display]) -> anyhow::Error {
    let phrase = Phrase { en, zh };
    Fault { en: phrase.fill(Lang::En, values), zh: phrase.fill(Lang::Zh, values) }.into()
}

impl Fault {
    /// An error with its causes, of which the last is translated if it is a fault.
    pub fn describe(error: &anyhow::Error, lang: Lang) -> String {
        let causes = error.chain().map(|cause| match cause.downcast_ref::<Fault>() {
            Some(fault) if lang == Lang::Zh => fault.zh.clone(),
            _ => cause.to_string(),
        });
        Vec::from_iter(causes).join(": ")
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.en)
    }
}

impl std::error::Error for Fault {}
