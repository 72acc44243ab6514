//! Telling a list's comments, titles and section headings from its words.

use super::entry::{self, SEPARATORS};
use super::names::{self, Holds};
use crate::word::LONGEST;

/// Whether a line is a comment or a fence of Markdown. `#,word` is a table's header.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    let is_header = |rest: &str| rest.trim_start_matches('"').starts_with([',', ';', '\t']);
    ["//", "```", "; ", "% ", "<!--"].iter().any(|mark| line.starts_with(mark))
        && line.contains(|c| !"; ".contains(c))
        || line.strip_prefix('#').is_some_and(|rest| !is_header(rest))
}

/// Whether a line only draws a rule, such as `-----`.
pub fn is_rule(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || "-–—=_*~|:+,;\"`".contains(c))
}

/// What follows a heading such as `Unit 3` or `Week 12:` at the start of the text.
pub fn after_section(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(['[', '【', '"', '*']);
    let number = text.trim_start_matches(char::is_alphabetic);
    let name = &text[..text.len() - number.len()];
    let number = number.trim_start_matches(' ');
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let spelt = number.split([' ', ':']).next().filter(|word| names::is_number(word));
    let rest = spelt.map_or(rest, |word| &number[word.len()..]);
    let is_numbered = spelt.is_some() || (1..=3).contains(&(number.len() - rest.len()));
    // `day 1200` of a frequency list is a word.
    let is_heading = name.starts_with(char::is_uppercase) || rest.starts_with(':');
    (is_numbered && is_heading && names::is_section(name)).then_some(rest)
}

/// The heading and the words of a line such as `Animals: cat, dog, hen` or `Week 2 - cat, dog`.
pub fn heading_with_words(line: &str) -> Option<(&str, &str)> {
    let items = |text: &str| text.split(SEPARATORS).filter(|item| !item.trim().is_empty()).count();
    if let Some(rest) = after_section(line) {
        let words = rest.split_once([':', '：']).map_or(rest, |parts| parts.1);
        let is_listed = rest.contains([':', '：']) && words.trim().starts_with(char::is_lowercase);
        let heading = &line[..line.len() - words.len()];
        return (items(words) > 1 || is_listed).then_some((heading, words));
    }
    let (heading, words) = line.split_once(": ")?;
    let are_single = words.split(SEPARATORS).all(|item| !item.trim().contains(' '));
    let is_named = heading.split(' ').any(names::belongs_in_a_title);
    let is_heading = heading.starts_with(char::is_uppercase) && !words.contains(entry::is_foreign);
    (is_heading && are_single && items(words) > if is_named { 1 } else { 2 })
        .then_some((heading, words))
}

/// Whether a line is a heading wherever it stands: `Unit 3`, `Hard words:`, `[Animals]`, `Name: __`.
pub fn is_heading(line: &str) -> bool {
    let is_bracketed = line.starts_with('[') && line.ends_with(']') && !line.contains(',');
    let ends_in_colon = line.trim_end_matches(['*', '"', ',', ';']).ends_with([':', '：']);
    after_section(line).is_some() || ends_in_colon || is_bracketed || line.contains("___")
}

/// What most lines of a list are like. A title is a line that is not like them.
pub struct Style {
    marked: bool,
    explained: bool,
    single: bool,
    capitals: bool,
    small: bool,
}

/// Whether a line has a number or a bullet. A star joined to its word marks a hard word.
fn is_marked(line: &str) -> bool {
    entry::without_marker(line).len() < line.len() && !line.starts_with('*')
        || line.starts_with("* ")
}

fn is_explained(line: &str) -> bool {
    entry::split_line(entry::without_marker(line)).1.is_some()
}

fn word_count(line: &str) -> usize {
    entry::without_marker(line).split_whitespace().count()
}

impl Style {
    /// The style of these lines, which come after the first.
    pub fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Style {
        let lines: Vec<&str> = lines.filter(|line| !is_heading(line)).take(500).collect();
        let most = |percent: usize, test: &dyn Fn(&str) -> bool| {
            let count = lines.iter().filter(|line| test(line)).count();
            count >= 2 && 100 * count >= percent * lines.len()
        };
        Style {
            marked: most(55, &is_marked),
            explained: most(60, &is_explained),
            single: most(66, &|line| word_count(line) == 1),
            capitals: most(90, &|line| !line.contains(char::is_lowercase)),
            small: most(80, &|line| entry::without_marker(line).starts_with(char::is_lowercase)),
        }
    }

    /// Whether a line in the midst of such a list is a heading or an instruction.
    pub fn interrupts(&self, line: &str) -> bool {
        let (words, is_capital) = (word_count(line), line.starts_with(char::is_uppercase));
        if is_marked(line) || is_explained(line) {
            return false;
        } else if self.marked || !is_capital {
            return self.marked;
        }
        let is_sentence = words > 3 && line.chars().count() > LONGEST;
        let is_named = words > 1 && line.split(' ').any(names::belongs_in_a_title);
        let is_prose = (is_sentence || is_named) && line.contains(char::is_lowercase);
        let is_list = line.split(SEPARATORS).count() * 2 > words.max(2);
        self.explained && line.chars().count() == 1
            || (self.single || self.explained) && is_prose && !is_list
    }

    /// Whether the first line is the list's title. `is_set_off` tells that a rule or the list's
    /// only empty line follows it.
    pub fn is_title(&self, line: &str, is_set_off: bool, in_spreadsheet: bool) -> bool {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_capital = line.starts_with(char::is_uppercase);
        let is_named = words.iter().any(|word| names::belongs_in_a_title(word));
        if is_marked(line) {
            return self.capitals && line.contains(char::is_lowercase) && !self.marked;
        } else if self.capitals && !self.explained && line.contains(char::is_lowercase) {
            return true;
        } else if is_explained(line) {
            return !self.explained && is_capital && (is_named || self.marked);
        } else if let [word] = words[..] {
            let name = word.trim_matches(|c| c == '"' || SEPARATORS.contains(&c));
            let is_header = matches!(names::holds(name), Some(Holds::Words | Holds::Language));
            let is_plain = in_spreadsheet && names::holds(name) == Some(Holds::Words);
            let stands_out =
                is_capital && self.small && (is_header || is_set_off || self.explained);
            return is_plain || stands_out;
        }
        let is_list = line.trim_end_matches(SEPARATORS).contains(SEPARATORS);
        let is_header = words.iter().all(|word| names::holds(word).is_some());
        let has_small_word = words.iter().any(|word| !word.starts_with(char::is_uppercase));
        let is_unlike = self.single && (self.small || has_small_word) || self.explained;
        !is_list && (is_capital && (is_named || is_unlike || is_set_off))
            || self.marked && !is_list
            || self.explained && is_header
            || self.single && is_named && !is_list
    }
}
