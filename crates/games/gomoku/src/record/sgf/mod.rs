//! SGF, the Smart Game Format, with variations, set-up stones, comments and labels.
//!
//! The parser is our own, because the SGF crates name no line in errors and recurse once a move.

mod syntax;
mod write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use fangkuai_gomoku_engine::{Point, Stone};

use self::syntax::{Property, Reader, Token};
use self::write::letters;
pub use self::write::{stored_size, write, write_under};
use super::builder::{Builder, at_line, check_size, excerpt};
use super::collection::{Collection, MOST_CAREFUL_RETRIES};
use super::tree::{Edits, Note, ROOT, Step, Tree, rule_named};
use crate::board::CLASSIC_SIZE;
use crate::notation::parse_number;

/// Properties that describe the file and not the game. Saving writes these anew.
const ABOUT_THE_FILE: [&str; 6] = ["FF", "GM", "CA", "AP", "SZ", "ST"];
/// Up to this size, `tt` is a pass and not a point.
const LARGEST_WITH_TT_PASS: u8 = 19;

/// Gives every game of a file to the collection. An error names its line.
pub fn read(text: &str, games: &mut Collection) {
    // The places where games surely begin are looked for once a damaged game is met.
    let mut marked: Option<Vec<usize>> = None;
    let next_marked = |marked: &[usize], after: usize| {
        marked.get(marked.partition_point(|&at| at <= after)).copied()
    };
    let (mut at, mut damaged) = (0, 0);
    // Mail headers and the like may stand around the games.
    while let Some(start) = syntax::openings(text, at).next() {
        let mut end = marked.as_ref().and_then(|marked| next_marked(marked, start));
        if end.is_none() && damaged > MOST_CAREFUL_RETRIES {
            end = Some(syntax::end_by_brackets(text, start));
        }
        let text_of_game = &text[..end.unwrap_or(text.len())];
        let mut reader = Reader { text: text_of_game, at: start, fault_at: start };
        let mut game = GameReader { reader, is_stored: false };
        if let Err(error) = reader.skip_game() {
            games.add(|wants_line| {
                Err(if wants_line { at_line(error, text, reader.fault_at) } else { error })
            });
            damaged += 1;
            let marked = marked.get_or_insert_with(|| syntax::marked_games(text));
            at = match next_marked(marked, start) {
                Some(next) => next,
                None if marked.last() == Some(&start) => text.len(),
                None => syntax::end_by_brackets(text, start),
            };
        } else {
            games.add(|wants_line| match game.game() {
                Err(error) if wants_line => Err(at_line(error, text, game.reader.fault_at)),
                result => result,
            });
            at = reader.at;
        }
    }
}

/// Reads the one tree that a setup holds. It was accepted once, so no doubt refuses it now.
pub fn read_stored(text: &str) -> Result<Tree> {
    let mut game = GameReader { reader: Reader { text, at: 0, fault_at: 0 }, is_stored: true };
    game.game().map_err(|error| at_line(error, text, game.reader.fault_at))
}

struct GameReader<'a> {
    reader: Reader<'a>,
    is_stored: bool,
}

impl GameReader<'_> {
    fn game(&mut self) -> Result<Tree> {
        let (Token::Open, Token::Node(root)) = (self.reader.token()?, self.reader.token()?) else {
            bail!("a game must begin with \"(;\"");
        };
        let mut builder = Builder::new(self.size(&root)?, None);
        if self.is_stored {
            builder.widen_limits();
        }
        self.add_node(&mut builder, &root, true)?;
        let mut branch_depths = Vec::new();
        loop {
            match self.reader.token()? {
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
        self.reader.fault_at = size.at;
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
            self.reader.fault_at = property.at;
            let name = property.name.as_ref();
            let size = builder.tree.size;
            let result = match name {
                "B" | "W" if property.values.len() > 1 => Err(anyhow!("a second move in one node")),
                "B" | "W" if is_resignation(property) => {
                    note_resignation(&mut builder.tree, name);
                    Ok(())
                }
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
            self.reader.fault_at = property.at;
            builder.add(step).with_context(|| quote(property))?;
        }
        if has_note {
            let node = if is_root { ROOT } else { builder.node() };
            *builder.tree.note_mut(node) = note;
        }
        Ok(())
    }
}

fn quote(property: &Property) -> String {
    format!("{}[{}]", excerpt(&property.name), excerpt(property.values[0]).escape_debug())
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
    let is_tt_pass = value.eq_ignore_ascii_case("tt") && size <= LARGEST_WITH_TT_PASS;
    if value.is_empty() || value.eq_ignore_ascii_case("pass") || is_tt_pass {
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

/// Some servers write a resignation as a move.
fn is_resignation(property: &Property) -> bool {
    property.values[0].trim().eq_ignore_ascii_case("resign")
}

/// Makes a resignation the game's result, unless that is given.
fn note_resignation(tree: &mut Tree, loser: &str) {
    let properties = &mut tree.note_mut(ROOT).properties;
    if properties.iter().all(|(name, _)| name != "RE") {
        let result = if loser == "B" { "W+R" } else { "B+R" };
        properties.push(("RE".to_owned(), vec![result.to_owned()]));
    }
}
