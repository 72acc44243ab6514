//! The teacher's table as data, for the server's page.

use anyhow::{Result, bail, ensure};
use fangkuai_kit::{Correction, Lang, Phrase, Sheet, SheetRow};

use super::state::{Command, Field, ListReview};
use super::view;
use crate::list_summary::short_reason;
use crate::word::fault;

// A page shows these in the browser's own font.
const WORDS: [Phrase; 2] =
    [Phrase { en: "Word", zh: "单词" }, Phrase { en: "Meaning", zh: "释义" }];
const READINGS: [Phrase; 2] =
    [Phrase { en: "Pinyin", zh: "拼音" }, Phrase { en: "Characters", zh: "汉字" }];

pub fn sheet(review: &ListReview, lang: Lang) -> Sheet {
    let mut settings = Vec::new();
    for &command in &Command::ALL[..Command::SETTINGS] {
        if let Some(value) = view::value(review, command, lang) {
            settings.push((view::label(review, command), value, command.key()));
        }
    }
    let rows = review.table.rows.iter().map(|row| SheetRow {
        line: row.line,
        cells: vec![row.word.clone(), row.meaning.clone()],
        doubt: row.doubt.map(short_reason),
        is_struck: row.is_struck,
    });
    let columns = if review.table.is_pinyin { READINGS } else { WORDS }.into();
    Sheet { settings, columns, rows: rows.collect(), note: view::about_the_list(review, lang) }
}

pub fn correct_row(review: &mut ListReview, index: usize, correction: &Correction) -> Result<()> {
    ensure!(index < review.table.rows.len(), "there is no such row");
    review.cursor = index;
    let row = &review.table.rows[index];
    match correction {
        Correction::Cell { column, text } => {
            review.mending = if *column == 0 { Field::Word } else { Field::Meaning };
            review.mend(text)?;
        }
        Correction::Struck(is_struck) if *is_struck == row.is_struck => {}
        Correction::Struck(_) => match fault(&row.word) {
            Some(reason) => bail!("{:?}: {}", row.word, short_reason(reason).en),
            None => review.strike(),
        },
    }
    Ok(())
}
