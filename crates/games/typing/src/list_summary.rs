//! Telling a teacher how a list was read: notes for the title, and warnings for the terminal.

use fangkuai_kit::{Lang, Phrase, phrases};

use super::reader::{LeftOut, Reading, Taken};
use super::word::{Entry, LONGEST, Reason};

/// How many of the words that were left out get a warning of their own.
const NAMED_IN_WARNINGS: usize = 5;
/// The title names the first words, up to this many characters.
const PREVIEW_LENGTH: usize = 36;

phrases! {
    width 360, size 1, lines 3 {
        ONE_WORD = "1 word: {}", "共 1 个词：{}";
        WORDS = "{} words: {}", "共 {} 个词：{}";
        WORDS_WITH_MEANINGS = "{} words, with meanings: {}", "共 {} 个词，带释义：{}";
        LEFT_OUT = "Left out: {}", "未收入：{}";
        AND_MORE = "{} and {} more", "{}，另有 {} 个";
        NOT_IN_ENCODING =
            "Not {} text, so only its plain words were read. Save it as UTF-8, or use --encoding.",
            "文件不是 {} 编码，只读取了纯英文单词。请另存为 UTF-8，或使用 --encoding。";
        TOOK_COLUMN =
            "Column {} is played. To play column {}, change Column.",
            "现在练习第 {} 列。要练习第 {} 列，请更改“单词所在的列”。";
        TOOK_ALL =
            "Every cell is played. To play one column, change Column.",
            "现在练习所有单元格。只想练习一列，请更改“单词所在的列”。";
    }
    width 200, size 1, lines 1 {
        CANNOT_BE_TYPED = "cannot be typed", "无法输入";
        TOO_LONG = "too long", "太长";
        NOT_A_WORD = "not a word", "不是单词";
        NUMBER = "a number", "数字";
        TITLE = "a title", "标题";
        HEADER = "the header", "表头";
    }
}

fn short_reason(reason: Reason) -> Phrase {
    match reason {
        Reason::Character(_) => CANNOT_BE_TYPED,
        Reason::TooLong => TOO_LONG,
        Reason::NotAWord => NOT_A_WORD,
        Reason::Number => NUMBER,
        Reason::Title => TITLE,
        Reason::Header => HEADER,
    }
}

fn cut(text: &str, length: usize) -> String {
    let more = if text.chars().count() > length { ".." } else { "" };
    text.chars().take(length).chain(more.chars()).collect()
}

/// How many words there are, and the first of them.
pub fn count(entries: &[Entry], lang: Lang) -> String {
    let mut first = String::new();
    for (index, entry) in entries.iter().enumerate() {
        if index > 0 && first.len() + entry.word.len() > PREVIEW_LENGTH {
            first += ", ...";
            break;
        }
        if index > 0 {
            first += ", ";
        }
        first += &entry.word;
    }
    let has_meanings = entries.iter().any(|entry| !entry.meaning.is_empty());
    match entries.len() {
        1 => ONE_WORD.fill(lang, &[&first]),
        count if has_meanings => WORDS_WITH_MEANINGS.fill(lang, &[&count, &first]),
        count => WORDS.fill(lang, &[&count, &first]),
    }
}

/// The first thing that was left out for each reason, and how many more there were.
fn left_out_by_reason(left_out: &[LeftOut], lang: Lang) -> Vec<String> {
    struct Group<'a> {
        reason: Phrase,
        first: &'a str,
        more: usize,
    }
    let mut groups: Vec<Group> = Vec::new();
    for LeftOut { text, reason, .. } in left_out {
        let reason = short_reason(*reason);
        match groups.iter_mut().find(|group| group.reason == reason) {
            Some(group) => group.more += 1,
            None => groups.push(Group { reason, first: text, more: 0 }),
        }
    }
    let describe = |Group { reason, first, more }| {
        let first = format!("\"{}\"", cut(&first.replace(char::is_control, " "), 16));
        let all = if more == 0 { first } else { AND_MORE.fill(lang, &[&first, &more]) };
        format!("{all} ({})", reason.get(lang))
    };
    groups.into_iter().map(describe).collect()
}

/// The paragraphs that the title shows about a list.
pub fn notes(reading: &Reading, lang: Lang) -> Vec<String> {
    let mut notes = vec![count(&reading.entries, lang)];
    if let Some(name) = reading.failed_encoding {
        notes.push(NOT_IN_ENCODING.fill(lang, &[&name]));
    }
    match reading.taken {
        Some(Taken::Column { words, other }) => {
            notes.push(TOOK_COLUMN.fill(lang, &[&words, &other]));
        }
        Some(Taken::EveryCell) => notes.push(TOOK_ALL.get(lang).into()),
        None => {}
    }
    if !reading.left_out.is_empty() {
        let left_out = left_out_by_reason(&reading.left_out, lang).join("; ");
        notes.push(LEFT_OUT.fill(lang, &[&left_out]));
    }
    notes
}

fn warning(LeftOut { line, text, reason }: &LeftOut) -> String {
    let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    let why = match reason {
        Reason::Character(c) => format!("has {c:?}, which cannot be typed or drawn"),
        Reason::TooLong => format!("is longer than {LONGEST} characters"),
        Reason::Title => "looks like a title (--column all plays every word)".into(),
        reason => format!("is {}", short_reason(*reason).en),
    };
    format!("{place}left out {:?}: it {why}", cut(text, 2 * LONGEST))
}

/// The warnings for the terminal. Leaving out a table's header brings none. A file that did not
/// decode gets only the warning that says so, since its other faults follow from that.
pub fn warnings(reading: &Reading) -> Vec<String> {
    if let Some(name) = reading.failed_encoding {
        let played = if name == "UTF-8" { "its plain ASCII words" } else { "some of its words" };
        return vec![format!(
            "it is not {name} text, so only {played} are read. Save it as UTF-8, or name its \
             encoding with --encoding, such as gbk or windows-1252"
        )];
    }
    let mut warnings = Vec::new();
    match reading.taken {
        Some(Taken::Column { words, other }) => warnings.push(format!(
            "took column {words} for the words and column {other} for their meanings; \
             --column {other} plays those instead, and --column all every cell"
        )),
        Some(Taken::EveryCell) => warnings.push(
            "took every cell for a word; --column 1 plays the first column alone, \
             with the second as its meanings"
                .into(),
        ),
        None => {}
    }
    let mut left_out = reading.left_out.clone();
    left_out.retain(|left_out| left_out.reason != Reason::Header);
    let (named, rest) = left_out.split_at(NAMED_IN_WARNINGS.min(left_out.len()));
    warnings.extend(named.iter().map(warning));
    if !rest.is_empty() {
        let reasons = left_out_by_reason(rest, Lang::En).join("; ");
        warnings.push(format!("left out {} more: {reasons}", rest.len()));
    }
    warnings
}
