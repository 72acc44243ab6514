//! The flags that modes declare, and those that a command line, an address or a file chooser gave.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};

use crate::files::GivenFile;
use crate::review::OpenReview;

/// An option of one or more modes.
pub struct Flag {
    /// As in `--name`, and in the page's address.
    pub name: &'static str,
    pub short: Option<char>,
    /// Whether it is given without its name, as in `fangkuai GAME FILE`.
    pub positional: bool,
    /// What `--help` calls its value.
    pub value_name: &'static str,
    pub help: &'static str,
    pub takes: Takes,
    /// Whether, without `--mode`, it opens the first mode that has it.
    pub picks_mode: bool,
    /// Whether it says what to play, so that no unfinished round is resumed.
    pub names_round: bool,
}

/// What a flag's value may be. Anything else is wrong usage.
pub enum Takes {
    Nothing,
    Text,
    Number(RangeInclusive<u32>),
    /// One of these small words, in any case.
    OneOf(&'static [&'static str]),
    /// What this function accepts.
    Checked(fn(&str) -> Result<()>),
    File(AcceptedFiles),
}

pub struct AcceptedFiles {
    /// In bytes.
    pub limit: u64,
    /// By which a chooser lists files, and a dropped file finds its mode.
    pub extensions: &'static [&'static str],
    /// The folder within the data folder whose files the chooser offers first.
    pub folder: &'static str,
    /// Whether a file that is dropped on the menu is one of these, by its name and first bytes.
    /// It decides between modes that take the same extension.
    pub recognises: fn(&GivenFile) -> bool,
    /// The screen on which the player checks such a file, if there is one.
    pub review: Option<OpenReview>,
}

impl Flag {
    /// A flag that neither picks a mode nor names a round.
    pub const fn new(
        name: &'static str,
        value_name: &'static str,
        takes: Takes,
        help: &'static str,
    ) -> Flag {
        Flag {
            name,
            short: None,
            positional: false,
            value_name,
            help,
            takes,
            picks_mode: false,
            names_round: false,
        }
    }

    pub const fn short(self, letter: char) -> Flag {
        Flag { short: Some(letter), ..self }
    }

    pub const fn positional(self) -> Flag {
        Flag { positional: true, ..self }
    }

    pub const fn picking_its_mode(self) -> Flag {
        Flag { picks_mode: true, ..self }
    }

    pub const fn naming_the_round(self) -> Flag {
        Flag { names_round: true, ..self }
    }

    pub fn accepted_files(&self) -> Option<&AcceptedFiles> {
        match &self.takes {
            Takes::File(kind) => Some(kind),
            _ => None,
        }
    }

    /// As messages name it.
    pub fn label(&self) -> String {
        if self.positional { self.value_name.to_owned() } else { format!("--{}", self.name) }
    }

    /// The value in its plain form, if the flag takes it.
    pub fn check(&self, value: &str) -> Result<String> {
        match &self.takes {
            Takes::Nothing | Takes::Text | Takes::File(_) => {}
            Takes::Number(range) => ensure!(
                value.parse().is_ok_and(|number| range.contains(&number)),
                "expected a number from {} to {}",
                range.start(),
                range.end()
            ),
            Takes::OneOf(words) => {
                let word = words.iter().find(|word| word.eq_ignore_ascii_case(value));
                let expected = || format!("expected one of {}", words.join(", "));
                return Ok((*word.with_context(expected)?).to_owned());
            }
            Takes::Checked(check) => check(value)?,
        }
        Ok(value.to_owned())
    }
}

enum Given {
    Text(String),
    File(GivenFile),
}

/// The flags that were given.
#[derive(Default)]
pub struct Flags(Vec<(&'static Flag, Given)>);

impl Flags {
    /// Adds a value that has passed [`Flag::check`].
    pub fn with(mut self, flag: &'static Flag, value: &str) -> Flags {
        self.0.push((flag, Given::Text(value.to_owned())));
        self
    }

    pub fn with_file(mut self, flag: &'static Flag, file: GivenFile) -> Flags {
        self.0.push((flag, Given::File(file)));
        self
    }

    pub fn given(&self) -> impl Iterator<Item = &'static Flag> {
        self.0.iter().map(|(flag, _)| *flag)
    }

    pub fn has(&self, flag: &Flag) -> bool {
        self.find(flag).is_some()
    }

    fn find(&self, flag: &Flag) -> Option<&Given> {
        self.0.iter().find(|(given, _)| given.name == flag.name).map(|(_, value)| value)
    }

    pub fn file(&self, flag: &Flag) -> Option<&GivenFile> {
        match self.find(flag)? {
            Given::File(file) => Some(file),
            Given::Text(_) => None,
        }
    }

    pub fn text(&self, flag: &Flag) -> Option<&str> {
        match self.find(flag)? {
            Given::Text(text) => Some(text),
            Given::File(_) => None,
        }
    }

    pub fn value<T: FromStr>(&self, flag: &Flag) -> Result<Option<T>> {
        let parse = |text: &str| text.parse().map_err(|_| anyhow!("{} is wrong", flag.label()));
        self.text(flag).map(parse).transpose()
    }
}
