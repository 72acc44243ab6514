//! What stands on one cell, at any size. Each kind has a shape of its own as well as a colour.

use fangkuai_bgi::Color;
use fangkuai_kit::{Rect, Screen};

use crate::arena::Side;
use crate::cell::{Cell, Direction};

pub const FLOOR: Color = Color::DarkGray;
/// Shapes are laid out on a square of this many units, facing up.
const UNITS: i32 = 16;

/// Left, top, right and bottom in units.
type Patch = [i32; 4];

const MORTAR: [Patch; 4] = [[0, 7, 16, 8], [0, 15, 16, 16], [11, 0, 12, 7], [3, 8, 4, 15]];
const SMALL_MORTAR: [Patch; 2] = [[0, 15, 16, 16], [15, 0, 16, 15]];
const APPLE: [Patch; 3] = [[2, 6, 14, 12], [3, 5, 13, 14], [5, 4, 11, 15]];
const LEAF: [Patch; 2] = [[7, 2, 9, 5], [9, 1, 12, 3]];
const SHINE: [Patch; 1] = [[4, 6, 6, 9]];
/// What is cut from a square to taper it towards the top.
const TAPER: [Patch; 4] = [[0, 0, 4, 3], [12, 0, 16, 3], [0, 3, 2, 5], [14, 3, 16, 5]];
const TAIL_TAPER: [Patch; 4] = [[0, 0, 6, 5], [10, 0, 16, 5], [0, 5, 3, 10], [13, 5, 16, 10]];
const JOINT: [Patch; 1] = [[4, 0, 12, 2]];
const EYES: [Patch; 2] = [[3, 6, 6, 10], [10, 6, 13, 10]];
const TONGUE: [Patch; 1] = [[7, 0, 9, 4]];
/// The marks on the body of the second player, of a rival and of the dead.
const PLUS: [Patch; 2] = [[7, 4, 9, 12], [4, 7, 12, 9]];
const SPOT: [Patch; 1] = [[5, 5, 11, 11]];
const SLASH: [Patch; 4] = [[4, 10, 6, 12], [6, 8, 8, 10], [8, 6, 10, 8], [10, 4, 12, 6]];
const CROSS: [Patch; 5] =
    [[2, 2, 6, 6], [10, 2, 14, 6], [5, 5, 11, 11], [2, 10, 6, 14], [10, 10, 14, 14]];

pub fn color(side: Side) -> Color {
    match side {
        Side::First => Color::LightGreen,
        Side::Second => Color::LightCyan,
        Side::Rival => Color::LightMagenta,
        Side::Nobody => Color::LightGray,
    }
}

/// Fills patches of a square, turned so that their top faces this way.
fn paint(screen: &mut Screen, square: Rect, facing: Direction, patches: &[Patch], color: Color) {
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
        screen.fill(Rect::new(square.x + x, square.y + y, w, h), color);
    }
}

/// An empty cell, with a dot to line a snake up by unless it is tiny.
pub fn floor(screen: &mut Screen, square: Rect, is_landmark: bool) {
    screen.clr_fang_kuai(square.x, square.y, square.w, FLOOR);
    if square.w >= UNITS {
        let side = if is_landmark { 4 } else { 2 };
        screen.fill(square.centred(side, side), Color::Black);
    }
}

pub fn wall(screen: &mut Screen, square: Rect) {
    screen.fill(square, Color::Brown);
    let mortar: &[Patch] = if square.w >= UNITS { &MORTAR } else { &SMALL_MORTAR };
    paint(screen, square, Direction::Up, mortar, Color::Black);
}

pub fn fruit(screen: &mut Screen, square: Rect) {
    screen.clr_fang_kuai(square.x, square.y, square.w, FLOOR);
    paint(screen, square, Direction::Up, &APPLE, Color::LightRed);
    paint(screen, square, Direction::Up, &LEAF, Color::LightGreen);
    paint(screen, square, Direction::Up, &SHINE, Color::White);
}

/// A sign at the edge of the view that a fruit lies beyond it.
pub fn fruit_beyond(screen: &mut Screen, square: Rect) {
    screen.plate(square.inset(square.w / 4), Color::LightRed);
}

/// A piece of snake. `joins` says, for each of [`Direction::ALL`], whether the snake goes on there.
pub fn piece(screen: &mut Screen, square: Rect, cell: Cell, side: Side, joins: [bool; 4]) {
    let color = color(side);
    screen.fang_kuai(square.x, square.y, square.w, color);
    for (way, is_joined) in Direction::ALL.into_iter().zip(joins) {
        if is_joined {
            paint(screen, square, way, &JOINT, color);
        }
    }
    match cell {
        Cell::Head(way) => {
            paint(screen, square, way, &TAPER, FLOOR);
            paint(screen, square, way, &TONGUE, Color::Red);
            paint(screen, square, way, &EYES, Color::Black);
        }
        Cell::Tail(way) => paint(screen, square, way.opposite(), &TAIL_TAPER, FLOOR),
        Cell::DeadHead => paint(screen, square, Direction::Up, &CROSS, Color::Red),
        _ => match side {
            Side::First => {}
            Side::Second => paint(screen, square, Direction::Up, &PLUS, Color::Blue),
            Side::Rival => paint(screen, square, Direction::Up, &SPOT, Color::Black),
            Side::Nobody => paint(screen, square, Direction::Up, &SLASH, FLOOR),
        },
    }
}

/// A snake of three pieces that faces right, for a legend.
pub fn sample(screen: &mut Screen, first: Rect, side: Side) {
    let head = if side == Side::Nobody { Cell::DeadHead } else { Cell::Head(Direction::Right) };
    let cells = [Cell::Tail(Direction::Right), Cell::Body(Direction::Right), head];
    for (nth, cell) in (0..).zip(cells) {
        let square = Rect { x: first.x + nth * first.w, ..first };
        piece(screen, square, cell, side, [false, nth > 0, false, nth < 2]);
    }
}
