//! One line or cell: its number or bullet, its word, and the phonetics and meaning after that.

use unicode_normalization::UnicodeNormalization;

use super::names::{is_abbreviated_word_class, is_word_class};
use crate::latin::is_playable;
use crate::word::Reason;

/// What separates words besides white space.
pub const SEPARATORS: [char; 6] = [',', ';', '|', '、', '，', '；'];
const BULLETS: &str = "-–—*+•·◦‣⁃▪▫■□●○◆◇►▶➢➤→>✓✔☐☑★☆△▲※＊\u{F0A7}\u{F0B7}";
/// What follows the number of a line.
const AFTER_NUMBER: [char; 8] = ['.', ')', ']', ':', '、', '．', '）', '：'];
/// What stands between a word and its meaning.
const DIVIDERS: [&str; 15] =
    [" - ", " -- ", " -> ", "- ", " –", "—", "→", "=", "::", ": ", "：", "//", "||", "##", ";;"];
const BRACKETS: [(char, char); 6] =
    [('(', ')'), ('（', '）'), ('[', ']'), ('【', '】'), ('［', '］'), ('〔', '〕')];
/// Quotation marks, as spreadsheets and word processors put them around words.
const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

/// Whether a character is a letter of another script than the Latin one.
pub fn is_foreign(c: char) -> bool {
    !c.is_ascii() && c.is_alphabetic() && !is_playable(c) && !c.nfkc().all(is_playable)
}

/// Whether it is of a script that needs no spaces, so that it may follow a word directly.
fn is_east_asian(c: char) -> bool {
    c >= '\u{2E80}' && is_foreign(c)
}

fn is_phonetic_sign(c: char) -> bool {
    ('\u{250}'..='\u{2FF}').contains(&c) && !is_playable(c)
}

fn closing(opening: char) -> Option<char> {
    let &(_, closing) = BRACKETS.iter().find(|&&(bracket, _)| bracket == opening)?;
    Some(closing)
}

/// What is inside the brackets that `text` begins with, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let mut chars = text.chars();
    let closing = closing(chars.next()?)?;
    chars.as_str().split_once(closing)
}

/// What follows the phonetics that `text` begins with, in square brackets or between slashes.
fn after_phonetics(text: &str) -> Option<&str> {
    let (inside, rest) = match text.strip_prefix('/') {
        Some(text) => text.split_once('/').filter(|(inside, _)| !inside.starts_with(' '))?,
        None => bracketed(text).filter(|_| !text.starts_with(['(', '（']))?,
    };
    (!inside.chars().any(is_east_asian)).then_some(rest.trim_start())
}

/// The text without the number or bullet before it, such as `1.`, `(2)`, `c)`, `-` or `[ ]`.
pub fn without_marker(text: &str) -> &str {
    let text = text.trim().trim_start_matches(|c: char| BULLETS.contains(c) || c.is_whitespace());
    let text = ["[ ]", "[x]"].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);
    let opened = text.strip_prefix(['(', '（', '[']).unwrap_or(text);
    let after_digits = opened.trim_start_matches(char::is_numeric);
    let rest = if after_digits.len() < opened.len() {
        let is_circled = opened.starts_with(|c| ('①'..='⓿').contains(&c));
        let rest = after_digits.strip_prefix(AFTER_NUMBER);
        let rest = rest.filter(|rest| !rest.starts_with(char::is_numeric));
        let spaced = after_digits.strip_prefix(char::is_whitespace);
        let spaced = spaced.filter(|rest| rest.contains(char::is_alphabetic));
        rest.or(spaced).or(is_circled.then_some(after_digits))
    } else {
        let roman = opened.trim_start_matches(['i', 'v', 'x']);
        let letter = opened.strip_prefix(|c: char| c.is_ascii_alphabetic());
        let rest = [Some(roman).filter(|rest| rest.len() < opened.len()), letter];
        let mut rest = rest.into_iter().flatten();
        let rest = rest.find_map(|rest| rest.strip_prefix(')').or(rest.strip_prefix(". ")));
        rest.filter(|rest| rest.trim_start().starts_with(is_playable) && !rest.contains(is_foreign))
    };
    rest.unwrap_or(text).trim_start_matches(|c: char| BULLETS.contains(c) || c.is_whitespace())
}

/// Whether the text begins with a word class such as `n.` or `adj.`.
fn starts_with_word_class(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    // `a.m.` is a word, while `v.aux.` and `n.X光` are not.
    let ends_there = |rest: &str| {
        !rest.starts_with(|c: char| c.is_ascii_lowercase())
            || !text.starts_with("a.") && rest.len() > 1
    };
    rest.strip_prefix('.').is_some_and(ends_there)
        && is_abbreviated_word_class(&text[..text.len() - rest.len()])
}

/// Whether text that stands alone is plainly a meaning or phonetics, and no word.
pub fn is_meaning(text: &str) -> bool {
    let first_letter = text.chars().find(|c| c.is_alphabetic());
    first_letter.is_some_and(is_foreign)
        || starts_with_word_class(text)
        || after_phonetics(text).is_some()
}

pub fn is_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '。', '！', '？'])
}

/// Whether phonetics, a word class or another script begin with `rest`, after the character
/// `before`. Brackets and slashes around anything else belong to the entry.
fn notes_start(before: char, rest: &str) -> bool {
    let (c, spaced) = (rest.chars().next().unwrap_or(' '), before.is_whitespace());
    // Looking no further keeps a very long line quick.
    let near = rest.char_indices().nth(80).map_or(rest, |(end, _)| &rest[..end]);
    if c.is_ascii_alphabetic() {
        let begins_a_chinese_word = c.is_ascii_uppercase() && rest[1..].starts_with(is_east_asian);
        let is_bare_phonetics =
            || near.split(' ').next().is_some_and(|w| w.contains(is_phonetic_sign));
        spaced && (starts_with_word_class(near) || begins_a_chinese_word || is_bare_phonetics())
    } else if let Some(after) = after_phonetics(near) {
        let inside = &near[..near.len() - after.len()];
        inside.contains(is_phonetic_sign)
            || !after.starts_with(is_playable)
            || is_meaning(after)
            || after.starts_with(['-', ':', '=', '('])
    } else if let Some((inside, _)) = bracketed(near) {
        let is_class = |part| is_word_class(part) || is_abbreviated_word_class(part);
        let mut parts = inside.split(['.', ',', '/', '&', ' ']).filter(|part| !part.is_empty());
        inside.contains(is_foreign) || spaced && inside != "a" && parts.all(is_class)
    } else {
        let is_apart = spaced || SEPARATORS.contains(&before);
        is_east_asian(c) || is_apart && is_foreign(c) || c == '（'
    }
}

fn split_where(text: &str, starts: impl Fn(char, &str) -> bool) -> (&str, Option<&str>) {
    let mut places = text.chars().zip(text.char_indices().skip(1));
    let found = places.find(|&(before, (at, _))| starts(before, &text[at..]));
    let Some((_, (at, _))) = found.filter(|_| !is_meaning(text)) else {
        return (text, None);
    };
    let is_loose = |c: char| c.is_whitespace() || ":-(".contains(c) || SEPARATORS.contains(&c);
    let word = text[..at].trim_end_matches(is_loose);
    // Dictionaries number the words that are spelt alike.
    let word = [" 1", " 2", " 3", " +"].iter().find_map(|n| word.strip_suffix(n)).unwrap_or(word);
    // In `book n 书` and `book noun 书` the word class has no full stop.
    let is_class = |last: &str| is_word_class(last) || last == "n" || last == "v";
    match word.rsplit_once(' ') {
        Some((word, last)) if is_class(last) => (word.trim_end(), Some(&text[word.len()..])),
        _ => (word, Some(&text[at..])),
    }
}

/// A cell's entry, and the phonetics, word class or meaning in another script that follow it.
pub fn split(text: &str) -> (&str, Option<&str>) {
    split_where(text, notes_start)
}

/// The same for a line, in which a sign such as `=` may also begin the meaning.
pub fn split_line(text: &str) -> (&str, Option<&str>) {
    split_where(text, |before, rest| {
        let has_colon = rest.strip_prefix(':').is_some_and(|r| r.starts_with(char::is_alphabetic));
        let divides = DIVIDERS.iter().any(|divider| rest.starts_with(divider));
        has_colon || divides && before != ':' || notes_start(before, rest)
    })
}

/// Where a second entry begins within a meaning, as in `cat 猫 dog 狗`.
pub fn next_entry(meaning: &str) -> Option<usize> {
    let first = meaning.find(is_east_asian)?;
    let at = first + meaning[first..].find(|c: char| c.is_ascii_alphanumeric())?;
    let is_apart = meaning[..at].ends_with(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let next = without_marker(&meaning[at..]);
    let is_entry = || {
        let (word, rest) = split(next);
        rest.is_some()
            && word.split(' ').count() <= 3
            && !is_sentence(word)
            && oddity(word).is_none()
    };
    (is_apart && next.starts_with(char::is_alphabetic) && is_entry()).then_some(at)
}

/// The word of a line such as `苹果 apple`, and the meaning before it.
pub fn split_reversed(text: &str) -> Option<(&str, &str)> {
    let at = text.find(|c: char| c.is_alphabetic() && is_playable(c))?;
    let (meaning, word) = text.split_at(at);
    let word = word.trim_end_matches([')', '）']);
    let meaning = meaning.trim_end_matches(|c: char| !c.is_alphabetic());
    (meaning.starts_with(is_foreign) && !word.contains(is_foreign)).then_some((word, meaning))
}

/// Why a word that can be typed may still not be what the teacher meant.
pub fn oddity(word: &str) -> Option<Reason> {
    let is_unbalanced = word.matches('(').count() != word.matches(')').count();
    if !word.contains(char::is_alphabetic) {
        Some(Reason::Number)
    } else if is_unbalanced || word.contains(|c| "<>{}[]|\\=@~_\";".contains(c)) {
        Some(Reason::Signs)
    } else {
        None
    }
}

/// Text with single spaces in the place of line ends, tabs and other control characters.
pub fn one_line(text: &str) -> String {
    let parts = text.split(|c: char| c.is_whitespace() || c.is_control());
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A word without quotation marks or Markdown's, in plain characters and with single spaces.
pub fn clean_word(word: &str) -> String {
    // NFKC parts a PDF's ligatures and narrows full-width forms.
    let word: String = word.nfkc().map(|c| if "‐–".contains(c) { '-' } else { c }).collect();
    let word = word.replace(['*', '`'], "").replace("~~", "");
    let mut word = word.trim().trim_end_matches(SEPARATORS);
    for marks in [&QUOTES[..], &['\'']] {
        let inside = word.strip_prefix(marks).and_then(|word| word.strip_suffix(marks));
        word = inside.unwrap_or(word);
    }
    let parts = word.split_whitespace().map(|part| part.trim_matches('_'));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A meaning on one line, without the divider, phonetics or brackets that came with it.
pub fn clean_meaning(meaning: &str) -> String {
    let is_divider =
        |c: char| c.is_whitespace() || "-–—→>=:：#".contains(c) || SEPARATORS.contains(&c);
    let mut text = meaning.trim_matches(is_divider);
    if text.starts_with("//") {
        text = text.trim_start_matches('/');
    }
    for _ in 0..3 {
        let accent = ["英", "美", "UK", "US"].iter().find_map(|name| text.strip_prefix(name));
        let rest = after_phonetics(accent.map_or(text, str::trim_start));
        text = rest.unwrap_or(text).trim_start_matches(is_divider);
    }
    let text = bracketed(text).filter(|parts| parts.1.is_empty()).map_or(text, |parts| parts.0);
    one_line(&text.replace(['*', '`'], ""))
}

/// A flash card's field without its HTML and its sound.
pub fn without_markup(field: &str) -> String {
    let mut parts = field.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_tag = part.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        match part.split_once('>').filter(|_| is_tag) {
            Some((tag, rest)) => {
                let breaks = ["br", "div", "li", "p"].iter().any(|name| tag.starts_with(name));
                if breaks {
                    text.push(' ');
                }
                text += rest;
            }
            None => text.extend(["<", part]),
        }
    }
    // A link of Markdown leaves its text.
    if let Some((label, rest)) = text.split_once("](")
        && let Some((before, label)) = label.rsplit_once('[')
        && let Some((_, after)) = rest.split_once(')')
    {
        text = [before, label, after].concat();
    }
    let mut parts = text.split("[sound:");
    let first = parts.next().unwrap_or_default().to_owned();
    let text = parts.fold(first, |text, part| text + part.split_once(']').map_or("", |p| p.1));
    let entities = [
        ("&nbsp;", " "),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&#x27;", "'"),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ];
    if !text.contains('&') {
        return text;
    }
    entities.iter().fold(text, |text, (entity, plain)| text.replace(entity, plain))
}
