//! The board on screen: how large its cells are, and which part of it is in view.

use fangkuai_bgi::Color;
use fangkuai_kit::{Rect, Screen};

use super::sprites;
use crate::arena::{Arena, Runner, Side};
use crate::board::Board;
use crate::cell::{Cell, Direction, Place};

/// The sizes of a cell in pixels. A board that would need smaller ones scrolls.
const SMALLEST: i32 = 8;
const LARGEST: i32 = 56;
const SCROLLING: i32 = 16;
/// Where the board scrolls, every so many dots of the floor one is larger, to show the motion.
const LANDMARKS_APART: i32 = 5;

/// The size of cell at which the whole board fits in `area`, within a frame.
pub fn fitting_size(area: Rect, board: &Board) -> Option<i32> {
    let room = area.inset(1);
    let size = (room.w / board.counts().width as i32).min(room.h / board.height() as i32);
    (size >= SMALLEST).then_some(size.min(LARGEST))
}

/// The cells in view, and where they are on the canvas.
struct Camera {
    first: Place,
    rows: i32,
    columns: i32,
    size: i32,
    window: Rect,
}

impl Camera {
    fn new(area: Rect, board: &Board, focus: Place) -> Camera {
        let size = fitting_size(area, board).unwrap_or(SCROLLING);
        let span = |pixels: i32, cells: usize, focus: i32| {
            let shown = (pixels / size).min(cells as i32);
            ((focus - shown / 2).clamp(0, cells as i32 - shown), shown)
        };
        let (row, rows) = span(area.h - 2, board.height(), focus.row);
        let (column, columns) = span(area.w - 2, board.counts().width, focus.column);
        let window = area.centred(columns * size, rows * size);
        Camera { first: Place { row, column }, rows, columns, size, window }
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let Place { row: top, column: left } = self.first;
        (top..top + self.rows).flat_map(move |row| {
            (left..left + self.columns).map(move |column| Place { row, column })
        })
    }

    /// The cell in view that is nearest to a place.
    fn nearest(&self, place: Place) -> Place {
        Place {
            row: place.row.clamp(self.first.row, self.first.row + self.rows - 1),
            column: place.column.clamp(self.first.column, self.first.column + self.columns - 1),
        }
    }

    fn square(&self, place: Place) -> Rect {
        let x = self.window.x + (place.column - self.first.column) * self.size;
        let y = self.window.y + (place.row - self.first.row) * self.size;
        Rect::new(x, y, self.size, self.size)
    }
}

/// Draws the board around a contestant, in a frame that fills `area` whatever the board's shape.
/// Returns the pixel rows of the players' heads.
pub fn draw(screen: &mut Screen, area: Rect, arena: &Arena, contestant: usize) -> Vec<i32> {
    let board = &arena.board;
    let head = arena.contestants()[contestant].snake.head;
    let camera = Camera::new(area, board, head);
    screen.plate(area, Color::Black);
    let scrolls = fitting_size(area, board).is_none();
    let is_landmark = |p: Place| p.row % LANDMARKS_APART == 1 && p.column % LANDMARKS_APART == 1;
    let mut shows_fruit = false;
    for place in camera.places() {
        let cell = board.get(place);
        let square = camera.square(place);
        match cell {
            Cell::Outside => {}
            Cell::Empty => sprites::floor(screen, square, scrolls && is_landmark(place)),
            Cell::Wall => sprites::wall(screen, square),
            Cell::Fruit => sprites::fruit(screen, square),
            _ => {
                let joins = |way: Direction| {
                    let comes_here = board.get(place.next(way)).onward() == Some(way.opposite());
                    comes_here || cell.onward() == Some(way)
                };
                let side = died_as(arena, place).unwrap_or(arena.side(place));
                sprites::piece(screen, square, cell, side, Direction::ALL.map(joins));
            }
        }
        shows_fruit |= cell == Cell::Fruit;
    }
    if !shows_fruit && let Some(fruit) = board.fruit_near(head) {
        sprites::fruit_beyond(screen, camera.square(camera.nearest(fruit)));
    }
    players(arena).map(|runner| camera.square(runner.snake.head).y + camera.size / 2).collect()
}

fn players(arena: &Arena) -> impl Iterator<Item = &Runner> {
    arena.contestants().iter().filter(|runner| runner.side != Side::Rival)
}

/// The side of the dead player whose head is here, which keeps its colour to show who crashed.
fn died_as(arena: &Arena, place: Place) -> Option<Side> {
    players(arena).find(|runner| runner.snake.head == place).map(|runner| runner.side)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snk;
    use crate::view::panels::FIELD;

    #[test]
    fn the_focus_is_in_view_and_the_view_within_the_field_on_any_board() {
        for (rows, columns) in [(1, 1), (18, 20), (55, 57), (56, 57), (3, 100_000), (100_000, 3)] {
            let text = format!("{}\n", " ".repeat(columns as usize)).repeat(rows as usize);
            let board = snk::parse(text.into()).unwrap().board;
            for (row, column) in [(0, 0), (rows / 2, columns / 2), (rows - 1, columns - 1)] {
                let focus = Place { row, column };
                let camera = Camera::new(FIELD, &board, focus);
                let Rect { x, y, w, h } = camera.window;
                assert!(camera.places().any(|place| place == focus), "{focus:?}");
                assert!(FIELD.contains((x - 1, y - 1)) && FIELD.contains((x + w, y + h)));
            }
        }
    }
}
