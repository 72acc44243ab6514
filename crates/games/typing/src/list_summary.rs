//! Telling a teacher how a list was read: notes for the title, and warnings for the terminal.

use fangkuai_kit::{Lang, Phrase, phrases};

use super::reader::{Row, Table};
use super::word::{Entry, Guess, LONGEST, Reason, characters_in};

/// How many of the rows in doubt get a warning of their own.
const NAMED_IN_WARNINGS: usize = 5;
/// The title names the first words, up to this many characters.
const PREVIEW_LENGTH: usize = 36;

phrases! {
    width 360, size 1, lines 3 {
        ONE_WORD = "1 word: {}", "共 1 个词：{}";
        WORDS = "{} words: {}", "共 {} 个词：{}";
        WORDS_WITH_MEANINGS = "{} words, with meanings: {}", "共 {} 个词，带释义：{}";
        CHINESE_WORDS = "{} in pinyin, with v for ü: {}", "共 {} 个，打拼音（ü 打 v）：{}";
        LEFT_OUT = "Left out: {}", "未收入：{}";
        AND_MORE = "{} and {} more", "{}，另有 {} 个";
        IN_DOUBT = "In doubt: {}", "有疑问：{}";
    }
    width 300, size 1, lines 2 {
        TOOK_COLUMN = "Column {} is played, but column {} could be the words.", "现在练习第 {} 列，但单词也可能在第 {} 列。";
        TOOK_ALL = "Every cell is played, but some could be meanings.", "现在练习所有单元格，但有些可能是释义。";
        TOOK_LINES = "Each line is one entry, but could be several words, or a meaning.", "每行算一个词条，但也可能是几个单词或释义。";
        TOOK_NEXT_LINE = "Every second line is taken for a meaning.", "每隔一行算作释义。";
        TOOK_WORDS = "The lines are too long for entries, so each word is played.", "每行太长，所以逐词练习。";
    }
    width 200, size 1, lines 1 {
        CANNOT_BE_TYPED = "cannot be typed", "无法输入";
        TOO_LONG = "too long", "太长";
        NOT_A_WORD = "not a word", "不是单词";
        NUMBER = "a number", "数字";
        TITLE = "a title", "标题";
        HEADER = "the header", "表头";
        SIGNS = "odd signs", "有特殊符号";
        SEVERAL = "several on a line", "一行有多个词";
        QUOTE = "a stray quotation mark", "引号不成对";
        EXTRA_CELLS = "too many cells", "单元格太多";
        READINGS = "several readings", "多音字，请核对读音";
        ODD_READING = "an unusual reading", "读音和字典不同";
        PHONETICS = "perhaps with phonetics", "可能带有音标";
    }
}

pub fn short_reason(reason: Reason) -> Phrase {
    match reason {
        Reason::Character(_) => CANNOT_BE_TYPED,
        Reason::TooLong => TOO_LONG,
        Reason::NotAWord => NOT_A_WORD,
        Reason::Number => NUMBER,
        Reason::Title => TITLE,
        Reason::Header => HEADER,
        Reason::Signs => SIGNS,
        Reason::Several => SEVERAL,
        Reason::Quote => QUOTE,
        Reason::ExtraCells => EXTRA_CELLS,
        Reason::Readings(_) => READINGS,
        Reason::OddReading => ODD_READING,
        Reason::Phonetics => PHONETICS,
    }
}

pub fn guess_note(guess: Guess, lang: Lang) -> String {
    match guess {
        Guess::Column { words, other } => TOOK_COLUMN.fill(lang, &[&words, &other]),
        Guess::EveryCell => TOOK_ALL.get(lang).into(),
        Guess::WholeLines => TOOK_LINES.get(lang).into(),
        Guess::NextLine => TOOK_NEXT_LINE.get(lang).into(),
        Guess::EveryWord => TOOK_WORDS.get(lang).into(),
    }
}

fn cut(text: &str, length: usize) -> String {
    let more = if text.chars().count() > length { ".." } else { "" };
    text.chars().take(length).chain(more.chars()).collect()
}

/// How many words there are, and the first of them.
pub fn count(entries: &[Entry], is_pinyin: bool, lang: Lang) -> String {
    let mut first = String::new();
    for (index, entry) in entries.iter().enumerate() {
        let word = if is_pinyin { characters_in(&entry.meaning) } else { &entry.word };
        if index > 0 && first.len() + word.len() > PREVIEW_LENGTH {
            first += ", ...";
            break;
        }
        if index > 0 {
            first += ", ";
        }
        first += word;
    }
    let has_meanings = entries.iter().any(|entry| !entry.meaning.is_empty());
    match entries.len() {
        count if is_pinyin => CHINESE_WORDS.fill(lang, &[&count, &first]),
        1 => ONE_WORD.fill(lang, &[&first]),
        count if has_meanings => WORDS_WITH_MEANINGS.fill(lang, &[&count, &first]),
        count => WORDS.fill(lang, &[&count, &first]),
    }
}

/// The rows that have a doubt, each with it.
fn doubts(table: &Table) -> Vec<(&Row, Reason)> {
    table.rows.iter().filter_map(|row| Some((row, row.doubt?))).collect()
}

/// The first word for each reason, and how many more there are.
fn by_reason(doubts: &[(&Row, Reason)], lang: Lang) -> String {
    struct Group<'a> {
        reason: Phrase,
        first: &'a str,
        more: usize,
    }
    let mut groups: Vec<Group> = Vec::new();
    for (row, reason) in doubts {
        let is_about_reading = matches!(reason, Reason::Readings(_) | Reason::OddReading);
        let first = if is_about_reading { characters_in(&row.meaning) } else { &row.word };
        let reason = short_reason(*reason);
        match groups.iter_mut().find(|group| group.reason == reason) {
            Some(group) => group.more += 1,
            None => groups.push(Group { reason, first, more: 0 }),
        }
    }
    let describe = |Group { reason, first, more }| {
        let first = format!("\"{}\"", cut(&first.replace(char::is_control, " "), 16));
        let all = if more == 0 { first } else { AND_MORE.fill(lang, &[&first, &more]) };
        format!("{all} ({})", reason.get(lang))
    };
    groups.into_iter().map(describe).collect::<Vec<_>>().join("; ")
}

/// The paragraph about the rows in doubt that are struck, or about those that are played.
pub fn note(table: &Table, are_struck: bool, lang: Lang) -> Option<String> {
    let mut rows = doubts(table);
    rows.retain(|(row, _)| row.is_struck == are_struck);
    let phrase = if are_struck { LEFT_OUT } else { IN_DOUBT };
    (!rows.is_empty()).then(|| phrase.fill(lang, &[&by_reason(&rows, lang)]))
}

/// The paragraphs that the title shows about a list's doubts.
pub fn notes(table: &Table, lang: Lang) -> Vec<String> {
    let guess = table.guess.map(|guess| guess_note(guess, lang));
    [guess, note(table, true, lang), note(table, false, lang)].into_iter().flatten().collect()
}

fn row_warning(row: &Row, reason: Reason) -> String {
    let why = match reason {
        Reason::Character(c) => format!("it has {c:?}, which cannot be typed or drawn"),
        Reason::TooLong => format!("it is longer than {LONGEST} characters"),
        Reason::Title => "it looks like a title, a header or a total".into(),
        Reason::NotAWord | Reason::Number | Reason::Header => {
            format!("it is {}", short_reason(reason).en)
        }
        Reason::Signs => "it has signs that may be notes or a separator".into(),
        Reason::Several => "its line seems to hold several entries".into(),
        Reason::Quote => "its row has a stray quotation mark".into(),
        Reason::ExtraCells => "its row has more cells than the header, or than are read".into(),
        Reason::Readings(c) => format!("{c} has several readings; pinyin beside it settles which"),
        Reason::OddReading => {
            format!("it is no usual reading of {:?}", characters_in(&row.meaning))
        }
        Reason::Phonetics => "it may end in phonetics, which belong in [brackets]".into(),
    };
    let verb = if row.is_struck { "left out" } else { "check" };
    format!("{verb} {:?}: {why}", cut(&row.word, 2 * LONGEST))
}

fn guess_warning(guess: Guess) -> String {
    match guess {
        Guess::Column { words, other } => format!(
            "took column {words} for the words and column {other} for their meanings; \
             --column {other} plays those instead, and --column all every cell"
        ),
        Guess::EveryCell => "took every cell for a word; --column 1 plays the first column \
                             alone, with the second as its meanings"
            .into(),
        Guess::WholeLines => "took each line for one entry; --separator words plays each word, \
                              and --separator next-line takes alternate lines for meanings"
            .into(),
        Guess::NextLine => "took alternate lines for words and their meanings; \
                            --separator none plays every line"
            .into(),
        Guess::EveryWord => "took each word for an entry, since the lines are too long".into(),
    }
}

/// The warnings for the terminal, each with its line. A table's header brings none.
pub fn warnings(table: &Table) -> Vec<String> {
    let unit = if table.counts_records { "entry" } else { "line" };
    let mut warnings = Vec::new();
    if let Some(guess) = table.guess
        && let Some(first) = table.rows.iter().find(|row| !row.is_struck)
    {
        warnings.push(format!("{unit} {} on: {}", first.line, guess_warning(guess)));
    }
    let mut doubts = doubts(table);
    doubts.retain(|&(_, reason)| reason != Reason::Header);
    let (named, rest) = doubts.split_at(NAMED_IN_WARNINGS.min(doubts.len()));
    for &(row, reason) in named {
        warnings.push(format!("{unit} {}: {}", row.line, row_warning(row, reason)));
    }
    if let Some((first, _)) = rest.first() {
        let verb = if rest.iter().all(|(row, _)| row.is_struck) { "left out" } else { "check" };
        let reasons = by_reason(rest, Lang::En);
        warnings.push(format!("{unit} {} on: {verb} {} more: {reasons}", first.line, rest.len()));
    }
    warnings
}
