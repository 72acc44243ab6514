//! Lists in JSON: arrays of words or of records, and objects from words to their meanings.

use std::fmt;

use anyhow::{Context, Result};
use fangkuai_kit::has_extension;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::entry;
use super::grid::{Grid, Records, WIDEST};
use super::names::{self, Holds};

/// A value whose objects keep the file's order, which `serde_json::Value` does not.
enum Node {
    Text(String),
    /// A number, a truth value or null.
    Other,
    Array(Vec<Node>),
    Object(Vec<(String, Node)>),
}

pub fn is_json(name: &str, text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    let opens = matches!((signs.next(), signs.next()), (Some('[' | '{'), Some('[' | '{' | '"')));
    opens || has_extension(name, &["json", "jsonl"])
}

/// Reads one value, or one on each line.
pub fn grid(text: &str) -> Result<Grid> {
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let values: Vec<Node> = values.collect::<Result<_, _>>().context("the JSON is damaged")?;
    let mut records = Records::default();
    collect(&Node::Array(values), false, &mut records);
    Ok(records.into_grid())
}

/// `is_one_of_many` tells that the node stands in an array beside others.
fn collect(node: &Node, is_one_of_many: bool, records: &mut Records) {
    match node {
        Node::Other => {}
        Node::Text(_) => records.add([("word".into(), node.text())]),
        Node::Array(cells) if is_one_of_many && is_row(cells) => {
            records.add((1..).zip(cells).map(|(number, cell)| (format!("{number}"), cell.text())));
        }
        Node::Array(items) => {
            for item in items {
                collect(item, items.len() > 1, records);
            }
        }
        Node::Object(fields) if is_record(fields, is_one_of_many) => {
            records.add(fields.iter().map(|(key, value)| {
                let is_whole = value.is_scalar() || names::holds(key).is_some_and(|holds| holds < Holds::Other) && !matches!(value, Node::Object(_));
                let cell =
                    if is_whole { value.text() } else { value.meaning().unwrap_or_default() };
                (key.clone(), cell)
            }));
        }
        Node::Object(fields) => collect_object(fields, records),
    }
}

/// An object that holds lists, or whose keys are the words.
fn collect_object(fields: &[(String, Node)], records: &mut Records) {
    const ABOUT_THE_LIST: [&str; 6] = ["tags", "meta", "metadata", "info", "authors", "sources"];
    let has_named_list = fields.iter().any(is_list);
    let has_lists = fields.iter().any(|(_, value)| !value.is_scalar() && !value.is_meaning());
    for field @ (key, value) in fields {
        if !has_named_list && !has_lists {
            records.add([("name".into(), key.clone()), ("text".into(), value.text())]);
        } else if is_list(field)
            || !has_named_list && !value.is_scalar() && !ABOUT_THE_LIST.contains(&key.as_str())
        {
            collect(value, false, records);
        }
    }
}

/// Whether a field is named as the list. A word's `notes` or `vocabulary` is no list.
fn is_list((key, value): &(String, Node)) -> bool {
    !value.is_scalar() && names::is_list(key)
}

/// Whether an array is a row of a table, such as `["cat", "猫"]`.
fn is_row(cells: &[Node]) -> bool {
    (2..=WIDEST).contains(&cells.len()) && cells[0].is_scalar()
}

/// Whether an object describes one word. A lone one must say so, as it may map words to meanings.
fn is_record(fields: &[(String, Node)], is_one_of_many: bool) -> bool {
    let holds = |field: &(String, Node)| names::holds(&field.0);
    let has_word = fields.iter().any(|f| f.1.is_scalar() && holds(f) == Some(Holds::Words));
    let is_known = fields.iter().any(|field| field.1.is_scalar())
        && 2 * fields.iter().filter_map(holds).count() > fields.len()
        && fields.iter().all(|field| field.1.is_scalar() || holds(field).is_some());
    fields.len() <= WIDEST
        && (has_word || (is_one_of_many || is_known) && !fields.iter().any(is_list))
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
        let mut deeper = fields.iter().filter(|(key, _)| names::holds(key) != Some(Holds::Other));
        named.map(|(_, value)| value.text()).or_else(|| deeper.find_map(|field| field.1.meaning()))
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
