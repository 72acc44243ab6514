//! What stands on one cell, at any size. Each kind has a shape of its own as well as a colour.

use fangkuai_bgi::Color;
use fangkuai_kit::{Rect, Screen};

use super::scene::{Joins, Look};
use crate::cell::{Cell, Direction, Food, Side};

pub const FLOOR: Color = Color::DarkGray;
/// Shapes are laid out on a square of this many units, facing up.
const UNITS: i32 = 16;
const SMALLEST_DOTTED: i32 = 13;

/// Left, top, right and bottom in units.
type Patch = [i32; 4];

const MORTAR: [Patch; 4] = [[0, 7, 16, 8], [0, 15, 16, 16], [11, 0, 12, 7], [3, 8, 4, 15]];
const SMALL_MORTAR: [Patch; 2] = [[0, 15, 16, 16], [15, 0, 16, 15]];
const APPLE: [Patch; 3] = [[2, 6, 14, 12], [3, 5, 13, 14], [5, 4, 11, 15]];
const LEAF: [Patch; 2] = [[7, 2, 9, 5], [9, 1, 12, 3]];
const SHINE: [Patch; 1] = [[4, 6, 6, 9]];
const CRUMB: [Patch; 2] = [[6, 5, 10, 11], [5, 6, 11, 10]];
const STAR: [Patch; 9] = [
    [7, 0, 9, 3],
    [6, 3, 10, 5],
    [0, 5, 16, 7],
    [2, 7, 14, 8],
    [4, 8, 12, 11],
    [3, 11, 7, 13],
    [9, 11, 13, 13],
    [2, 13, 5, 15],
    [11, 13, 14, 15],
];
/// A portal is a ring with a hole, and each pair has its own mark in the hole.
const RING: [Patch; 3] = [[4, 0, 12, 16], [2, 2, 14, 14], [0, 4, 16, 12]];
const HOLE: [Patch; 2] = [[5, 3, 11, 13], [3, 5, 13, 11]];
const PUPIL: [Patch; 1] = [[6, 6, 10, 10]];
const ARROW: [Patch; 3] = [[7, 4, 9, 12], [6, 6, 10, 8], [4, 8, 12, 9]];
/// What is cut from a square to taper it towards the top.
const TAPER: [Patch; 4] = [[0, 0, 4, 3], [12, 0, 16, 3], [0, 3, 2, 5], [14, 3, 16, 5]];
const TAIL_TAPER: [Patch; 4] = [[0, 0, 6, 5], [10, 0, 16, 5], [0, 5, 3, 10], [13, 5, 16, 10]];
const JOINT: [Patch; 1] = [[4, 0, 12, 2]];
const EYES: [Patch; 2] = [[3, 6, 6, 10], [10, 6, 13, 10]];
const TONGUE: [Patch; 1] = [[7, 0, 9, 4]];
/// The marks on the body of the second player, of the third or a rival, of the fourth, and of the
/// dead.
const PLUS: [Patch; 2] = [[7, 4, 9, 12], [4, 7, 12, 9]];
const SPOT: [Patch; 1] = [[5, 5, 11, 11]];
const STRIPES: [Patch; 2] = [[4, 4, 12, 6], [4, 10, 12, 12]];
const SLASH: [Patch; 4] = [[4, 10, 6, 12], [6, 8, 8, 10], [8, 6, 10, 8], [10, 4, 12, 6]];
const CROSS: [Patch; 5] =
    [[2, 2, 6, 6], [10, 2, 14, 6], [5, 5, 11, 11], [2, 10, 6, 14], [10, 10, 14, 14]];

pub fn color(side: Side) -> Color {
    match side {
        Side::First => Color::LightGreen,
        Side::Second => Color::LightCyan,
        Side::Third | Side::Rival => Color::LightMagenta,
        Side::Fourth => Color::Yellow,
        Side::Nobody => Color::LightGray,
    }
}

/// Draws sprites, as far as they lie within an area.
pub struct Brush<'a, 'b> {
    screen: &'a mut Screen<'b>,
    clip: Rect,
}

fn overlap(one: Rect, other: Rect) -> Rect {
    let (x, y) = (one.x.max(other.x), one.y.max(other.y));
    Rect::new(x, y, one.right().min(other.right()) - x, one.bottom().min(other.bottom()) - y)
}

impl<'a, 'b> Brush<'a, 'b> {
    pub fn new(screen: &'a mut Screen<'b>, clip: Rect) -> Self {
        Brush { screen, clip }
    }

    /// The same brush, confined to this area too.
    pub fn within(self, area: Rect) -> Self {
        Brush { clip: overlap(self.clip, area), ..self }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.screen.fill(overlap(area, self.clip), color);
    }

    /// Fills patches of a square, turned so that their top faces this way.
    fn paint(&mut self, square: Rect, facing: Direction, patches: &[Patch], color: Color) {
        // Measuring from the nearer edge keeps a symmetric shape symmetric at every size.
        let pixel = |unit: i32| {
            if 2 * unit <= UNITS {
                (unit * square.w + UNITS / 4) / UNITS
            } else {
                square.w - ((UNITS - unit) * square.w + UNITS / 4) / UNITS
            }
        };
        for &[left, top, right, bottom] in patches {
            let turned = match facing {
                Direction::Up => [left, top, right, bottom],
                Direction::Down => [left, UNITS - bottom, right, UNITS - top],
                Direction::Left => [top, left, bottom, right],
                Direction::Right => [UNITS - bottom, left, UNITS - top, right],
            };
            let [left, top, right, bottom] = turned.map(pixel);
            let (x, y) = (left.min(square.w - 1), top.min(square.w - 1));
            let (w, h) = ((right - x).max(1), (bottom - y).max(1));
            self.fill(Rect::new(square.x + x, square.y + y, w, h), color);
        }
    }

    fn upright(&mut self, square: Rect, patches: &[Patch], color: Color) {
        self.paint(square, Direction::Up, patches, color);
    }

    pub fn floor(&mut self, square: Rect) {
        self.fill(square, FLOOR);
    }

    /// The dot on an empty cell, to line a snake up by. A tiny cell has none.
    pub fn dot(&mut self, square: Rect, is_landmark: bool) {
        if square.w >= SMALLEST_DOTTED {
            let side = if is_landmark { 4 } else { 2 };
            self.fill(square.centred(side, side), Color::Black);
        }
    }

    /// Whatever stands on the floor.
    pub fn thing(&mut self, square: Rect, look: Look) {
        match look {
            Look::Nothing | Look::Floor => {}
            Look::Wall => self.wall(square),
            Look::Food(food) => self.food(square, food),
            Look::Portal(pair) => self.portal(square, pair),
            Look::Piece(cell, side, joins) => self.piece(square, cell, side, joins),
        }
    }

    pub fn wall(&mut self, square: Rect) {
        self.fill(square, Color::Brown);
        let mortar: &[Patch] = if square.w >= UNITS { &MORTAR } else { &SMALL_MORTAR };
        self.upright(square, mortar, Color::Black);
    }

    pub fn food(&mut self, square: Rect, food: Food) {
        match food {
            Food::Fruit => {
                self.upright(square, &APPLE, Color::LightRed);
                self.upright(square, &LEAF, Color::LightGreen);
                self.upright(square, &SHINE, Color::White);
            }
            Food::Crumb => self.upright(square, &CRUMB, Color::LightRed),
            Food::Bonus => self.star(square, Color::Yellow),
        }
    }

    pub fn star(&mut self, square: Rect, color: Color) {
        self.upright(square, &STAR, color);
    }

    pub fn arrow(&mut self, square: Rect, way: Direction, color: Color) {
        self.paint(square, way, &ARROW, color);
    }

    fn portal(&mut self, square: Rect, pair: u8) {
        self.upright(square, &RING, if pair == 0 { Color::White } else { Color::LightBlue });
        self.upright(square, &HOLE, Color::Black);
        if pair != 0 {
            self.upright(square, &PUPIL, Color::White);
        }
    }

    pub fn piece(&mut self, square: Rect, cell: Cell, side: Side, joins: Joins) {
        let color = color(side);
        self.fill(square, Color::Blue);
        self.fill(square.inset(1), color);
        for (way, is_joined) in Direction::ALL.into_iter().zip(joins) {
            if is_joined {
                self.paint(square, way, &JOINT, color);
            }
        }
        match cell {
            Cell::Head(way) => {
                self.paint(square, way, &TAPER, FLOOR);
                self.paint(square, way, &TONGUE, Color::Red);
                self.paint(square, way, &EYES, Color::Black);
            }
            Cell::Tail(way) => self.paint(square, way.opposite(), &TAIL_TAPER, FLOOR),
            Cell::DeadHead => self.upright(square, &CROSS, Color::Red),
            _ => match side {
                Side::First => {}
                Side::Second => self.upright(square, &PLUS, Color::Blue),
                Side::Third | Side::Rival => self.upright(square, &SPOT, Color::Black),
                Side::Fourth => self.upright(square, &STRIPES, Color::Brown),
                Side::Nobody => self.upright(square, &SLASH, FLOOR),
            },
        }
    }

    /// Joined pieces from left to right, the first of them on `first`.
    pub fn row(&mut self, first: Rect, cells: &[Cell], side: Side) {
        for (nth, &cell) in cells.iter().enumerate() {
            let square = Rect { x: first.x + nth as i32 * first.w, ..first };
            self.piece(square, cell, side, [false, nth > 0, false, nth + 1 < cells.len()]);
        }
    }
}

/// A snake of three pieces that faces right, for a legend.
pub fn sample(screen: &mut Screen, first: Rect, side: Side) {
    let head = if side == Side::Nobody { Cell::DeadHead } else { Cell::Head(Direction::Right) };
    let cells = [Cell::Tail(Direction::Right), Cell::Body(Direction::Right), head];
    Brush::new(screen, Rect { w: 3 * first.w, ..first }).row(first, &cells, side);
}
