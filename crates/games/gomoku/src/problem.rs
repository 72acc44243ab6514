//! A position with a task, as puzzles, lessons and books of problems hold it.

use anyhow::{Context, Result, ensure};
use fangkuai_gomoku_engine::{Diagram, Point, Rule, SIZES, Stone};
use serde::{Deserialize, Serialize};

/// What the side to move must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Make five. It can be forced with so many own moves.
    Win(u8),
    /// Find a move after which the other side has no forced win.
    Defend,
    MakeFour,
    MakeThree,
    /// Take this colour, as the second player of Swap2.
    Choose(Stone),
    /// The solver has yet to say.
    Unknown,
    /// Play a book's own line, where the solver has proved nothing.
    FollowLine,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub size: u8,
    pub rule: Rule,
    /// Two letters a stone, its column and its row from `a`: small for black, capitals for white.
    pub stones: String,
    pub turn: Stone,
    pub goal: Goal,
    /// A solution with the replies, in small letters. It may be missing.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub line: String,
}

/// The problems of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Book {
    pub name: String,
    pub problems: Vec<Problem>,
}

impl Problem {
    pub fn new(diagram: &Diagram, goal: Goal, line: &[Point]) -> Problem {
        let mut stones = String::new();
        for &(point, stone) in &diagram.stones {
            let name = letters(&[point]);
            stones += &if stone == Stone::White { name.to_ascii_uppercase() } else { name };
        }
        let Diagram { size, rule, turn, .. } = *diagram;
        Problem { size, rule, stones, turn, goal, line: letters(line) }
    }

    /// The position, or what is wrong with it.
    pub fn diagram(&self) -> Result<Diagram> {
        let Problem { size, rule, turn, .. } = *self;
        ensure!(SIZES.contains(&size), "there is no board of {size}x{size}");
        let mut diagram = Diagram { size, rule, stones: Vec::new(), turn };
        for (point, name) in
            self.points(&self.stones)?.into_iter().zip(self.stones.as_bytes().chunks(2))
        {
            ensure!(stone_at(&diagram, point).is_none(), "two stones stand on one point");
            let stone = if name[0].is_ascii_uppercase() { Stone::White } else { Stone::Black };
            diagram.stones.push((point, stone));
        }
        Ok(diagram)
    }

    pub fn solution(&self) -> Result<Vec<Point>> {
        self.points(&self.line)
    }

    fn points(&self, letters: &str) -> Result<Vec<Point>> {
        let index =
            |letter: &u8| letter.to_ascii_lowercase().checked_sub(b'a').filter(|&n| n < self.size);
        let point = |pair: &[u8]| index(pair.first()?).zip(index(pair.get(1)?));
        let points: Option<Vec<Point>> = letters.as_bytes().chunks(2).map(point).collect();
        points.context("a point is off the board")
    }

    /// A number that stands for the position, whatever the order of its stones. Progress stores
    /// these, so the hash (FNV-1a) must not change.
    pub fn id(&self) -> u32 {
        let mut stones: Vec<&[u8]> = self.stones.as_bytes().chunks(2).collect();
        stones.sort();
        let bytes =
            [self.size, self.rule as u8, self.turn as u8].into_iter().chain(stones.concat());
        bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    /// The least id of the position's eight turns and reflections, each also moved into the corner.
    pub fn id_of_shape(&self) -> Result<u32> {
        let diagram = self.diagram()?;
        let id_of_image = |symmetry: u8| {
            let mut image = diagram.clone();
            for ((x, y), _) in &mut image.stones {
                if symmetry & 1 != 0 {
                    *x = self.size - 1 - *x;
                }
                if symmetry & 2 != 0 {
                    *y = self.size - 1 - *y;
                }
                if symmetry & 4 != 0 {
                    std::mem::swap(x, y);
                }
            }
            let left = image.stones.iter().map(|&((x, _), _)| x).min().unwrap_or(0);
            let top = image.stones.iter().map(|&((_, y), _)| y).min().unwrap_or(0);
            for (point, _) in &mut image.stones {
                *point = (point.0 - left, point.1 - top);
            }
            Problem::new(&image, self.goal, &[]).id()
        };
        Ok((0..8).map(id_of_image).min().unwrap_or_default())
    }
}

fn letters(points: &[Point]) -> String {
    points.iter().flat_map(|&(x, y)| [x, y]).map(|index| char::from(b'a' + index)).collect()
}

pub fn stone_at(diagram: &Diagram, point: Point) -> Option<Stone> {
    diagram.stones.iter().find(|&&(taken, _)| taken == point).map(|&(_, stone)| stone)
}

/// Whether the side to move may play here.
pub fn is_playable(diagram: &Diagram, point: Point) -> bool {
    let is_empty = point.0.max(point.1) < diagram.size && stone_at(diagram, point).is_none();
    is_empty && !(diagram.rule.has_fouls(diagram.turn) && diagram.foul(point).is_some())
}

/// The position after these further moves.
pub fn after(diagram: &Diagram, moves: &[Point]) -> Diagram {
    let mut next = diagram.clone();
    for &point in moves {
        next.stones.push((point, next.turn));
        next.turn = next.turn.other();
    }
    next
}

/// The position before the last move, and that move.
pub fn before(diagram: &Diagram) -> Option<(Diagram, Point)> {
    let mut earlier = diagram.clone();
    let (point, stone) = earlier.stones.pop()?;
    earlier.turn = stone;
    Some((earlier, point))
}

/// The same stones, as if the side to move had passed.
pub fn passed(diagram: &Diagram) -> Diagram {
    Diagram { turn: diagram.turn.other(), ..diagram.clone() }
}
