//! Lists of Chinese words, which are typed by their pinyin.
//!
//! A list is first read as any other. It is read again here only if that leaves its characters
//! unplayed, or plays their pinyin. So English words with Chinese meanings stay what they are.

mod lines;
mod rows;
#[cfg(test)]
mod tests;

use super::grid::Grid;
use super::table::{Row, Table};
use crate::list_choices::{Choices, Separator};
use crate::pinyin::dictionary::Dictionary;
use crate::pinyin::{is_hanzi, syllables};
use crate::word::{Reason, fault};
use lines::Found;

/// How many rows decide what kind of list it is.
const SAMPLE: usize = 500;

fn has_hanzi(text: &str) -> bool {
    text.contains(is_hanzi)
}

/// Whether the usual reading has struck most of a list for its characters.
fn is_unplayed(usual: &Table) -> bool {
    let played = usual.rows.iter().filter(|row| !row.is_struck).count();
    usual.rows.iter().filter(|row| row.is_struck && has_hanzi(&row.word)).count() > 2 * played
}

/// Whether most of the words that the usual reading plays begin as pinyin could.
fn may_play_pinyin(usual: &Table) -> bool {
    let played = || usual.rows.iter().filter(|row| !row.is_struck).take(SAMPLE);
    let is_pinyin = |row: &&Row| {
        let first = row.word.split(' ').next().unwrap_or_default();
        syllables::count(&syllables::typed(first)).is_some()
    };
    2 * played().filter(is_pinyin).count() >= played().count()
}

/// Whether the dictionary is needed to tell what a list is. Japanese has the same characters with
/// other readings, and is known by its kana.
fn may_be_chinese(text: &str, usual: &Table) -> bool {
    let kana = text.chars().filter(|c| matches!(c, 'ぁ'..='ヺ')).count();
    let hanzi = text.chars().filter(|&c| is_hanzi(c)).count();
    hanzi > 10 * kana && (is_unplayed(usual) || may_play_pinyin(usual))
}

/// Whether the Latin text beside the characters is mostly their pinyin. In `man 人` it is not.
fn has_own_readings(found: &[Found], dictionary: &Dictionary) -> bool {
    let has_latin = |word: &&Found| {
        !word.reading.is_empty() || word.meaning.contains(|c: char| c.is_ascii_alphabetic())
    };
    let words = || found.iter().filter(has_latin).take(SAMPLE);
    let is_reading = |word: &&Found| {
        syllables::has_tones(&word.reading)
            || dictionary.allows(&word.hanzi(), &syllables::typed(&word.reading))
    };
    2 * words().filter(is_reading).count() > words().count()
}

/// The list as readings and their characters, if it is a Chinese one.
pub fn table(text: &str, grid: &Grid, usual: &Table, choices: &Choices) -> Option<Table> {
    let is_chosen = usual.words.is_some_and(|at| rows::is_chosen_column(grid, at, choices));
    if !is_chosen && !may_be_chinese(text, usual) {
        return None;
    }
    let dictionary = Dictionary::get()?;
    let (found, mut table) = rows::find(text, grid, choices);
    let is_pinyin = has_own_readings(&found, dictionary) || rows::plays_named_pinyin(grid, usual);
    if !is_chosen && !is_unplayed(usual) && !is_pinyin {
        return None;
    }
    let is_by_character = choices.separator == Some(Separator::Characters);
    for word in found {
        if is_by_character && !word.is_struck() {
            table.rows.extend(word.characters().map(|character| row(character, dictionary)));
        } else {
            table.rows.push(row(word, dictionary));
        }
    }
    let separator = if is_by_character { choices.separator } else { table.separator };
    Some(Table { is_pinyin: true, separator, ..table })
}

/// The list's own reading wins. One that no dictionary has may be a slip, so it is a doubt.
fn row(found: Found, dictionary: &Dictionary) -> Row {
    let (hanzi, own) = (found.hanzi(), syllables::typed(&found.reading));
    let (word, doubt) = match dictionary.read(&hanzi) {
        _ if found.is_struck() => (found.text.clone(), found.doubt),
        _ if !own.is_empty() => {
            let doubt = (!dictionary.allows(&hanzi, &own)).then_some(Reason::OddReading);
            (own, doubt)
        }
        Ok((keys, guessed)) => (keys, guessed.map(Reason::Readings)),
        Err(unknown) => (found.text.clone(), Some(Reason::Character(unknown))),
    };
    let doubt = doubt.filter(|doubt| doubt.strikes()).or(fault(&word)).or(found.doubt).or(doubt);
    let meaning = super::one_line(&format!("{} {}", found.text, found.meaning));
    Row { line: found.line, word, meaning, doubt, is_struck: doubt.is_some_and(Reason::strikes) }
}
