//! RenLib's `.lib`: a tree of renju variations on 15×15, two bytes a move, depth first.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use fangkuai_gomoku_engine::{Rule, Stone};

use super::builder::Builder;
use super::text::decoded;
use super::tree::{ROOT, Step, Tree};
use crate::notation::Notation;

pub const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
const NEWEST_MAJOR_VERSION: u8 = 3;
const SIZE: u8 = 15;
/// A point is 16 × row + column + 1, from the top left. The oldest files have no header, and
/// begin with the centre.
const CENTRE: u8 = 0x78;
/// This code stands for the root if it comes first, and otherwise for a pass.
const NO_POINT: u8 = 0;

/// The flags in a move's second byte.
const HAS_SIBLING: u8 = 0x80;
const ENDS_LINE: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const HAS_MORE_FLAGS: u8 = 0x01;
/// This flag is in the second of the two bytes that `HAS_MORE_FLAGS` announces.
const HAS_LABEL: u8 = 0x01;
/// Stands between a comment's first line and its others.
const END_OF_HEADLINE: char = '\u{8}';

/// Reads a library, whose comments do not name their encoding. An error names its offset.
pub fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Tree> {
    let start = header_length(bytes).context("offset 0")?;
    let builder = Builder::new(SIZE, Some(Rule::Renju));
    let mut reader = Reader { bytes, at: start, encoding, builder, branch_depths: Vec::new() };
    while reader.at < bytes.len() && !matches!(bytes[reader.at..], [b'\n'] | [b'\r', b'\n']) {
        let at = reader.at;
        reader.read_move(at == start).with_context(|| format!("offset {at}"))?;
    }
    Ok(reader.builder.tree)
}

fn header_length(bytes: &[u8]) -> Result<usize> {
    if bytes.first() == Some(&CENTRE) {
        return Ok(0);
    }
    ensure!(bytes.starts_with(MAGIC), "not a RenLib library, which begins with \"RenLib\"");
    ensure!(bytes.len() >= HEADER_LENGTH, "the file ends within its header");
    let (major, minor) = (bytes[MAGIC.len()], bytes[MAGIC.len() + 1]);
    ensure!(
        major <= NEWEST_MAJOR_VERSION,
        "the library has version {major}.{minor}, but the newest known is {NEWEST_MAJOR_VERSION}"
    );
    Ok(HEADER_LENGTH)
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    encoding: Option<&'static Encoding>,
    builder: Builder,
    /// Where the variations that are still to come begin.
    branch_depths: Vec<usize>,
}

impl Reader<'_> {
    fn read_move(&mut self, is_first: bool) -> Result<()> {
        let [code, flags] = self.pair()?;
        let has_label = flags & HAS_MORE_FLAGS != 0 && self.pair()?[1] & HAS_LABEL != 0;
        let parent = self.builder.node();
        let depth = self.builder.depth();
        let stone = Stone::after(depth);
        let point = match (code % 16, code / 16) {
            _ if code == NO_POINT => None,
            (column @ 1..=SIZE, row @ ..SIZE) => Some((column - 1, row)),
            _ => bail!("the byte {code:#04x} is no point of the {SIZE}x{SIZE} board"),
        };
        match point {
            Some(point) => (self.builder.add(Step::Place(stone, point)))
                .with_context(|| Notation::Letters.name(point, SIZE))?,
            None if is_first => {}
            None => self.builder.add(Step::Pass(stone))?,
        }
        let node = self.builder.node();
        if flags & (HAS_COMMENT | HAS_OLD_COMMENT) != 0 {
            self.builder.tree.note_mut(node).comment = self.text(flags & HAS_OLD_COMMENT != 0)?;
        }
        // A move's label shows on its point before it is played.
        if has_label {
            let label = self.text(false)?;
            if let Some(point) = point {
                self.builder.tree.note_mut(parent).labels.push((point, label));
            }
        }
        if flags & HAS_SIBLING != 0 && node != ROOT {
            self.branch_depths.push(depth);
        }
        if flags & ENDS_LINE != 0
            && let Some(depth) = self.branch_depths.pop()
        {
            self.builder.back_to(depth);
        }
        Ok(())
    }

    fn pair(&mut self) -> Result<[u8; 2]> {
        let pair = self.bytes[self.at..].first_chunk().context("the file ends within a move")?;
        self.at += 2;
        Ok(*pair)
    }

    /// Text fills whole pairs of bytes. It ends with a zero, or in the old form with a character
    /// whose top bit is set.
    fn text(&mut self, is_old: bool) -> Result<String> {
        let rest = &self.bytes[self.at..];
        let last = rest.iter().position(|&byte| if is_old { byte >= 0x80 } else { byte == 0 });
        let last = last.context("the file ends within a comment")?;
        self.at = self.bytes.len().min(self.at + (last + 1).next_multiple_of(2));
        let mut text = decoded(&rest[..last], self.encoding)?.into_owned();
        if is_old {
            text.push(char::from(rest[last] & 0x7f));
        }
        Ok(text.replace("\r\n", "\n").replace(END_OF_HEADLINE, "\n").trim().to_owned())
    }
}
