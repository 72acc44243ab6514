//! Game files: which format a file has, and what it holds.

mod builder;
mod collection;
mod game;
pub mod position;
pub mod psq;
mod renju_net;
mod renlib;
pub mod sgf;
#[cfg(test)]
mod tests;
pub mod tree;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use fangkuai_gomoku_engine::Rule;

pub use self::collection::Games;
pub use self::game::Record;

/// renju.net's whole database is the largest file that players bring.
pub const MAX_BYTES: u64 = 128 << 20;
const MAX_BYTES_OF_ONE_GAME: usize = 1 << 20;
pub const EXTENSIONS: &[&str] = &["psq", "sgf", "xml", "rif", "lib", "txt"];

pub enum Contents {
    /// From `.psq` or position text.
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
    Position,
    Sgf,
    RenjuNet,
    RenLib,
}

impl Format {
    /// Tells the format by the file's first bytes, or else by its extension.
    fn of(name: &str, bytes: &[u8]) -> Format {
        let start = UTF_8.decode(&bytes[..bytes.len().min(256)]).0.trim_start().to_lowercase();
        if bytes.starts_with(renlib::MAGIC) {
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

/// Reads a file of any of the formats. An error names its line or offset, and the cause.
pub fn read(name: &str, bytes: &[u8], options: Options) -> Result<Contents> {
    let format = Format::of(name, bytes);
    let declared = if format == Format::Sgf { sgf::declared_encoding(bytes) } else { None };
    let encoding = options.encoding.or(declared.and_then(Encoding::for_label)).unwrap_or(UTF_8);
    let text = || {
        let (text, _encoding, _had_errors) = encoding.decode(bytes);
        text
    };
    if !matches!(format, Format::Sgf | Format::RenjuNet) {
        ensure!(options.game.is_none_or(|game| game == 1), "the file holds only one game");
    }
    Ok(match format {
        Format::Psq | Format::Position if bytes.len() > MAX_BYTES_OF_ONE_GAME => {
            bail!("larger than the limit of {} KiB", MAX_BYTES_OF_ONE_GAME >> 10)
        }
        Format::Psq => Contents::Game(psq::read(&text(), options.rule)?),
        Format::Position if text().trim().is_empty() => bail!("line 1: the file holds no moves"),
        Format::Position => Contents::Game(position::read(&text(), options.rule)?),
        Format::Sgf => Contents::Variations(sgf::read(&text(), options.game)?),
        Format::RenjuNet => Contents::Variations(renju_net::read(&text(), options.game)?),
        Format::RenLib => {
            Contents::Variations(Games { tree: renlib::read(bytes, encoding)?, warning: None })
        }
    })
}
