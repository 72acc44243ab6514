//! The form in which a checked list is stored and linked: a first line that names the form, then
//! a word, a tab and its meaning on each line. Nothing in it is quoted, cleaned or guessed at.

use fangkuai_kit::GivenFile;

use crate::word::Entry;

const FIRST_LINE: &str = "#fangkuai words 1";
/// The same for readings, each with its Chinese characters.
const PINYIN: &str = "#fangkuai pinyin 1";
/// The first line of a spreadsheet as text, which is not settled yet.
pub const SHEET: &str = "#fangkuai sheet\n";
const ENDING: &str = ".words.txt";

pub fn is_settled(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    [FIRST_LINE, PINYIN].iter().any(|line| bytes.starts_with(line.as_bytes()))
}

pub fn is_pinyin(text: &str) -> bool {
    text.trim_start().starts_with(PINYIN)
}

/// Each line's number, word and meaning, if the text has this form.
pub fn rows(text: &str) -> Option<impl Iterator<Item = (usize, [&str; 2])>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    if ![FIRST_LINE, PINYIN].contains(&lines.next()?.1.trim_end()) {
        return None;
    }
    Some(lines.map(|(number, line)| {
        let (word, meaning) = line.split_once('\t').unwrap_or((line, ""));
        (number, [word.trim(), meaning.trim()])
    }))
}

/// A file's name without its folders and its ending.
pub fn list_name(file: &GivenFile) -> &str {
    let name = file.short_name();
    let stem = name.strip_suffix(ENDING).or(name.rsplit_once('.').map(|parts| parts.0));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// The name differs from the original's, so that storing the file never replaces that.
pub fn file(original: &GivenFile, entries: &[Entry], is_pinyin: bool) -> GivenFile {
    let text = format!("{}\n{}", if is_pinyin { PINYIN } else { FIRST_LINE }, lines(entries));
    GivenFile::new(format!("{}{ENDING}", list_name(original)), text.into_bytes())
}

pub fn lines(entries: &[Entry]) -> String {
    let line = |Entry { word, meaning }: &Entry| {
        if meaning.is_empty() { format!("{word}\n") } else { format!("{word}\t{meaning}\n") }
    };
    entries.iter().map(line).collect()
}
