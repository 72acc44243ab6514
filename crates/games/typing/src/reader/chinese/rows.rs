//! Chinese words in a table: which columns hold the characters, their pinyin and their meanings.

use super::lines::{self, Found, NAMES, is_title};
use crate::list_choices::{Choices, Column, Separator};
use crate::pinyin::{is_hanzi, syllables};
use crate::reader::delimited;
use crate::reader::entry::{self, one_line};
use crate::reader::grid::{Cells, Grid};
use crate::reader::names::{self, Holds, is_among, key};
use crate::reader::table::Table;
use crate::word::{Guess, Reason};

const PINYIN_NAMES: &str = "pinyin reading pronunciation 拼音 读音 讀音 注音 汉语拼音";
const OTHER_NAMES: &str = "组词 部首 笔画 结构 繁体 traditional";
/// A header is looked for in this many rows, and this many tell what a column holds.
const HEADER_ROWS: usize = 4;
const SAMPLE: usize = 200;
/// In characters. A column whose cells are mostly longer explains the words.
const LONGEST_WORD: usize = 4;

fn is_most(rows: &[&Cells], column: usize, test: impl Fn(&Cells, &str) -> bool) -> bool {
    let filled = || rows.iter().take(SAMPLE).filter(|row| !row.cell(column).is_empty());
    2 * filled().filter(|row| test(row, row.cell(column))).count() > filled().count()
}

fn is_chinese(cell: &str) -> bool {
    entry::without_marker(cell).starts_with(is_hanzi)
}

/// Whether the teacher has chosen this column for the words, and it holds Chinese.
pub fn is_chosen_column(grid: &Grid, column: usize, choices: &Choices) -> bool {
    matches!(choices.words, Column::Number(_) | Column::Named(_))
        && is_most(&Vec::from_iter(&grid.rows), column, |_, cell| cell.contains(is_hanzi))
}

pub fn plays_named_pinyin(grid: &Grid, usual: &Table) -> bool {
    let name = usual.words.and_then(|at| grid.header.as_ref()?.get(at));
    name.is_some_and(|name| is_among(PINYIN_NAMES, &key(name)))
}

/// The words of a list, and a table without rows that says how they were found.
pub fn find(text: &str, grid: &Grid, choices: &Choices) -> (Vec<Found>, Table) {
    let is_chosen = matches!(choices.words, Column::Number(_) | Column::Named(_));
    let is_by_character = choices.separator == Some(Separator::Characters);
    if !grid.is_divided() || is_chosen && grid.rows.iter().any(|row| row.filled().count() > 1) {
        return in_grid(grid, choices);
    }
    // The usual reading finds no table where no column has Latin letters.
    let sign = ['\t', '|', ',', ';'].into_iter().find(|&sign| {
        2 * text.lines().filter(|line| line.contains(sign)).count() > text.trim().lines().count()
    });
    if let Some(sign) = sign.filter(|_| choices.separator.is_none() || is_by_character) {
        return in_grid(&delimited::split(text, Separator::Sign(sign), true), choices);
    }
    let (numbers, texts) = crate::reader::lines::lines_of(text);
    let found = lines::read(&Vec::from_iter(numbers.into_iter().zip(texts)));
    let separator = choices.separator.or(Some(Separator::Spaces));
    (found, Table { separator, width: 1, words: Some(0), ..Table::default() })
}

/// The rows of a table below its header, and the header's names as `key` gives them.
struct Body<'a> {
    rows: Vec<&'a Cells>,
    names: Vec<String>,
    width: usize,
}

impl Body<'_> {
    fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    fn chinese_columns(&self) -> Vec<usize> {
        let is_label = |at: usize| {
            names::holds(self.name(at)) == Some(Holds::Other)
                || is_most(&self.rows, at, |_, cell| is_title(cell))
        };
        let is_words = |&at: &usize| is_most(&self.rows, at, |_, cell| is_chinese(cell));
        (0..self.width).filter(is_words).filter(|&at| !is_label(at)).collect()
    }

    fn is_pinyin_of(&self, column: usize, words: usize) -> bool {
        let fits = |row: &Cells, cell: &str| {
            let length = row.cell(words).chars().filter(|&c| is_hanzi(c)).count();
            let is_pinyin = syllables::split_off(cell, length).is_some();
            is_pinyin && !cell.contains(is_hanzi)
        };
        is_among(PINYIN_NAMES, self.name(column)) || is_most(&self.rows, column, fits)
    }

    /// The column that is named for meanings, or else the first with text from `first` on.
    fn meaning_column(&self, words: usize, first: usize) -> Option<usize> {
        let others = || (0..self.width).filter(|&at| at != words && !self.is_pinyin_of(at, words));
        let holds = |at: usize| names::holds(self.name(at));
        let is_text =
            |_: &Cells, cell: &str| cell.contains(char::is_alphabetic) && !names::is_label(cell);
        let explains = |&at: &usize| {
            at >= first && holds(at) != Some(Holds::Other) && is_most(&self.rows, at, is_text)
        };
        others().find(|&at| holds(at) == Some(Holds::Meanings)).or(others().find(explains))
    }
}

fn is_header(row: &Cells) -> bool {
    let is_name = |cell: &&str| {
        [NAMES, PINYIN_NAMES, OTHER_NAMES].iter().any(|names| is_among(names, &key(cell)))
            || names::holds(cell).is_some()
    };
    let (known, all) = (row.filled().filter(is_name).count(), row.filled().count());
    known >= 2 && 2 * known >= all || known == 1 && row.cells.len() == 1
}

/// The struck rows down to the header, and the rest.
fn divide(grid: &Grid) -> (Vec<Found>, Body<'_>) {
    let mut rows: Vec<&Cells> = grid.above.iter().chain(&grid.rows).collect();
    // The header of JSON or XML is no row.
    let mut header = grid.header.as_ref().filter(|_| grid.above.is_empty());
    let mut found = Vec::new();
    let at = rows.iter().take(HEADER_ROWS).position(|row| is_header(row));
    if let Some(at) = at.filter(|_| header.is_none()) {
        header = Some(&rows[at].cells);
        for (index, row) in rows.drain(..=at).enumerate() {
            let reason = if index == at { Reason::Header } else { Reason::Title };
            found.push(Found::new(row.line, row.filled().next().unwrap_or_default(), Some(reason)));
        }
    }
    let names = header.into_iter().flatten().map(|name| key(name)).collect();
    (found, Body { rows, names, width: grid.columns.len() })
}

fn in_grid(grid: &Grid, choices: &Choices) -> (Vec<Found>, Table) {
    let (mut found, body) = divide(grid);
    let chinese = body.chinese_columns();
    let chosen = match &choices.words {
        Column::Number(number) => number.checked_sub(1),
        Column::Named(name) => body.names.iter().position(|known| *known == key(name)),
        Column::Best | Column::All => None,
    };
    let chosen = chosen.filter(|&at| is_most(&body.rows, at, |_, cell| cell.contains(is_hanzi)));
    let named = Vec::from_iter(chinese.iter().filter(|&&at| is_among(NAMES, body.name(at))));
    let is_short =
        |&at: &usize| is_most(&body.rows, at, |_, cell| cell.chars().count() <= LONGEST_WORD);
    // Simplified and traditional characters stand side by side, before the pinyin of both.
    let has_variants = matches!(chinese[..], [a, b] if b == a + 1 && body.is_pinyin_of(b + 1, a));
    // A sheet for printing has words all over it, or repeats its columns side by side.
    let is_all_words = match named[..] {
        [first, second, ..] => body.name(*first) == body.name(*second),
        _ if has_variants => false,
        _ => body.names.is_empty() && chinese.len() > 1 && chinese.iter().all(is_short),
    };
    let best = named.first().copied().or(chinese.first()).copied().filter(|_| !is_all_words);
    let words = chosen.or(best).filter(|_| choices.words != Column::All);
    let (separator, width) = (grid.separator, body.width);
    let counts_records = separator.is_none() && !grid.is_divided();
    let mut table = Table { separator, counts_records, width, words, ..Table::default() };
    let Some(words) = words else {
        let line = |row: &&Cells| (row.line, row.cells.join(" "));
        found.extend(lines::read(&Vec::from_iter(body.rows.iter().map(line))));
        let is_unsure = choices.words == Column::Best && chinese.len() == 2 && body.rows.len() > 1;
        table.guess = is_unsure.then_some(Guess::EveryCell);
        return (found, table);
    };
    // The column after the words is looked at first, since a table may have several of pinyin.
    let mut others = (words + 1..width).chain(0..words);
    let pinyin = others.find(|&at| body.is_pinyin_of(at, words));
    // Columns before these two are mostly numbers and lessons, unless the teacher passed them over.
    let first = if chosen.is_some() { 0 } else { words.max(pinyin.unwrap_or(0)) };
    table.meanings = match choices.meanings {
        Some(at) => Some(at).filter(|&at| at < width && at != words),
        None => body.meaning_column(words, first),
    };
    let meanings = table.meanings.filter(|&at| Some(at) != pinyin && at != words);
    for row in &body.rows {
        found.extend(in_row(row, words, pinyin, meanings));
    }
    (found, table)
}

fn in_row(row: &Cells, words: usize, pinyin: Option<usize>, meanings: Option<usize>) -> Vec<Found> {
    let cell = |column: Option<usize>| column.map_or("", |at| row.cell(at));
    let text = row.cell(words);
    if !text.contains(is_hanzi) || row.filled().count() == 1 && is_title(text) {
        let first = row.filled().next().unwrap_or_default();
        let word = if text.is_empty() { first } else { text };
        return vec![Found::new(row.line, word, Some(Reason::Title))];
    }
    // Of `爸爸|爸` and `háng/xíng` the first is typed, and a note in brackets is no part of either.
    let first = |cell: &str| {
        let mut parts =
            entry::without_marker(cell).split(['|', '｜', '/', '(', '（', '[', ']', ')']);
        one_line(parts.find(|part| part.contains(char::is_alphabetic)).unwrap_or_default())
    };
    let reading = first(cell(pinyin));
    let mut found = if reading.is_empty() {
        lines::read(&[(row.line, text.into())])
    } else {
        vec![Found { reading, ..Found::new(row.line, &first(text), None) }]
    };
    for word in &mut found {
        word.doubt = word.doubt.or(row.doubt.filter(|doubt| !doubt.strikes()));
        if !cell(meanings).is_empty() {
            word.meaning = entry::clean_meaning(cell(meanings));
        }
    }
    found
}
