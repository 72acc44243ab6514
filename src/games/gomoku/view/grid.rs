//! Where the board's points lie on the canvas, and drawing what stands on them.

use super::super::board::Stone;
use super::super::engine::Point;
use crate::bgi::{Color, Fill, Image, PutMode};
use crate::kit::{Pen, Rect, Screen};

/// The palette entry that is retuned for the board, and its colour.
const WOOD: Color = Color::Brown;
const WOOD_RGB: [u8; 3] = [0xDE, 0xB2, 0x68];
const LINES: Color = Color::DarkGray;
/// The number on a last or a winning stone, black and white.
const MARKED_INK: [Color; 2] = [Color::LightRed, Color::Red];
const LARGEST_CELL: i32 = 61;
/// The room for a coordinate, and for the frame opposite.
const LABEL: i32 = 20;
const RIM: i32 = 6;
/// Boards from this size on have star points, this far from the edges.
const STARRED_SIZE: u8 = 11;
const STAR_INSET: u8 = 3;

pub struct Grid {
    /// All the cells. Each has a point in its middle.
    field: Rect,
    cell: i32,
    size: u8,
}

impl Grid {
    /// The largest grid in `frame` that leaves room for coordinates above and to the left.
    pub fn numbered(mut frame: Rect, size: u8) -> Grid {
        frame.take_top(LABEL - RIM);
        frame.take_left(LABEL - RIM);
        Grid::bare(frame.inset(RIM), size)
    }

    /// The largest grid in a square. Cells are odd in size, so that each has a middle pixel.
    pub fn bare(area: Rect, size: u8) -> Grid {
        let cell = (((area.w - 2) / i32::from(size) - 1) | 1).min(LARGEST_CELL);
        let side = cell * i32::from(size);
        Grid { field: area.centred(side, side), cell, size }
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

    /// The empty board.
    pub fn draw_board(&self, screen: &mut Screen, frame: Rect) {
        screen.canvas.set_rgb_color(WOOD, WOOD_RGB);
        screen.plate(frame, WOOD);
        for cell in (0..self.size).flat_map(|y| (0..self.size).map(move |x| self.cell((x, y)))) {
            screen.clr_fang_kuai(cell.x, cell.y, self.cell, WOOD);
        }
        let last = self.size - 1;
        let ((left, top), (right, bottom)) = (self.middle((0, 0)), self.middle((last, last)));
        screen.canvas.set_color(LINES);
        for (x, y) in (0..self.size).map(|index| self.middle((index, index))) {
            screen.canvas.line(left, y, right, y);
            screen.canvas.line(x, top, x, bottom);
        }
        screen.canvas.rectangle(left - 1, top - 1, right + 1, bottom + 1);
        if self.size >= STARRED_SIZE {
            let (near, far) = (STAR_INSET, last - STAR_INSET);
            let centre = last.is_multiple_of(2).then_some((last / 2, last / 2));
            for star in
                [(near, near), (near, far), (far, near), (far, far)].into_iter().chain(centre)
            {
                let side = (self.cell / 6) | 1;
                screen.fill(self.cell(star).centred(side, side), LINES);
            }
        }
    }

    /// Numbers the columns and rows, and picks out those of `aim`.
    pub fn draw_coordinates(&self, screen: &mut Screen, aim: Option<Point>) {
        for index in 0..self.size {
            let cell = self.cell((index, index));
            let above = Rect { y: self.field.y - LABEL + 4, h: LABEL - 4, ..cell };
            let beside = Rect { x: self.field.x - LABEL, w: LABEL, ..cell };
            for (area, aimed) in [(above, aim.map(|p| p.0)), (beside, aim.map(|p| p.1))] {
                let mut color = Color::Black;
                if aimed == Some(index) {
                    screen.fill(area.centred(18, 12), Color::Blue);
                    color = Color::Yellow;
                }
                screen.text(area, Pen::new(color).centred(), (index + 1).to_string());
            }
        }
    }

    /// The stones, with the last one and those of the winning lines marked.
    pub fn draw_stones(
        &self,
        screen: &mut Screen,
        moves: &[Point],
        winning_lines: &[[Point; 2]],
        numbers: bool,
    ) {
        // Copying a plain stone's cell is several times quicker than drawing its circle.
        let mut plain: [Option<Image>; 2] = [None, None];
        for (index, &point) in moves.iter().enumerate() {
            let (cell, stone) = (self.cell(point), Stone::after(index));
            let wins = winning_lines.iter().any(|&line| lies_on(point, line));
            let is_last = index + 1 == moves.len();
            let mark = wins.then_some(Color::LightRed).or(is_last.then_some(Color::Yellow));
            if let (None, Some(image)) = (mark, &plain[stone as usize]) {
                screen.canvas.put_image(cell.x, cell.y, image, PutMode::Copy);
            } else {
                screen.fang_kuai(cell.x, cell.y, self.cell, mark.unwrap_or(WOOD));
                draw_stone(screen, self.middle(point), self.radius(), stone, !numbers);
                let (right, bottom) = (cell.right() - 1, cell.bottom() - 1);
                let copy = || screen.canvas.get_image(cell.x, cell.y, right, bottom);
                plain[stone as usize] = mark.is_none().then(copy);
            }
            if numbers {
                let ink = mark.map_or(color(stone.other()), |_| MARKED_INK[stone as usize]);
                self.draw_number(screen, point, index + 1, ink);
            }
        }
        if !numbers {
            winning_lines.iter().for_each(|&line| self.draw_stroke(screen, line));
            if let Some(&last) = moves.last() {
                disc(screen, self.middle(last), self.cell / 7, Color::LightRed, Color::LightRed);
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
        let pen = Pen::new(ink).centred();
        let cell = self.cell(point);
        screen.text(Rect { x: cell.x + 1, y: cell.y + 1, ..cell }, pen, text);
    }

    fn draw_stroke(&self, screen: &mut Screen, ends: [Point; 2]) {
        let [(x1, y1), (x2, y2)] = ends.map(|point| self.middle(point));
        screen.canvas.set_color(Color::LightRed);
        for (dx, dy) in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)] {
            screen.canvas.line(x1 + dx, y1 + dy, x2 + dx, y2 + dy);
        }
    }

    /// Four corners around a point.
    pub fn draw_cursor(&self, screen: &mut Screen, point: Point) {
        let (cell, arm, thickness) = (self.cell(point), self.cell / 3, 3);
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

    /// A thick frame around a stone.
    pub fn draw_ring(&self, screen: &mut Screen, point: Point, color: Color) {
        (-1..2).for_each(|margin| screen.outline(self.cell(point).inset(margin), color));
    }
}

pub fn color(stone: Stone) -> Color {
    [Color::Black, Color::White][stone as usize]
}

pub fn draw_stone(screen: &mut Screen, (x, y): (i32, i32), radius: i32, stone: Stone, shiny: bool) {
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

fn lies_on(point: Point, [from, to]: [Point; 2]) -> bool {
    let [(ax, ay), (bx, by)] = [from, to]
        .map(|(x, y)| (i32::from(x) - i32::from(point.0), i32::from(y) - i32::from(point.1)));
    ax * by == ay * bx && ax * bx + ay * by <= 0
}

#[cfg(test)]
mod tests {
    use super::super::super::board::{Board, SIZES};
    use super::super::BOARD;
    use super::*;

    #[test]
    fn every_corner_of_a_cell_is_its_point_at_every_size() {
        for size in SIZES {
            let grid = Grid::numbered(BOARD, size);
            assert!(grid.field.x - LABEL > BOARD.x && grid.field.right() < BOARD.right());
            for point in Board::new(size).points() {
                let cell = grid.cell(point);
                assert_eq!(grid.point_at((cell.x, cell.y)), Some(point));
                assert_eq!(grid.point_at((cell.right() - 1, cell.bottom() - 1)), Some(point));
            }
            assert_eq!(grid.point_at((grid.field.x - 1, grid.field.y)), None);
            assert_eq!(grid.point_at((grid.field.x, grid.field.bottom())), None);
        }
    }
}
