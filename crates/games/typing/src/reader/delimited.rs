//! Tables in text: splitting them into cells, and finding whether a text is one.

use super::columns::{self, Content};
use super::grid::Formality::{Exported, Typed, Unclear};
use super::grid::{Cells, Grid, WIDEST};
use super::{entry, headings};
use crate::list_choices::Separator::{self, Gaps, Sign};
use crate::word::Reason;

/// Stands for a quotation mark that opens no cell, while `csv` reads the text.
const STRAY_QUOTE: &str = "\0";

/// Reads the text as a table, if it looks like one. With `insist`, any text with columns does.
pub fn find(text: &str, is_named_table: bool, insist: bool) -> Option<Grid> {
    // Lines whose meanings show by themselves need no columns of spaces.
    let explained = text.lines().take(20).filter(|line| entry::split_line(line).1.is_some());
    let has_gaps = text.contains("  ") && explained.count() < 2;
    let signs = ['\t', '|', ';', ','].into_iter().filter(|&sign| text.contains(sign)).map(Sign);
    let separators = signs.chain(has_gaps.then_some(Gaps));
    let grids = separators.map(|separator| split(text, separator, is_named_table));
    // The meanings in a table of commas may all have a semicolon, or the other way round.
    grids.filter(|grid| is_plausible(grid, is_named_table, insist)).min_by_key(|grid| {
        let is_sure = grid.header.is_some() || grid.separator == Some(Sign('\t'));
        (!is_sure, !is_sure && grid.columns[0].content == Content::Entries)
    })
}

pub fn split(text: &str, separator: Separator, is_named_table: bool) -> Grid {
    let without_gaps = |line: &str| {
        let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
        cells.collect::<Vec<_>>().join("\t") + "\n"
    };
    let (rows, formality) = match separator {
        Sign(sign) if is_named_table || "\t|".contains(sign) => (rows_of(text, sign), Exported),
        Sign(sign) if text.contains(&format!("{sign} ")) => (rows_of(text, sign), Typed),
        Sign(sign) => (rows_of(text, sign), Unclear),
        _ => (rows_of(&text.lines().map(without_gaps).collect::<String>(), '\t'), Typed),
    };
    Grid { separator: Some(separator), ..Grid::new(rows, None, formality) }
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
            entry::without_markup(&cell.replace(STRAY_QUOTE, "\""))
        });
        let mut row = Cells::new(line, cells.collect());
        let holds_rows = |cell: &str| cell.lines().skip(1).any(|line| line.contains(sign));
        if record.iter().any(|cell| cell.starts_with(STRAY_QUOTE) || holds_rows(cell)) {
            row.doubt = Some(Reason::Quote);
        } else if record.iter().skip(WIDEST + 1).any(|cell| !cell.is_empty()) {
            row.doubt = Some(Reason::ExtraCells);
        }
        if !row.filled().all(headings::is_rule) {
            rows.push(row);
        } else if let Some(above) =
            rows.last_mut().filter(|_| sign == '|' && row.cell(0).contains('-'))
        {
            // In Markdown a rule follows the header.
            above.doubt = Some(Reason::Header);
        }
    }
    rows
}

fn is_plausible(grid: &Grid, is_named_table: bool, insist: bool) -> bool {
    let Grid { header, rows, columns, .. } = grid;
    let wide: Vec<&Cells> = rows.iter().filter(|row| row.filled().count() > 1).collect();
    // Other separators than tabs also occur in plain lists, and inside meanings.
    let is_loose = !is_named_table && grid.separator != Some(Sign('\t'));
    // A title and some headings may stand alone in their rows.
    let least_percent = if is_loose { 80 } else { 40 };
    let has_columns = 100 * wide.len() >= least_percent * rows.len().saturating_sub(1).max(1);
    let words = columns::word_column(columns).filter(|_| (2..=WIDEST).contains(&columns.len()));
    let Some(words) = words.filter(|_| has_columns || header.is_some()) else { return false };
    if header.is_some() || insist {
        return true;
    }
    let usual = wide[wide.len() / 2].cells.len();
    let is_even = 4 * wide.iter().filter(|row| row.cells.len() == usual).count() >= 3 * wide.len();
    let kinds: Vec<Content> = columns.iter().map(|column| column.content).collect();
    let is_explained = kinds.get(words + 1) == Some(&Content::Explanations);
    // These are lists of lines: `cat - a pet, soft`, `cat, 猫, dog, 狗` and `cat, dog`.
    let is_divided = |row: &&&Cells| {
        let meaning = entry::split_line(entry::without_marker(row.cell(words))).1;
        meaning.is_some_and(|text| text.contains(|c| entry::is_foreign(c) || ":=-–".contains(c)))
    };
    let is_list = 2 * wide.iter().filter(is_divided).count() >= wide.len()
        || usual >= 4
            && kinds.chunks(2).all(|pair| pair == [Content::Words, Content::Explanations])
        || grid.formality == Typed && grid.is_all_words();
    let is_pair = is_explained && !is_loose || is_named_table && grid.separator == Some(Sign('\t'));
    !is_list && if wide.len() == 1 { is_pair } else { is_even || is_explained || !is_loose }
}
