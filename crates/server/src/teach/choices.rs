//! What a teacher can choose of a mode, found from its flags and named as its title names it.

use anyhow::Result;
use fangkuai_kit::{ChoiceRow, Flag, Flags, Lang, Mode, Takes};

/// A flag with more numbers than this is no list to choose from.
const MOST_VALUES: usize = 200;

pub struct FlagChoice {
    pub flag: &'static Flag,
    pub label: String,
    /// Each value, and its name.
    pub values: Vec<(String, String)>,
    /// The index of the value that the mode has without the flag.
    pub usual: usize,
    /// Whether its values are numbers in a row, so that she can set a stretch of them.
    pub is_stretch: bool,
}

fn rows_with(mode: &Mode, flags: &Flags, lang: Lang) -> Result<Vec<ChoiceRow>> {
    let mut setup = (mode.setup)(None)?;
    setup.take_flags(flags)?;
    Ok(setup.choice_rows(lang))
}

/// The line of the title that changes with the flag gives its names in both languages.
fn choice_of(mode: &Mode, flag: &'static Flag, lang: Lang) -> Option<FlagChoice> {
    let values = match &flag.takes {
        Takes::OneOf(words) => Vec::from_iter(words.iter().map(|&word| word.to_owned())),
        Takes::Number(range) if range.clone().count() <= MOST_VALUES => {
            range.clone().map(|n| n.to_string()).collect()
        }
        _ => return None,
    };
    let titles =
        values.iter().map(|value| rows_with(mode, &Flags::default().with(flag, value), lang).ok());
    let (titles, usual) = (Vec::from_iter(titles), rows_with(mode, &Flags::default(), lang).ok()?);
    let name =
        |title: &Option<Vec<ChoiceRow>>, row: usize| Some(title.as_ref()?.get(row)?.value.clone());
    let row = (0..usual.len()).find(|&row| {
        titles.iter().any(|title| name(title, row).is_some_and(|name| name != usual[row].value))
    });
    let names = titles
        .iter()
        .zip(&values)
        .map(|(title, value)| row.and_then(|row| name(title, row)).unwrap_or(value.clone()));
    let values = Vec::from_iter(values.iter().cloned().zip(names));
    Some(FlagChoice {
        flag,
        label: row.map_or(flag.label(), |row| usual[row].label.get(lang).to_owned()),
        usual: row
            .and_then(|row| values.iter().position(|(_, name)| *name == usual[row].value))
            .unwrap_or(0),
        values,
        is_stretch: matches!(flag.takes, Takes::Number(_)),
    })
}

/// Only the first flag that takes a number can be a stretch.
pub fn of(mode: &Mode, lang: Lang) -> Vec<FlagChoice> {
    let mut choices =
        Vec::from_iter(mode.flags.iter().filter_map(|flag| choice_of(mode, flag, lang)));
    for later in choices.iter_mut().filter(|choice| choice.is_stretch).skip(1) {
        later.is_stretch = false;
    }
    choices
}

impl FlagChoice {
    pub fn name_of(&self, value: &str) -> Option<&str> {
        self.values.iter().find(|(own, _)| own == value).map(|(_, name)| name.as_str())
    }
}
