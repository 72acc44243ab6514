//! What a teacher can choose about how her list is read.

use std::str::FromStr;

use anyhow::{Result, bail};

/// What is not chosen is found from the file.
#[derive(Clone, Default)]
pub struct Choices {
    pub separator: Option<Separator>,
    pub words: Column,
    /// From 0. A column beyond the last means that there are no meanings.
    pub meanings: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Column {
    /// The one that is most like a column of words.
    #[default]
    Best,
    /// From 1.
    Number(usize),
    Named(String),
    /// Every cell, as in a plain list.
    All,
}

impl From<&str> for Column {
    fn from(text: &str) -> Column {
        match text.trim() {
            all if all.eq_ignore_ascii_case("all") => Column::All,
            text => text.parse().map_or_else(|_| Column::Named(text.into()), Column::Number),
        }
    }
}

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
    /// Every Chinese character by itself.
    Characters,
}

impl Separator {
    /// Those that `--separator` knows by a name.
    pub const NAMED: [(&str, Separator); 11] = [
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
        ("characters", Separator::Characters),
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
