//! The form in which a checked list is stored and linked: a first line that names the form, then
//! a word, a tab and its meaning on each line. Nothing in it is quoted, cleaned or guessed at.

use fangkuai_kit::GivenFile;

use crate::word::Entry;

const FIRST_LINE: &str = "#fangkuai words 1";
/// The first line of a spreadsheet as text, which is not settled yet.
pub const SHEET: &str = "#fangkuai sheet\n";
const ENDING: &str = ".words.txt";

pub fn is_settled(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    bytes.starts_with(FIRST_LINE.as_bytes())
}

/// Each line's number, word and meaning, if the text has this form.
pub fn rows(text: &str) -> Option<impl Iterator<Item = (usize, [&str; 2])>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    if lines.next()?.1.trim_end() != FIRST_LINE {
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
pub fn file(original: &GivenFile, entries: &[Entry]) -> GivenFile {
    let text = format!("{FIRST_LINE}\n{}", lines(entries));
    GivenFile::new(format!("{}{ENDING}", list_name(original)), text.into_bytes())
}

pub fn lines(entries: &[Entry]) -> String {
    let line = |Entry { word, meaning }: &Entry| {
        if meaning.is_empty() { format!("{word}\n") } else { format!("{word}\t{meaning}\n") }
    };
    entries.iter().map(line).collect()
}
