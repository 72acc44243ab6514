//! A settings file: reading what can be used of it, and changing one line of it.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};
use fangkuai_kit::{
    ARCADE_CONTROLS, Button, Catalog, Controls, Key, KeyChanges, Keymap, Prefs, Setting, Values,
};
use toml_edit::{Array, Document, DocumentMut, Item, Table, TableLike, Value};

use super::general::{OF_THE_COMPUTER, ON_SCREEN, SHARED};
use crate::player::player_name;

const VERSION: i64 = 1;
/// A file with more lines that are not TOML is not taken for a settings file.
const MOST_BROKEN_LINES: usize = 20;

/// What one file sets.
#[derive(Default)]
pub struct SettingsFile {
    pub name: Option<String>,
    pub prefs: Prefs,
    /// By the name of the controls.
    pub keys: BTreeMap<&'static str, KeyChanges>,
    /// What could not be used as it stands, each with its line.
    pub problems: Vec<String>,
}

/// What the player has changed.
#[derive(Clone)]
pub enum Change {
    Values(Vec<(&'static Setting, u32)>),
    /// A whole table under `[keys]`.
    Keys(&'static str, KeyChanges),
}

fn line_at(text: &str, span: Option<Range<usize>>) -> usize {
    span.and_then(|span| text.get(..span.start)).unwrap_or("").matches('\n').count() + 1
}

/// Each entry of a table: its key in small letters, its place in the text and its value.
fn entries(table: &dyn TableLike) -> impl Iterator<Item = (String, Option<Range<usize>>, &Item)> {
    table
        .iter()
        .map(|(key, item)| (key.to_lowercase(), table.key(key).and_then(|k| k.span()), item))
}

fn check_version(table: &Table) -> Result<()> {
    let version = entries(table).find(|entry| entry.0 == "version");
    let version = version.and_then(|entry| entry.2.as_integer()).unwrap_or(VERSION);
    ensure!(version <= VERSION, "format {version} is from a later version");
    Ok(())
}

fn read_value(setting: &Setting, item: &Item) -> Result<u32> {
    match &setting.values {
        Values::Switch => item.as_bool().map(u32::from).context("must be true or false"),
        Values::OneOf(words) => {
            let names: Vec<&str> = words.iter().map(|word| word.0).collect();
            let given = item.as_str().unwrap_or_default().trim();
            let index = names.iter().position(|name| name.eq_ignore_ascii_case(given));
            Ok(index.with_context(|| format!("must be one of {}", names.join(", ")))? as u32)
        }
        Values::Number(numbers) => {
            let (unit, steps) = if numbers.tenths { (10.0, ", in tenths") } else { (1.0, "") };
            let given = item.as_float().or(item.as_integer().map(|whole| whole as f64));
            let number = given.unwrap_or(f64::NAN) * unit;
            let [least, most] = [numbers.least, numbers.most].map(f64::from);
            let fits = (least..=most).contains(&number) && (number - number.round()).abs() < 1e-6;
            ensure!(fits, "must be {} to {}{steps}", least / unit, most / unit);
            Ok(number.round() as u32)
        }
    }
}

fn write_value(setting: &Setting, value: u32) -> Value {
    match &setting.values {
        Values::Switch => (value != 0).into(),
        Values::OneOf(words) => words[value as usize].0.into(),
        Values::Number(numbers) if !numbers.tenths => i64::from(value).into(),
        Values::Number(_) if value.is_multiple_of(10) => i64::from(value / 10).into(),
        Values::Number(_) => (f64::from(value) / 10.0).into(),
    }
}

fn read_binding(
    controls: &Controls,
    name: &str,
    item: &Item,
    changes: &mut KeyChanges,
) -> Result<()> {
    let is_known = |button: &Button| controls.bindings.iter().any(|b| b.button == *button);
    let button = Button::parse(name).filter(is_known);
    let button = button.with_context(|| format!("[keys.{}] has no `{name:.20}`", controls.name))?;
    let names: Vec<Option<&str>> = match item.as_array() {
        Some(array) => array.iter().map(Value::as_str).collect(),
        None => vec![item.as_str()],
    };
    let mut keys = Vec::new();
    for name in names {
        let name = name.context("keys are written as in [\"left\", \"a\"]")?;
        let key: Key = name.parse().map_err(|cause: String| anyhow!(cause))?;
        let is_taken = !key.is_bindable() || changes.values().any(|keys| keys.contains(&key));
        ensure!(!is_taken, "cannot bind `{key}` to `{button}`: it is taken");
        keys.push(key);
    }
    changes.insert(button, keys);
    Ok(())
}

impl SettingsFile {
    /// A line that cannot be used costs only that line. Letter case counts in the name alone.
    pub fn parse(text: &str, catalog: Catalog, is_shared: bool) -> Result<SettingsFile> {
        let (mut file, mut text) = (SettingsFile::default(), text.to_owned());
        let document = loop {
            let error = match Document::parse(text.clone()) {
                Ok(document) => break document,
                Err(error) => error,
            };
            let line = line_at(&text, error.span());
            let mut lines: Vec<&str> = text.split('\n').collect();
            let broken = std::mem::take(&mut lines[line - 1]);
            // TOML knows `true` and `false` in small letters alone.
            let mended = broken.to_ascii_lowercase();
            if mended != broken && mended.trim_end().parse::<DocumentMut>().is_ok() {
                lines[line - 1] = &mended;
            } else {
                file.problems.push(format!("line {line}: {}", error.message().trim()));
            }
            ensure!(file.problems.len() <= MOST_BROKEN_LINES, "{}", file.problems[0]);
            text = lines.join("\n");
        };
        check_version(document.as_table())?;
        for (key, span, item) in entries(document.as_table()) {
            if let Err(cause) = file.read_entry(&key, item, &text, catalog, is_shared) {
                file.note(&text, span, cause);
            }
        }
        Ok(file)
    }

    fn note(&mut self, text: &str, span: Option<Range<usize>>, cause: anyhow::Error) {
        if self.problems.len() <= MOST_BROKEN_LINES {
            self.problems.push(format!("line {}: {cause}", line_at(text, span)));
        }
    }

    fn read_entry(
        &mut self,
        key: &str,
        item: &Item,
        text: &str,
        catalog: Catalog,
        is_shared: bool,
    ) -> Result<()> {
        let games = catalog.games.iter().flat_map(|game| game.settings);
        let setting = ON_SCREEN.iter().chain(&SHARED).chain(games).find(|s| s.name == key);
        match (key, setting) {
            ("version", _) => {}
            ("name", _) => {
                let name = player_name(item.as_str().unwrap_or_default());
                self.name = Some(name.map_err(|cause| anyhow!("name {cause}"))?);
            }
            ("keys", _) => {
                let tables = item.as_table_like().context("keys must be a table")?;
                for (name, span, table) in entries(tables) {
                    if let Err(cause) = self.read_keys(&name, table, text, catalog) {
                        self.note(text, span, cause);
                    }
                }
            }
            (_, Some(setting)) => {
                let value = read_value(setting, item).map_err(|cause| anyhow!("{key} {cause}"))?;
                let unasked = catalog.first_release.map_or(&[][..], |first| first.written_unasked);
                if !(is_shared && unasked.contains(&(setting.name, value))) {
                    self.prefs.set(setting, value);
                }
            }
            (_, None) => bail!("unknown setting `{key:.20}`"),
        }
        Ok(())
    }

    fn read_keys(&mut self, name: &str, table: &Item, text: &str, catalog: Catalog) -> Result<()> {
        let all = || catalog.controls().chain([&ARCADE_CONTROLS]);
        let (Some(controls), Some(table)) = (all().find(|c| c.name == name), table.as_table_like())
        else {
            let names: Vec<_> = all().map(|controls| controls.name).collect();
            bail!("[keys.{name:.20}] is unknown; the tables are {}", names.join(", "));
        };
        let mut changes = KeyChanges::new();
        for (button, span, item) in entries(table) {
            if let Err(cause) = read_binding(controls, &button, item, &mut changes) {
                self.note(text, span, cause);
            }
        }
        let moved = Keymap::new(controls, &changes, &KeyChanges::new()).moved;
        self.keys.insert(controls.name, changes);
        match moved.first().filter(|_| name != ARCADE_CONTROLS.name) {
            Some((button, key)) => {
                bail!("[keys.{name}] leaves `{button}` no key, so it has `{key}`")
            }
            None => Ok(()),
        }
    }
}

/// The entry of this name in any case, which is added if there is none.
fn entry<'a>(table: &'a mut dyn TableLike, name: &str, new: Item) -> &'a mut Item {
    let spelt = table.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case(name));
    let key = spelt.unwrap_or(name).to_owned();
    table.entry(&key).or_insert(new)
}

/// Replaces a value and keeps the comment beside it.
fn set(table: &mut dyn TableLike, name: &str, mut value: Value) {
    let item = entry(table, name, Item::Value(value.clone()));
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn subtable<'a>(
    table: &'a mut dyn TableLike,
    name: &str,
    is_implicit: bool,
) -> Result<&'a mut dyn TableLike> {
    let mut new = Table::new();
    new.set_implicit(is_implicit);
    let found = entry(table, name, Item::Table(new)).as_table_like_mut();
    found.with_context(|| format!("{name} must be a table"))
}

/// Where a change is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Computer,
    Shared,
    Player,
}

impl Scope {
    fn of(setting: &Setting) -> Scope {
        let is_among = |settings: &[&Setting]| settings.iter().any(|s| s.name == setting.name);
        if is_among(&OF_THE_COMPUTER) {
            Scope::Computer
        } else if is_among(&SHARED) {
            Scope::Shared
        } else {
            Scope::Player
        }
    }
}

impl Change {
    /// The change in parts, each for one file.
    pub fn by_scope(&self) -> Vec<(Scope, Change)> {
        let Change::Values(values) = self else { return vec![(Scope::Player, self.clone())] };
        let parts = values.chunk_by(|a, b| Scope::of(a.0) == Scope::of(b.0));
        parts.map(|part| (Scope::of(part[0].0), Change::Values(part.to_vec()))).collect()
    }

    /// A file's text with this change, and with all else as it was.
    pub fn apply(&self, text: &str) -> Result<String> {
        let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
            anyhow!("line {}: {}", line_at(text, error.span()), error.message().trim())
        })?;
        let root = document.as_table_mut();
        check_version(root)?;
        if text.trim().is_empty() {
            set(root, "version", VERSION.into());
        }
        match self {
            Change::Values(values) => {
                for &(setting, value) in values {
                    set(root, setting.name, write_value(setting, value));
                }
            }
            Change::Keys(name, changes) => {
                let table = subtable(subtable(root, "keys", true)?, name, false)?;
                let is_reset = |key: &String| {
                    Button::parse(&key.to_lowercase()).is_some_and(|b| !changes.contains_key(&b))
                };
                let names = table.iter().map(|(key, _)| key.to_owned());
                for key in Vec::from_iter(names.filter(is_reset)) {
                    table.remove(&key);
                }
                for (button, keys) in changes {
                    let keys = Array::from_iter(keys.iter().map(Key::to_string));
                    set(table, &button.to_string(), keys.into());
                }
            }
        }
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        Ok(document.to_string().lines().flat_map(|line| [line, line_end]).collect())
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_catalog::CATALOG;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::general::{FULL_SCREEN, LANGUAGE, VOLUME};
    use super::*;

    fn parse(text: &str) -> SettingsFile {
        SettingsFile::parse(text, CATALOG, true).unwrap()
    }

    #[test]
    fn letter_case_counts_in_the_name_alone() {
        let file = parse(
            "Name = ' Ann '\r\n\r\nLANGUAGE = \"ZH\"\r\nFull_Screen = True\r\n[Keys.Tetris]\r\nLeft = ['J']\r\n",
        );
        assert_eq!((file.name.as_deref(), file.prefs.get(&LANGUAGE)), (Some("Ann"), 2));
        assert!(file.prefs.is_on(&FULL_SCREEN) && file.problems.is_empty());
        assert_eq!(file.keys["tetris"][&Button::LEFT], [Key::Char('j')]);
    }

    #[test]
    fn decomposed_accents_count_as_their_letters() {
        let file = parse(&format!("name = '{}'", "e\u{301}".repeat(16)));
        assert_eq!(file.name.unwrap(), "é".repeat(16));
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause_and_costs_only_itself() {
        for (lines, problem) in [
            ("volume = 101", "line 2: volume must be 0 to 100"),
            ("volum = 3", "line 2: unknown setting `volum`"),
            ("language = zh", "line 2: "),
            ("[keys.tetris]\nleft = ['lift']", "line 3: unknown key \"lift\""),
            ("[keys.tetris]\nleft = ['esc']", "line 3: cannot bind `esc` to `left`: it is taken"),
            (
                "[keys.modern-tetris]\nhold = ['space']",
                "line 2: [keys.modern-tetris] leaves `drop`",
            ),
        ] {
            let file = parse(&format!("name = 'Ann'\n{lines}\n"));
            assert_eq!((file.name.as_deref(), file.problems.len()), (Some("Ann"), 1), "{lines}");
            assert!(file.problems[0].starts_with(problem), "{:?}", file.problems);
        }
    }

    #[test]
    fn a_later_version_is_neither_read_nor_changed() {
        let text = "version = 2\nnew = 1";
        let error = SettingsFile::parse(text, CATALOG, true).err().unwrap();
        assert_eq!(error.to_string(), "format 2 is from a later version");
        assert!(Change::Values(vec![(&VOLUME, 40)]).apply(text).is_err());
    }

    #[test]
    fn a_change_leaves_comments_other_lines_and_line_ends() {
        let text =
            "# ours\r\nVolume = 50  # quiet\r\nvolum = 3\r\n\r\n[keys.tetris]\r\nleft = ['j']\r\n";
        let changed = Change::Values(vec![(&VOLUME, 40)]).apply(text).unwrap();
        assert_eq!(changed, text.replace("50", "40"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_damage_to_one_line_leaves_the_line_before_it(line in "[ -~é]{0,30}") {
            let file = SettingsFile::parse(&format!("volume = 30\n{line}\n"), CATALOG, true);
            prop_assert_eq!(file.unwrap().prefs.get(&VOLUME), 30);
        }
    }
}
