//! The list that a mode's setup holds: its flags, and its lines on the title.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use fangkuai_kit::{AcceptedFiles, Choice, Flag, Flags, GivenFile, Lang, Takes, cycle, phrases};
use serde::{Deserialize, Serialize};

use super::list::WordList;
use super::list_summary;
use super::reader::{self, Column, LARGEST_FILE, Reading};

pub static WORDS: Flag = Flag::new(
    "words",
    "FILE",
    Takes::File(AcceptedFiles {
        limit: LARGEST_FILE as u64,
        extensions: &["txt", "csv", "tsv", "json", "jsonl", "md", "xlsx", "docx", "rtf"],
        folder: "words",
        recognises: |_| false,
        review: None,
    }),
    "Your own words: a plain list, a table, flash cards or JSON, with or without meanings",
)
.naming_the_round();
pub static ENCODING: Flag = Flag::new(
    "encoding",
    "NAME",
    Takes::Checked(|name| encoding_named(name).map(drop)),
    "The encoding of --words if it is not UTF-8, such as gbk or windows-1252",
);
pub static COLUMN: Flag = Flag::new(
    "column",
    "COLUMN",
    Takes::Text,
    "The column of --words to play: its number, its name, or all",
);
pub const FLAGS: &[&Flag] = &[&WORDS, &ENCODING, &COLUMN];

phrases! {
    width 160, size 1, lines 1 {
        LIST = "Word list", "词表";
        COLUMN_LABEL = "Column", "单词所在的列";
        BUILT_IN = "built in", "内置";
        YOUR_OWN = "your own", "自己的词表";
        AS_FOUND = "as found", "自动";
        ALL_COLUMNS = "all", "全部";
    }
}

fn encoding_named(name: &str) -> Result<&'static Encoding> {
    // Windows and Python call these by their code pages.
    let label = match name.trim().to_lowercase().replace('_', "-").as_str() {
        "cp936" => "gbk".into(),
        "cp950" => "big5".into(),
        "cp932" => "shift-jis".into(),
        "cp949" => "euc-kr".into(),
        "latin-1" => "latin1".into(),
        "utf-8-sig" => "utf-8".into(),
        label => label.to_owned(),
    };
    Encoding::for_label_no_replacement(name.as_bytes())
        .or_else(|| Encoding::for_label_no_replacement(label.as_bytes()))
        .context("expected an encoding such as gbk, big5 or windows-1252")
}

/// A teacher's file, and how it was read.
struct Source {
    file: GivenFile,
    encoding: Option<&'static Encoding>,
    column: Column,
    reading: Reading,
}

impl Source {
    fn from_flags(flags: &Flags) -> Result<Option<Source>> {
        let Some(file) = flags.file(&WORDS).cloned() else {
            for flag in [&ENCODING, &COLUMN] {
                ensure!(!flags.has(flag), "{} needs --words", flag.label());
            }
            return Ok(None);
        };
        let encoding = flags.text(&ENCODING).map(encoding_named).transpose()?;
        let column = flags.value(&COLUMN)?.unwrap_or_default();
        let reading = read(&file, encoding, &column)?;
        Ok(Some(Source { file, encoding, column, reading }))
    }

    /// Goes on to the next column that has words.
    fn step_column(&mut self, step: i32) {
        let mut all = vec![Column::Best];
        all.extend((1..=self.reading.columns).map(Column::Number));
        all.push(Column::All);
        let mut at = all.iter().position(|column| *column == self.column).unwrap_or(0);
        for _ in 1..all.len() {
            at = cycle(at, step, all.len());
            if let Ok(reading) = read(&self.file, self.encoding, &all[at]) {
                // Each reading counts the columns anew, but the choices must stay the same.
                let columns = self.reading.columns;
                self.reading = reading;
                self.reading.columns = columns;
                self.column = all[at].clone();
                return;
            }
        }
    }

    /// The file's name without its folders.
    fn short_name(&self) -> &str {
        self.file.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}

/// Reads a list that has at least one word.
fn read(file: &GivenFile, encoding: Option<&'static Encoding>, column: &Column) -> Result<Reading> {
    let reading = reader::read(&file.name, &file.bytes, encoding, column);
    let reading = reading.with_context(|| file.name.clone())?;
    if reading.entries.is_empty() {
        let cause = list_summary::warnings(&reading).into_iter().next();
        let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
        bail!("{}: no word that can be played{cause}", file.name);
    }
    Ok(reading)
}

fn warnings(source: &Source) -> Vec<String> {
    let named = |warning| format!("{}: {warning}", source.file.name);
    list_summary::warnings(&source.reading).into_iter().map(named).collect()
}

/// Reads the list that `--words` names, or else takes the built-in one. Returns the text that
/// `--list` prints, with a word and its meaning on each line, and the warnings about the file.
pub fn list_words(flags: &Flags) -> Result<(String, Vec<String>)> {
    let source = Source::from_flags(flags)?;
    let list = source.as_ref().map(|source| WordList::of(&source.reading.entries));
    let mut text = String::new();
    for entry in list.unwrap_or_default().entries()?.iter() {
        text += &entry.word;
        if !entry.meaning.is_empty() {
            text.push('\t');
            text += &entry.meaning;
        }
        text.push('\n');
    }
    Ok((text, source.as_ref().map(warnings).unwrap_or_default()))
}

/// The list that a setup plays. A replay stores only its words, and not the file they came from.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ChosenList {
    pub list: WordList,
    /// The teacher's list, while the title has the built-in one chosen.
    #[serde(skip)]
    set_aside: Option<WordList>,
    #[serde(skip)]
    source: Option<Source>,
}

impl ChosenList {
    pub fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        let Some(source) = Source::from_flags(flags)? else { return Ok(Vec::new()) };
        let list = WordList::of(&source.reading.entries);
        let warnings = warnings(&source);
        *self = ChosenList { list, set_aside: None, source: Some(source) };
        Ok(warnings)
    }

    /// The title's lines for the list. There are none until a teacher's list has been given.
    pub fn choices(&self, lang: Lang) -> Vec<Choice<ChosenList>> {
        let list_choice =
            |name: &str| Choice::new(LIST, name, |chosen: &mut ChosenList, _| chosen.switch_list());
        if self.set_aside.is_some() {
            return vec![list_choice(BUILT_IN.get(lang))];
        }
        if !self.list.is_own() {
            return Vec::new();
        }
        let Some(source) = &self.source else { return vec![list_choice(YOUR_OWN.get(lang))] };
        let mut choices = vec![list_choice(source.short_name())];
        if source.reading.columns > 1 {
            let column = match &source.column {
                Column::Best => AS_FOUND.get(lang).into(),
                Column::Number(number) => number.to_string(),
                Column::Named(name) => name.clone(),
                Column::All => ALL_COLUMNS.get(lang).into(),
            };
            choices.push(Choice::new(COLUMN_LABEL, column, ChosenList::step_column));
        }
        choices
    }

    /// Switches between the teacher's list and the built-in one.
    fn switch_list(&mut self) {
        match self.set_aside.take() {
            Some(own) => self.list = own,
            None => self.set_aside = Some(std::mem::take(&mut self.list)),
        }
    }

    fn step_column(&mut self, step: i32) {
        if let Some(source) = &mut self.source {
            source.step_column(step);
            self.list = WordList::of(&source.reading.entries);
        }
    }

    pub fn notes(&self, lang: Lang) -> Vec<String> {
        if !self.list.is_own() {
            return Vec::new();
        }
        if let Some(source) = &self.source {
            return list_summary::notes(&source.reading, lang);
        }
        match self.list.entries() {
            Ok(entries) => vec![list_summary::count(&entries, lang)],
            Err(_) => Vec::new(),
        }
    }
}
