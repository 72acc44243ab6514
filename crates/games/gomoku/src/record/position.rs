//! A position as the text of its moves, `h8i9j10`. Another size than 15 comes first: `20x20 k10`.

use anyhow::{Context, Result, ensure};
use fangkuai_gomoku_engine::{Point, Rule};
use fangkuai_kit::unicode::{Form, normalized};

use super::builder::{check_size, excerpt};
use super::game::{Record, place};
use crate::board::{Board, CLASSIC_SIZE};
use crate::notation::{Notation, parse_number, point_from_letters};

/// Reads moves in either letter case, with or without spaces or commas between them. An error
/// names its move.
pub fn read(text: &str, rule: Rule) -> Result<Record> {
    read_on(CLASSIC_SIZE, text, rule)
}

/// Like [`read`], but on a board of `usual_size` unless the text names another.
pub fn read_on(usual_size: u8, text: &str, rule: Rule) -> Result<Record> {
    let text = normalized(text, Form::Compatible).to_ascii_lowercase();
    let (size, mut rest) = split_size(text.trim_start(), usual_size)?;
    let mut board = Board::new(size, rule);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ",;、".contains(c));
        let Some(first) = rest.chars().next() else { break };
        let after = rest[first.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
        let name = &rest[..rest.len() - after.len()];
        let number = board.moves().len() + 1;
        let point = point_from_letters(name, size).with_context(|| {
            format!("move {number}: expected a point such as h8, found {:?}", excerpt(rest))
        })?;
        let corner = Notation::Letters.name((size - 1, 0), size);
        let name = excerpt(name);
        ensure!(board.contains(point), "move {number} ({name}): off the board, a1 to {corner}");
        place(&mut board, point).with_context(|| format!("move {number} ({name})"))?;
        rest = after;
    }
    Ok(Record { size, moves: board.moves().iter().map(|&point| (point, 0)).collect() })
}

fn split_size(text: &str, usual_size: u8) -> Result<(u8, &str)> {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    match word.split_once('x').and_then(|(w, h)| parse_number(w).zip(parse_number(h))) {
        Some((width, height)) => Ok((check_size(width, height)?, rest)),
        None => Ok((usual_size, text)),
    }
}

pub fn moves(record: &Record) -> String {
    let name = |point: Point| Notation::Letters.name(point, record.size);
    record.points().into_iter().map(name).collect()
}

/// Other programs expect small letters.
pub fn write(record: &Record) -> String {
    let moves = moves(record).to_lowercase();
    match record.size {
        CLASSIC_SIZE => format!("{moves}\n"),
        size => format!("{size}x{size} {moves}\n"),
    }
}
