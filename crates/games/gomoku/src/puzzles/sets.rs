//! The puzzles that come with the game, which `examples/puzzles` makes.
//!
//! Each line of a set has a rating, the length of the win (0 for a defence), the stones and a
//! solution. The last two are written as in a [`Problem`].

use fangkuai_gomoku_engine::{Rule, Stone};
use serde::{Deserialize, Serialize};

use crate::board::CLASSIC_SIZE;
use crate::problem::{Goal, Problem};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub problem: Problem,
    /// The id of the whole problem. After a wrong move, `problem` may be only what was left of it.
    pub id: u32,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// Numbers count from 1.
    Set {
        number: u32,
        rating: u16,
    },
    Book {
        number: u32,
    },
    /// A win that the player missed in a game.
    Game,
}

impl Puzzle {
    pub fn new(problem: Problem, origin: Origin) -> Puzzle {
        Puzzle { id: problem.id(), problem, origin }
    }

    pub fn number(&self) -> Option<u32> {
        match self.origin {
            Origin::Set { number, .. } | Origin::Book { number } => Some(number),
            Origin::Game => None,
        }
    }

    pub fn rating(&self) -> Option<u16> {
        if let Origin::Set { rating, .. } = self.origin { Some(rating) } else { None }
    }
}

pub fn set(rule: Rule) -> Vec<Puzzle> {
    let text = match rule {
        Rule::Freestyle => include_str!("freestyle.txt"),
        Rule::Standard => include_str!("standard.txt"),
        Rule::Renju => include_str!("renju.txt"),
    };
    let puzzle = |(number, line)| parse(rule, number, line).expect("a test reads every set");
    (1..).zip(text.lines()).map(puzzle).collect()
}

fn parse(rule: Rule, number: u32, line: &str) -> Option<Puzzle> {
    let mut words = line.split(' ');
    let rating = words.next()?.parse().ok()?;
    let goal = match words.next()?.parse().ok()? {
        0 => Goal::Defend,
        length => Goal::Win(length),
    };
    let (stones, line) = (words.next()?.to_owned(), words.next()?.to_owned());
    let turn = Stone::after(stones.len() / 2);
    let problem = Problem { size: CLASSIC_SIZE, rule, stones, turn, goal, line };
    Some(Puzzle::new(problem, Origin::Set { number, rating }))
}
