//! The stones as the manager has told them, and which colour is ours.

use fangkuai_gomoku_engine::{Cell, Point, Position, Rule, Stone};

use crate::lines::numbers;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Us,
    Them,
}

#[derive(Clone)]
pub struct Board {
    pub size: u8,
    pub stones: Vec<(Point, Owner)>,
}

impl Board {
    pub fn new(size: u8) -> Board {
        Board { size, stones: Vec::new() }
    }

    fn point(&self, x: i64, y: i64) -> Result<Point, String> {
        let on_board = |n: i64| u8::try_from(n).ok().filter(|&n| n < self.size);
        on_board(x).zip(on_board(y)).ok_or_else(|| format!("{x},{y} is off the board"))
    }

    pub fn add(&mut self, x: i64, y: i64, owner: Owner) -> Result<(), String> {
        let point = self.point(x, y)?;
        if self.stones.iter().any(|&(taken, _)| taken == point) {
            return Err(format!("{x},{y} is taken"));
        }
        self.stones.push((point, owner));
        Ok(())
    }

    pub fn remove(&mut self, x: i64, y: i64) -> Result<(), String> {
        let point = self.point(x, y)?;
        let index = self.stones.iter().position(|&(taken, _)| taken == point);
        self.stones.remove(index.ok_or_else(|| format!("{x},{y} is empty"))?);
        Ok(())
    }

    /// Takes one line of a `BOARD` command.
    pub fn add_listed(&mut self, line: &str) -> Result<(), String> {
        match numbers(line) {
            Some([x, y, 1]) => self.add(x, y, Owner::Us),
            Some([x, y, 2]) => self.add(x, y, Owner::Them),
            _ => Err("BOARD lists stones as x,y,1 or x,y,2, until DONE".into()),
        }
    }

    /// Takes one line of a `SWAP2BOARD` command, whose chooser is white until it swaps.
    pub fn add_swap2_stone(&mut self, line: &str) -> Result<(), String> {
        let [x, y] = numbers(line).ok_or("SWAP2BOARD lists stones as x,y, until DONE")?;
        let owner = match Stone::after(self.stones.len()) {
            Stone::Black => Owner::Them,
            Stone::White => Owner::Us,
        };
        self.add(x, y, owner)
    }

    pub fn swap_owners(&mut self) {
        for (_, owner) in &mut self.stones {
            *owner = if *owner == Owner::Us { Owner::Them } else { Owner::Us };
        }
    }

    /// Our colour when we are to move. The numbers of stones tell, unless somebody has passed:
    /// then the first stone is black.
    pub fn our_colour(&self) -> Stone {
        let ours = self.stones.iter().filter(|&&(_, owner)| owner == Owner::Us).count();
        let theirs = self.stones.len() - ours;
        if theirs == ours {
            return Stone::Black;
        }
        if theirs == ours + 1 {
            return Stone::White;
        }
        let (_, first_owner) = self.stones[0];
        if first_owner == Owner::Us { Stone::Black } else { Stone::White }
    }

    /// The position when we are to move.
    pub fn position(&self, rule: Rule) -> Position {
        let mut position = Position::new(self.size, rule);
        let ours = self.our_colour();
        for &(point, owner) in &self.stones {
            position.place(Cell::at(point), if owner == Owner::Us { ours } else { ours.other() });
        }
        position
    }
}
