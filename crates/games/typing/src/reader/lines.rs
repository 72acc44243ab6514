//! Lists that are no table: words one a line or in a row, with or without their meanings.

use super::entry::{self, SEPARATORS};
use super::headings::{self, Style};
use super::reading::Reading;
use crate::word::Reason;

/// A line of more bytes than this is a row of words, and is not searched for meanings.
const LONGEST_ENTRY: usize = 4000;

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

fn lines_of(text: &str) -> Vec<Line<'_>> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !headings::is_comment(line));
    let lines = lines.map(|(number, line)| {
        let text = [" # ", " // ", "\t#"]
            .iter()
            .fold(line, |line, comment| line.split_once(comment).map_or(line, |parts| parts.0));
        Line { number, text: text.trim() }
    });
    lines.filter(|line| !headings::is_rule(line.text)).collect()
}

/// Takes everything but the comments for words, with no guess at titles or meanings.
pub fn read_every_word(text: &str, reading: &mut Reading) {
    for line in lines_of(text) {
        add_row(line, line.text, reading);
    }
}

pub fn read(text: &str, is_named_table: bool, reading: &mut Reading) {
    let mut lines = lines_of(text);
    leave_out_group_names(&mut lines, reading);
    let style = Style::of(lines.iter().skip(1).map(|line| line.text));
    if let [first, _, ..] = lines[..]
        && headings::heading_with_words(first.text).is_none()
        && style.is_title(first.text, is_set_off(&lines), is_named_table)
    {
        reading.leave_out(Some(first.number), first.text, Reason::Title);
        lines.remove(0);
    }
    let count = |test: fn(&str) -> bool| {
        lines.iter().filter(|line| test(entry::without_marker(line.text))).count()
    };
    let meaning_first = 2 * count(|text| entry::split_reversed(text).is_some()) > lines.len();
    let meaning_below = has_meanings_below(&lines);
    let mut rest = &lines[..];
    while let [line, after @ ..] = rest {
        let below = after.iter().take_while(|line| meaning_below && entry::is_meaning(line.text));
        let below: Vec<&str> = below.map(|line| line.text).collect();
        rest = &after[below.len()..];
        let text = entry::without_marker(line.text);
        if let Some((heading, words)) = headings::heading_with_words(text) {
            reading.leave_out(Some(line.number), heading, Reason::Title);
            add_row(*line, words, reading);
        } else if headings::is_heading(text) || style.interrupts(line.text) {
            reading.leave_out(Some(line.number), line.text, Reason::Title);
        } else if let Some((word, meaning)) = entry::split_reversed(text).filter(|_| meaning_first)
        {
            add_entry(Some(line.number), entry::split(word).0, meaning, reading);
        } else if !below.is_empty() {
            let meanings: Vec<String> = below.into_iter().map(entry::clean_meaning).collect();
            add_entry(Some(line.number), entry::split(text).0, &meanings.join(" "), reading);
        } else {
            add_line(*line, text, reading);
        }
    }
}

/// Removes the first line of each group of lines, if only those begin with a capital.
fn leave_out_group_names(lines: &mut Vec<Line>, reading: &mut Reading) {
    let groups: Vec<&[Line]> = lines.chunk_by(|a, b| b.number == a.number + 1).collect();
    let is_named = |group: &&[Line]| {
        let (name, words) = (group[0].text, &group[1..]);
        name.starts_with(char::is_uppercase)
            && !name.contains(SEPARATORS)
            && entry::split(name).1.is_none()
            && words.len() >= 2
            && words.iter().all(|line| line.text.starts_with(char::is_lowercase))
    };
    if groups.len() >= 2 && groups.iter().all(is_named) {
        for group in &groups {
            reading.leave_out(Some(group[0].number), group[0].text, Reason::Title);
        }
        *lines = groups.iter().flat_map(|group| &group[1..]).copied().collect();
    }
}

/// Whether a gap follows the first line and no other.
fn is_set_off(lines: &[Line]) -> bool {
    let mut gaps = lines.windows(2).map(|pair| pair[1].number > pair[0].number + 1);
    lines.len() > 2 && gaps.next() == Some(true) && !gaps.any(|gap| gap)
}

/// Whether nearly every word has its meaning on the next line.
fn has_meanings_below(lines: &[Line]) -> bool {
    let meanings: Vec<bool> = lines.iter().map(|line| entry::is_meaning(line.text)).collect();
    let words = meanings.iter().filter(|&&is_meaning| !is_meaning).count();
    let explained = meanings.windows(2).filter(|pair| !pair[0] && pair[1]).count();
    explained >= 2 && 5 * explained >= 4 * words
}

fn add_line(line: Line, mut text: &str, reading: &mut Reading) {
    let has_pieces = text.contains(|c: char| c.is_ascii_digit() || "（([.".contains(c));
    if entry::is_meaning(text) && has_pieces && text.contains(entry::is_foreign) {
        // Such as `第 3 单元 (Unit 3)`, whose pieces are no words.
        return reading.add(Some(line.number), text, "");
    }
    let has_room = text.len() <= LONGEST_ENTRY || text.contains(entry::is_foreign);
    while has_room && let (word, Some(meaning)) = entry::split(text) {
        let end = (0..=LONGEST_ENTRY.min(meaning.len())).rfind(|&at| meaning.is_char_boundary(at));
        let near = &meaning[..end.unwrap_or(0)];
        let (ours, rest) = entry::end_of_meaning(near);
        let word = word.trim_end_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
        let (before, word) = word.rsplit_once(SEPARATORS).unwrap_or(("", word));
        add_row(line, before, reading);
        add_entry(Some(line.number), word, ours, reading);
        if rest.is_empty() {
            return;
        }
        text = entry::without_marker(&meaning[near.len() - rest.len()..]);
    }
    add_row(line, text, reading);
}

/// Adds a word or phrase that has a meaning beside it, or a cell to itself.
pub fn add_entry(line: Option<usize>, text: &str, meaning: &str, reading: &mut Reading) {
    reading.add(line, entry::headword(entry::without_marker(text)), meaning);
}

/// Adds words that spaces, commas or semicolons separate.
fn add_row(line: Line, text: &str, reading: &mut Reading) {
    for item in text.split(|c| c == '\t' || SEPARATORS.contains(&c)).map(str::trim) {
        if headings::after_section(item).is_some_and(|rest| rest.is_empty()) {
            reading.leave_out(Some(line.number), item, Reason::Title);
            continue;
        }
        for word in item.split_whitespace().map(entry::without_marker) {
            let word = word.trim_end_matches('*');
            reading.add(Some(line.number), word.trim_matches(['[', ']']), "");
        }
    }
}
