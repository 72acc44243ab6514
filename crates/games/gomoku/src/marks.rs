//! Drawing what the solver has found: a line of play, and the threats on the board.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::solver::Row;
use fangkuai_gomoku_engine::{Point, Stone};
use fangkuai_kit::Screen;

use crate::grid::Grid;

/// The rings around the player's own threats, and around the other side's.
pub const OWN: Color = Color::LightGreen;
pub const DANGER: Color = Color::Red;

/// Moves that are not on the board, numbered on from `first_number`.
pub fn draw_line(
    screen: &mut Screen,
    grid: &Grid,
    line: &[Point],
    first: Stone,
    first_number: usize,
) {
    let mut stone = first;
    for (number, &point) in (first_number..).zip(line) {
        grid.draw_expected(screen, point, stone, number);
        stone = stone.other();
    }
}

pub fn draw_rows(screen: &mut Screen, grid: &Grid, rows: &[Row], color: Color) {
    for &point in rows.iter().flat_map(|row| &row.stones) {
        grid.draw_halo(screen, point, color);
    }
}
