//! Players: a lasting id, and a name that is only a label.

use anyhow::{Context, Result, ensure};
use fangkuai_kit::unicode::{Form, normalized};
use serde::{Deserialize, Serialize};

/// In characters.
pub const NAME_LENGTH: usize = 40;
/// The name of a player who has given none.
pub const UNNAMED: &str = "Player";
/// The most names in one list.
const LONGEST_LIST: usize = 10_000;
/// What a list's first line may say in place of a name.
const HEADINGS: [&str; 8] = ["name", "names", "pupil", "student", "姓名", "名字", "学生", "名单"];

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerId(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    /// Such a player is in no report and no table, but all their rounds are kept.
    pub is_removed: bool,
}

#[derive(Clone, Debug)]
pub enum PlayerChange {
    /// Names that a player has already are skipped.
    Add(Vec<String>),
    Rename(PlayerId, String),
    Merge {
        from: PlayerId,
        into: PlayerId,
    },
    SetRemoved(PlayerId, bool),
    /// Credits the round of this id to another player.
    MoveRound {
        round: String,
        from: PlayerId,
        to: PlayerId,
    },
}

/// A name as it is kept: without spaces around it, and with its accents composed.
pub fn player_name(typed: &str) -> Result<String> {
    let name = normalized(typed.trim(), Form::Composed).into_owned();
    ensure!(
        (1..=NAME_LENGTH).contains(&name.chars().count()) && !name.contains(char::is_control),
        "must be 1 to {NAME_LENGTH} printable characters"
    );
    Ok(name)
}

/// What all spellings of one name have in common.
pub fn name_key(name: &str) -> String {
    normalized(&name.to_lowercase(), Form::Composed).into_owned()
}

pub fn is_unnamed(name: &str) -> bool {
    name.eq_ignore_ascii_case(UNNAMED)
}

/// The names of a list that has one a line, as it is pasted from a document or a spreadsheet.
/// Blank lines, a heading, bullets and numbering are no part of them.
pub fn names_in_list(list: &str) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    let list = list.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (number, line) in (1..).zip(list.split(['\n', '\r'])) {
        let words: Vec<&str> = without_numbering(line.trim()).split_whitespace().collect();
        let is_heading = names.is_empty()
            && words
                .iter()
                .any(|word| HEADINGS.contains(&word.trim_end_matches(':').to_lowercase().as_str()))
            && (words.len() == 1 || line.contains('\t'));
        if !words.is_empty() && !is_heading {
            names.push(player_name(&words.join(" ")).with_context(|| format!("line {number}"))?);
            ensure!(names.len() <= LONGEST_LIST, "more than the limit of {LONGEST_LIST} names");
        }
    }
    Ok(names)
}

/// A list's line without its number or its bullet.
pub fn without_numbering(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < line.len() {
        after_digits.strip_prefix(['.', ')', '、', '\t'])
    } else {
        line.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(char::is_whitespace))
    };
    rest.unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_gives_the_same_names_however_it_was_written() {
        for list in [
            "Ann Lee\n小明\n",
            "\u{feff}Name\r\n\r\n1. Ann  Lee \r\n2、小明",
            "- Ann Lee\r- 小明",
            "No.\tName\n1\tAnn\tLee\n2\t小明\t",
        ] {
            assert_eq!(names_in_list(list).unwrap(), ["Ann Lee", "小明"], "{list:?}");
        }
    }

    #[test]
    fn a_name_that_is_too_long_is_refused_with_its_line() {
        let error = names_in_list(&format!("Ann\n{}", "x".repeat(41))).unwrap_err();
        assert_eq!(format!("{error:#}"), "line 2: must be 1 to 40 printable characters");
    }
}
