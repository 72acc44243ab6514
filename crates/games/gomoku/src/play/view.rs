//! The screen of a game: what is marked on the board, and what a click means.

use fangkuai_gomoku_engine::{Diagram, Point, Stone};
use fangkuai_kit::{Action, Frame, Rect, Screen};

use super::chart;
use super::coach::Coach;
use super::layout::Layout;
use super::panels::Panels;
use super::review::Review;
use super::rules::{Hint, Rules};
use crate::controls;
use crate::grid::{Grid, SETTLED, Stones};
use crate::marks;
use crate::notation::Notation;
use crate::widgets::{BAD, GOOD, PanelButton, pointer};

/// Everything that the screen shows.
pub struct View<'a> {
    pub rules: &'a Rules,
    pub review: Option<&'a Review>,
    pub coach: &'a Coach,
    pub numbers: bool,
    pub is_classic: bool,
    pub next_level: Option<u8>,
    /// The ticks of play since the last move.
    pub age: u32,
}

impl View<'_> {
    pub fn draw(&self, screen: &mut Screen) {
        let usual = if self.is_classic { Notation::Numbers } else { Notation::Letters };
        let notation = controls::notation(screen.prefs, usual);
        let aim = self.aim(screen);
        let grid = self.grid(screen.frame);
        match self.review {
            Some(review) => self.draw_reviewed(screen, &grid, review),
            None => {
                self.draw_position(screen, &grid, self.moves(), self.numbers);
                self.coach.draw(screen, &grid, self.rules);
                if let Hint::Given(point) = self.rules.hint {
                    grid.draw_suggestion(screen, point, GOOD);
                }
            }
        }
        grid.draw_coordinates(screen, notation, aim);
        if let Some(point) = aim {
            grid.draw_cursor(screen, self.rules.cursor);
            let is_marked = self.rules.forbidden.iter().any(|&(marked, _)| marked == point);
            if self.rules.person_to_move() && self.rules.board.stone(point).is_none() && !is_marked
            {
                grid.draw_ghost(screen, point, self.rules.board.turn());
            }
        }
        if let Some(point) = self.named_point() {
            grid.draw_name(screen, notation, point);
        }
        self.panels().draw(screen, notation, aim);
    }

    /// The point that the panel's sentence names, unless it calls it the green one.
    fn named_point(&self) -> Option<Point> {
        match (self.review, self.rules.refused) {
            (Some(review), _) => review.reason()?.remark.point(),
            (None, Some((point, _))) => Some(point),
            (None, None) => self.coach.move_to_better(self.rules),
        }
    }

    /// The position on show, with the line that proves its last move a mistake. The line's numbers
    /// then take the place of the game's.
    fn draw_reviewed(&self, screen: &mut Screen, grid: &Grid, review: &Review) {
        let (moves, reason) = (self.moves(), review.reason());
        // A missed win begins from the position before the move.
        let stones = moves.len() - usize::from(reason.is_some_and(|reason| !reason.is_a_loss()));
        self.draw_position(screen, grid, &moves[..stones], self.numbers && reason.is_none());
        let line = reason.map_or(&[][..], |reason| &reason.line);
        marks::draw_line(screen, grid, line, Stone::after(stones), 1);
        let mistake = review.mistake.filter(|mistake| mistake.number == moves.len());
        if let Some(&last) = moves.last().filter(|_| mistake.is_some() || reason.is_some()) {
            grid.draw_ring(screen, last, BAD);
        }
        match mistake.map(|mistake| mistake.better) {
            Some(better) if line.contains(&better) => grid.draw_ring(screen, better, GOOD),
            Some(better) => grid.draw_suggestion(screen, better, GOOD),
            None => {}
        }
    }

    pub fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        self.draw_position(
            screen,
            &Grid::preview(area, self.rules.board.size()),
            self.moves(),
            false,
        );
    }

    pub fn click(&self, pixel: (i32, i32), frame: Frame) -> Option<Action> {
        let layout = self.panels().layout(frame);
        if let Some((x, y)) = self.grid(frame).point_at(pixel) {
            return Some(Action::Point(x, y));
        }
        // The review goes to a move when its stone is clicked, so a click on the chart becomes one.
        if let Some(review) = self.review
            && let Some((x, y)) = chart::move_at(review, self.rules.board.moves(), pixel, &layout)
        {
            return Some(Action::Point(x, y));
        }
        PanelButton::at(&self.panels().buttons(&layout), pixel).map(Action::Press)
    }

    /// The moves on show.
    pub fn moves(&self) -> &[Point] {
        let moves = self.rules.board.moves();
        self.review.map_or(moves, |review| &moves[..review.shown])
    }

    pub fn grid(&self, frame: Frame) -> Grid {
        Grid::main(Layout::of(frame).board, frame, self.rules.board.size())
    }

    pub fn panels(&self) -> Panels<'_> {
        let View { rules, review, coach, next_level, .. } = *self;
        Panels { rules, review, coach, next_level, names_the_rule: !self.is_classic }
    }

    /// The point under the mouse, or else under the keys' cursor, while stones are being placed.
    fn aim(&self, screen: &Screen) -> Option<Point> {
        let hovered = pointer(screen).and_then(|pixel| self.grid(screen.frame).point_at(pixel));
        let is_placing = self.panels().is_in_play() && !self.rules.is_choosing();
        is_placing.then(|| hovered.unwrap_or(self.rules.cursor))
    }

    fn draw_position(&self, screen: &mut Screen, grid: &Grid, moves: &[Point], numbers: bool) {
        let board = &self.rules.board;
        let diagram = Diagram::after(board.size(), board.rule(), moves);
        let (winning_lines, forbidden) = if moves == board.moves() {
            (&board.winning_lines(), &self.rules.forbidden)
        } else {
            (&Vec::new(), &diagram.forbidden())
        };
        let age = if self.review.is_some() || self.rules.is_out_of_time() {
            SETTLED
        } else if self.rules.outcome().is_some() {
            screen.since_end()
        } else {
            self.age
        };
        grid.draw(
            screen,
            &Stones { all: &diagram.stones, set_up: 0, winning_lines, forbidden, numbers, age },
        );
    }
}
