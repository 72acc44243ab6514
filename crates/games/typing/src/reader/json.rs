//! Lists in JSON: arrays of words or of records, and objects from words to their meanings.

use anyhow::{Context, Result};
use fangkuai_kit::has_extension;
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::entry;
use super::grid::{Grid, Records};
use super::names::{self, Holds, LISTS, is_among};

/// A value whose objects keep the file's order, which `serde_json::Value` does not.
#[derive(Deserialize)]
#[serde(untagged)]
enum Node {
    Text(String),
    Array(Vec<Node>),
    Object(IndexMap<String, Node>),
    Other(IgnoredAny),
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

/// `has_siblings` tells that the node stands in an array beside others.
fn collect(node: &Node, has_siblings: bool, records: &mut Records) {
    match node {
        Node::Other(_) => {}
        Node::Text(_) => records.add([("word".into(), node.text())]),
        Node::Array(cells) if has_siblings && cells.len() < 10 && !node.has_lists() => {
            records.add((1..).zip(cells).map(|(number, cell)| (format!("{number}"), cell.text())));
        }
        Node::Array(items) => items.iter().for_each(|item| collect(item, items.len() > 1, records)),
        Node::Object(fields) => {
            let is_list = |(key, value): &(&String, &Node)| {
                value.is_list() && is_among(LISTS, &names::key(key))
            };
            let is_word = |(key, value): (&String, &Node)| {
                matches!(value, Node::Text(_)) && names::holds(key) == Some(Holds::Words)
            };
            let has_named_list = fields.iter().any(|field| is_list(&field));
            // A lone object is a record only if it says so, since it may map words to meanings.
            let is_field = |key: &String| names::holds(key).is_some() && !key.contains(' ');
            let is_record = has_siblings || fields.keys().all(is_field);
            if fields.iter().any(is_word) || is_record && !has_named_list {
                return records.add(fields.iter().map(|(key, value)| (key.clone(), value.text())));
            }
            let has_lists = node.has_lists();
            for field @ (key, value) in fields {
                if !has_lists && !has_named_list {
                    records.add([("name".into(), key.clone()), ("text".into(), value.text())]);
                } else if is_list(&field) || !has_named_list && value.is_list() && key != "tags" {
                    collect(value, false, records);
                }
            }
        }
    }
}

impl Node {
    fn has_lists(&self) -> bool {
        match self {
            Node::Array(items) => items.iter().any(|item| matches!(item, Node::Object(_))),
            Node::Object(fields) => fields.values().any(Node::is_list),
            _ => false,
        }
    }

    /// Whether this holds words of its own, and does not explain the key that it stands under.
    fn is_list(&self) -> bool {
        let explains = |text: String| entry::is_meaning(&text) || text.split(' ').count() > 3;
        match self {
            Node::Array(items) => {
                self.has_lists() || !items.first().map(Node::text).is_some_and(explains)
            }
            Node::Object(fields) => !fields.keys().any(|key| is_meaning(key)),
            _ => false,
        }
    }

    /// The value as one cell. Of an object that is its meaning, however deep it lies.
    fn text(&self) -> String {
        let texts: Vec<String> = match self {
            Node::Text(text) => return entry::without_markup(&text.replace('’', "'")),
            Node::Other(_) => Vec::new(),
            Node::Array(items) => items.iter().map(Node::text).collect(),
            Node::Object(fields) => {
                let named = fields.iter().filter(|field| is_meaning(field.0));
                let deeper = fields.iter().filter(|(key, value)| {
                    matches!(value, Node::Object(_)) && names::holds(key) != Some(Holds::Other)
                });
                let mut texts = named.chain(deeper).map(|field| field.1.text());
                return texts.find(|text| !text.is_empty()).unwrap_or_default();
            }
        };
        texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("; ")
    }
}

fn is_meaning(key: &str) -> bool {
    key != "desc" && names::holds(key) == Some(Holds::Meanings)
}
