//! Gomoku's screen: what is marked on the board, and what a click means.

mod chart;
mod grid;
mod panels;

use super::engine::Point;
use super::review::Review;
use super::rules::{Hint, Rules};
use crate::bgi::Color;
use crate::kit::{Action, Rect, Screen};
use grid::Grid;

const BOARD: Rect = Rect::new(4, 4, 452, 452);
const GOOD: Color = Color::LightGreen;
const BAD: Color = Color::LightRed;

/// Everything that the screen shows.
pub struct View<'a> {
    pub rules: &'a Rules,
    pub review: Option<&'a Review>,
    pub numbers: bool,
}

impl View<'_> {
    pub fn draw(&self, screen: &mut Screen) {
        let grid = self.grid();
        let aim = self.aim(screen);
        grid.draw_board(screen, BOARD);
        grid.draw_coordinates(screen, aim);
        self.draw_position(screen, &grid);
        if let (Hint::Given(point), None) = (self.rules.hint, self.review) {
            grid.draw_suggestion(screen, point, GOOD);
        }
        let mistake = self.review.and_then(|review| review.mistake);
        if let Some(mistake) = mistake.filter(|mistake| mistake.number == self.moves().len()) {
            grid.draw_ring(screen, self.moves()[mistake.number - 1], BAD);
            grid.draw_suggestion(screen, mistake.better, GOOD);
        }
        if let Some(point) = aim {
            grid.draw_cursor(screen, self.rules.cursor);
            if self.rules.person_to_move() && self.rules.board.stone(point).is_none() {
                grid.draw_ghost(screen, point, self.rules.board.turn());
            }
        }
        panels::draw(screen, self, aim);
    }

    pub fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        let side = area.w.min(area.h);
        let frame = area.centred(side, side);
        let grid = Grid::bare(frame, self.rules.board.size());
        grid.draw_board(screen, frame);
        self.draw_position(screen, &grid);
    }

    pub fn click(&self, pixel: (i32, i32)) -> Option<Action> {
        let in_review = || chart::move_at(self.review?, self.rules.board.moves(), pixel);
        let point = self.grid().point_at(pixel).or_else(in_review);
        let button = || panels::button_at(self, pixel).map(Action::Press);
        point.map(|(x, y)| Action::Point(x, y)).or_else(button)
    }

    fn grid(&self) -> Grid {
        Grid::numbered(BOARD, self.rules.board.size())
    }

    fn is_in_play(&self) -> bool {
        self.rules.outcome().is_none() && self.review.is_none()
    }

    /// The moves on show.
    fn moves(&self) -> &[Point] {
        let moves = self.rules.board.moves();
        self.review.map_or(moves, |review| &moves[..review.shown])
    }

    /// The point under the mouse, or else under the keys' cursor, while the game is on.
    fn aim(&self, screen: &Screen) -> Option<Point> {
        let hovered = screen.pointer.and_then(|pixel| self.grid().point_at(pixel));
        self.is_in_play().then(|| hovered.unwrap_or(self.rules.cursor))
    }

    fn draw_position(&self, screen: &mut Screen, grid: &Grid) {
        let (board, moves) = (&self.rules.board, self.moves());
        let lines = if moves == board.moves() { board.winning_lines() } else { Vec::new() };
        grid.draw_stones(screen, moves, &lines, self.numbers);
    }
}
