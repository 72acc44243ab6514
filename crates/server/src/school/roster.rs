//! A class's names, from a pasted list, a CSV file or a spreadsheet.

use std::collections::BTreeSet;
use std::io::Cursor;

use anyhow::{Context, Result};
use calamine::{Reader, SheetVisible, open_workbook_auto_from_rs};
use fangkuai_arcade::player::{NAME_LENGTH, name_key, player_name, without_numbering};
use fangkuai_kit::{GivenFile, decode, has_extension};

use super::fault::fault;

pub const LARGEST_FILE: u64 = 8 << 20;

// Headings, in small letters and without spaces or signs.
const WHOLE_NAMES: &str = "name names fullname pupil pupils pupilname pupilsname student students \
    studentname studentsname child childname childsname player displayname 姓名 名字 学生 学生姓名 名单 學生 學生姓名";
const GIVEN_NAMES: &str =
    "first firstname firstnames givenname forename preferredname vorname prénom 名";
const FAMILY_NAMES: &str = "last lastname familyname surname nachname nom 姓";
const SUMS: &str = "total totals sum count 合计 总计 人数";

/// A line's number, and its cells.
type Row = (usize, Vec<String>);

fn is_among(words: &str, cell: &str) -> bool {
    let key = String::from_iter(cell.chars().filter(|c| c.is_alphabetic())).to_lowercase();
    !cell.contains(|c: char| c.is_ascii_digit()) && words.split_whitespace().any(|word| word == key)
}

fn is_heading(cell: &str) -> bool {
    [WHOLE_NAMES, GIVEN_NAMES, FAMILY_NAMES].iter().any(|words| is_among(words, cell))
}

/// The visible sheet that has a heading for names, or else the first that has anything.
fn rows_of_spreadsheet(bytes: &[u8]) -> Result<Vec<Row>> {
    let damaged = || {
        fault("It is damaged, locked, or no spreadsheet.", "文件已损坏、已加密，或不是表格。", &[])
    };
    let mut book = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| damaged())?;
    let mut sheets: Vec<Vec<Row>> = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        let cells = book.worksheet_range(&sheet.name).map_err(|_| damaged())?;
        if let Some((first, _)) = cells.start().filter(|_| sheet.visible == SheetVisible::Visible) {
            let rows = cells.rows().map(|row| row.iter().map(ToString::to_string).collect());
            sheets.push((first as usize + 1..).zip(rows).collect());
        }
    }
    let has_heading =
        |rows: &Vec<Row>| rows.iter().any(|(_, cells)| cells.iter().any(|c| is_heading(c)));
    let chosen = sheets.iter().position(has_heading).unwrap_or(0);
    Ok(sheets.into_iter().nth(chosen).unwrap_or_default())
}

fn rows_of_text(text: &str) -> Result<Vec<Row>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['，', '；'], ",");
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    let lines_with =
        |sign: &u8| lines.iter().filter(|line| line.contains(char::from(*sign))).count();
    let separator = [b',', b'|', b';', b'\t'].into_iter().max_by_key(lines_with).unwrap_or(b'\t');
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let mut rows = Vec::new();
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next() {
        let is_table = line.contains(char::from(separator));
        if (line.starts_with('#') && !is_table) || line.starts_with("sep=") {
            continue;
        }
        // A table's quoted cell may go on in the next lines. A stray quotation mark swallows none.
        let mut line = line.to_owned();
        let is_odd = |line: &str| line.matches('"').count() % 2 == 1;
        if is_table
            && is_odd(&line)
            && let Some(last) = lines.clone().take(20).position(|(_, next)| is_odd(next))
        {
            line.extend(lines.by_ref().take(last + 1).flat_map(|(_, next)| [" ", next]));
        }
        if let Some(record) = reader.from_reader(line.as_bytes()).records().next() {
            rows.push((number, record?.iter().map(str::to_owned).collect::<Vec<_>>()));
        }
    }
    // A single line is a list in a row, unless it could be one `Family, Given`.
    if let [(number, cells)] = &rows[..] {
        let parts =
            Vec::from_iter(cells.iter().flat_map(|cell| without_numbering(cell).split('、')));
        if parts.len() > cells.len().min(2)
            && !parts
                .iter()
                .any(|part| is_heading(part) || part.contains(|c: char| c.is_ascii_digit()))
        {
            return Ok(parts.into_iter().map(|part| (*number, vec![part.to_owned()])).collect());
        }
    }
    Ok(rows)
}

/// The row of the headings, and the columns that make a name.
fn headed_columns(rows: &[Row]) -> Option<(usize, Vec<usize>)> {
    rows.iter().take(20).enumerate().find_map(|(index, (_, cells))| {
        // Further down a plain list, such a word is somebody's name.
        if cells.len() == 1 && index > 1 {
            return None;
        }
        let find = |words| cells.iter().position(|cell| is_among(words, cell));
        let columns = match (find(WHOLE_NAMES), find(GIVEN_NAMES), find(FAMILY_NAMES)) {
            (_, Some(given), Some(family)) if cells[family] == "姓" => vec![family, given],
            (_, Some(given), Some(family)) | (Some(given), None, Some(family)) => {
                vec![given, family]
            }
            (Some(whole), ..) => vec![whole],
            (None, Some(given), None) => vec![given],
            (None, None, _) => return None,
        };
        Some((index, columns))
    })
}

/// Without headings: the first column of names, and the next if that holds the other half of each.
fn guessed_columns(rows: &[Row]) -> Vec<usize> {
    let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let holds_names = |column: usize| {
        let is_name = |cell: &&String| {
            let letters = cell.chars().filter(|c| c.is_alphabetic()).count();
            letters > 1 && !cell.contains(|c: char| c == '@' || c.is_ascii_digit())
        };
        let names = rows.iter().filter_map(|(_, cells)| cells.get(column)).filter(is_name);
        2 * BTreeSet::from_iter(names).len() > rows.len()
    };
    match (0..width).find(|&column| holds_names(column)) {
        Some(first) if holds_names(first + 1) => vec![first, first + 1],
        Some(first) => vec![first],
        None => (0..width).collect(),
    }
}

/// Whether a list's first line is its title, as in `Class 3A` or `三年级二班名单`.
fn is_title(name: &str) -> bool {
    let first = name.split_whitespace().next().unwrap_or_default();
    let begins = name.contains(' ') && is_among("class year grade form roster register", first);
    begins || name.ends_with([':', '：', '班']) || name.ends_with("名单")
}

fn names_in(mut rows: Vec<Row>) -> Result<Vec<String>> {
    for cell in rows.iter_mut().flat_map(|(_, cells)| cells) {
        let visible = cell.replace(['\u{200b}', '\u{feff}'], "");
        *cell = Vec::from_iter(without_numbering(visible.trim()).split_whitespace()).join(" ");
    }
    rows.retain(|(_, cells)| cells.iter().any(|cell| cell.contains(char::is_alphanumeric)));
    let headed = headed_columns(&rows);
    let columns =
        headed.as_ref().map_or_else(|| guessed_columns(&rows), |(_, columns)| columns.clone());
    let (mut names, mut taken) = (Vec::new(), BTreeSet::new());
    for (index, (line, cells)) in
        rows.iter().enumerate().skip(headed.as_ref().map_or(0, |h| h.0 + 1))
    {
        let parts = Vec::from_iter(columns.iter().filter_map(|&column| cells.get(column).cloned()));
        let is_chinese = parts.iter().all(|part| part.chars().all(|c| c >= '\u{3400}'));
        let name = parts.join(if is_chinese { "" } else { " " }).trim().to_owned();
        let is_repeated_heading = headed.as_ref().is_some_and(|(at, _)| rows[*at].1 == *cells);
        let is_sum = index + 1 == rows.len() && cells.iter().any(|cell| is_among(SUMS, cell));
        if name.is_empty() || is_repeated_heading || is_sum || (index == 0 && is_title(&name)) {
            continue;
        }
        // Two children of one name are two pupils.
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let free =
            [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(name_key(name)));
        names.push(player_name(&free.unwrap_or_default()).map_err(|_| {
            let en = "line {}: a name has 1 to {} printable characters";
            fault(en, "第 {} 行：名字要有 1 到 {} 个字", &[line, &NAME_LENGTH])
        })?);
        if names.len() > super::pupils::LARGEST_CLASS {
            break;
        }
    }
    Ok(names)
}

fn rows_of(file: &GivenFile) -> Result<Vec<Row>> {
    let is_packed =
        file.bytes.starts_with(b"PK\x03\x04") || file.bytes.starts_with(b"\xD0\xCF\x11");
    if is_packed || has_extension(&file.name, &["xlsx", "xls", "ods"]) {
        return rows_of_spreadsheet(&file.bytes);
    }
    let text = decode(&file.bytes, file.encoding).map_err(|error| {
        let en = "line {}: the text is not {}. Choose its encoding, or save it as a spreadsheet";
        let zh = "第 {} 行：文字不是 {} 编码。请选择编码，或另存为 Excel 表格";
        fault(en, zh, &[&error.line, &error.encoding.name()])
    })?;
    rows_of_text(&text)
}

/// There is at least one.
pub fn names(file: &GivenFile) -> Result<Vec<String>> {
    file.check_size(LARGEST_FILE)?;
    let names = rows_of(file).and_then(names_in).with_context(|| file.name.clone())?;
    if names.is_empty() {
        return Err(fault("{}: there is no name in it", "{}：里面没有名字", &[&file.name]));
    }
    Ok(names)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(text: &str) -> Result<Vec<String>> {
        names(&GivenFile::new("class.csv", text.into()))
    }

    #[test]
    fn a_roster_gives_the_same_names_however_it_was_written() {
        for text in [
            "Ann Lee\nBo Day\n王明",
            "\u{feff}Class 3A\r\n\r\n1. Ann  Lee \r\n2) Bo Day\r\n3、王明\r\n",
            "Ann Lee, Bo Day, 王明",
            "School list\n\nID;NAME;Group\n1;Ann Lee;a\n;;\n2;\"Bo Day\";b\n3;王明;a\nTotal;3;",
            "Surname,First name,E-mail\nLee,Ann,a@example.org\nDay,Bo,\n,王明,",
            "17\tAnn Lee\tF\t3A\n18\tBo Day\tM\t3A\n19\t王明\tM\t3A",
            "name,note\nAnn Lee,\"one\ntwo\"\nBo Day,\n王明,",
            "Ann,Lee\nBo,Day\n王,明",
            "| 学号 | 姓 名 |\n|---|---|\n| 1 | Ann Lee |\n| 2 | Bo Day |\n| 3 | 王明 |",
        ] {
            assert_eq!(read(text).unwrap(), ["Ann Lee", "Bo Day", "王明"], "{text:?}");
        }
    }

    #[test]
    fn namesakes_and_numbered_names_are_all_pupils() {
        assert_eq!(read("Mia\nmia\nMia").unwrap(), ["Mia", "mia 2", "Mia 3"]);
        assert_eq!(read("Ann\nBo\nPlayer").unwrap(), ["Ann", "Bo", "Player"]);
        assert_eq!(read("Pupil 1\nPupil 2").unwrap(), ["Pupil 1", "Pupil 2"]);
        assert_eq!(read("name\n\"Lee, Ann\"\n=1+1").unwrap(), ["Lee, Ann", "=1+1"]);
    }

    #[test]
    fn errors_name_the_file_and_the_line() {
        let error = |bytes: &[u8]| {
            format!("{:#}", names(&GivenFile::new("a.txt", bytes.into())).unwrap_err())
        };
        assert!(
            error(format!("Ann\n\n{}", "x".repeat(41)).as_bytes()).starts_with("a.txt: line 3: ")
        );
        assert!(
            error(b"Ann\n\xcd\xf5\xc3\xf7").starts_with("a.txt: line 2: the text is not UTF-8")
        );
        assert_eq!(error(b"id,name,group\n\n"), "a.txt: there is no name in it");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whatever_is_read_has_no_name_twice(text in "([aA姓名1,;\t\"\n 、.-]|name){0,40}") {
            let names = read(&text).unwrap_or_default();
            prop_assert_eq!(BTreeSet::from_iter(names.iter().map(|n| name_key(n))).len(), names.len());
        }
    }
}
