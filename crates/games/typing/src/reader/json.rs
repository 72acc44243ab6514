//! Lists in JSON: arrays of words or of records, and objects from words to their meanings.

use std::fmt;

use anyhow::{Context, Result};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::columns::Column;
use super::entry;
use super::names::{self, Holds};
use super::reading::Reading;
use super::table::{Formality, Row, Table, WIDEST, add_cell};

/// A value whose objects keep the file's order, which `serde_json::Value` does not.
enum Node {
    Text(String),
    /// A number, a truth value or null.
    Other,
    Array(Vec<Node>),
    Object(Vec<(String, Node)>),
}

pub fn is_json(extension: &str, text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    let opens = matches!((signs.next(), signs.next()), (Some('[' | '{'), Some('[' | '{' | '"')));
    opens || ["json", "jsonl"].contains(&extension)
}

/// Reads one value, or one on each line.
pub fn read(text: &str, column: &Column, reading: &mut Reading) -> Result<()> {
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let values: Vec<Node> = values.collect::<Result<_, _>>().context("the JSON is damaged")?;
    read_node(&Node::Array(values), column, reading)
}

fn read_node(node: &Node, column: &Column, reading: &mut Reading) -> Result<()> {
    match node {
        Node::Text(text) => add_cell(None, &entry::without_markup(text), "", reading),
        Node::Other => {}
        Node::Array(items) => match records(items).or_else(|| pairs(items)) {
            Some(table) if *column != Column::All => table.read(column, reading)?,
            _ => items.iter().try_for_each(|item| read_node(item, column, reading))?,
        },
        Node::Object(fields) => read_object(fields, column, reading)?,
    }
    Ok(())
}

/// An object that holds lists, or whose keys are the words.
fn read_object(fields: &[(String, Node)], column: &Column, reading: &mut Reading) -> Result<()> {
    if fields.iter().any(is_list) {
        let mut lists = fields.iter().filter(|field| is_list(field));
        return lists.try_for_each(|(_, list)| read_node(list, column, reading));
    }
    let has_lists = fields.iter().any(|(_, value)| !value.is_scalar() && !value.is_meaning());
    if !has_lists {
        let row = |(key, value): &(String, Node)| Row {
            line: None,
            cells: vec![key.clone(), value.text()],
        };
        let header = Row { line: None, cells: vec![String::new(); 2] };
        let table = Table::new(fields.iter().map(row).collect(), Some(header), Formality::Exported);
        return if table.has_words() { table.read(column, reading) } else { Ok(()) };
    }
    let is_about_the_list =
        |key: &str| ["tags", "meta", "metadata", "info", "authors", "sources"].contains(&key);
    let mut lists =
        fields.iter().filter(|(key, value)| !value.is_scalar() && !is_about_the_list(key));
    lists.try_for_each(|(_, list)| read_node(list, column, reading))
}

/// Whether a field is named as the list. A word's `notes` or `vocabulary` is no list.
fn is_list((key, value): &(String, Node)) -> bool {
    !value.is_scalar() && names::is_list(key)
}

/// The table of an array of objects that each describe one word.
fn records(items: &[Node]) -> Option<Table> {
    let mut keys: Vec<&str> = Vec::new();
    let mut rows = Vec::new();
    for item in items {
        let Node::Object(fields) = item else { return None };
        let is_word = |(key, value): &(String, Node)| {
            value.is_scalar() && names::holds(key) == Some(Holds::Words)
        };
        let is_named = |(key, _): &(String, Node)| names::holds(key).is_some();
        let is_group = fields.iter().any(is_list) && !fields.iter().any(is_word);
        // A lone object is a record only if it says so: it may map words to meanings.
        let has_known_fields = 2 * fields.iter().filter(|field| is_named(field)).count()
            > fields.len()
            && fields.iter().all(|field| field.1.is_scalar() || is_named(field));
        let is_lone = items.len() == 1 && !fields.iter().any(is_word) && !has_known_fields;
        if is_group || is_lone || fields.len() > WIDEST {
            return None;
        }
        let mut cells = Vec::new();
        for (key, value) in fields {
            let at = keys.iter().position(|known| known == key).unwrap_or(keys.len());
            if at == keys.len() {
                keys.push(key);
            }
            cells.resize(cells.len().max(at + 1), String::new());
            cells[at] = if value.is_scalar() || names::holds(key) == Some(Holds::Meanings) {
                value.text()
            } else {
                value.meaning().unwrap_or_default()
            };
        }
        if keys.len() > WIDEST {
            return None;
        }
        rows.push(Row { line: None, cells });
    }
    let header = Row { line: None, cells: keys.into_iter().map(String::from).collect() };
    Some(Table::new(rows, Some(header), Formality::Exported)).filter(Table::has_words)
}

/// The table of an array of rows, such as `[["cat", "猫"], ["dog", "狗"]]`.
fn pairs(items: &[Node]) -> Option<Table> {
    let row = |item: &Node| match item {
        Node::Array(cells) if (2..=WIDEST).contains(&cells.len()) && cells[0].is_scalar() => {
            Some(Row { line: None, cells: cells.iter().map(Node::text).collect() })
        }
        _ => None,
    };
    let rows: Vec<Row> = items.iter().map(row).collect::<Option<_>>()?;
    if rows.len() < 2 {
        return None;
    }
    let table = Table::new(rows, None, Formality::Exported);
    if table.has_words() && !table.is_grid_of_words() { Some(table) } else { None }
}

impl Node {
    fn is_scalar(&self) -> bool {
        matches!(self, Node::Text(_) | Node::Other)
    }

    /// Whether this explains the key that it stands under, and holds no words of its own.
    fn is_meaning(&self) -> bool {
        match self {
            Node::Text(text) => entry::is_meaning(text) || text.split(' ').count() > 3,
            Node::Other => false,
            Node::Array(items) => {
                items.first().is_some_and(|first| first.is_scalar() && first.is_meaning())
            }
            Node::Object(fields) => {
                let kinds = || fields.iter().map(|(key, _)| names::holds(key));
                kinds().any(|kind| kind == Some(Holds::Meanings))
                    && !kinds().any(|kind| kind == Some(Holds::Words))
                    && !fields.iter().any(is_list)
            }
        }
    }

    /// The text of the first field, however deep, that is named as a meaning.
    fn meaning(&self) -> Option<String> {
        let Node::Object(fields) = self else { return None };
        let is_named = |key: &str| key != "desc" && names::holds(key) == Some(Holds::Meanings);
        let named = fields.iter().find(|(key, _)| is_named(key));
        named
            .map(|(_, value)| value.text())
            .or_else(|| fields.iter().find_map(|(_, value)| value.meaning()))
    }

    /// The value as one cell.
    fn text(&self) -> String {
        match self {
            Node::Text(text) => entry::without_markup(text).trim().to_owned(),
            Node::Other => String::new(),
            Node::Array(items) => {
                let texts = items.iter().map(Node::text).filter(|text| !text.is_empty());
                texts.collect::<Vec<_>>().join("; ")
            }
            Node::Object(_) => self.meaning().unwrap_or_default(),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.replace('’', "'")))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Node, E> {
        Ok(Node::Other)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Node, E> {
        Ok(Node::Other)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Node, E> {
        Ok(Node::Other)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Node, E> {
        Ok(Node::Other)
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Node::Array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Node::Object)
    }
}
