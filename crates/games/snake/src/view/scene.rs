//! Either kind of board, as the field draws it.

use crate::arena::Arena;
use crate::cell::{Cell, Direction, Food, Place, Side};
use crate::motion::Stride;
use crate::party::ground::Tile;
use crate::party::round::{PartyRound, SIDES};

/// For each of [`Direction::ALL`], whether a snake goes on there.
pub type Joins = [bool; 4];

/// What stands on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Nothing,
    Floor,
    Wall,
    Food(Food),
    Portal(u8),
    Piece(Cell, Side, Joins),
}

pub trait Scene {
    fn columns_and_rows(&self) -> (i32, i32);

    /// The place must be within the columns and the rows.
    fn look(&self, place: Place) -> Look;

    /// How the living snakes moved in the last step.
    fn last_strides(&self) -> Vec<Stride>;

    /// The fruit to point at while none is in view.
    fn fruit_near(&self, _place: Place) -> Option<Place> {
        None
    }
}

impl Scene for Arena {
    fn columns_and_rows(&self) -> (i32, i32) {
        (self.board.counts().width as i32, self.board.height() as i32)
    }

    fn look(&self, place: Place) -> Look {
        match self.board.get(place) {
            Cell::Outside => Look::Nothing,
            Cell::Empty => Look::Floor,
            Cell::Wall => Look::Wall,
            Cell::Fruit => Look::Food(Food::Fruit),
            cell => {
                let joins = |way: Direction| {
                    let before = self.board.get(place.next(way));
                    before.onward() == Some(way.opposite()) || cell.onward() == Some(way)
                };
                // A dead player's head keeps its colour, to show who crashed.
                let owner = self.contestants().iter().find(|runner| runner.snake.head == place);
                let side = owner.map(|runner| runner.side).filter(|&side| side != Side::Rival);
                Look::Piece(cell, side.unwrap_or(self.side(place)), Direction::ALL.map(joins))
            }
        }
    }

    fn last_strides(&self) -> Vec<Stride> {
        self.strides().collect()
    }

    fn fruit_near(&self, place: Place) -> Option<Place> {
        self.board.fruit_near(place)
    }
}

impl Scene for PartyRound {
    fn columns_and_rows(&self) -> (i32, i32) {
        (self.party.ground.side, self.party.ground.side)
    }

    fn look(&self, place: Place) -> Look {
        let ground = &self.party.ground;
        match ground.get(place) {
            Tile::Empty => Look::Floor,
            Tile::Wall => Look::Wall,
            Tile::Food(food) => Look::Food(food),
            Tile::Portal(pair) => Look::Portal(pair),
            Tile::Piece(seat, onward) => {
                let cell = self.piece(place, seat, onward);
                let joins = |way: Direction| {
                    let (before, back) = (ground.next(place, way), way.opposite());
                    let comes_here = ground.get(before) == Tile::Piece(seat, back)
                        && self.piece(before, seat, back).onward().is_some();
                    comes_here || cell.onward() == Some(way)
                };
                Look::Piece(cell, SIDES[usize::from(seat)], Direction::ALL.map(joins))
            }
        }
    }

    fn last_strides(&self) -> Vec<Stride> {
        self.strides.clone()
    }
}
