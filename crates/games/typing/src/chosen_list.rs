//! The list that a mode's setup holds: its flags, and its lines on the title.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use fangkuai_kit::{
    AcceptedFiles, Choice, Flag, Flags, GivenFile, Lang, Takes, Undecodable, phrases,
};
use serde::{Deserialize, Serialize};

use super::list::WordList;
use super::list_choices::{Choices, Separator};
use super::reader::{self, Table};
use super::word::{Entry, LARGEST_FILE};
use super::{list_review, list_summary, settled};

pub static WORDS: Flag = Flag::new(
    "words",
    "FILE",
    Takes::File(AcceptedFiles {
        limit: LARGEST_FILE as u64,
        extensions: &["txt", "csv", "tsv", "json", "jsonl", "md", "xml", "xlsx", "xls", "ods", "docx", "rtf"],
        folder: "words",
        recognises: reader::recognises,
        review: Some(list_review::open),
    }),
    "Your own words: a plain list, a table, a spreadsheet, flash cards or JSON, with or without meanings. Chinese words are typed by their pinyin",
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
pub static SEPARATOR: Flag = Flag::new(
    "separator",
    "SIGN",
    Takes::Checked(|name| name.parse::<Separator>().map(drop)),
    "What divides --words: a sign, tab, gaps, meaning, next-line, none, list, words or characters",
);
pub const FLAGS: &[&Flag] = &[&WORDS, &ENCODING, &SEPARATOR, &COLUMN];

phrases! {
    width 160, size 1, lines 1 {
        LIST = "Word list", "词表";
        BUILT_IN = "built in", "内置";
        YOUR_OWN = "your own", "自己的词表";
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
    name: String,
    table: Table,
    /// There is at least one.
    entries: Vec<Entry>,
    warnings: Vec<String>,
}

impl Source {
    fn from_flags(flags: &Flags) -> Result<Option<Source>> {
        let Some(mut file) = flags.file(&WORDS).cloned() else {
            for flag in [&ENCODING, &SEPARATOR, &COLUMN] {
                ensure!(!flags.has(flag), "{} needs --words", flag.label());
            }
            return Ok(None);
        };
        file.encoding = file.encoding.or(flags.text(&ENCODING).map(encoding_named).transpose()?);
        let choices = Choices {
            separator: flags.value(&SEPARATOR)?,
            words: flags.text(&COLUMN).map(Into::into).unwrap_or_default(),
            meanings: None,
        };
        Source::read(&file, &choices).map(Some).with_context(|| file.name.clone())
    }

    fn read(file: &GivenFile, choices: &Choices) -> Result<Source> {
        let table = reader::read(file, choices).map_err(|error| {
            if error.is::<Undecodable>() {
                error.context("save it as UTF-8, or use --encoding, such as gbk or windows-1252")
            } else {
                error
            }
        })?;
        let entries = table.entries()?;
        let warnings = list_summary::warnings(&table);
        if entries.is_empty() {
            let cause = warnings.first().map(|cause| format!(": {cause}")).unwrap_or_default();
            bail!("no word that can be played{cause}");
        }
        let warnings = warnings.iter().map(|warning| format!("{}: {warning}", file.name)).collect();
        let is_settled = settled::is_settled(&file.bytes);
        let name = if is_settled { settled::list_name(file) } else { file.short_name() };
        Ok(Source { name: name.into(), table, entries, warnings })
    }
}

/// Reads the list that `--words` names, or else takes the built-in one. Returns the text that
/// `--list` prints, with a word and its meaning on each line, and the warnings about the file.
pub fn list_words(flags: &Flags) -> Result<(String, Vec<String>)> {
    Ok(match Source::from_flags(flags)? {
        Some(source) => (settled::lines(&source.entries), source.warnings),
        None => (settled::lines(&WordList::default().entries()?), Vec::new()),
    })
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
        let list = WordList::of(&source.entries, source.table.is_pinyin);
        let warnings = source.warnings.clone();
        *self = ChosenList { list, set_aside: None, source: Some(source) };
        Ok(warnings)
    }

    /// The title's line for the list. There is none until a teacher's list has been given.
    pub fn choices(&self, lang: Lang) -> Vec<Choice<ChosenList>> {
        let list_choice =
            |name: &str| Choice::new(LIST, name, |chosen: &mut ChosenList, _| chosen.switch_list());
        if self.set_aside.is_some() {
            return vec![list_choice(BUILT_IN.get(lang))];
        }
        if !self.list.is_own() {
            return Vec::new();
        }
        vec![list_choice(self.source.as_ref().map_or(YOUR_OWN.get(lang), |source| &source.name))]
    }

    /// Switches between the teacher's list and the built-in one.
    fn switch_list(&mut self) {
        match self.set_aside.take() {
            Some(own) => self.list = own,
            None => self.set_aside = Some(std::mem::take(&mut self.list)),
        }
    }

    /// The one of the `notes` that names no word which is played.
    pub fn left_out(&self, lang: Lang) -> Option<String> {
        let source = self.source.as_ref().filter(|_| self.list.is_own())?;
        list_summary::note(&source.table, true, lang)
    }

    pub fn notes(&self, lang: Lang) -> Vec<String> {
        if !self.list.is_own() {
            return Vec::new();
        }
        if let Some(source) = &self.source {
            let count = list_summary::count(&source.entries, self.list.is_pinyin(), lang);
            return [vec![count], list_summary::notes(&source.table, lang)].concat();
        }
        match self.list.entries() {
            Ok(entries) => vec![list_summary::count(&entries, self.list.is_pinyin(), lang)],
            Err(_) => Vec::new(),
        }
    }
}
