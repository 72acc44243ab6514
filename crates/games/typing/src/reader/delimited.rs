//! Tables in text: splitting them into cells, and finding whether a text is one.

use super::columns::{self, Content, Profile};
use super::grid::{Cells, Formality, Grid, WIDEST};
use super::separator::Separator::{self, Gaps, Sign};
use super::{entry, headings};
use crate::word::Reason;

/// Stands for a quotation mark that opens no cell, while `csv` reads the text.
const STRAY_QUOTE: &str = "\0";

/// Reads the text as a table, if it looks like one. With `insist`, any text with columns does.
pub fn find(text: &str, is_named_table: bool, insist: bool) -> Option<Grid> {
    // Lines whose meanings show by themselves need no columns of spaces.
    let explained = text.lines().take(20).filter(|line| entry::split_line(line).1.is_some());
    let has_gaps = text.contains("  ") && explained.count() < 2;
    let signs = ['\t', '|', ';', ','].into_iter().filter(|&sign| text.contains(sign)).map(Sign);
    let mut best: Option<Grid> = None;
    for separator in signs.chain(has_gaps.then_some(Gaps)) {
        let grid = split(text, separator, is_named_table);
        let is_tab = separator == Sign('\t');
        // These separators also occur in plain lists, and inside meanings.
        let is_loose = separator == Gaps || !is_tab && !is_named_table;
        let is_list_of_pairs = is_named_table && is_tab && grid.columns.len() == 2;
        if grid.columns.len() < 2 || !is_plausible(&grid, is_loose, insist) && !is_list_of_pairs {
            continue;
        }
        // The meanings in a table of commas may all have a semicolon, or the other way round.
        let is_clean = |grid: &Grid| grid.columns[0].content != Content::Entries;
        if grid.header.is_some() || is_tab {
            return Some(grid);
        } else if best.as_ref().is_none_or(|best| !is_clean(best) && is_clean(&grid)) {
            best = Some(grid);
        }
    }
    best
}

pub fn split(text: &str, separator: Separator, is_named_table: bool) -> Grid {
    let (rows, formality) = match separator {
        Sign(sign) if is_named_table || "\t|".contains(sign) => {
            (rows_of(text, sign), Formality::Exported)
        }
        Sign(sign) if text.contains(&format!("{sign} ")) => (rows_of(text, sign), Formality::Typed),
        Sign(sign) => (rows_of(text, sign), Formality::Unclear),
        _ => {
            let lines: Vec<String> = text.lines().map(gaps_to_tabs).collect();
            (rows_of(&lines.join("\n"), '\t'), Formality::Typed)
        }
    };
    Grid { separator: Some(separator), ..Grid::new(rows, None, formality) }
}

fn gaps_to_tabs(line: &str) -> String {
    let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
    cells.collect::<Vec<_>>().join("\t")
}

/// Hides each quotation mark that opens a cell which nothing closes. It would swallow later rows.
fn hide_stray_quotes(text: &str, sign: char) -> String {
    let mut hidden = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('"') {
        hidden += before;
        let opens_cell = hidden.is_empty() || hidden.ends_with([sign, '\n']);
        let mut end = 0;
        while let Some(at) = after[end..].find('"').filter(|_| opens_cell) {
            end += at + 1;
            if !after[end..].starts_with('"') {
                break;
            }
            end += 1;
        }
        let next = after[end..].trim_start_matches(' ');
        let is_closed = end > 0 && (next.is_empty() || next.starts_with([sign, '\n']));
        hidden += if opens_cell && !is_closed { STRAY_QUOTE } else { "\"" };
        let (inside, outside) = after.split_at(if is_closed { end } else { 0 });
        hidden += inside;
        rest = outside;
    }
    hidden + rest
}

/// The rows without comments and rules, and without the columns that Anki says are its own.
fn rows_of(text: &str, sign: char) -> Vec<Cells> {
    let comments = text.lines().take_while(|line| line.starts_with('#'));
    let column = |line: &str| line.split_once(" column:")?.1.trim().parse::<usize>().ok();
    let ankis_own: Vec<usize> = comments.filter_map(column).take(WIDEST).collect();
    let kept = text.lines().map(|line| {
        // Anki quotes a field that begins with `#`, such as a note's random id.
        let is_anki_row = !ankis_own.is_empty() && line.starts_with('"');
        if headings::is_comment(line) && !is_anki_row || line.starts_with("sep=") {
            return "";
        }
        let unframed = line.trim().strip_prefix('|').filter(|_| sign == '|');
        unframed.map_or(line, |line| line.strip_suffix('|').unwrap_or(line))
    });
    let text = hide_stray_quotes(&kept.collect::<Vec<_>>().join("\n"), sign);
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(sign as u8).has_headers(false).flexible(true);
    let mut rows: Vec<Cells> = Vec::new();
    for record in builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok) {
        // A record's position is that of the empty lines before it.
        let line = record.position().map_or(0, |start| {
            let empty = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n');
            start.line() as usize + empty.count()
        });
        let cells = (1..=WIDEST + 1).zip(&record).map(|(number, cell)| {
            let cell = if ankis_own.contains(&number) { "" } else { cell };
            entry::without_markup(&cell.replace(STRAY_QUOTE, "\"")).trim().to_owned()
        });
        let mut row = Cells::new(line, cells.collect());
        let holds_rows = |cell: &str| cell.lines().skip(1).any(|line| line.contains(sign));
        if record.iter().any(|cell| cell.starts_with(STRAY_QUOTE) || holds_rows(cell)) {
            row.doubt = Some(Reason::Quote);
        }
        if !row.filled().all(headings::is_rule) {
            rows.push(row);
        } else if let Some(above) = rows.last_mut()
            && sign == '|'
            && row.cell(0).contains('-')
            && above.line + 1 == line
        {
            // In Markdown a rule follows the header.
            above.doubt = Some(Reason::Header);
        }
    }
    rows
}

fn is_plausible(grid: &Grid, is_loose: bool, insist: bool) -> bool {
    let Grid { header, rows, columns, .. } = grid;
    let wide: Vec<&Cells> = rows.iter().filter(|row| row.filled().count() > 1).collect();
    // A title and some headings may stand alone in their rows.
    let least_percent = if is_loose { 80 } else { 40 };
    let has_columns = 100 * wide.len() >= least_percent * rows.len().saturating_sub(1).max(1);
    if columns.len() > WIDEST || header.is_none() && !has_columns {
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
fn have_own_meanings(rows: &[&Cells], words: usize) -> bool {
    let is_whole = |meaning: &str| {
        meaning.contains(entry::is_foreign) && !entry::clean_meaning(meaning).is_empty()
            || meaning.contains([':', '=', '-', '–'])
    };
    let meanings =
        rows.iter().filter_map(|row| entry::split_line(entry::without_marker(row.cell(words))).1);
    2 * meanings.filter(|meaning| is_whole(meaning)).count() >= rows.len()
}

/// Whether a row has several words, each before its meaning: `cat, 猫, dog, 狗`.
fn alternate(columns: &[Profile]) -> bool {
    let is_pair = |pair: &[Profile]| {
        pair.iter().map(|column| column.content).eq([Content::Words, Content::Explanations])
    };
    columns.len() >= 4 && columns.chunks(2).all(is_pair)
}
