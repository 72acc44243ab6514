//! What the teacher has chosen and corrected, and the table that follows from it.

use std::collections::HashMap;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8};
use fangkuai_kit::{GivenFile, Key, Undecodable, decode};

use crate::list_choices::{Choices, Column, Separator};
use crate::list_summary::short_reason;
use crate::pinyin::syllables;
use crate::reader::{self, Row, Table};
use crate::settled;
use crate::word::{characters_in, fault};

/// The encodings that can be chosen, by their labels.
const ENCODINGS: &str = "utf-8 gbk big5 windows-1252 shift_jis euc-kr windows-1250 windows-1251 \
                         windows-1253 windows-1254 windows-1257 windows-1258 macintosh utf-16le";
/// Signs that are offered as separators if most lines have them.
const OTHER_SIGNS: &str = "/:=-#@~+*_\\>";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Encoding,
    Separator,
    WordColumn,
    MeaningColumn,
    PageUp,
    PageDown,
    NextDoubt,
    Strike,
    MendWord,
    MendMeaning,
    Cancel,
    Accept,
}

impl Command {
    /// In the order of their buttons. The first `SETTINGS` say how the file is read.
    pub const ALL: [Command; 12] = [
        Command::Encoding,
        Command::Separator,
        Command::WordColumn,
        Command::MeaningColumn,
        Command::PageUp,
        Command::PageDown,
        Command::NextDoubt,
        Command::Strike,
        Command::MendWord,
        Command::MendMeaning,
        Command::Cancel,
        Command::Accept,
    ];
    pub const SETTINGS: usize = 4;

    pub fn key(self) -> Key {
        match self {
            Command::Encoding => Key::Char('e'),
            Command::Separator => Key::Char('s'),
            Command::WordColumn => Key::Char('c'),
            Command::MeaningColumn => Key::Char('v'),
            Command::PageUp => Key::PageUp,
            Command::PageDown => Key::PageDown,
            Command::NextDoubt => Key::Char('d'),
            Command::Strike => Key::Space,
            Command::MendWord => Key::Char('w'),
            Command::MendMeaning => Key::Char('m'),
            Command::Cancel => Key::Esc,
            Command::Accept => Key::Enter,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Field {
    Word,
    Meaning,
}

pub struct ListReview {
    pub file: GivenFile,
    choices: Choices,
    /// The rows as they were read, and the table with her corrections.
    as_read: Vec<Row>,
    pub table: Table,
    /// By the line and the word that was read there, so that they outlast another reading.
    /// Each has the row as it was read, and as she has left it.
    corrections: HashMap<(usize, String), (Row, Row)>,
    /// Why there is no table, or why it cannot be accepted.
    pub error: Option<anyhow::Error>,
    pub cursor: usize,
    /// What the line that is being typed replaces.
    pub mending: Field,
}

/// The items after `current`, round to the first and on to `current` itself.
fn after<T: PartialEq>(mut all: Vec<T>, current: &T) -> Vec<T> {
    let next = all.iter().position(|item| item == current).map_or(0, |at| at + 1);
    all.rotate_left(next);
    all
}

/// What a row was read as. Chinese words on one line may sound alike, so they go by their characters.
fn identity(row: &Row, is_pinyin: bool) -> (usize, String) {
    (row.line, if is_pinyin { characters_in(&row.meaning) } else { &row.word }.into())
}

impl ListReview {
    /// A file in another encoding opens without a table, since she can choose the encoding here.
    pub fn new(file: GivenFile) -> Result<ListReview> {
        let mut review = ListReview {
            file,
            choices: Choices::default(),
            as_read: Vec::new(),
            table: Table::default(),
            corrections: HashMap::new(),
            error: None,
            cursor: 0,
            mending: Field::Word,
        };
        review.read();
        match review.error.take_if(|error| !error.is::<Undecodable>()) {
            Some(error) => Err(error.context(review.file.name)),
            None => Ok(review),
        }
    }

    fn read(&mut self) {
        (self.table, self.error) = match reader::read(&self.file, &self.choices) {
            Ok(table) => (table, None),
            Err(error) => (Table::default(), Some(error)),
        };
        self.as_read = self.table.rows.clone();
        for row in &mut self.table.rows {
            let Some((read, corrected)) =
                self.corrections.get(&identity(row, self.table.is_pinyin))
            else {
                continue;
            };
            let is_mended = corrected.meaning != read.meaning;
            let meaning = if is_mended { corrected.meaning.clone() } else { row.meaning.clone() };
            *row = Row { meaning, ..corrected.clone() };
        }
        self.move_by(0);
    }

    /// `None` for a file that leaves no choice of encoding.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        let bytes = &self.file.bytes;
        let is_fixed = reader::is_spreadsheet(&self.file) || bytes.starts_with(b"#fangkuai ");
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        (!is_fixed).then(|| marked.or(self.file.encoding).unwrap_or(UTF_8))
    }

    /// Goes on to the next encoding in which the whole file is text.
    pub fn next_encoding(&mut self) {
        let Some(current) = self.encoding() else { return };
        let all = ENCODINGS.split(' ').filter_map(|label| Encoding::for_label(label.as_bytes()));
        let suits = |encoding: &&'static Encoding| {
            decode(&self.file.bytes, Some(encoding)).is_ok_and(|text| !text.contains('\0'))
        };
        if let Some(next) = after(all.collect(), &current).into_iter().find(suits) {
            self.file.encoding = Some(next);
            self.choices = Choices::default();
            self.read();
        }
    }

    /// Goes on to the next separator that could divide this text.
    pub fn next_separator(&mut self) {
        let (Some(current), Ok(text)) = (self.table.separator, reader::text_of(&self.file)) else {
            return;
        };
        let mut all = Separator::NAMED.map(|(_, separator)| separator).to_vec();
        all.retain(|separator| match *separator {
            Separator::Sign(sign) => text.contains(sign),
            Separator::Gaps => text.contains("  "),
            Separator::Characters => self.table.is_pinyin,
            Separator::Spaces => true,
            // The other ways all divide Chinese words as spaces do.
            _ => !self.table.is_pinyin,
        });
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        for sign in OTHER_SIGNS.chars() {
            if 2 * lines().filter(|line| line.contains(sign)).count() > lines().count() {
                all.push(Separator::Sign(sign));
            }
        }
        self.choices = Choices { separator: Some(after(all, &current)[0]), ..Choices::default() };
        self.read();
    }

    /// After the last column of a table comes every cell.
    pub fn next_word_column(&mut self) {
        if self.table.width < 2 {
            return;
        }
        self.choices.words = match self.table.words {
            Some(at) if at + 1 == self.table.width => Column::All,
            Some(at) => Column::Number(at + 2),
            None => Column::Number(1),
        };
        self.choices.separator = self.table.separator;
        self.choices.meanings = None;
        self.read();
    }

    /// After the last column comes none.
    pub fn next_meaning_column(&mut self) {
        let Some(words) = self.table.words else { return };
        let next = self.table.meanings.map_or(0, |at| at + 1);
        self.choices.meanings = Some(if next == words { next + 1 } else { next });
        self.read();
    }

    pub fn move_by(&mut self, rows: isize) {
        let last = self.table.rows.len().saturating_sub(1);
        self.cursor = self.cursor.saturating_add_signed(rows).min(last);
    }

    pub fn go_to_next_doubt(&mut self) {
        let rows = &self.table.rows;
        let mut others = (1..=rows.len()).map(|step| (self.cursor + step) % rows.len());
        self.cursor = others.find(|&at| rows[at].doubt.is_some()).unwrap_or(self.cursor);
    }

    pub fn can_strike(&self) -> bool {
        self.table.rows.get(self.cursor).is_some_and(|row| fault(&row.word).is_none())
    }

    /// Strikes the row, or brings it back. Either way she has settled its doubt.
    pub fn strike(&mut self) {
        self.correct(|row| (row.is_struck, row.doubt) = (!row.is_struck, None));
    }

    pub fn mend(&mut self, line: &str) -> Result<()> {
        match self.mending {
            Field::Meaning => self.correct(|row| row.meaning = reader::one_line(line)),
            Field::Word => {
                let word = reader::one_line(&reader::tidy(line));
                let word = if self.table.is_pinyin { syllables::typed(&word) } else { word };
                if let Some(reason) = fault(&word) {
                    bail!("{word:?}: {}", short_reason(reason).en);
                }
                self.correct(|row| (row.word, row.is_struck, row.doubt) = (word, false, None));
            }
        }
        Ok(())
    }

    fn correct(&mut self, change: impl FnOnce(&mut Row)) {
        let Some(row) = self.table.rows.get_mut(self.cursor) else { return };
        change(row);
        let read = self.as_read[self.cursor].clone();
        self.corrections.insert(identity(&read, self.table.is_pinyin), (read, row.clone()));
        self.error = None;
    }

    /// The table as a file, if it has a word to play.
    pub fn accept(&mut self) -> Option<GivenFile> {
        match self.table.entries() {
            Ok(entries) if !entries.is_empty() => {
                return Some(settled::file(&self.file, &entries, self.table.is_pinyin));
            }
            Ok(_) => {}
            Err(error) => self.error = Some(error),
        }
        None
    }
}
