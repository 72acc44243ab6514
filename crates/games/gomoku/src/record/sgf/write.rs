//! Writing a tree as SGF.

use std::fmt::Write;

use fangkuai_gomoku_engine::{Point, Rule, Stone};

use super::syntax::swallows_a_node;
use crate::record::tree::{NodeId, ROOT, Step, Tree};

fn colour_letter(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => "B",
        Stone::White => "W",
    }
}

pub fn letters((x, y): Point) -> String {
    [x, y].map(|index| char::from(b'a' + index)).iter().collect()
}

/// The whole tree, with each variation on a line of its own.
pub fn write(tree: &Tree) -> String {
    write_under(tree, tree.rule)
}

/// Like [`write`], but names this rule in place of the tree's.
pub fn write_under(tree: &Tree, rule: Option<Rule>) -> String {
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{}]", tree.size);
    if let Some(rule) = rule {
        write_property(&mut text, "RU", [rule.name()]);
    }
    let is_one_of_several = |id: NodeId| tree.siblings(id).nth(1).is_some();
    let mut id = ROOT;
    'nodes: loop {
        write_node(&mut text, tree, id, rule.is_some());
        // An empty name keeps a node that says nothing else, such as the head of a game.
        if text.ends_with(';') {
            text.push_str("N[]");
        }
        id = match tree.first_child(id) {
            Some(child) => child,
            None => loop {
                if is_one_of_several(id) {
                    text.push(')');
                }
                match (tree.next_sibling(id), tree.parent(id)) {
                    (Some(sibling), _) => break sibling,
                    (None, Some(parent)) => id = parent,
                    (None, None) => break 'nodes,
                }
            },
        };
        text.push_str(if is_one_of_several(id) { "\n(;" } else { ";" });
    }
    text + ")\n"
}

fn write_node(text: &mut String, tree: &Tree, id: NodeId, has_rule: bool) {
    match tree.step(id) {
        &Step::Place(stone, at) => write_property(text, colour_letter(stone), [letters(at)]),
        &Step::Pass(stone) => write_property(text, colour_letter(stone), [""]),
        Step::SetUp(edits) => {
            for (name, stone) in
                [("AB", Some(Stone::Black)), ("AW", Some(Stone::White)), ("AE", None)]
            {
                let points = edits.points.iter().filter(|&&(_, edited)| edited == stone);
                write_property(text, name, points.map(|&(point, _)| letters(point)));
            }
            write_property(text, "PL", edits.turn.map(colour_letter));
        }
    }
    let Some(note) = tree.note(id) else { return };
    for (name, values) in &note.properties {
        if name != "RU" || id != ROOT || !has_rule {
            write_property(text, name, values);
        }
    }
    let labels = note.labels.iter().map(|(at, label)| format!("{}:{label}", letters(*at)));
    write_property(text, "LB", labels);
    if !note.comment.is_empty() {
        write_property(text, "C", [&note.comment]);
    }
}

/// Writes nothing if there are no values.
fn write_property(
    text: &mut String,
    name: &str,
    values: impl IntoIterator<Item = impl AsRef<str>>,
) {
    for (index, value) in values.into_iter().enumerate() {
        let name = if index == 0 { name } else { "" };
        let mut value = value.as_ref().replace('\\', "\\\\").replace(']', "\\]");
        if swallows_a_node(&value) {
            value = value.replace('[', "\\[");
        }
        write!(text, "{name}[{value}]").expect("a string takes any text");
    }
}

/// The bytes that a text takes as a JSON string, which is how a save holds it.
pub fn stored_size(text: &str) -> usize {
    let size = |byte: u8| match byte {
        b'"' | b'\\' | b'\n' | b'\r' | b'\t' => 2,
        ..b' ' => 6,
        _ => 1,
    };
    text.bytes().map(size).sum()
}
