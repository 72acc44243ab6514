//! Finding the table in a text: its delimiter, and whether it is a table at all.

use super::columns::{self, Content, Profile};
use super::table::{Formality, Row, Table, WIDEST};
use super::{entry, headings};

/// Stands for columns that are made of runs of spaces.
const SPACES: u8 = b' ';
const DELIMITERS: [u8; 5] = [b'\t', b';', b',', b'|', SPACES];

/// Reads the text as a table, if it looks like one. With `insist`, any text with columns does.
pub fn find(text: &str, is_named_table: bool, insist: bool) -> Option<Table> {
    let mut best: Option<Table> = None;
    for delimiter in DELIMITERS {
        let Some(table) = split(text, delimiter, is_named_table) else { continue };
        // These delimiters also occur in plain lists, and inside meanings.
        let is_loose = delimiter == SPACES || delimiter != b'\t' && !is_named_table;
        let is_declared = is_named_table && delimiter == b'\t' && table.has_words();
        let is_list_of_pairs = is_declared && table.width() == 2;
        if !is_plausible(&table, is_loose, insist) && !is_list_of_pairs {
            continue;
        }
        // The meanings in a table of commas may all have a semicolon, or the other way round.
        let is_clean = |table: &Table| table.columns[0].content != Content::Entries;
        if table.header.is_some() || delimiter == b'\t' {
            return Some(table);
        } else if best.as_ref().is_none_or(|best| !is_clean(best) && is_clean(&table)) {
            best = Some(table);
        }
    }
    best
}

fn split(text: &str, delimiter: u8, is_named_table: bool) -> Option<Table> {
    let formality = match delimiter {
        b'\t' | b'|' => Formality::Exported,
        SPACES => Formality::Typed,
        _ if is_named_table => Formality::Exported,
        _ if text.contains(&format!("{} ", char::from(delimiter))) => Formality::Typed,
        _ => Formality::Unclear,
    };
    let rows = if delimiter == SPACES {
        // Lines whose meanings show by themselves need no columns.
        let mut explained = text.lines().take(20).filter(|line| entry::split(line).1.is_some());
        let is_needed = text.contains("  ") && explained.nth(1).is_none();
        let with_tabs = || text.lines().map(|line| spaces_to_tabs(line) + "\n").collect::<String>();
        if !is_needed {
            return None;
        }
        rows_of(&with_tabs(), b'\t')
    } else if text.contains(char::from(delimiter)) {
        rows_of(text, delimiter)
    } else {
        return None;
    };
    Some(Table::new(rows, None, formality))
}

fn spaces_to_tabs(line: &str) -> String {
    let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
    cells.collect::<Vec<_>>().join("\t")
}

/// The rows without comments and rules, and without the columns that Anki says are its own.
fn rows_of(text: &str, delimiter: u8) -> Vec<Row> {
    let comments = text.lines().take_while(|line| line.starts_with('#'));
    let column = |line: &str| line.split_once(" column:")?.1.trim().parse::<usize>().ok();
    let ankis_own: Vec<usize> = comments.filter_map(column).take(WIDEST).collect();
    let is_skipped = |line: &str| headings::is_comment(line) || line.starts_with("sep=");
    // Anki quotes a field that begins with `#`, such as a note's random id.
    let is_anki_row = |line: &str| !ankis_own.is_empty() && line.starts_with('"');
    let kept =
        text.lines().map(|line| if is_skipped(line) && !is_anki_row(line) { "" } else { line });
    let text = kept.collect::<Vec<_>>().join("\n");
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    // One stray quotation mark would swallow the rest of the file.
    builder.quoting(text.matches('"').count() % 2 == 0);
    let records = builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    let rows = records.map(|record| {
        // A record's position is that of the empty lines before it.
        let line = record.position().map(|start| {
            let empty =
                text.as_bytes()[start.byte() as usize..].iter().take_while(|&&b| b == b'\n');
            start.line() as usize + empty.count()
        });
        let cells = (1..).zip(&record).map(|(number, cell)| {
            if ankis_own.contains(&number) {
                String::new()
            } else {
                entry::without_markup(cell).trim().to_owned()
            }
        });
        Row { line, cells: cells.take(WIDEST + 1).collect() }
    });
    rows.filter(|row| !row.filled().all(headings::is_rule)).collect()
}

fn is_plausible(table: &Table, is_loose: bool, insist: bool) -> bool {
    let Table { header, rows, columns, .. } = table;
    let wide: Vec<&Row> = rows.iter().filter(|row| row.filled().count() > 1).collect();
    // A title and some headings may stand alone in their rows.
    let least_percent = if is_loose { 80 } else { 40 };
    let has_columns = 100 * wide.len() >= least_percent * rows.len().saturating_sub(1).max(1);
    if table.width() > WIDEST || header.is_none() && !has_columns {
        return false;
    }
    let Some(words) = columns::word_column(columns) else { return insist };
    let are_bare = columns[words].content == Content::Words;
    if header.is_some() || insist && are_bare {
        return true;
    } else if have_own_meanings(&wide, words) || alternate(columns) {
        return false;
    }
    let usual = wide[wide.len() / 2].cells.len();
    let is_even = 4 * wide.iter().filter(|row| row.cells.len() == usual).count() >= 3 * wide.len();
    let explains = |column: &Profile| column.content == Content::Explanations;
    let word_columns = columns.iter().filter(|column| column.is_playable()).count();
    if wide.len() == 1 {
        !is_loose && are_bare && usual <= 3 && word_columns == 1 && columns.iter().any(explains)
    } else if is_loose {
        let comes_first = !columns[..words].iter().any(explains);
        let is_explained = columns.get(words + 1).is_some_and(explains);
        are_bare && (comes_first && (is_even || is_explained) || is_even && usual == 2)
    } else {
        is_even || word_columns <= 2 || columns.iter().any(explains)
    }
}

/// Whether the delimiter lies within meanings, as in `cat n. 猫, 猫科` and `cat - a pet, soft`.
fn have_own_meanings(rows: &[&Row], words: usize) -> bool {
    let is_whole = |meaning: &str| {
        meaning.contains(entry::is_foreign) && !entry::clean_meaning(meaning).is_empty()
            || meaning.contains([':', '=', '-', '–'])
    };
    let meanings =
        rows.iter().filter_map(|row| entry::split(entry::without_marker(row.cell(words))).1);
    2 * meanings.filter(|meaning| is_whole(meaning)).count() >= rows.len()
}

/// Whether a row has several words, each before its meaning: `cat, 猫, dog, 狗`.
fn alternate(columns: &[Profile]) -> bool {
    let is_pair = |pair: &[Profile]| {
        pair.iter().map(|column| column.content).eq([Content::Words, Content::Explanations])
    };
    columns.len() >= 4 && columns.chunks(2).all(is_pair)
}
