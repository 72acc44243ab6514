//! A party's board: its sizes, its tiles, and where a step leads on it.

use serde::{Deserialize, Serialize};

use crate::cell::{Direction, Food, Place};

pub const MOST_SNAKES: usize = 4;
pub const START_LENGTH: usize = 3;
const LONGEST_SIDE: usize = 31;
pub const MOST_CELLS: usize = LONGEST_SIDE * LONGEST_SIDE;
/// How far each seat's home is turned about the middle, in quarters. Two snakes start opposite.
const HOME_TURNS: [usize; MOST_SNAKES] = [0, 2, 1, 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    /// The rows and the columns, with the wall if there is one.
    pub fn side(self) -> i32 {
        match self {
            Size::Small => 17,
            Size::Medium => 23,
            Size::Large => LONGEST_SIDE as i32,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Empty,
    Wall,
    Food(Food),
    /// One of the two portals of the pair with this number.
    Portal(u8),
    /// A piece of a seat's snake. It points at the next piece, and a head the way that it came.
    Piece(u8, Direction),
}

/// The board is square, and looks the same from each seat's home.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ground {
    pub side: i32,
    tiles: [Tile; MOST_CELLS],
}

impl Ground {
    pub fn new(size: Size, wraps: bool, has_portals: bool) -> Ground {
        let side = size.side();
        let mut ground = Ground { side, tiles: [Tile::Empty; MOST_CELLS] };
        for quarters in 0..4 {
            if !wraps {
                for column in 0..side {
                    ground.set(ground.turned(Place { row: 0, column }, quarters), Tile::Wall);
                }
            }
            if has_portals {
                let corner = Place { row: side / 4 + 1, column: side / 4 + 1 };
                ground.set(ground.turned(corner, quarters), Tile::Portal(quarters as u8 % 2));
            }
        }
        ground
    }

    /// A place after so many quarter turns to the left about the board's middle.
    fn turned(&self, mut place: Place, quarters: usize) -> Place {
        for _ in 0..quarters {
            place = Place { row: self.side - 1 - place.column, column: place.row };
        }
        place
    }

    /// The cells on which a seat's snake starts, from its tail to its head, and the way it faces.
    pub fn home(&self, seat: usize) -> ([Place; START_LENGTH], Direction) {
        let quarters = HOME_TURNS[seat];
        let row = self.side - 3;
        let cells = [3, 4, 5].map(|column| self.turned(Place { row, column }, quarters));
        (cells, Direction::Right.turned(quarters))
    }

    pub fn index(&self, place: Place) -> usize {
        (place.row * self.side + place.column) as usize
    }

    pub fn get(&self, place: Place) -> Tile {
        self.tiles[self.index(place)]
    }

    pub fn set(&mut self, place: Place, tile: Tile) {
        self.tiles[self.index(place)] = tile;
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let side = self.side;
        (0..side).flat_map(move |row| (0..side).map(move |column| Place { row, column }))
    }

    /// The neighbouring cell, round the board's edge if need be.
    pub fn beside(&self, place: Place, way: Direction) -> Place {
        let Place { row, column } = place.next(way);
        // A division at every step would take most of the computer's time.
        let wrapped =
            |n: i32| if (0..self.side).contains(&n) { n } else { n.rem_euclid(self.side) };
        Place { row: wrapped(row), column: wrapped(column) }
    }

    /// Where a step leads. No snake stands on a portal: it comes out beyond the opposite one.
    pub fn next(&self, place: Place, way: Direction) -> Place {
        let beside = self.beside(place, way);
        match self.get(beside) {
            Tile::Portal(_) => self.beside(self.turned(beside, 2), way),
            _ => beside,
        }
    }

    pub fn is_open(&self, place: Place) -> bool {
        matches!(self.get(place), Tile::Empty | Tile::Food(_))
    }
}
