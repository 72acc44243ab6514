//! Where the board's points lie on the canvas, and drawing what stands on them.

use fangkuai_bgi::{Color, Fill, Image, PutMode};
use fangkuai_gomoku_engine::{Foul, Point, Stone};
use fangkuai_kit::{Frame, Pen, Rect, Screen, text_width};

use super::notation::Notation;

/// The board's place on a computer's screen.
const BOARD: Rect = Rect::new(4, 4, 452, 452);
/// The palette entry that is retuned for the board, and its colour.
const WOOD: Color = Color::Brown;
const WOOD_RGB: [u8; 3] = [0xDE, 0xB2, 0x68];
const LINES: Color = Color::DarkGray;
/// The colour of the number on a last or a winning stone: on a black one, and on a white one.
const MARKED_INK: [Color; 2] = [Color::LightRed, Color::Red];
const LARGEST_CELL: i32 = 61;
/// The margin that holds the coordinates, and the margin on the other two sides.
const LABEL: i32 = 20;
const RIM: i32 = 6;
/// Boards from this size on have star points, this far from the edges.
const STARRED_SIZE: u8 = 11;
const STAR_INSET: u8 = 3;
/// A smaller cell cannot hold a number of two digits.
const NUMBERED_CELL: i32 = 17;
/// The height of a plate that holds one line of small letters.
const TAG_HEIGHT: i32 = 11;
/// The ticks after a move until its stone is down, its ripple is gone, and its line is drawn.
const LANDED: u32 = 6;
const RIPPLE_GONE: u32 = 16;
const LINE_DRAWN: u32 = 36;
/// The age of a move whose effects are over.
pub const SETTLED: u32 = u32::MAX;

/// The board's place in a frame. Upright, so many pixels lie above it.
pub const fn board_area(frame: Frame, above: i32) -> Rect {
    match frame {
        Frame::Desk => BOARD,
        Frame::Upright => Rect::new(0, above, 320, 320),
        Frame::Sideways => Rect::new(0, 0, 320, 320),
    }
}

/// What stands on the board.
pub struct Stones<'a> {
    /// In the order of play.
    pub all: &'a [(Point, Stone)],
    /// How many of them were set up, and so have no number.
    pub set_up: usize,
    pub winning_lines: &'a [[Point; 2]],
    pub forbidden: &'a [(Point, Foul)],
    pub numbers: bool,
    /// The ticks since the last of them was played, or [`SETTLED`].
    pub age: u32,
}

pub struct Grid {
    /// The whole wooden board, with its margins.
    frame: Rect,
    /// All the cells. Each has a point in its middle.
    field: Rect,
    cell: i32,
    size: u8,
}

impl Grid {
    /// The board beside the panels. A computer has room for coordinates above and to the left, and
    /// a phone gives all to the points.
    pub fn main(area: Rect, frame: Frame, size: u8) -> Grid {
        if frame.is_phone() {
            return Grid::within(area, area, size);
        }
        let mut room = area;
        room.take_top(LABEL - RIM);
        room.take_left(LABEL - RIM);
        Grid::within(area, room.inset(RIM), size)
    }

    /// The largest board that fits in an area, without coordinates.
    pub fn preview(area: Rect, size: u8) -> Grid {
        let frame = area.centred(area.w.min(area.h), area.w.min(area.h));
        Grid::within(frame, frame, size)
    }

    /// Cells are odd in size, so that each has a middle pixel.
    fn within(frame: Rect, room: Rect, size: u8) -> Grid {
        let cell = (((room.w - 2) / i32::from(size) - 1) | 1).min(LARGEST_CELL);
        let side = cell * i32::from(size);
        Grid { frame, field: room.centred(side, side), cell, size }
    }

    pub fn point_at(&self, (x, y): (i32, i32)) -> Option<Point> {
        let index = |offset: i32| (offset / self.cell) as u8;
        self.field.contains((x, y)).then(|| (index(x - self.field.x), index(y - self.field.y)))
    }

    fn cell(&self, (x, y): Point) -> Rect {
        let Grid { field, cell, .. } = *self;
        Rect::new(field.x + i32::from(x) * cell, field.y + i32::from(y) * cell, cell, cell)
    }

    fn middle(&self, point: Point) -> (i32, i32) {
        let cell = self.cell(point);
        (cell.x + cell.w / 2, cell.y + cell.h / 2)
    }

    fn radius(&self) -> i32 {
        self.cell / 2 - 1
    }

    /// The board with its stones. The last one and those of the winning lines are marked.
    pub fn draw(&self, screen: &mut Screen, stones: &Stones) {
        let last = stones.all[stones.set_up..].last().map(|&(point, _)| point);
        let age = if screen.has_effects() { stones.age } else { SETTLED };
        let numbers = stones.numbers && self.cell >= NUMBERED_CELL;
        let stones = &Stones { numbers, ..*stones };
        let strokes = self.strokes(stones.winning_lines, age);
        let mark = |point| {
            let reached = |(&line, &stroke): (&[Point; 2], &Stroke)| {
                lies_on(point, line) && covers(stroke, self.middle(point))
            };
            let wins = stones.winning_lines.iter().zip(&strokes).any(reached);
            if wins {
                Some(Color::LightRed)
            } else if last == Some(point) {
                Some(Color::Yellow)
            } else {
                None
            }
        };
        screen.canvas.set_rgb_color(WOOD, WOOD_RGB);
        screen.plate(self.frame, WOOD);
        for cell in (0..self.size).flat_map(|y| (0..self.size).map(move |x| self.cell((x, y)))) {
            screen.clr_fang_kuai(cell.x, cell.y, self.cell, WOOD);
        }
        for &(point, _) in stones.all {
            self.draw_occupied_cell(screen, point, mark(point).unwrap_or(WOOD));
        }
        self.draw_lines(screen);
        self.draw_stones(screen, stones, mark);
        for &(point, _) in stones.forbidden {
            self.draw_cross(screen, point);
        }
        if !stones.numbers {
            for &stroke in &strokes {
                draw_stroke(screen, stroke);
            }
            if let Some(last) = last {
                disc(screen, self.middle(last), self.cell / 7, Color::LightRed, Color::LightRed);
            }
        }
        if let Some(&(point, stone)) = stones.all[stones.set_up..].last() {
            self.draw_landing(screen, point, stone, age);
        }
    }

    /// As much of the winning lines as is drawn so many ticks after the move.
    fn strokes(&self, lines: &[[Point; 2]], age: u32) -> Vec<Stroke> {
        if age < LANDED {
            return Vec::new();
        }
        let (done, all) = ((age.min(LINE_DRAWN) - LANDED) as i32, (LINE_DRAWN - LANDED) as i32);
        let stroke = |ends: &[Point; 2]| {
            let [(x1, y1), (x2, y2)] = ends.map(|point| self.middle(point));
            [(x1, y1), (x1 + (x2 - x1) * done / all, y1 + (y2 - y1) * done / all)]
        };
        lines.iter().map(stroke).collect()
    }

    /// A stone comes down from above, and then sends out a ripple.
    fn draw_landing(&self, screen: &mut Screen, point: Point, stone: Stone, age: u32) {
        let Rect { x: left, y: top, w, h } = self.field;
        let (x, y) = self.middle(point);
        let (x, y) = (x - left, y - top);
        screen.canvas.set_viewport(left, top, left + w - 1, top + h - 1, true);
        if age < LANDED {
            let height = self.radius() * (LANDED - age) as i32 / (2 * LANDED as i32);
            disc(screen, (x + height / 2, y + height / 2), self.radius(), LINES, LINES);
            draw_stone(screen, (x - height / 2, y - height), self.radius() + height, stone, true);
        } else if age < RIPPLE_GONE {
            let spread = self.radius() * (age - LANDED) as i32 / (RIPPLE_GONE - LANDED) as i32;
            screen.canvas.set_color(Color::White);
            screen.canvas.circle(x, y, self.radius() + 2 + spread);
        }
        screen.reset_viewport();
    }

    /// The cell primitive has a blue border, which is clipped away here.
    fn draw_occupied_cell(&self, screen: &mut Screen, point: Point, color: Color) {
        let cell = self.cell(point);
        screen.canvas.set_viewport(cell.x, cell.y, cell.right() - 1, cell.bottom() - 1, true);
        screen.fang_kuai(-1, -1, self.cell + 2, color);
        screen.reset_viewport();
    }

    fn draw_lines(&self, screen: &mut Screen) {
        let last = self.size - 1;
        let (left, top) = self.middle((0, 0));
        let (right, bottom) = self.middle((last, last));
        screen.canvas.set_color(LINES);
        for (x, y) in (0..self.size).map(|index| self.middle((index, index))) {
            screen.canvas.line(left, y, right, y);
            screen.canvas.line(x, top, x, bottom);
        }
        screen.canvas.rectangle(left - 1, top - 1, right + 1, bottom + 1);
        if self.size >= STARRED_SIZE {
            let (near, far) = (STAR_INSET, last - STAR_INSET);
            let mut stars = vec![(near, near), (near, far), (far, near), (far, far)];
            if last.is_multiple_of(2) {
                stars.push((last / 2, last / 2));
            }
            for star in stars {
                let side = (self.cell / 6) | 1;
                screen.fill(self.cell(star).centred(side, side), LINES);
            }
        }
    }

    /// Names the columns and rows, and picks out those of `aim`.
    pub fn draw_coordinates(&self, screen: &mut Screen, notation: Notation, aim: Option<Point>) {
        if screen.frame.is_phone() {
            return self.draw_sights(screen, aim);
        }
        for index in 0..self.size {
            let cell = self.cell((index, index));
            let above = Rect { y: self.field.y - LABEL + 4, h: LABEL - 4, ..cell };
            let beside = Rect { x: self.field.x - LABEL, w: LABEL, ..cell };
            let column = (above, notation.column(index), aim.map(|(x, _)| x));
            let row = (beside, notation.row(index, self.size), aim.map(|(_, y)| y));
            for (area, name, aimed) in [column, row] {
                let mut color = Color::Black;
                if aimed == Some(index) {
                    screen.fill(area.centred(18, 12), Color::Blue);
                    color = Color::Yellow;
                }
                screen.text(area, Pen::new(color).centred(), name);
            }
        }
    }

    /// A finger covers the point that it aims at, so the column and the row are marked at the edges.
    fn draw_sights(&self, screen: &mut Screen, aim: Option<Point>) {
        let Some(point) = aim else { return };
        let (x, y) = self.middle(point);
        let edge = self.frame.inset(1);
        for top in [edge.y, edge.bottom() - 5] {
            screen.fill(Rect::new(x - 2, top, 5, 5), Color::Red);
        }
        for left in [edge.x, edge.right() - 5] {
            screen.fill(Rect::new(left, y - 2, 5, 5), Color::Red);
        }
    }

    /// Writes on a point the name by which a sentence calls it. Only a phone needs this, since its
    /// board has no coordinates.
    pub fn draw_name(&self, screen: &mut Screen, notation: Notation, point: Point) {
        if !screen.frame.is_phone() {
            return;
        }
        let name = notation.name(point, self.size);
        let mut tag = self.cell(point).centred(text_width(&name, 1) + 3, TAG_HEIGHT);
        tag.x = tag.x.clamp(self.frame.x, self.frame.right() - tag.w);
        screen.fill(tag, Color::Blue);
        screen.text(Rect { x: tag.x + 1, y: tag.y + 1, ..tag }, Pen::YELLOW.centred(), name);
    }

    fn draw_stones(
        &self,
        screen: &mut Screen,
        stones: &Stones,
        mark: impl Fn(Point) -> Option<Color>,
    ) {
        // Copying a plain stone's cell is several times quicker than drawing its circle.
        let mut plain: [Option<Image>; 2] = [None, None];
        for (index, &(point, stone)) in stones.all.iter().enumerate() {
            let cell = self.cell(point);
            let mark = mark(point);
            let (x, y) = point;
            let inner = 1..self.size - 1;
            let is_plain = mark.is_none() && inner.contains(&x) && inner.contains(&y);
            if is_plain && let Some(image) = &plain[stone] {
                screen.canvas.put_image(cell.x, cell.y, image, PutMode::Copy);
            } else {
                draw_stone(screen, self.middle(point), self.radius(), stone, !stones.numbers);
                let (right, bottom) = (cell.right() - 1, cell.bottom() - 1);
                if is_plain {
                    plain[stone] = Some(screen.canvas.get_image(cell.x, cell.y, right, bottom));
                }
            }
            if stones.numbers && index >= stones.set_up {
                let ink = if mark.is_some() { MARKED_INK[stone] } else { color(stone.other()) };
                self.draw_number(screen, point, index - stones.set_up + 1, ink);
            }
        }
    }

    /// A stone too small for three digits shows the last two.
    fn draw_number(&self, screen: &mut Screen, point: Point, number: usize, ink: Color) {
        let fits_three = 2 * self.radius() >= 24;
        let text = match number {
            100.. if !fits_three => format!("{:02}", number % 100),
            _ => number.to_string(),
        };
        self.write(screen, point, ink, &text);
    }

    /// As much of a text as fits in a point's cell.
    pub fn write(&self, screen: &mut Screen, point: Point, ink: Color, text: &str) {
        let cell = self.cell(point);
        let mut text: String = text.chars().take(8).collect();
        while text_width(&text, 1) > cell.w {
            text.pop();
        }
        screen.text(Rect { x: cell.x + 1, y: cell.y + 1, ..cell }, Pen::new(ink).centred(), text);
    }

    /// A label on an empty point, in place of the crossing lines.
    pub fn draw_label(&self, screen: &mut Screen, point: Point, text: &str) {
        screen.fill(self.cell(point).inset(self.cell / 6), WOOD);
        self.write(screen, point, Color::Blue, text);
    }

    /// A move that is not on the board, with its number in a line of play.
    pub fn draw_expected(&self, screen: &mut Screen, point: Point, stone: Stone, number: usize) {
        disc(screen, self.middle(point), self.radius(), Color::LightBlue, Color::LightBlue);
        disc(screen, self.middle(point), self.radius() - 2, color(stone), color(stone));
        self.draw_number(screen, point, number, color(stone.other()));
    }

    /// One of the engine's moves, with its chance or label. It is square, so that nobody takes it
    /// for a stone.
    pub fn draw_candidate(&self, screen: &mut Screen, point: Point, color: Color, text: &str) {
        let side = (self.cell - 8).max(text_width(text, 1) + 3).min(self.cell);
        let area = self.cell(point).centred(side, side.min(self.cell - 8).max(11));
        screen.fill(area, color);
        screen.outline(area, LINES);
        // A cell too small for the text shows the colour alone.
        if text_width(text, 1) <= self.cell {
            self.write(screen, point, Color::Black, text);
        }
    }

    /// A thin ring where a variation goes on.
    pub fn draw_branch(&self, screen: &mut Screen, point: Point, stone: Stone) {
        let (x, y) = self.middle(point);
        screen.canvas.set_color(color(stone));
        for inward in 0..2 {
            screen.canvas.circle(x, y, self.radius() - inward);
        }
    }

    /// A forbidden point.
    fn draw_cross(&self, screen: &mut Screen, point: Point) {
        let (x, y) = self.middle(point);
        let arm = self.cell / 5;
        screen.canvas.set_color(Color::Red);
        for x in x - 1..=x + 1 {
            screen.canvas.line(x - arm, y - arm, x + arm, y + arm);
            screen.canvas.line(x - arm, y + arm, x + arm, y - arm);
        }
    }

    /// Four corners around a point.
    pub fn draw_cursor(&self, screen: &mut Screen, point: Point) {
        let cell = self.cell(point);
        let arm = self.cell / 3;
        let thickness = 3;
        for (w, h) in [(arm, thickness), (thickness, arm)] {
            for x in [cell.x, cell.right() - w] {
                for y in [cell.y, cell.bottom() - h] {
                    screen.fill(Rect::new(x, y, w, h), Color::Red);
                }
            }
        }
    }

    /// A small stone, where the next one would go.
    pub fn draw_ghost(&self, screen: &mut Screen, point: Point, stone: Stone) {
        draw_stone(screen, self.middle(point), self.cell / 4, stone, false);
    }

    /// Where the engine would play.
    pub fn draw_suggestion(&self, screen: &mut Screen, point: Point, color: Color) {
        disc(screen, self.middle(point), self.radius(), color, Color::Black);
    }

    /// A round ring on a stone's edge.
    pub fn draw_halo(&self, screen: &mut Screen, point: Point, color: Color) {
        let (x, y) = self.middle(point);
        screen.canvas.set_color(color);
        for (dx, outward) in [(0, -1), (0, 0), (0, 1), (1, 0), (-1, 0)] {
            screen.canvas.circle(x + dx, y, self.radius() + outward);
        }
    }

    /// A frame around a square of points, from its top left one.
    pub fn draw_area(&self, screen: &mut Screen, corner: Point, points: u8, color: Color) {
        let side = self.cell * i32::from(points);
        let area = Rect { w: side, h: side, ..self.cell(corner) };
        for (margin, color) in [(-1, LINES), (0, color), (1, color), (2, color), (3, LINES)] {
            screen.outline(area.inset(margin), color);
        }
    }

    /// A thick frame around a stone.
    pub fn draw_ring(&self, screen: &mut Screen, point: Point, color: Color) {
        for margin in -1..2 {
            screen.outline(self.cell(point).inset(margin), color);
        }
    }
}

/// A line between two pixels.
type Stroke = [(i32, i32); 2];

fn draw_stroke(screen: &mut Screen, [(x1, y1), (x2, y2)]: Stroke) {
    screen.canvas.set_color(Color::LightRed);
    for (dx, dy) in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)] {
        screen.canvas.line(x1 + dx, y1 + dy, x2 + dx, y2 + dy);
    }
}

/// Whether a stroke has come as far as a pixel of its line.
fn covers([(x1, y1), end]: Stroke, pixel: (i32, i32)) -> bool {
    let distance = |(x, y): (i32, i32)| (x - x1).abs().max((y - y1).abs());
    distance(pixel) <= distance(end)
}

pub fn color(stone: Stone) -> Color {
    match stone {
        Stone::Black => Color::Black,
        Stone::White => Color::White,
    }
}

/// A stone on a panel. Its light rim sets a black one off from the dark ground.
pub fn draw_icon(screen: &mut Screen, area: Rect, stone: Stone) {
    let radius = area.w.min(area.h) / 2 - 4;
    disc(
        screen,
        (area.x + area.w / 2, area.y + area.h / 2),
        radius,
        color(stone),
        Color::LightGray,
    );
}

fn draw_stone(screen: &mut Screen, (x, y): (i32, i32), radius: i32, stone: Stone, shiny: bool) {
    disc(screen, (x, y), radius, color(stone), Color::Black);
    if shiny && stone == Stone::Black {
        let side = radius / 4;
        screen.fill(Rect::new(x - radius / 2, y - radius / 2, side, side), Color::LightGray);
    }
}

fn disc(screen: &mut Screen, (x, y): (i32, i32), radius: i32, inside: Color, edge: Color) {
    screen.canvas.set_fill_style(Fill::Solid, inside);
    screen.canvas.set_color(edge);
    screen.canvas.fill_ellipse(x, y, radius, radius);
}

/// Whether a point is on the line segment between two others.
fn lies_on((x, y): Point, [from, to]: [Point; 2]) -> bool {
    let towards =
        |(end_x, end_y): Point| (i32::from(end_x) - i32::from(x), i32::from(end_y) - i32::from(y));
    let (ax, ay) = towards(from);
    let (bx, by) = towards(to);
    let is_collinear = ax * by == ay * bx;
    let is_between = ax * bx + ay * by <= 0;
    is_collinear && is_between
}

#[cfg(test)]
mod tests {
    use fangkuai_gomoku_engine::{Rule, SIZES};

    use super::*;
    use crate::board::Board;

    #[test]
    fn every_corner_of_a_cell_is_its_point_at_every_size() {
        for size in SIZES {
            let grid = Grid::main(BOARD, Frame::Desk, size);
            assert!(grid.field.x - LABEL > BOARD.x && grid.field.right() < BOARD.right());
            for point in Board::new(size, Rule::Freestyle).points() {
                let cell = grid.cell(point);
                assert_eq!(grid.point_at((cell.x, cell.y)), Some(point));
                assert_eq!(grid.point_at((cell.right() - 1, cell.bottom() - 1)), Some(point));
            }
            assert_eq!(grid.point_at((grid.field.x - 1, grid.field.y)), None);
            assert_eq!(grid.point_at((grid.field.x, grid.field.bottom())), None);
        }
    }
}
