//! Lists that are no table: entries one a line or in a row, with or without their meanings.

use super::entry::{self, SEPARATORS};
use super::grid::{Cells, Formality, Grid};
use super::headings;
use crate::list_choices::Separator;
use crate::word::{Guess, LONGEST, Reason};

/// The lines that hold something, each with its number.
pub fn lines_of(text: &str) -> (Vec<usize>, Vec<String>) {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !headings::is_comment(line));
    let lines = lines.map(|(number, line)| {
        let text = [" # ", "\t#"].iter().fold(line, |line, c| line.split(c).next().unwrap_or(line));
        (number, entry::without_markup(text))
    });
    let (numbers, mut texts): (_, Vec<String>) = lines.filter(|l| !headings::is_rule(&l.1)).unzip();
    // A number without a full stop is part of an entry such as `24 hours`, unless most have one.
    let is_numbered = |text: &str| text.split_once(' ').is_some_and(|p| p.0.parse::<u32>().is_ok());
    if texts.len() > 1 && is_most(&texts, is_numbered) {
        for text in texts.iter_mut().filter(|text| is_numbered(text)) {
            *text = text.replacen(' ', ". ", 1);
        }
    }
    (numbers, texts)
}

fn is_most(texts: &[impl AsRef<str>], test: impl Fn(&str) -> bool) -> bool {
    2 * texts.iter().filter(|text| test(text.as_ref())).count() >= texts.len().max(1)
}

/// The separator that suits most lines, and what is said if another could suit them too.
pub fn find(text: &str) -> (Separator, Option<Guess>) {
    let (numbers, lines) = lines_of(text);
    let texts = lines.iter().map(|line| entry::without_marker(line));
    let texts: Vec<&str> = texts.filter(|text| !headings::is_heading(text)).collect();
    let is_explained = |text: &str| entry::split_line(text).1.is_some();
    let are_pairs = numbers.chunk_by(|a, b| *b == a + 1).all(|group| group.len() == 2);
    let is_too_long = |text: &str| text.contains(' ') && text.chars().count() > LONGEST;
    if has_meanings_below(&texts) {
        (Separator::NextLine, None)
    } else if is_most(&texts, |text| is_explained(text) || entry::split_reversed(text).is_some()) {
        (Separator::Meaning, None)
    } else if alternate(&texts) || are_pairs && texts.len() > 4 {
        (Separator::NextLine, Some(Guess::NextLine))
    } else if is_most(&texts, is_row) {
        let has_phrases = texts.iter().flat_map(|text| items(text)).any(|item| item.contains(' '));
        (Separator::Commas, (has_phrases && texts.len() > 1).then_some(Guess::EveryCell))
    } else if texts.len() == 1 {
        (Separator::Spaces, None)
    } else if is_most(&texts, is_too_long) && !is_most(&texts, |text| !text.contains(' ')) {
        (Separator::Spaces, Some(Guess::EveryWord))
    } else {
        let has_words = is_most(&texts, |text| !without_count(text).contains(' '));
        (Separator::Meaning, (!has_words && !texts.is_empty()).then_some(Guess::WholeLines))
    }
}

/// Whether nearly every word has a meaning in another script on the next line.
fn has_meanings_below(texts: &[&str]) -> bool {
    let meanings: Vec<bool> = texts.iter().map(|text| entry::is_meaning(text)).collect();
    let words = meanings.iter().filter(|&&is_meaning| !is_meaning).count();
    let explained = meanings.windows(2).filter(|pair| !pair[0] && pair[1]).count();
    explained >= 2 && 5 * explained >= 4 * words
}

/// Whether English articles or long explanations are on every second line, and on no other.
fn alternate(texts: &[&str]) -> bool {
    let is_gloss = |text: &str| {
        ["the ", "to ", "a ", "an "].iter().any(|word| text.starts_with(word))
            || text.split(' ').count() > 3
    };
    let (words, glosses): (Vec<_>, Vec<_>) = texts.chunks_exact(2).map(|p| (p[0], p[1])).unzip();
    words.len() >= 3 && is_most(&glosses, is_gloss) && !words.into_iter().any(is_gloss)
}

/// The entries of a line that has several.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let items = text.split(|c| c == '\t' || SEPARATORS.contains(&c)).flat_map(|t| t.split("  "));
    items.map(|item| item.trim().trim_matches(['[', ']'])).filter(|item| !item.is_empty())
}

/// Whether a line has several entries. `Yes, I do.` and `der Hund, -e` are one each.
fn is_row(text: &str) -> bool {
    items(text).count() > 1 && !entry::is_sentence(text) && !text.contains(", -")
}

/// A line of a frequency list without its count.
fn without_count(text: &str) -> &str {
    let parts = text.rsplit_once(' ').filter(|(_, count)| count.parse::<f64>().is_ok());
    parts.map_or(text, |(word, _)| word)
}

pub fn split(text: &str, separator: Separator) -> Grid {
    let (numbers, lines) = lines_of(text);
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    let texts: Vec<&str> = lines.iter().map(|line| entry::without_marker(line)).collect();
    let gaps = numbers.windows(2).map(|pair| pair[1] > pair[0] + 1);
    let titles = headings::titles(&lines, &[vec![true], gaps.collect()].concat());
    let is_reversed = is_most(&texts, |text| entry::split_reversed(text).is_some());
    let has_counts = texts.len() > 2 && is_most(&texts, |text| without_count(text) != text);
    let has_several = is_most(&texts, |text| entry::next_entry(text).is_some());
    let meanings_show = has_meanings_below(&texts);
    let mut rows: Vec<Cells> = Vec::new();
    for (at, &text) in texts.iter().enumerate() {
        if separator == Separator::NextLine
            && let Some(above) = rows.last_mut().filter(|row| row.doubt.is_none())
            && if meanings_show { entry::is_meaning(text) } else { above.cell(1).is_empty() }
        {
            above.cells[1] += &format!(" {}", entry::clean_meaning(text));
            continue;
        }
        let mut add = |word: &str, meaning: &str, doubt| {
            rows.push(Cells { line: numbers[at], cells: vec![word.into(), meaning.into()], doubt });
        };
        match (separator, headings::heading_with_words(text)) {
            (Separator::Nothing, _) => add(text, "", None),
            (_, Some((heading, words))) => {
                add(heading, "", Some(Reason::Title));
                items(words).for_each(|item| add(item, "", None));
            }
            _ if titles[at] => add(lines[at], "", Some(Reason::Title)),
            (Separator::Commas, _) => items(text).for_each(|item| add(item, "", None)),
            (Separator::Spaces, _) => {
                items(text).flat_map(str::split_whitespace).for_each(|word| add(word, "", None));
            }
            _ => match entry::split_reversed(text).filter(|_| is_reversed) {
                Some((word, meaning)) => add(word, meaning, None),
                None if has_counts => add(without_count(text), "", None),
                None => split_entries(text, has_several, add),
            },
        }
    }
    Grid { separator: Some(separator), ..Grid::new(rows, None, Formality::Divided) }
}

/// Gives a line's entry with its meaning. Any further entries are a doubt, and are played only in
/// a list where most lines have several.
fn split_entries(
    mut text: &str,
    has_several: bool,
    mut add: impl FnMut(&str, &str, Option<Reason>),
) {
    let mut is_doubtful = false;
    while has_several && let Some(next) = entry::next_entry(text) {
        let (word, meaning) = entry::split_line(&text[..next]);
        add(word, meaning.unwrap_or_default(), is_doubtful.then_some(Reason::Several));
        (text, is_doubtful) = (entry::without_marker(&text[next..]), true);
    }
    let (word, meaning) = entry::split_line(text);
    is_doubtful |= meaning.is_none() && is_row(word) || entry::next_entry(text).is_some();
    add(word, meaning.unwrap_or_default(), is_doubtful.then_some(Reason::Several));
}
