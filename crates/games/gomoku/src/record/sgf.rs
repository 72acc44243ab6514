//! SGF, the Smart Game Format, with variations, set-up stones, comments and labels.
//!
//! The parser is our own, because the SGF crates name no line in errors and recurse once a move.

use std::borrow::Cow;
use std::fmt::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use fangkuai_gomoku_engine::{Point, Rule, Stone};

use super::builder::{Builder, at_line, check_size, excerpt};
use super::collection::{Collection, Games};
use super::tree::{Edits, NodeId, Note, ROOT, Step, Tree};
use crate::board::CLASSIC_SIZE;
use crate::notation::parse_number;

/// Properties that describe the file and not the game. Saving writes these anew.
const ABOUT_THE_FILE: [&str; 6] = ["FF", "GM", "CA", "AP", "SZ", "ST"];
/// Up to this size, `tt` is a pass and not a point.
const LARGEST_WITH_TT_PASS: u8 = 19;

/// The name of the text encoding that a file declares.
pub fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let rest = &bytes[memchr::memmem::find(bytes, b"CA[")? + 3..];
    Some(&rest[..memchr::memchr(b']', rest)?])
}

/// Reads every game, or only one. An error names its line.
pub fn read(text: &str, only: Option<usize>) -> Result<Games> {
    let mut games = Collection::new(only);
    let mut reader = Reader { text, at: 0, fault_at: 0 };
    // Mail headers and the like may stand around the games.
    while let Some(start) = reader.next_game() {
        reader.at = start;
        let mut game = reader;
        reader.skip_game().map_err(|error| at_line(error, text, reader.fault_at))?;
        games.add(|wants_line| match game.game() {
            Err(error) if wants_line => Err(at_line(error, text, game.fault_at)),
            result => result,
        })?;
    }
    games.finish()
}

enum Token<'a> {
    Open,
    Close,
    Node(Vec<Property<'a>>),
}

struct Property<'a> {
    at: usize,
    name: Cow<'a, str>,
    /// The values as the file has them, not yet unescaped.
    values: Vec<&'a str>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    at: usize,
    /// Where the current token or property begins. An error names the line of this byte.
    fault_at: usize,
}

impl<'a> Reader<'a> {
    fn next_game(&self) -> Option<usize> {
        let rest = &self.text[self.at..];
        let mut opens = rest.match_indices('(').map(|(index, _)| index);
        opens.find(|index| rest[index + 1..].trim_start().starts_with(';')).map(|i| self.at + i)
    }

    /// Checks a game's syntax, and goes past it.
    fn skip_game(&mut self) -> Result<()> {
        let mut open = 0_usize;
        loop {
            match self.token()? {
                Token::Open => open += 1,
                Token::Close if open == 1 => break,
                Token::Close => open -= 1,
                Token::Node(_) => {}
            }
        }
        let rest = self.rest();
        self.fault_at = self.at;
        ensure!(!rest.starts_with([';', ')']), "a \")\" too many has ended the game before this");
        Ok(())
    }

    fn game(&mut self) -> Result<Tree> {
        let (Token::Open, Token::Node(root)) = (self.token()?, self.token()?) else {
            bail!("a game must begin with \"(;\"");
        };
        let mut builder = Builder::new(self.size(&root)?, None);
        self.add_node(&mut builder, &root, true)?;
        let mut branch_depths = Vec::new();
        loop {
            match self.token()? {
                Token::Open => branch_depths.push(builder.depth()),
                Token::Node(properties) => self.add_node(&mut builder, &properties, false)?,
                Token::Close => match branch_depths.pop() {
                    Some(depth) => builder.back_to(depth),
                    None => return Ok(builder.tree),
                },
            }
        }
    }

    fn size(&mut self, root: &[Property]) -> Result<u8> {
        let Some(size) = root.iter().find(|property| property.name == "SZ") else {
            return Ok(CLASSIC_SIZE);
        };
        self.fault_at = size.at;
        let value = size.values[0];
        let (width, height) = value.split_once(':').unwrap_or((value, value));
        let sides = parse_number(width).zip(parse_number(height));
        let (width, height) =
            sides.with_context(|| format!("{:?} is not a board size", excerpt(value)))?;
        check_size(width, height)
    }

    /// Adds a node's set-up and then its move. A node that says nothing is dropped.
    fn add_node(&mut self, builder: &mut Builder, node: &[Property], is_root: bool) -> Result<()> {
        let mut edits = Edits::default();
        let mut note = Note::default();
        let mut played = None;
        for property in node {
            self.fault_at = property.at;
            let name = property.name.as_ref();
            let size = builder.tree.size;
            let result = match name {
                "B" | "W" if played.is_some() => Err(anyhow!("a second move in one node")),
                "B" | "W" => read_move(property, size).map(|step| played = Some((step, property))),
                "AB" | "AW" | "AE" | "PL" => read_edits(property, size, &mut edits),
                "RU" if is_root && rule_named(property.values[0]).is_some() => {
                    builder.tree.rule = rule_named(property.values[0]);
                    Ok(())
                }
                _ => {
                    read_note(property, size, &mut note);
                    Ok(())
                }
            };
            result.with_context(|| quote(property))?;
        }
        let has_note = note != Note::default();
        if is_root {
            builder.set_up_root(edits)?;
        } else if edits != Edits::default() || (has_note && played.is_none()) {
            builder.add(Step::SetUp(edits.into()))?;
        }
        if let Some((step, property)) = played {
            self.fault_at = property.at;
            builder.add(step).with_context(|| quote(property))?;
        }
        if has_note {
            let node = if is_root { ROOT } else { builder.node() };
            *builder.tree.note_mut(node) = note;
        }
        Ok(())
    }

    /// Goes past white space, and returns what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn token(&mut self) -> Result<Token<'a>> {
        let rest = self.rest();
        self.fault_at = if rest.is_empty() { self.text.trim_end().len() } else { self.at };
        let token = match rest.bytes().next() {
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => {
                self.at += 1;
                let mut properties = Vec::new();
                while let Some(property) = self.property()? {
                    properties.push(property);
                }
                return Ok(Token::Node(properties));
            }
            Some(_) => bail!("expected \";\", \"(\" or \")\", found {:?}", excerpt(rest)),
            None => bail!("the file ends before the game's closing \")\""),
        };
        self.at += 1;
        Ok(token)
    }

    fn property(&mut self) -> Result<Option<Property<'a>>> {
        let rest = self.rest();
        let name = &rest[..rest.bytes().take_while(u8::is_ascii_alphanumeric).count()];
        if name.is_empty() {
            return Ok(None);
        }
        let at = self.at;
        let mut values = Vec::new();
        self.fault_at = at;
        self.at += name.len();
        while let Some(rest) = self.rest().strip_prefix('[') {
            let mut escaped = false;
            let end = rest.bytes().position(|byte| {
                let ends = byte == b']' && !escaped;
                escaped = byte == b'\\' && !escaped;
                ends
            });
            let end = end.with_context(|| format!("{}[ has no closing \"]\"", excerpt(name)))?;
            values.push(&rest[..end]);
            self.at += end + 2;
        }
        ensure!(!values.is_empty(), "expected a value in [ ] after {:?}", excerpt(name));
        Ok(Some(Property { at, name: short_name(name), values }))
    }
}

/// Old files spell a name out around its capitals, as in `AddBlack`.
fn short_name(name: &str) -> Cow<'_, str> {
    if !name.contains(char::is_lowercase) {
        name.into()
    } else if name.contains(char::is_uppercase) {
        name.replace(char::is_lowercase, "").into()
    } else {
        name.to_uppercase().into()
    }
}

fn quote(property: &Property) -> String {
    format!("{}[{}]", excerpt(&property.name), excerpt(property.values[0]).escape_debug())
}

fn rule_named(name: &str) -> Option<Rule> {
    let name = name.to_lowercase();
    let words = [
        ("free", Rule::Freestyle),
        ("renju", Rule::Renju),
        ("standard", Rule::Standard),
        ("rif", Rule::Renju),
        ("yamaguchi", Rule::Renju),
        ("soosyrv", Rule::Renju),
        ("taraguchi", Rule::Renju),
    ];
    words.into_iter().find(|(word, _)| name.contains(word)).map(|(_, rule)| rule)
}

fn point(value: &str, size: u8) -> Result<Point> {
    let index = |letter: u8| letter.to_ascii_lowercase() - b'a';
    match *value.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            ensure!(index(x).max(index(y)) < size, "off the {size}x{size} board");
            Ok((index(x), index(y)))
        }
        _ => bail!("not a point: expected two letters, such as hh"),
    }
}

fn read_move(property: &Property, size: u8) -> Result<Step> {
    let stone = if property.name == "B" { Stone::Black } else { Stone::White };
    let value = property.values[0].trim();
    if value.is_empty() || (value.eq_ignore_ascii_case("tt") && size <= LARGEST_WITH_TT_PASS) {
        return Ok(Step::Pass(stone));
    }
    Ok(Step::Place(stone, point(value, size)?))
}

fn read_edits(property: &Property, size: u8, edits: &mut Edits) -> Result<()> {
    let stone = match (property.name.as_ref(), property.values[0].trim()) {
        ("AB", _) | ("PL", "B" | "b" | "1") => Some(Stone::Black),
        ("AW", _) | ("PL", "W" | "w" | "2") => Some(Stone::White),
        ("PL", _) => bail!("expected B or W"),
        _ => None,
    };
    if property.name == "PL" {
        edits.turn = stone;
        return Ok(());
    }
    for value in property.values.iter().filter(|value| !value.trim().is_empty()) {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (left, top) = point(from, size)?;
        let (right, bottom) = point(to, size)?;
        for point in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
            let is_new = edits.points.iter().all(|&(edited, _)| edited != point);
            ensure!(is_new, "{} is set up twice", letters(point));
            edits.points.push((point, stone));
        }
    }
    Ok(())
}

fn read_note(property: &Property, size: u8, note: &mut Note) {
    let values = property.values.iter().map(|value| unescape(value));
    match property.name.as_ref() {
        "C" => note.comment.extend(values),
        "LB" => note.labels.extend(values.filter_map(|value| {
            let (at, label) = value.split_once(':')?;
            Some((point(at, size).ok()?, label.to_owned()))
        })),
        name if ABOUT_THE_FILE.contains(&name) => {}
        name => note.properties.push((name.to_owned(), values.collect())),
    }
}

/// A backslash keeps the next character as it is, or drops a line break.
fn unescape(value: &str) -> String {
    let value = value.replace("\r\n", "\n").replace('\r', "\n");
    let mut text = String::new();
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
        } else if let Some(escaped) = chars.next()
            && escaped != '\n'
        {
            text.push(escaped);
        }
    }
    text
}

fn colour_letter(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => "B",
        Stone::White => "W",
    }
}

fn letters((x, y): Point) -> String {
    [x, y].map(|index| char::from(b'a' + index)).iter().collect()
}

/// The whole tree, with each variation on a line of its own.
pub fn write(tree: &Tree) -> String {
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{}]", tree.size);
    if let Some(rule) = tree.rule {
        write_property(&mut text, "RU", [rule.name()]);
    }
    let is_one_of_several = |id: NodeId| tree.siblings(id).nth(1).is_some();
    let mut id = ROOT;
    'nodes: loop {
        write_node(&mut text, tree, id);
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

fn write_node(text: &mut String, tree: &Tree, id: NodeId) {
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
        if name != "RU" || id != ROOT || tree.rule.is_none() {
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
        let value = value.as_ref().replace('\\', "\\\\").replace(']', "\\]");
        write!(text, "{name}[{value}]").expect("a string takes any text");
    }
}
