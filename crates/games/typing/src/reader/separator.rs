//! The ways in which a text is divided into entries and their meanings.

use std::str::FromStr;

use anyhow::{Result, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Columns with this ASCII sign between them.
    Sign(char),
    /// Columns with two or more spaces between them.
    Gaps,
    /// An entry a line, up to where its phonetics, word class or meaning begin.
    Meaning,
    /// An entry a line, with its meaning on the next.
    NextLine,
    /// An entry a line, and all of the line.
    Nothing,
    /// Entries in a row, with commas or the like between them.
    Commas,
    /// Words in a row.
    Spaces,
}

impl Separator {
    /// Those that `--separator` knows by a name.
    pub const NAMED: [(&str, Separator); 10] = [
        ("tab", Separator::Sign('\t')),
        ("comma", Separator::Sign(',')),
        ("semicolon", Separator::Sign(';')),
        ("bar", Separator::Sign('|')),
        ("gaps", Separator::Gaps),
        ("meaning", Separator::Meaning),
        ("next-line", Separator::NextLine),
        ("none", Separator::Nothing),
        ("list", Separator::Commas),
        ("words", Separator::Spaces),
    ];
}

impl FromStr for Separator {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Separator> {
        let named = Separator::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        match (named, text.parse::<char>()) {
            (Some(&(_, separator)), _) => Ok(separator),
            (_, Ok(sign)) if sign.is_ascii_punctuation() && sign != '"' => {
                Ok(Separator::Sign(sign))
            }
            _ => {
                bail!("expected one sign, or {}", Separator::NAMED.map(|named| named.0).join(", "))
            }
        }
    }
}
