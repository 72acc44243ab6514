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
        first.extend([if index > 0 { ", " } else { "" }, &entry.word]);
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
    let mut groups: Vec<(Phrase, &str, usize)> = Vec::new();
    for LeftOut { text, reason, .. } in left_out {
        match groups.iter_mut().find(|group| group.0 == short_reason(*reason)) {
            Some(group) => group.2 += 1,
            None => groups.push((short_reason(*reason), text, 0)),
        }
    }
    let describe = |(reason, text, more): (Phrase, &str, usize)| {
        let first = format!("\"{}\"", cut(&text.replace(char::is_control, " "), 16));
        let all = if more == 0 { first } else { AND_MORE.fill(lang, &[&first, &more]) };
        format!("{all} ({})", reason.get(lang))
    };
    groups.into_iter().map(describe).collect()
}

pub fn notes(reading: &Reading, lang: Lang) -> Vec<String> {
    let encoding = reading.failed_encoding.map(|name| NOT_IN_ENCODING.fill(lang, &[&name]));
    let taken = reading.taken.map(|taken| match taken {
        Taken::Column { words, other } => TOOK_COLUMN.fill(lang, &[&words, &other]),
        Taken::EveryCell => TOOK_ALL.get(lang).into(),
    });
    let left_out = left_out_by_reason(&reading.left_out, lang).join("; ");
    let left_out = (!left_out.is_empty()).then(|| LEFT_OUT.fill(lang, &[&left_out]));
    [Some(count(&reading.entries, lang)), encoding, taken, left_out].into_iter().flatten().collect()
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

/// A table's header is no cause for a warning, and in a file of an unknown encoding nothing but
/// that is.
pub fn warnings(reading: &Reading) -> Vec<String> {
    if let Some(name) = reading.failed_encoding {
        let played = if name == "UTF-8" { "its plain ASCII words" } else { "some of its words" };
        return vec![format!(
            "it is not {name} text, so only {played} are read. Save it as UTF-8, or name its \
             encoding with --encoding, such as gbk or windows-1252"
        )];
    }
    let taken = reading.taken.map(|taken| match taken {
        Taken::Column { words, other } => format!(
            "took column {words} for the words and column {other} for their meanings; \
             --column {other} plays those instead, and --column all every cell"
        ),
        Taken::EveryCell => "took every cell for a word; --column 1 plays the first column alone, \
                             with the second as its meanings"
            .into(),
    });
    let mut left_out = reading.left_out.iter().filter(|left_out| left_out.reason != Reason::Header);
    let named: Vec<String> = left_out.by_ref().take(NAMED_IN_WARNINGS).map(warning).collect();
    let rest: Vec<LeftOut> = left_out.cloned().collect();
    let sum = (!rest.is_empty()).then(|| {
        format!("left out {} more: {}", rest.len(), left_out_by_reason(&rest, Lang::En).join("; "))
    });
    taken.into_iter().chain(named).chain(sum).collect()
}
