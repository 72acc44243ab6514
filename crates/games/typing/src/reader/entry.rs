//! One line or cell: its number or bullet, its word, and the phonetics and meaning after that.

use unicode_normalization::UnicodeNormalization;

use super::names::{is_abbreviated_word_class, is_word_class};
use crate::latin::is_playable;

/// What separates words besides white space.
pub const SEPARATORS: [char; 6] = [',', ';', '|', '、', '，', '；'];
const BULLETS: &str = "-–—*+•·◦‣⁃▪▫■□●○◆◇►▶➢➤→>✓✔☐☑★☆△▲※＊\u{F0A7}\u{F0B7}";
/// What follows the number of a line.
const AFTER_NUMBER: [char; 8] = ['.', ')', ']', ':', '、', '．', '）', '：'];
/// What stands between a word and its meaning.
const DIVIDERS: [&str; 12] =
    [" - ", " -- ", " -> ", "- ", "–", "—", "→", "=", ":: ", ": ", ":\t", "："];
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

/// Whether the meaning begins with `rest`, which follows the character `before`.
fn meaning_starts(before: char, rest: &str) -> bool {
    let (c, spaced) = (rest.chars().next().unwrap_or(' '), before.is_whitespace());
    let inside = || rest.chars().skip(1).take(40);
    if c.is_ascii_alphabetic() {
        let begins_a_chinese_word = c.is_ascii_uppercase() && rest[1..].starts_with(is_east_asian);
        let is_bare_phonetics =
            || rest.chars().take_while(|&c| c != ' ').take(40).any(is_phonetic_sign);
        spaced && (starts_with_word_class(rest) || begins_a_chinese_word || is_bare_phonetics())
    } else if c == ':' && before != ':' && rest[1..].starts_with(char::is_alphabetic) {
        true
    } else if c == '/' {
        let is_phonetic = || inside().take_while(|&c| c != '/').any(|c| !c.is_ascii());
        let opens = rest[1..].starts_with(|c| c != ' ') && inside().any(|c| c == '/');
        opens && (spaced || is_phonetic())
    } else if c == '[' && before == char::REPLACEMENT_CHARACTER {
        // A bracket that touches undecoded text belongs to that text, and opens no phonetics.
        false
    } else if let Some(closing) = closing(c) {
        let is_ascii = || inside().take_while(|&c| c != closing).all(|c| c.is_ascii());
        let has_list = || inside().take_while(|&c| c != closing).any(|c| c == ',');
        let is_closed = || inside().any(|c| c == closing);
        spaced || c != '(' && is_closed() || !is_ascii() || has_list()
    } else {
        let divides = |divider: &&str| rest.starts_with(divider);
        let is_apart = spaced || SEPARATORS.contains(&before);
        DIVIDERS.iter().any(divides) || is_east_asian(c) || is_apart && is_foreign(c)
    }
}

/// The word, and all that follows it if that is phonetics or a meaning.
pub fn split(text: &str) -> (&str, Option<&str>) {
    if is_meaning(text) {
        return (text, None);
    }
    let mut places = text.chars().zip(text.char_indices().skip(1));
    let Some((_, (at, _))) = places.find(|&(before, (at, _))| meaning_starts(before, &text[at..]))
    else {
        return (text, None);
    };
    let word = text[..at].trim_end_matches(|c: char| c.is_whitespace() || ":-".contains(c));
    // Dictionaries number the words that are spelt alike.
    let word = [" 1", " 2", " 3", " 1."].iter().find_map(|n| word.strip_suffix(n)).unwrap_or(word);
    // In `book n 书` and `book noun 书` the word class has no full stop.
    let is_class =
        |last: &str| is_word_class(last) && last.len() != 1 || last == "n" || last == "v";
    match word.rsplit_once(' ') {
        Some((word, last)) if is_class(last) => (word.trim_end(), Some(&text[word.len()..])),
        _ => (word, Some(&text[at..])),
    }
}

/// Cuts a meaning short where another word follows it, as in `cat 猫 dog 狗` or `cat (pet), dog`.
/// Returns the meaning and the rest of the line.
pub fn end_of_meaning(meaning: &str) -> (&str, &str) {
    let meaning = meaning.trim_start();
    let is_word = |text: &str| without_marker(text).starts_with(|c: char| c.is_ascii_alphabetic());
    if let Some((_, after)) = bracketed(meaning) {
        let rest = after.trim_start().strip_prefix(SEPARATORS).filter(|rest| is_word(rest));
        if let Some(rest) = rest {
            return (&meaning[..meaning.len() - after.len()], rest);
        }
    }
    let opening = |c: char| closing(c).is_some();
    let text = meaning.trim_start_matches(|c| opening(c) || " -:：=".contains(c));
    let stop = text.find(|c: char| c.is_ascii_alphanumeric() || opening(c)).unwrap_or(text.len());
    let (ours, rest) = text.split_at(stop);
    let is_apart = ours.ends_with(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let next = without_marker(rest);
    let is_row = || next.split(SEPARATORS).all(|item| !item.trim().contains(' '));
    let goes_on =
        || is_word(rest) && !starts_with_word_class(next) && (split(next).1.is_some() || is_row());
    let is_in_brackets = bracketed(meaning).is_some_and(|(_, after)| after.len() < rest.len());
    if ours.starts_with(is_foreign) && is_apart && !is_in_brackets && goes_on() {
        (&meaning[..meaning.len() - rest.len()], rest)
    } else {
        (meaning, "")
    }
}

/// The word of a line such as `苹果 apple`, and the meaning before it.
pub fn split_reversed(text: &str) -> Option<(&str, &str)> {
    let at = text.find(|c: char| c.is_alphabetic() && is_playable(c))?;
    let (meaning, word) = text.split_at(at);
    let word = word.trim_end_matches([')', '）']);
    let meaning = meaning.trim_end_matches(|c: char| !c.is_alphabetic());
    (meaning.starts_with(is_foreign) && !word.contains(is_foreign)).then_some((word, meaning))
}

/// A dictionary's headword without its notes and alternatives: `mouse(mice)` and `a.m./A.M.`.
pub fn headword(text: &str) -> &str {
    let text = text.trim();
    let text = bracketed(text).map_or(text, |(inside, rest)| match rest.trim() {
        "" => inside,
        rest => rest,
    });
    let has_note = |at: &usize| *at > 0 && !text[*at..].starts_with("()");
    let end = text.find(['(', '/']).filter(has_note).unwrap_or(text.len());
    text[..end].trim().trim_matches(['*', '`'])
}

/// A word without quotation marks, in plain characters and with single spaces.
pub fn clean_word(word: &str) -> String {
    // NFKC parts a PDF's ligatures and narrows full-width forms.
    let word: String = word.nfkc().map(|c| if c == '‐' { '-' } else { c }).collect();
    let word = word.trim().trim_matches(QUOTES);
    let unwrapped = |mark| word.strip_prefix(mark)?.strip_suffix(mark);
    let word = ['\'', '`'].into_iter().find_map(unwrapped).unwrap_or(word);
    word.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A meaning on one line, without the divider, phonetics or brackets that came with it.
pub fn clean_meaning(meaning: &str) -> String {
    let is_divider =
        |c: char| c.is_whitespace() || "-–—→>=:：".contains(c) || SEPARATORS.contains(&c);
    let mut text = meaning.trim_matches(is_divider);
    for _ in 0..3 {
        let accent = ["英", "美", "UK", "US"].iter().find_map(|name| text.strip_prefix(name));
        let rest = after_phonetics(accent.map_or(text, str::trim_start));
        text = rest.unwrap_or(text).trim_start_matches(is_divider);
    }
    let text = bracketed(text).filter(|parts| parts.1.is_empty()).map_or(text, |parts| parts.0);
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return String::new();
    }
    let parts = text.split(|c: char| c.is_whitespace() || c.is_control());
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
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
