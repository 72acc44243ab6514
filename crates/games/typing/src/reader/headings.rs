//! Telling a list's comments, titles and section headings from its words.

use super::entry::{SEPARATORS, is_foreign, split_line, without_marker};
use super::names::{self, IN_TITLES, SECTIONS, is_among, key};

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

/// Whether a text begins as `Unit 3` or `Week 12:` does. `day 1200` of a frequency list does not.
pub fn is_section(text: &str) -> bool {
    let text = text.trim_start_matches(['[', '【', '"', '*']);
    let rest = text.trim_start_matches(char::is_alphabetic);
    let name = &text[..text.len() - rest.len()];
    let number = rest.trim_start().split([' ', ':', '：', ']', '】', '*', ',', '-']).next();
    let is_numbered = number
        .is_some_and(|n| n.parse::<u8>().is_ok() || is_among("One Two Three Four Five Six", n));
    is_numbered && name.starts_with(char::is_uppercase) && is_among(SECTIONS, &key(name))
}

/// The heading and the words of a line such as `Animals: cat, dog, hen` or `Week 2: cat`.
pub fn heading_with_words(line: &str) -> Option<(&str, &str)> {
    let (heading, words) = line.split_once(": ")?;
    let are_single = words.split(SEPARATORS).all(|item| !item.trim().contains(' '));
    let is_row = are_single && words.split(SEPARATORS).count() > 2 && !words.contains(is_foreign);
    let is_listed = is_section(heading) && words.starts_with(char::is_lowercase);
    (is_listed || is_row && heading.starts_with(char::is_uppercase)).then_some((heading, words))
}

/// Whether a line is a heading wherever it stands: `Unit 3`, `Hard words:`, `[Animals]`, `Name: __`.
pub fn is_heading(line: &str) -> bool {
    let is_bracketed = line.starts_with('[') && line.ends_with(']') && !line.contains(',');
    let ends_in_colon = line.trim_end_matches(['*', '"', ',', ';']).ends_with([':', '：']);
    is_section(line) || ends_in_colon || is_bracketed || line.contains("___")
}

/// Whether each line is a title or an instruction, going by how it differs from most others.
/// `are_set_off` tells for each whether an empty line stands before it.
pub fn titles(lines: &[&str], are_set_off: &[bool]) -> Vec<bool> {
    let others: Vec<&str> = lines.iter().skip(1).copied().filter(|l| !is_heading(l)).collect();
    let most = |percent: usize, test: &dyn Fn(&str) -> bool| {
        let count = others.iter().filter(|line| test(line)).count();
        count >= 2 && 100 * count >= percent * others.len()
    };
    // A star joined to its word marks a hard word, and is no bullet.
    let is_marked = |line: &str| without_marker(line) != line.trim_start_matches('*');
    let is_explained = |line: &str| split_line(without_marker(line)).1.is_some();
    let (marked, explained) = (most(55, &is_marked), most(60, &is_explained));
    let small = most(66, &|line| without_marker(line).starts_with(char::is_lowercase));
    let capitals = most(90, &|line| !line.contains(char::is_lowercase));
    let has_groups = are_set_off.iter().skip(2).any(|&is_set_off| is_set_off);
    let is_title = |(at, &line): (usize, &&str)| {
        let is_capital = line.starts_with(char::is_uppercase);
        let is_named = line.split(' ').any(|word| is_among(IN_TITLES, &key(word)));
        let has_words = line.contains(' ') && !line.contains(SEPARATORS);
        let is_bare = explained && !is_explained(line);
        let stands_out = if at == 0 && lines.len() > 1 {
            let is_alone = are_set_off[1] && !has_groups;
            capitals && !explained && line.contains(char::is_lowercase)
                || is_capital && !is_explained(line) && (is_named || is_bare)
                || is_capital && small && (has_words || is_alone)
                || line.split(' ').all(|word| names::holds(word).is_some()) && explained
        } else {
            is_capital && (is_bare && line.len() == 1 || is_named && has_words && small)
        };
        let begins_group = are_set_off[at] && are_set_off.get(at + 1) == Some(&false);
        is_heading(without_marker(line))
            || marked && !is_marked(line) && !(explained && is_explained(line))
            || stands_out
            || has_groups && begins_group && is_capital && small && !is_explained(line)
    };
    lines.iter().enumerate().map(is_title).collect()
}
