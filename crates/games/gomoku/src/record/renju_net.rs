//! renju.net's database of games, in XML. Its files end in `.rif` or `.xml`.

use std::collections::HashMap;

use anyhow::{Context, Error, Result, anyhow, ensure};
use fangkuai_gomoku_engine::{Rule, Stone};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::builder::{Builder, at_line, excerpt};
use super::collection::{Collection, MOST_CAREFUL_RETRIES};
use super::tree::{ROOT, Step, Tree};
use crate::notation::point_from_letters;

const SIZE: u8 = 15;
/// Every game gets its own copy of its players' and tournament's names, so these are cut short.
const LONGEST_NAME: usize = 120;
const PASSES: [&str; 3] = ["-", "--", "pass"];

type Attributes = HashMap<String, String>;

/// The tables that come before the games, by `id`.
#[derive(Default)]
struct Tables {
    players: HashMap<String, String>,
    tournaments: HashMap<String, String>,
    rules: HashMap<String, Rule>,
}

/// A `<game>` that is being read.
#[derive(Default)]
struct Game {
    attributes: Attributes,
    moves: String,
    moves_at: usize,
    info: String,
}

/// Gives every game of a file to the collection. An error names its line.
pub fn read(text: &str, games: &mut Collection) {
    let mut database = Database { text, tables: Tables::default(), game: None, games };
    let mut start = 0;
    for faults in 0.. {
        let mut reader = Reader::from_str(&text[start..]);
        let Err((at, error)) = database.read_from(&mut reader, start) else { return };
        if database.game.take().is_some() {
            let cause = |wants_line| if wants_line { at_line(error, text, at) } else { error };
            database.games.add(|wants_line| Err(cause(wants_line)));
        } else {
            database.games.add_damage(|| at_line(error, text, at));
        }
        let reached = start + reader.buffer_position() as usize;
        let from = if faults < MOST_CAREFUL_RETRIES { at + 1 } else { reached.max(at + 1) };
        let from = from.min(text.len());
        let Some(next) = memchr::memmem::find(&text.as_bytes()[from..], b"<game ") else { return };
        start = from + next;
    }
}

struct Database<'a> {
    text: &'a str,
    tables: Tables,
    game: Option<Game>,
    games: &'a mut Collection,
}

impl Database<'_> {
    /// Reads to the end of the file or to a fault in the XML, which it returns with its offset.
    fn read_from(
        &mut self,
        reader: &mut Reader<&[u8]>,
        start: usize,
    ) -> Result<(), (usize, Error)> {
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().allow_unmatched_ends = start > 0;
        let mut open_elements = 0_usize;
        loop {
            let at = start + reader.buffer_position() as usize;
            match reader.read_event().map_err(|error| (at, anyhow!("{error}")))? {
                Event::Start(tag) => match (tag.name().as_ref(), &mut self.game) {
                    (b"move" | b"info", Some(game)) => {
                        game.read_child(reader, &tag, at).map_err(|error| (at, error))?
                    }
                    (b"game", _) => {
                        open_elements += 1;
                        self.end_game();
                        self.game = Some(Game { attributes: attributes(&tag), ..Game::default() });
                    }
                    (name, _) => {
                        open_elements += 1;
                        self.tables.add(name, attributes(&tag));
                    }
                },
                Event::End(tag) => {
                    open_elements = open_elements.saturating_sub(1);
                    if tag.name().as_ref() == b"game" {
                        self.end_game();
                    }
                }
                Event::Eof if open_elements > 0 => {
                    let end = self.text.trim_end().len();
                    return Err((end, anyhow!("the file ends before its closing tags")));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn end_game(&mut self) {
        let Some(game) = self.game.take() else { return };
        self.games.add(|wants_line| match game.to_tree(&self.tables) {
            Err(error) if wants_line => Err(at_line(error, self.text, game.moves_at)),
            result => result,
        });
    }
}

fn shortened(name: String) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}...", &name[..end]),
        None => name,
    }
}

/// The database has names with a bare `&`, which are kept as they are.
fn unescape(raw: &[u8]) -> String {
    let raw = String::from_utf8_lossy(raw);
    quick_xml::escape::unescape(&raw).unwrap_or(raw.clone()).trim().to_owned()
}

fn attributes(tag: &BytesStart) -> Attributes {
    let mut all = tag.attributes();
    let pairs = all.with_checks(false).flatten();
    pairs.map(|pair| (unescape(pair.key.as_ref()), unescape(&pair.value))).collect()
}

impl Tables {
    fn add(&mut self, element: &[u8], mut attributes: Attributes) {
        let mut take = |name: &str| attributes.remove(name).unwrap_or_default();
        let id = take("id");
        let name = take("name");
        match element {
            b"player" => {
                self.players.insert(id, shortened(format!("{name} {}", take("surname"))));
            }
            b"tournament" => {
                self.tournaments.insert(id, shortened(name));
            }
            b"rule" if name.to_lowercase().contains("gomoku") => {
                self.rules.insert(id, Rule::Standard);
            }
            _ => {}
        }
    }
}

impl Game {
    fn read_child(
        &mut self,
        reader: &mut Reader<&[u8]>,
        tag: &BytesStart,
        at: usize,
    ) -> Result<()> {
        let text = unescape(&reader.read_text(tag.name()).map_err(|error| anyhow!("{error}"))?);
        if tag.name().as_ref() == b"move" {
            self.moves.push(' ');
            self.moves.push_str(&text);
            self.moves_at = at;
        } else {
            self.info = text;
        }
        Ok(())
    }

    fn to_tree(&self, tables: &Tables) -> Result<Tree> {
        let attribute = |name: &str| self.attributes.get(name).map_or("", String::as_str);
        let rule = tables.rules.get(attribute("rule")).copied().unwrap_or(Rule::Renju);
        let mut builder = Builder::new(SIZE, Some(rule));
        for (index, word) in self.moves.split_whitespace().enumerate() {
            let step = step(word, Stone::after(index)).and_then(|step| builder.add(step));
            step.with_context(|| format!("move {} {:?}", index + 1, excerpt(word)))?;
        }
        let result = match attribute("bresult") {
            "1" => Some("B+"),
            "0" => Some("W+"),
            "0.5" => Some("Draw"),
            _ => None,
        };
        let facts = [
            ("PB", tables.players.get(attribute("black")).map(|name| name.trim())),
            ("PW", tables.players.get(attribute("white")).map(|name| name.trim())),
            ("RE", result),
            ("EV", tables.tournaments.get(attribute("tournament")).map(String::as_str)),
        ];
        let note = builder.tree.note_mut(ROOT);
        for (name, value) in facts {
            if let Some(value) = value {
                note.properties.push((name.to_owned(), vec![value.to_owned()]));
            }
        }
        note.comment = self.info.clone();
        Ok(builder.tree)
    }
}

fn step(word: &str, stone: Stone) -> Result<Step> {
    if let Some(point) = point_from_letters(word, SIZE) {
        return Ok(Step::Place(stone, point));
    }
    let is_pass = PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(word));
    ensure!(is_pass, "not a point: expected a letter and a number, such as h8");
    Ok(Step::Pass(stone))
}
