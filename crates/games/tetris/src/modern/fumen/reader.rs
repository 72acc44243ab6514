//! A fumen's digits, page by page.
//!
//! The `fumen` crate reads only version 115, and panics on a piece outside the field and on a
//! colour below empty. So fields and pieces are read here, and the crate decodes the comments and
//! leads from one page to the next.

use anyhow::{Context, Result, bail, ensure};
use fumen::CellColor::{self, Empty, Grey, I, J, L, O, S, T, Z};
use fumen::Fumen;

use crate::modern::rules::stack::ROWS;
use crate::piece::{Kind, Piece};

pub const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The colours, in the format's order.
pub const CELLS: [CellColor; 9] = [Empty, I, L, O, Z, T, J, S, Grey];
/// Our facing for each of the format's.
const FACINGS: [usize; 4] = [2, 1, 0, 3];
const RISES: usize = 1;
const MIRRORS: usize = 2;
const HAS_COMMENT: usize = 8;
const DOES_NOT_LOCK: usize = 16;

/// Our sign for a colour.
pub fn sign_of(color: CellColor) -> char {
    b".ILOZTJS#"[color as usize].into()
}

/// One page as it is written.
pub struct Sheet<'a> {
    /// From the floor up, without the piece.
    field: [[CellColor; 10]; 23],
    pub piece: Option<Piece>,
    pub locks: bool,
    comment_digits: &'a str,
}

impl Sheet<'_> {
    pub fn board(&self) -> Vec<String> {
        let rows = self.field.iter().rev().skip_while(|row| **row == [Empty; 10]);
        rows.map(|row| row.iter().copied().map(sign_of).collect()).collect()
    }

    /// The page's own comment, if it has one.
    pub fn comment(&self) -> Option<String> {
        if self.comment_digits.is_empty() {
            return None;
        }
        // These digits stand for an empty page that announces a comment.
        let alone = Fumen::decode(&format!("v115@vhAAgW{}", self.comment_digits)).ok()?;
        alone.pages.into_iter().next()?.comment
    }
}

pub struct Reader<'a> {
    rest: &'a str,
    /// The rows of a page, which has one more below the floor.
    rows: usize,
    number: usize,
    /// How many more pages have no field of their own.
    unchanged_pages: usize,
    /// What the pages so far have led to.
    page: fumen::Page,
}

impl<'a> Reader<'a> {
    pub fn new(digits: &'a str, rows: usize) -> Reader<'a> {
        Reader { rest: digits, rows, number: 0, unchanged_pages: 0, page: fumen::Page::default() }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn sheet(&mut self) -> Result<Sheet<'a>> {
        self.number += 1;
        match self.unchanged_pages {
            0 => self.field()?,
            _ => self.unchanged_pages -= 1,
        }
        // The number holds 8 colours, 4 facings, a cell, and then the flags.
        let number = self.digits(3)?;
        let (color, facing) = (CELLS[number % 8], FACINGS[number / 8 % 4]);
        let (cell, flags) = (number / 32 % self.cells(), number / 32 / self.cells());
        let piece = Kind::from_letter(sign_of(color)).map(|kind| self.piece(kind, facing, cell));
        let start = self.rest;
        if flags & HAS_COMMENT != 0 {
            for _ in 0..self.digits(2)?.div_ceil(4) {
                self.digits(5)?;
            }
        }
        let comment_digits = &start[..start.len() - self.rest.len()];
        let locks = flags & DOES_NOT_LOCK == 0;
        let sheet = Sheet { field: self.page.field, piece, locks, comment_digits };
        if locks {
            self.lock(piece, color, flags);
        }
        Ok(sheet)
    }

    fn cells(&self) -> usize {
        (self.rows + 1) * 10
    }

    /// The format names a piece's place by one of its cells.
    fn piece(&self, kind: Kind, facing: usize, cell: usize) -> Piece {
        let (x_in_box, y_in_box) = match (kind, facing) {
            (Kind::O, _) => (0, 0),
            (Kind::S | Kind::Z, 0) => (1, 0),
            (Kind::I | Kind::S, 1) => (2, 1),
            (Kind::I, 2) => (1, 2),
            (Kind::Z, 3) => (0, 1),
            _ => (1, 1),
        };
        let (x, y) = (cell as i32 % 10, ROWS - self.rows as i32 + cell as i32 / 10);
        Piece { kind, facing, x: x - x_in_box, y: y - y_in_box }
    }

    /// Leads on to the next page. Cells outside the field are dropped.
    fn lock(&mut self, piece: Option<Piece>, color: CellColor, flags: usize) {
        for (x, y) in piece.into_iter().flat_map(|piece| piece.cells()) {
            let row = self.page.field[..self.rows].get_mut((ROWS - 1 - y) as usize);
            if let Some(cell) = row.and_then(|row| row.get_mut(x as usize)) {
                *cell = color;
            }
        }
        self.page.rise = flags & RISES != 0;
        self.page.mirror = flags & MIRRORS != 0;
        self.page = self.page.next_page();
    }

    /// Reads runs of cells, each with its change of colour since the page before, plus 8.
    fn field(&mut self) -> Result<()> {
        let (cells, number) = (self.cells(), self.number);
        let damaged = || format!("page {number} is damaged");
        let (mut done, mut changed) = (0, false);
        while done < cells {
            let run = self.digits(2)?;
            let (change, length) = (run / cells, run % cells + 1);
            ensure!(done + length <= cells, damaged());
            for index in done..done + length {
                let row = match (self.rows - 1).checked_sub(index / 10) {
                    Some(y) => &mut self.page.field[y],
                    None => &mut self.page.garbage_row,
                };
                let color = (row[index % 10] as usize + change).checked_sub(8);
                row[index % 10] =
                    *color.and_then(|color| CELLS.get(color)).with_context(damaged)?;
            }
            done += length;
            changed |= change != 8;
        }
        if !changed {
            self.unchanged_pages = self.digits(1)?;
        }
        Ok(())
    }

    /// Reads a number of `length` digits in base 64, the lowest digit first.
    fn digits(&mut self, length: usize) -> Result<usize> {
        let Some((digits, rest)) = self.rest.split_at_checked(length) else {
            bail!("the fumen is cut short in page {}", self.number);
        };
        self.rest = rest;
        Ok(digits.chars().rev().filter_map(|c| DIGITS.find(c)).fold(0, |n, digit| n * 64 + digit))
    }
}
