//! The screen of an attempt: the board with its marks, the message, and the buttons.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::Point;
use fangkuai_kit::{
    Action, Button, Frame, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, text_width, words,
    wrap,
};

use super::attempt::{Attempt, HINT_STEPS, Stage};
use super::course::Course;
use super::message;
use crate::advice::rows_of;
use crate::board::winning_lines;
use crate::controls::{self, OPTIONS, label};
use crate::grid::{self, Grid, SETTLED, Stones};
use crate::marks;
use crate::notation::Notation;
use crate::play::layout::Layout;
use crate::play::panels::{TAKE_BLACK, TAKE_WHITE, stack};
use crate::problem::{Goal, stone_at};
use crate::sentences::joined;
use crate::widgets::{BAD, GAP, GOOD, PanelButton, colour_name, pointer};

/// A line is shown move by move, with so many ticks for each.
const TICKS_A_MOVE: u32 = 24;
/// The side of the area that a hint frames, in points.
const HINT_AREA: u8 = 3;

phrases! {
    width 128, size 1, lines 1 {
        YOU_PLAY = "You play {}", "你执{}";
    }
    width 312, size 1, lines 1 {
        CLICK = "Click a point to play there.", "用鼠标点一下就能落子。";
        TAP = "Tap a point twice to play there.", "在同一处点两下就能落子。";
    }
}

pub struct View<'a> {
    pub attempt: &'a Attempt,
    pub course: &'a dyn Course,
    pub stone_age: u32,
    pub line_age: u32,
}

/// A game's layout, with most of the room for words.
fn layout(frame: Frame) -> Layout {
    Layout::with_rows_of_keys(frame, 4)
}

impl View<'_> {
    pub fn draw(&self, screen: &mut Screen) {
        let (attempt, grid) = (self.attempt, self.grid(screen.frame));
        let notation = controls::notation(screen.prefs, Notation::Letters);
        let hovered = pointer(screen).and_then(|pixel| grid.point_at(pixel));
        let aim = attempt.is_placing().then(|| hovered.unwrap_or(attempt.cursor));
        self.draw_position(screen, &grid);
        self.draw_marks(screen, &grid);
        grid.draw_coordinates(screen, notation, aim);
        if let Some(point) = aim {
            grid.draw_cursor(screen, attempt.cursor);
            // White may play on a cross, but the ghost would hide it.
            let diagram = attempt.diagram();
            let has_cross = diagram.forbidden().iter().any(|&(marked, _)| marked == point);
            if stone_at(&diagram, point).is_none() && !has_cross {
                grid.draw_ghost(screen, point, attempt.side());
            }
        }
        if let Some(point) = message::named_point(attempt) {
            grid.draw_name(screen, notation, point);
        }
        let layout = layout(screen.frame);
        self.draw_heading(screen, &layout);
        self.draw_message(screen, &layout, |point| notation.name(point, attempt.start.size));
        if let Some(area) = layout.keys {
            screen.panel(area);
        }
        for button in self.buttons(&layout) {
            button.draw(screen);
        }
    }

    pub fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        self.draw_position(screen, &Grid::preview(area, self.attempt.start.size));
    }

    pub fn grid(&self, frame: Frame) -> Grid {
        Grid::main(layout(frame).board, frame, self.attempt.start.size)
    }

    pub fn click(&self, pixel: (i32, i32), frame: Frame) -> Option<Action> {
        match self.grid(frame).point_at(pixel) {
            Some((x, y)) => Some(Action::Point(x, y)),
            None => PanelButton::at(&self.buttons(&layout(frame)), pixel).map(Action::Press),
        }
    }

    /// The buttons that do something now, with the likeliest first.
    pub fn commands(&self) -> Vec<(Button, Phrase)> {
        let (attempt, next) = (self.attempt, self.course.next_label());
        let (again, solution) =
            ((controls::PLACE, label::TRY_AGAIN), (controls::SOLUTION, label::SOLUTION));
        let variations = (controls::VARIATIONS, label::VARIATIONS);
        let is_lesson = self.course.is_lesson();
        let mut commands = match attempt.stage {
            Stage::Playing if !attempt.is_placing() => {
                vec![(OPTIONS[0], TAKE_BLACK), (OPTIONS[1], TAKE_WHITE)]
            }
            Stage::Preparing | Stage::Playing | Stage::Judging => {
                vec![(controls::PLACE, label::PLACE), (controls::HINT, words::HINT), solution]
            }
            Stage::Wrong if is_lesson => vec![again],
            Stage::Wrong | Stage::GivenUp => {
                vec![again, (controls::NEXT, next), solution, variations]
            }
            Stage::Solved | Stage::Unproven => vec![(controls::PLACE, next), variations],
        };
        if is_lesson {
            commands.retain(|&command| command != solution);
        }
        commands
    }

    /// The buttons on screen. A phone has its pads, and shows only those that lead on.
    fn buttons(&self, layout: &Layout) -> Vec<PanelButton> {
        let mut commands = self.commands();
        let height = layout.button_height;
        if let Some(keys) = layout.keys {
            let rows: Vec<_> = commands.iter().map(|&command| vec![command]).collect();
            let area = Rect { h: rows.len() as i32 * (height + GAP) - GAP, ..keys.inset(PADDING) };
            return stack(area, height, &rows);
        }
        let is_in_turn = matches!(self.attempt.stage, Stage::Preparing | Stage::Judging);
        if is_in_turn || self.attempt.is_placing() {
            return Vec::new();
        }
        commands
            .retain(|&(button, _)| ![controls::VARIATIONS, controls::SOLUTION].contains(&button));
        let in_a_row = if layout.is_strip() { 2 } else { 1 };
        stack(layout.room, height, &Vec::from_iter(commands.chunks(in_a_row).map(<[_]>::to_vec)))
    }

    fn draw_heading(&self, screen: &mut Screen, layout: &Layout) {
        let (attempt, lang) = (self.attempt, screen.lang);
        screen.panel(layout.players);
        let headline = message::headline(attempt, self.course.words(), lang);
        screen.text(layout.headline, Pen::YELLOW.size(2).centred(), headline);
        let [caption, mut side] = layout.seats;
        screen.name(
            caption.centred(caption.w - 6, caption.h),
            Pen::WHITE,
            &self.course.caption(lang),
        );
        if !matches!(attempt.goal, Goal::Choose(_)) {
            screen.plate(side, Color::Blue);
            grid::draw_icon(screen, side.take_left(side.h), attempt.side());
            screen.text(
                side,
                Pen::WHITE,
                YOU_PLAY.fill(lang, &[&colour_name(attempt.side()).get(lang)]),
            );
        }
    }

    fn draw_message(&self, screen: &mut Screen, layout: &Layout, name: impl Fn(Point) -> String) {
        screen.panel(layout.facts);
        let mut room = layout.room;
        let buttons = self.buttons(layout).into_iter().map(|button| button.area.y).min();
        room.h = room.h.min(buttons.unwrap_or(i32::MAX) - room.y);
        let facts = self.course.facts(self.attempt, screen.lang);
        let has_facts = !facts.is_empty();
        let mut line = Rect { h: LINE, ..room };
        for (label, value) in facts {
            if layout.is_strip() {
                screen.text(
                    line.take_left(text_width(label.get(screen.lang), 1) + 6),
                    Pen::WHITE,
                    label,
                );
                screen.text(line.take_left(text_width(&value, 1) + 12), Pen::YELLOW, value);
            } else {
                screen.entry(&mut room, label, value);
            }
        }
        if has_facts {
            room.take_top(if layout.is_strip() { LINE } else { 2 });
            screen.fill(room.take_top(1), Color::White);
            room.take_top(if layout.is_strip() { 2 } else { 4 });
        }
        let mut text = message::text(self.attempt, self.course.words(), screen.lang, name);
        if self.course.is_lesson() && self.course.number() == 1 && self.attempt.is_placing() {
            let how = if screen.frame.is_phone() { TAP } else { CLICK };
            text = joined(screen.lang, &text, how.get(screen.lang));
        }
        debug_assert!(wrap(&text, room.w, 1).len() as i32 <= room.h / LINE, "{text:?} overflows");
        let is_news = self.attempt.refused.is_some() || self.attempt.stage == Stage::Wrong;
        screen.paragraph(room, if is_news { Pen::YELLOW } else { Pen::WHITE }, text);
    }

    fn draw_position(&self, screen: &mut Screen, grid: &Grid) {
        let attempt = self.attempt;
        let diagram =
            if attempt.shows_solution { attempt.at_last_turn() } else { attempt.diagram() };
        let lines =
            |&(last, _): &_| winning_lines(diagram.rule, last, |point| stone_at(&diagram, point));
        let age = match attempt.stage {
            _ if attempt.shows_solution => SETTLED,
            Stage::Solved | Stage::Wrong if attempt.is_over() && !attempt.moves.is_empty() => {
                screen.since_end()
            }
            _ => self.stone_age,
        };
        let forbidden = if diagram.winner().is_none() { diagram.forbidden() } else { Vec::new() };
        let stones = Stones {
            all: &diagram.stones,
            set_up: attempt.start.stones.len(),
            winning_lines: &diagram.stones.last().map(lines).unwrap_or_default(),
            forbidden: &forbidden,
            numbers: false,
            age,
        };
        grid.draw(screen, &stones);
    }

    fn draw_marks(&self, screen: &mut Screen, grid: &Grid) {
        let (attempt, side) = (self.attempt, self.attempt.side());
        // A replay stands still at its end, so it has no ticks with which to show a line gradually.
        let age = if attempt.is_over() && !attempt.shows_solution {
            self.line_age.max(screen.since_end())
        } else {
            self.line_age
        };
        let shown =
            if screen.has_effects() { (age / TICKS_A_MOVE) as usize + 1 } else { usize::MAX };
        if attempt.shows_solution {
            return marks::draw_line(
                screen,
                grid,
                &attempt.ahead[..shown.min(attempt.ahead.len())],
                side,
                1,
            );
        }
        let diagram = attempt.diagram();
        if self.course.is_lesson() && diagram.winner().is_none() {
            marks::draw_rows(screen, grid, &rows_of(&diagram, side), marks::OWN);
            marks::draw_rows(screen, grid, &rows_of(&diagram, side.other()), marks::DANGER);
        }
        if let (Stage::Wrong, Some(&wrong)) = (attempt.stage, attempt.moves.last()) {
            grid.draw_ring(screen, wrong, BAD);
            // An answer alone is on the board already, and needs no number.
            if attempt.refutation.len() > 1 {
                let line = &attempt.refutation[..shown.min(attempt.refutation.len())];
                marks::draw_line(screen, grid, line, side.other(), 1);
            }
        }
        match attempt.ahead.first().filter(|_| attempt.is_placing()) {
            Some(&point) if attempt.hint == HINT_STEPS => grid.draw_suggestion(screen, point, GOOD),
            Some(&point) if attempt.hint > 1 => self.draw_hint_area(screen, grid, point),
            _ => {}
        }
    }

    /// The point's place in the frame varies, so that the frame does not give it away.
    fn draw_hint_area(&self, screen: &mut Screen, grid: &Grid, (x, y): Point) {
        let last = self.attempt.start.size - HINT_AREA;
        let stones = self.attempt.start.stones.len() as u8 % HINT_AREA;
        let left = x.saturating_sub((y + stones) % HINT_AREA).min(last);
        let top = y.saturating_sub((x + stones) % HINT_AREA).min(last);
        grid.draw_area(screen, (left, top), HINT_AREA, GOOD);
    }
}
