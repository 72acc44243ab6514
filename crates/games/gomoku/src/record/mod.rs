//! Game files: which format a file has, and what it holds.

pub mod book;
mod builder;
mod collection;
mod game;
mod pos;
pub mod position;
pub mod psq;
mod renju_net;
mod renlib;
pub mod sgf;
#[cfg(test)]
mod tests;
mod text;
pub mod tree;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, WINDOWS_1252};
use fangkuai_gomoku_engine::Rule;
use fangkuai_kit::{GivenFile, decode, has_extension};

use self::collection::Collection;
pub use self::collection::Games;
pub use self::game::Record;
use self::tree::Tree;
use crate::problem::Book;

/// renju.net's whole database is the largest file that players bring.
pub const MAX_BYTES: u64 = 128 << 20;
const MAX_BYTES_OF_ONE_GAME: usize = 1 << 20;
pub const EXTENSIONS: &[&str] = &["psq", "sgf", "xml", "rif", "lib", "pos", "txt"];
/// A format is told by so many of a file's first bytes.
const START_BYTES: usize = 256;

pub enum Contents {
    /// From `.psq`, `.pos` or position text.
    Game(Record),
    /// From the formats that can hold variations, comments or several games.
    Variations(Games),
}

/// What a file may leave unsaid, and which of its games to read.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub rule: Rule,
    pub encoding: Option<&'static Encoding>,
    /// The only game to read, counting from 1.
    pub game: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Psq,
    Pos,
    Position,
    Sgf,
    RenjuNet,
    RenLib,
}

impl Format {
    /// Tells the format by the file's first bytes, or else by its extension.
    fn of(name: &str, bytes: &[u8]) -> Format {
        let start = start_of(bytes);
        if has_extension(name, &["pos"]) && !start.starts_with(psq::HEADER_WORD) {
            // Its first byte is a number, which may look like any other format's.
            return Format::Pos;
        } else if bytes.starts_with(renlib::MAGIC) {
            return Format::RenLib;
        } else if start.starts_with(psq::HEADER_WORD) {
            return Format::Psq;
        } else if start.starts_with('(') {
            return Format::Sgf;
        } else if start.starts_with('<') {
            return Format::RenjuNet;
        }
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        match extension.as_str() {
            "lib" => Format::RenLib,
            "sgf" => Format::Sgf,
            "xml" | "rif" => Format::RenjuNet,
            "txt" => Format::Position,
            _ => Format::Psq,
        }
    }
}

/// A file's first characters in small letters, to tell its format by. Only their ASCII counts.
fn start_of(bytes: &[u8]) -> String {
    let start = &bytes[..bytes.len().min(START_BYTES)];
    // The cut may fall within a character, which has up to four bytes.
    let mut cuts = (start.len().saturating_sub(3)..=start.len()).rev();
    let text = cuts.find_map(|end| decode(&start[..end], Some(WINDOWS_1252)).ok());
    text.unwrap_or_default().trim_start().to_lowercase()
}

/// Whether a file is surely a game, by its name and first bytes.
pub fn recognises(file: &GivenFile) -> bool {
    let start = start_of(&file.bytes);
    if has_extension(&file.name, &["psq", "pos", "sgf", "rif", "lib"])
        || file.bytes.starts_with(renlib::MAGIC)
        || start.starts_with(psq::HEADER_WORD)
    {
        return true;
    }
    if let Some(rest) = start.strip_prefix('(') {
        return rest.trim_start().starts_with(';') && rest.contains('[');
    }
    if start.starts_with('<') {
        return start.contains("<database") || start.contains("<game");
    }
    // The last move of a long text may be cut in two.
    let is_cut = file.bytes.len() >= START_BYTES;
    let end = start.rfind(char::is_alphabetic).filter(|_| is_cut).unwrap_or(start.len());
    position::read(&start[..end], Rule::Freestyle).is_ok_and(|record| !record.moves.is_empty())
}

/// Reads a file of any of the formats. An error names its line or offset, and the cause.
pub fn read(name: &str, bytes: &[u8], options: Options) -> Result<Contents> {
    let Options { rule, encoding, game } = options;
    let format = Format::of(name, bytes);
    if !matches!(format, Format::Sgf | Format::RenjuNet) {
        ensure!(game.is_none_or(|game| game == 1), "the file holds only one game");
    }
    let mut games = Collection::new(game, |tree| sgf::stored_size(&sgf::write(tree)));
    match format {
        Format::Psq | Format::Position if bytes.len() > MAX_BYTES_OF_ONE_GAME => {
            bail!("larger than the limit of {} KiB", MAX_BYTES_OF_ONE_GAME >> 10)
        }
        Format::Psq => return psq::read(&text::of_psq(bytes, encoding)?, rule).map(Contents::Game),
        Format::Pos => return pos::read(bytes, rule).map(Contents::Game),
        Format::Position => {
            let text = text::decoded(bytes, encoding)?;
            ensure!(!text.trim().is_empty(), "line 1: the file holds no moves");
            return position::read(&text, rule).map(Contents::Game);
        }
        Format::Sgf => sgf::read(&text::of_sgf(bytes, encoding)?, &mut games),
        Format::RenjuNet => renju_net::read(&text::of_xml(bytes, encoding)?, &mut games),
        Format::RenLib => games.add(|_| renlib::read(bytes, encoding)),
    }
    games.finish(rule).map(Contents::Variations)
}

/// The tree of any file, in which a game is the only line.
pub fn read_tree(name: &str, bytes: &[u8], options: Options) -> Result<Games> {
    match read(name, bytes, options)? {
        Contents::Variations(games) => Ok(games),
        Contents::Game(record) => {
            let mut tree = Tree::new(record.size, None);
            tree.follow_game(&record.points());
            Ok(Games { tree, warning: None })
        }
    }
}

/// The problems of a file, under the rule that it names or else freestyle.
pub fn read_book(name: &str, bytes: &[u8]) -> Result<Book> {
    let tree = read_tree(name, bytes, Options::default())?.tree;
    book::read(name, &tree, tree.rule.unwrap_or_default(), true)
}
