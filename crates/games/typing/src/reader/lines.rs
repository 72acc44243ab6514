//! Lists that are no table: entries one a line or in a row, with or without their meanings.

use super::entry::{self, SEPARATORS};
use super::grid::{Cells, Formality, Grid};
use super::headings::{self, Style};
use super::separator::Separator;
use crate::word::{Guess, LONGEST, Reason};

/// The first words by which a line is known to be English.
const ENGLISH: [&str; 4] = ["the ", "to ", "a ", "an "];

struct Line {
    number: usize,
    text: String,
}

fn lines_of(text: &str) -> Vec<Line> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !headings::is_comment(line));
    let lines = lines.map(|(number, line)| {
        let text = [" # ", "\t#"].iter().fold(line, |line, c| line.split(c).next().unwrap_or(line));
        Line { number, text: entry::without_markup(text).trim().into() }
    });
    lines.filter(|line| !headings::is_rule(&line.text)).collect()
}

fn is_most(texts: &[&str], test: impl Fn(&str) -> bool) -> bool {
    2 * texts.iter().filter(|text| test(text)).count() >= texts.len().max(1)
}

/// The separator that suits most lines, and what is said if another could suit them too.
pub fn find(text: &str) -> (Separator, Option<Guess>) {
    let lines = lines_of(text);
    let texts = lines.iter().map(|line| entry::without_marker(&line.text));
    let texts: Vec<&str> = texts.filter(|text| !headings::is_heading(text)).collect();
    let is_explained = |text: &str| entry::split_line(text).1.is_some();
    let is_row = |text: &str| items(text).count() > 1 && !entry::is_sentence(text);
    let is_too_long = |text: &str| text.contains(' ') && text.chars().count() > LONGEST;
    if has_meanings_below(&texts) {
        (Separator::NextLine, None)
    } else if is_most(&texts, |text| is_explained(text) || entry::split_reversed(text).is_some()) {
        (Separator::Meaning, None)
    } else if alternate(&texts) {
        (Separator::NextLine, Some(Guess::NextLine))
    } else if is_most(&texts, is_row) {
        (Separator::Commas, None)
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

/// Whether every second line is of another kind: English, or much longer.
fn alternate(texts: &[&str]) -> bool {
    let [odd, even] =
        [0, 1].map(|skip| Vec::from_iter(texts.iter().copied().skip(skip).step_by(2)));
    let is_english = |text: &str| ENGLISH.iter().any(|word| text.starts_with(word));
    let is_long = |text: &str| text.split(' ').count() > 3;
    let only_in = |one: &[&str], other: &[&str], test: &dyn Fn(&str) -> bool| {
        is_most(one, test) && 10 * other.iter().filter(|text| test(text)).count() < other.len()
    };
    let differ = only_in(&even, &odd, &is_english)
        || only_in(&odd, &even, &is_english)
        || only_in(&even, &odd, &is_long);
    differ && even.len() >= 3 && odd.len() == even.len()
}

/// The entries of a line that has several.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let items = text.split(|c| c == '\t' || SEPARATORS.contains(&c)).flat_map(|t| t.split("  "));
    items.map(|item| item.trim().trim_matches(['[', ']'])).filter(|item| !item.is_empty())
}

/// A line of a frequency list without its count.
fn without_count(text: &str) -> &str {
    let parts = text.rsplit_once(' ').filter(|(_, count)| count.parse::<f64>().is_ok());
    parts.map_or(text, |(word, _)| word)
}

pub fn split(text: &str, separator: Separator, is_named_table: bool) -> Grid {
    let lines = lines_of(text);
    let texts: Vec<&str> = lines.iter().map(|line| entry::without_marker(&line.text)).collect();
    let titles = titles(&lines, separator, is_named_table);
    let is_reversed = is_most(&texts, |text| entry::split_reversed(text).is_some());
    let has_counts = texts.len() > 2 && is_most(&texts, |text| without_count(text) != text);
    let meanings_show = has_meanings_below(&texts);
    let mut rows: Vec<Cells> = Vec::new();
    for ((line, mut text), is_title) in lines.iter().zip(texts).zip(titles) {
        if separator == Separator::NextLine
            && let Some(above) = rows.last_mut().filter(|row| row.doubt.is_none())
            && if meanings_show { entry::is_meaning(text) } else { above.cell(1).is_empty() }
        {
            above.cells[1] += &format!(" {}", entry::clean_meaning(text));
            continue;
        }
        let mut add = |word: &str, meaning: &str, doubt| {
            rows.push(Cells {
                doubt,
                ..Cells::new(line.number, vec![word.into(), meaning.into()])
            });
        };
        let mut separator = separator;
        if is_title {
            add(&line.text, "", Some(Reason::Title));
            continue;
        } else if separator != Separator::Nothing
            && let Some((heading, words)) = headings::heading_with_words(text)
        {
            add(heading, "", Some(Reason::Title));
            (text, separator) = (words, Separator::Commas);
        }
        match separator {
            Separator::Commas => items(text).for_each(|item| add(item, "", None)),
            Separator::Spaces => {
                items(text).flat_map(str::split_whitespace).for_each(|word| add(word, "", None));
            }
            Separator::Meaning => match entry::split_reversed(text).filter(|_| is_reversed) {
                Some((word, meaning)) => add(word, meaning, None),
                None => split_entries(if has_counts { without_count(text) } else { text }, add),
            },
            _ => add(text, "", None),
        }
    }
    Grid { separator: Some(separator), ..Grid::new(rows, None, Formality::Divided) }
}

/// Gives a line's entry with its meaning, and any further ones with a doubt.
fn split_entries(mut text: &str, mut add: impl FnMut(&str, &str, Option<Reason>)) {
    let mut doubt = None;
    loop {
        let (word, meaning) = entry::split_line(text);
        let Some(meaning) = meaning else {
            let is_row = items(word).count() > 1 && !entry::is_sentence(word);
            return add(word, "", is_row.then_some(Reason::Several));
        };
        let Some(next) = entry::next_entry(meaning) else { return add(word, meaning, doubt) };
        add(word, &meaning[..next], doubt);
        text = entry::without_marker(&meaning[next..]);
        doubt = Some(Reason::Several);
    }
}

/// Whether each line is a title, a heading or an instruction.
fn titles(lines: &[Line], separator: Separator, is_named_table: bool) -> Vec<bool> {
    let style = Style::of(lines.iter().skip(1).map(|line| line.text.as_str()));
    // Groups have an empty line between them. They may each begin with their name.
    let groups: Vec<&[Line]> = lines.chunk_by(|a, b| b.number == a.number + 1).collect();
    let is_named = |group: &&[Line]| {
        group.len() > 2
            && group[0].text.starts_with(char::is_uppercase)
            && group[1..].iter().all(|line| line.text.starts_with(char::is_lowercase))
    };
    let are_named = groups.len() >= 2 && groups.iter().all(is_named);
    let is_set_off = groups.len() == 2 && groups[0].len() == 1 && lines.len() > 2;
    let mut titles = Vec::new();
    for (index, Line { text, .. }) in groups.iter().flat_map(|group| group.iter().enumerate()) {
        let is_first = titles.is_empty() && lines.len() > 1;
        let is_title = headings::is_heading(entry::without_marker(text))
            || separator != Separator::NextLine && style.interrupts(text)
            || is_first && style.is_title(text, is_set_off, is_named_table)
            || index == 0 && are_named && entry::split_line(text).1.is_none();
        let has_words = headings::heading_with_words(entry::without_marker(text)).is_some();
        titles.push(is_title && !has_words && separator != Separator::Nothing);
    }
    titles
}
