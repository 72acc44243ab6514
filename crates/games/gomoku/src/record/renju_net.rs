//! renju.net's database of games, in XML. Its files end in `.rif` or `.xml`.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, ensure};
use fangkuai_gomoku_engine::{Rule, Stone};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::builder::{Builder, at_line, excerpt};
use super::collection::{Collection, Games};
use super::tree::{ROOT, Step, Tree};
use crate::notation::point_from_letters;

const SIZE: u8 = 15;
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

/// Reads every game, or only one. An error names its line.
pub fn read(text: &str, only: Option<usize>) -> Result<Games> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut tables = Tables::default();
    let mut games = Collection::new(only);
    let mut game = None::<Game>;
    let mut open_elements = 0_usize;
    loop {
        let at = reader.buffer_position() as usize;
        let fault = |error| at_line(error, text, at);
        match reader.read_event().map_err(|error| fault(anyhow!("{error}")))? {
            Event::Start(tag) => match (tag.name().as_ref(), &mut game) {
                (b"move" | b"info", Some(game)) => {
                    game.read_child(&mut reader, &tag).map_err(fault)?
                }
                (name, _) => {
                    open_elements += 1;
                    let attributes = attributes(&tag);
                    if name == b"game" {
                        game = Some(Game { attributes, ..Game::default() });
                    } else {
                        tables.add(name, attributes);
                    }
                }
            },
            Event::End(tag) => {
                open_elements = open_elements.saturating_sub(1);
                if tag.name().as_ref() == b"game"
                    && let Some(game) = game.take()
                {
                    games.add(|wants_line| match game.to_tree(&tables) {
                        Err(error) if wants_line => Err(at_line(error, text, game.moves_at)),
                        result => result,
                    })?;
                }
            }
            Event::Eof if open_elements > 0 => {
                let error = anyhow!("the file ends before its closing tags");
                return Err(at_line(error, text, text.trim_end().len()));
            }
            Event::Eof => return games.finish(),
            _ => {}
        }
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
                self.players.insert(id, format!("{name} {}", take("surname")));
            }
            b"tournament" => {
                self.tournaments.insert(id, name);
            }
            b"rule" if name.to_lowercase().contains("gomoku") => {
                self.rules.insert(id, Rule::Standard);
            }
            _ => {}
        }
    }
}

impl Game {
    fn read_child(&mut self, reader: &mut Reader<&[u8]>, tag: &BytesStart) -> Result<()> {
        let at = reader.buffer_position() as usize;
        let text = unescape(&reader.read_text(tag.name()).map_err(|error| anyhow!("{error}"))?);
        if tag.name().as_ref() == b"move" {
            self.moves = text;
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
