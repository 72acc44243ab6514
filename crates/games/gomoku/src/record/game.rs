//! One game's moves, as a round starts from them and as `.psq` and position text hold them.

use anyhow::{Context, Result, anyhow, ensure};
use fangkuai_gomoku_engine::{Diagram, Point, Rule, Stone};
use serde::{Deserialize, Serialize};

use super::builder::check_size;
use crate::board::{Board, CLASSIC_SIZE, Refusal};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub size: u8,
    /// Each move, black first, with the milliseconds that it took.
    pub moves: Vec<(Point, u32)>,
}

impl Default for Record {
    fn default() -> Record {
        Record { size: CLASSIC_SIZE, moves: Vec::new() }
    }
}

impl Record {
    /// A game that leads to a position, with each colour's stones in their order.
    pub fn reaching(diagram: &Diagram) -> Result<Record> {
        const UNREACHABLE: &str = "no game reaches this position with black and white taking turns";
        ensure!(Stone::after(diagram.stones.len()) == diagram.turn, UNREACHABLE);
        let stones_of = |colour| diagram.stones.iter().filter(move |&&(_, stone)| stone == colour);
        let mut black = stones_of(Stone::Black);
        let mut white = stones_of(Stone::White);
        let mut moves = Vec::new();
        for index in 0..diagram.stones.len() {
            let next = match Stone::after(index) {
                Stone::Black => black.next(),
                Stone::White => white.next(),
            };
            let &(point, _) = next.context(UNREACHABLE)?;
            moves.push((point, 0));
        }
        let record = Record { size: diagram.size, moves };
        record.board(diagram.rule)?;
        Ok(record)
    }

    /// The board after the moves, or what is wrong with them.
    pub fn board(&self, rule: Rule) -> Result<Board> {
        let mut board = Board::new(check_size(self.size.into(), self.size.into())?, rule);
        for (number, point) in (1..).zip(self.points()) {
            place(&mut board, point).with_context(|| format!("move {number}"))?;
        }
        Ok(board)
    }

    pub fn points(&self) -> Vec<Point> {
        self.moves.iter().map(|&(point, _)| point).collect()
    }
}

/// Plays a record's move, or says why it cannot be one.
pub fn place(board: &mut Board, point: Point) -> Result<()> {
    board.place_recorded(point).map_err(|refusal| match refusal {
        Refusal::OffBoard => anyhow!("off the board, which runs from 1 to {}", board.size()),
        Refusal::Taken => anyhow!("the point is already taken"),
        Refusal::Forbidden(_) => anyhow!("the point is forbidden"),
        Refusal::AlreadyWon => {
            anyhow!("{} has already won, with five in a row", board.turn().other().name())
        }
    })
}
