//! `.pos`, of older renju programs: a byte for the number of moves, then a byte for each, on 15×15.

use anyhow::{Context, Result, ensure};
use fangkuai_gomoku_engine::Rule;

use super::game::{Record, place};
use crate::board::Board;

const SIZE: u8 = 15;

/// Reads a game that was played under `rule`. An error names its offset.
pub fn read(bytes: &[u8], rule: Rule) -> Result<Record> {
    let (&count, codes) = bytes.split_first().context("offset 0: the file is empty")?;
    ensure!(
        usize::from(count) == codes.len(),
        "offset 0: the file announces {count} moves, and holds {}",
        codes.len()
    );
    let mut board = Board::new(SIZE, rule);
    let mut moves = Vec::new();
    for (offset, &code) in (1..).zip(codes) {
        // The points are numbered column by column, from the top left.
        let point = (code / SIZE, code % SIZE);
        place(&mut board, point).with_context(|| format!("offset {offset}"))?;
        moves.push((point, 0));
    }
    Ok(Record { size: SIZE, moves })
}
