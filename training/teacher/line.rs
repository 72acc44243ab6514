//! A line of play in which forced moves make themselves.

use fangkuai::internal::engine::{Cell, Position, Rule, Stone, is_allowed, win_by_fours};

use super::card::Card;
use crate::selfplay::SIZE;

/// The certain end of a game: who wins, after how many more moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub winner: Stone,
    pub plies: usize,
}

pub struct Line {
    position: Position,
    moves: Vec<Cell>,
}

impl Line {
    pub fn new(rule: Rule) -> Line {
        Line { position: Position::new(SIZE, rule), moves: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn side(&self) -> Stone {
        Stone::after(self.moves.len())
    }

    pub fn card(&mut self) -> Card {
        let side = self.side();
        Card::of(&mut self.position, side)
    }

    /// Makes a move, and the blocks of fours that follow from it.
    pub fn play(&mut self, cell: Cell) {
        let mut next = Some(cell);
        while let Some(cell) = next {
            let mover = self.side();
            self.position.place(cell, mover);
            self.moves.push(cell);
            let can_win = !self.position.threats(mover.other()).fives.is_empty();
            let block = self.position.threats(mover).fives.first().filter(|_| !can_win);
            next = block.filter(|&block| is_allowed(&self.position, block, mover.other()));
        }
    }

    /// Takes moves back until so many are left.
    pub fn shorten(&mut self, length: usize) {
        for (ply, cell) in self.moves.drain(length..).enumerate().rev() {
            self.position.remove(cell, Stone::after(length + ply));
        }
    }

    /// How the game ends, if fives and fours decide it.
    pub fn ending(&mut self) -> Option<Ending> {
        let side = self.side();
        if !self.position.threats(side).fives.is_empty() {
            Some(Ending { winner: side, plies: 1 })
        } else if !self.position.threats(side.other()).fives.is_empty() {
            Some(Ending { winner: side.other(), plies: 2 })
        } else {
            let win = win_by_fours(&mut self.position, side)?;
            Some(Ending { winner: side, plies: win.plies as usize })
        }
    }
}
