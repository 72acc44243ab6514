//! One line or cell: its number or bullet, its word, and the phonetics and meaning after that.

use fangkuai_kit::unicode::{Form, normalized};
use quick_xml::escape::unescape;

use super::names::{CLASSES, SHORT_CLASSES, is_among};
use super::phonetics::{self, is_phonetic_sign};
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
    if c.is_ascii() || !c.is_alphabetic() || is_playable(c) {
        return false;
    }
    !normalized(c.encode_utf8(&mut [0; 4]), Form::Compatible).chars().all(is_playable)
}

/// Whether it is of a script that needs no spaces, so that it may follow a word directly.
fn is_east_asian(c: char) -> bool {
    c >= '\u{2E80}' && is_foreign(c)
}

/// What is inside the brackets that `text` begins with, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    BRACKETS.iter().find_map(|&(open, close)| text.strip_prefix(open)?.split_once(close))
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
    let is_bullet = |c: char| BULLETS.contains(c) || c.is_whitespace() || ('①'..='⓿').contains(&c);
    let text = text.trim().trim_start_matches(is_bullet);
    let text = ["[ ]", "[x]"].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);
    let opened = text.strip_prefix(['(', '（', '[']).unwrap_or(text);
    let after_digits = opened.trim_start_matches(char::is_numeric);
    let rest = if after_digits.len() < opened.len() {
        after_digits.strip_prefix(AFTER_NUMBER).filter(|rest| !rest.starts_with(char::is_numeric))
    } else {
        let rest = text.strip_prefix(|c: char| c.is_ascii_alphabetic());
        let rest = rest.and_then(|rest| rest.strip_prefix(')').or(rest.strip_prefix(". ")));
        rest.filter(|rest| !rest.contains(is_foreign))
    };
    rest.unwrap_or(text).trim_start_matches(is_bullet)
}

/// Whether the text begins with a word class such as `n.` or `adj.`.
fn starts_with_word_class(text: &str) -> bool {
    let Some((name, rest)) = text.split_once('.') else { return false };
    // `a.m.` is a word, while `v.aux.` and `n.X光` are not.
    let goes_on =
        rest.starts_with(|c: char| c.is_ascii_lowercase()) && (name == "a" || rest.len() < 2);
    is_among(SHORT_CLASSES, name) && !goes_on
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
    let is_bare_phonetics = || near.split(' ').next().is_some_and(|w| w.contains(is_phonetic_sign));
    if c.is_ascii_alphabetic() {
        let begins_a_chinese_word = c.is_ascii_uppercase() && rest[1..].starts_with(is_east_asian);
        spaced && (starts_with_word_class(near) || begins_a_chinese_word || is_bare_phonetics())
    } else if let Some(after) = after_phonetics(near) {
        let inside = &near[..near.len() - after.len()];
        let is_last = !after.starts_with(char::is_alphanumeric) || is_meaning(after);
        is_last || inside.contains(|c| is_phonetic_sign(c) || "æðθŋ:".contains(c))
    } else if let Some((inside, _)) = bracketed(near) {
        let is_class = |part| is_among(CLASSES, part) || is_among(SHORT_CLASSES, part);
        let mut parts = inside.split(['.', ',', '/', '&', ' ']).filter(|part| !part.is_empty());
        inside.contains(is_foreign) || spaced && inside != "a" && parts.all(is_class)
    } else {
        let is_apart = spaced || SEPARATORS.contains(&before);
        let is_phonetics = spaced && (c.is_alphabetic() || c == '\'') && is_bare_phonetics();
        is_east_asian(c) || is_apart && is_foreign(c) || c == '（' || is_phonetics
    }
}

fn split_where(text: &str, starts: impl Fn(char, &str) -> bool) -> (&str, Option<&str>) {
    let mut places = text.chars().zip(text.char_indices().skip(1));
    let found = places.find(|&(before, (at, _))| starts(before, &text[at..]));
    if let Some((word, rest)) = phonetics::split_sure(text).filter(|_| !is_meaning(text))
        && found.is_none_or(|(_, (at, _))| at > word.len())
    {
        return (word, Some(rest));
    }
    let Some((_, (at, _))) = found.filter(|_| !is_meaning(text)) else {
        return (text, None);
    };
    let is_loose = |c: char| c.is_whitespace() || ":-(".contains(c) || SEPARATORS.contains(&c);
    let word = text[..at].trim_end_matches(is_loose);
    // Dictionaries number the words that are spelt alike.
    let word = [" 1", " 2", " 3", " +"].iter().find_map(|n| word.strip_suffix(n)).unwrap_or(word);
    // In `book n 书` and `book noun 书` the word class has no full stop.
    let is_class = |part: &str| is_among(CLASSES, part) || part == "n" || part == "v";
    let mut spaces = word.match_indices(' ').map(|(space, _)| space);
    match spaces.find(|space| word[space + 1..].split(' ').next().is_some_and(is_class)) {
        Some(space) => (word[..space].trim_end(), Some(&text[space..])),
        None => (word, Some(&text[at..])),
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

/// Where a second entry begins in a line, as in `cat 猫 dog 狗`.
pub fn next_entry(line: &str) -> Option<usize> {
    let first = line.find(is_east_asian)?;
    let at = first + line[first..].find(|c: char| c.is_ascii_alphanumeric())?;
    let is_apart = line[..at].ends_with(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let (word, rest) = split(without_marker(&line[at..]));
    let is_word = word.starts_with(char::is_lowercase) && oddity(word).is_none();
    let is_short = word.split(' ').count() <= 3 && !is_sentence(word) && !is_among(CLASSES, word);
    (is_apart && rest.is_some() && is_word && is_short).then_some(at)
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
    let word = normalized(word, Form::Compatible).replace(['‐', '–'], "-");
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

/// A text without HTML, a flash card's sounds and the addresses of Markdown's links.
pub fn without_markup(field: &str) -> String {
    let mut text = String::new();
    let mut rest = field;
    while let Some(at) = rest.find(['<', '[']) {
        let (sign, after) = rest[at..].split_at(1);
        text += &rest[..at];
        let (inside, later) = after.split_at(after.find(['>', ']', '<', '[']).unwrap_or(0));
        let is_tag = later.starts_with('>') && !inside.starts_with(' ');
        let is_break = ["br", "div", "li", "p"].iter().any(|tag| inside.starts_with(tag));
        let link = later.strip_prefix("](").and_then(|address| address.split_once(')'));
        let (kept, next) = match link {
            Some((address, next))
                if address.trim_end_matches('.').contains(['.', '/', '#'])
                    && address.is_ascii() =>
            {
                (inside, next)
            }
            _ if is_tag && is_break => (" ", &later[1..]),
            _ if is_tag || inside.starts_with("sound:") => ("", &later[1..]),
            _ => (sign, after),
        };
        text += kept;
        rest = next;
    }
    let text = (text + rest).replace("&nbsp;", " ");
    unescape(&text).as_deref().unwrap_or(&text).trim().to_owned()
}
