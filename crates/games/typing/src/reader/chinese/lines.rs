//! Chinese words in lines of text, with any pinyin beside, above or below them.

use crate::pinyin::{is_hanzi, syllables};
use crate::reader::entry::{clean_meaning, one_line, without_marker};
use crate::reader::headings;
use crate::reader::names::is_among;
use crate::word::Reason;

/// What a column of Chinese words is called, and so also a list of them.
pub const NAMES: &str = "汉字 漢字 生字 词语 詞語 字词 生词 生詞 单词 词汇 中文 简体 成语 hanzi \
    character characters chinese simplified word words";
const TITLE_PARTS: &str =
    "生字表 识字表 写字表 词语表 生字词 年级 上册 下册 语文园地 词汇表 生词表";
const NUMERALS: &str = "一二三四五六七八九十百0123456789 ";
/// A longer run of characters after a word's pinyin explains that word.
const LONGEST_WORD: usize = 4;

/// A word as the list has it.
#[derive(Clone, Default)]
pub struct Found {
    pub line: usize,
    pub text: String,
    /// Empty if the list gives none.
    pub reading: String,
    pub meaning: String,
    pub doubt: Option<Reason>,
}

impl Found {
    pub fn new(line: usize, text: &str, doubt: Option<Reason>) -> Found {
        Found { line, text: one_line(text), doubt, ..Found::default() }
    }

    pub fn hanzi(&self) -> String {
        self.text.chars().filter(|&c| is_hanzi(c)).collect()
    }

    fn length(&self) -> usize {
        self.hanzi().chars().count()
    }

    pub fn is_struck(&self) -> bool {
        self.doubt.is_some_and(Reason::strikes)
    }

    /// Each character as a word of its own, with its syllable if the list has them apart.
    pub fn characters(&self) -> impl Iterator<Item = Found> {
        let character = |c: char| Found::new(self.line, c.encode_utf8(&mut [0; 4]), None);
        let mut all: Vec<Found> = self.hanzi().chars().map(character).collect();
        share_out(&self.reading, &mut all);
        all.into_iter()
    }
}

/// Whether a text begins as `第三课`, `第 2 单元` or `识字 1` does. `第一` and `第二天` are words.
fn is_section(text: &str) -> bool {
    let number = |rest: &str| rest.starts_with(|c| NUMERALS.contains(c));
    let unit = text.strip_prefix('第').filter(|rest| number(rest));
    let unit = unit.map(|rest| rest.trim_start_matches(|c| NUMERALS.contains(c)));
    let numbered = ["识字", "课文", "单元"].iter().find_map(|name| text.strip_prefix(name));
    unit.is_some_and(|unit| {
        ["课", "課", "单元", "單元", "周", "组"].iter().any(|u| unit.starts_with(u))
    }) || numbered.is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

pub fn is_title(text: &str) -> bool {
    let has_part = TITLE_PARTS.split(' ').any(|part| text.contains(part));
    let is_bracketed = text.starts_with(['《', '【']) && text.ends_with(['》', '】']);
    let is_one_phrase = text.chars().count() > 3 && text.split([' ', '、', '，']).count() <= 3;
    // A colon after `u` makes it an `ü`.
    let is_heading = headings::is_heading(text) && !text.ends_with("u:");
    is_heading || is_bracketed || is_section(text) || has_part && is_one_phrase
}

/// Gives each word its part of the pinyin for all of them, if that has a part for each word or for
/// each character.
fn share_out(pinyin: &str, words: &mut [Found]) -> bool {
    let parts = pinyin.split_inclusive(syllables::is_divider);
    let parts: Vec<&str> = parts.filter(|part| part.contains(char::is_alphabetic)).collect();
    let is_by_word = parts.len() == words.len();
    let fits = is_by_word || parts.len() == words.iter().map(Found::length).sum::<usize>();
    if !fits || !parts.iter().all(|part| syllables::count(&syllables::typed(part)).is_some()) {
        return false;
    }
    let mut parts = parts.into_iter();
    for word in words {
        word.reading = parts.by_ref().take(if is_by_word { 1 } else { word.length() }).collect();
    }
    true
}

/// Gives some words the Latin text that stands with them. Unless it is the pinyin of them all, it
/// is the pinyin and the meaning of the nearest.
fn annotate(words: &mut [Found], latin: &str, comes_first: bool) {
    if words.len() > 1 && share_out(latin, words) {
        return;
    }
    let Some(word) = (if comes_first { words.first_mut() } else { words.last_mut() }) else {
        return;
    };
    let (reading, rest) = syllables::split_off(latin, word.length()).unwrap_or(("", latin));
    // Of `háng/xíng` the first is typed, and the second would give it away.
    let rest = if reading.ends_with('/') { "" } else { rest };
    word.reading = reading.into();
    word.meaning = clean_meaning(rest.trim_matches(|c: char| !c.is_alphanumeric()));
    if reading.is_empty() {
        word.doubt = Some(Reason::Signs);
    }
}

/// The runs of characters in a text, each followed by the Latin text up to the next, if any.
/// Latin text at the start comes with an empty run.
fn runs(mut text: &str) -> Vec<(&str, &str)> {
    let mut runs = Vec::new();
    while !text.is_empty() {
        let (hanzi, rest) = text.split_at(text.find(|c| !is_hanzi(c)).unwrap_or(text.len()));
        let (between, rest) = rest.split_at(rest.find(is_hanzi).unwrap_or(rest.len()));
        let latin = if between.contains(char::is_alphabetic) { between } else { "" };
        if !hanzi.is_empty() || !latin.is_empty() {
            runs.push((hanzi, latin));
        }
        text = rest;
    }
    runs
}

fn words_in(line: usize, text: &str) -> Vec<Found> {
    let runs = runs(text);
    let comes_first = runs.first().is_some_and(|(hanzi, _)| hanzi.is_empty());
    let (mut words, mut start, mut before) = (Vec::new(), 0, "");
    for (hanzi, latin) in runs {
        if !hanzi.is_empty() {
            words.push(Found::new(line, hanzi, None));
        }
        if !latin.is_empty() {
            annotate(&mut words[start..], if comes_first { before } else { latin }, comes_first);
            (start, before) = (words.len(), latin);
        }
    }
    if comes_first {
        annotate(&mut words[start..], before, true);
    }
    words
}

/// The words of one line, after any heading, and without a meaning in Chinese.
fn read_line(line: usize, text: &str) -> Vec<Found> {
    let divided = ["：", ": ", " - ", "——", "="].iter().find_map(|sign| text.split_once(sign));
    if let Some((left, right)) = divided.filter(|(_, right)| right.contains(is_hanzi)) {
        let mut words = words_in(line, left);
        let is_row = right.split([' ', '、']).count() > 2 && !right.contains(['，', '。']);
        if is_title(left) || is_among(NAMES, left) || is_row {
            return [vec![Found::new(line, left, Some(Reason::Title))], words_in(line, right)]
                .concat();
        } else if let [word] = &mut words[..] {
            word.meaning = one_line(right);
            return words;
        }
    }
    let mut words = words_in(line, text);
    let is_row = words.len() > 3;
    if is_title(text) && !is_row || words.is_empty() {
        return vec![Found::new(line, text, Some(Reason::Title))];
    }
    if is_section(text) {
        words.iter_mut().take(1).for_each(|word| word.doubt = Some(Reason::Title));
    } else if let [word, next, rest @ ..] = &words[..]
        && !word.reading.is_empty()
        && next.length() > LONGEST_WORD
        && rest.iter().chain([next]).all(|other| other.reading.is_empty())
        && let Some(at) = text.rfind(&next.text)
    {
        return vec![Found { meaning: one_line(&text[at..]), ..word.clone() }];
    }
    words
}

/// Whether a line has nothing but pinyin.
fn is_pinyin(text: &str) -> bool {
    let parts = text.split(syllables::is_divider).map(syllables::typed);
    let mut parts = parts.filter(|keys| !keys.is_empty()).peekable();
    parts.peek().is_some() && parts.all(|keys| syllables::count(&keys).is_some())
}

/// The words of these numbered lines.
pub fn read(lines: &[(usize, String)]) -> Vec<Found> {
    let lines: Vec<(usize, &str)> =
        lines.iter().map(|(n, text)| (*n, without_marker(text))).collect();
    let mut entries = lines.iter().filter(|(_, text)| !is_title(text));
    let is_pinyin_above = entries.next().is_some_and(|(_, text)| is_pinyin(text));
    let mut found = Vec::new();
    for (at, &(line, text)) in lines.iter().enumerate() {
        let is_name = |name: &str| is_among(NAMES, &name.to_lowercase()) || name == "拼音";
        if at == 0 && lines.len() > 1 && text.split_whitespace().all(is_name) {
            found.push(Found::new(line, text, Some(Reason::Title)));
            continue;
        }
        let (above, below) = (lines.get(at.wrapping_sub(1)), lines.get(at + 1));
        let (pinyin, characters) = if is_pinyin_above { (above, below) } else { (below, above) };
        if is_pinyin(text) && characters.is_some_and(|(_, other)| other.contains(is_hanzi)) {
            continue;
        }
        let mut words = read_line(line, text);
        if let Some((_, pinyin)) = pinyin.filter(|(_, other)| is_pinyin(other)) {
            annotate(&mut words, pinyin, true);
        }
        found.extend(words);
    }
    found
}
