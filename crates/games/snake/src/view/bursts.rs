//! Sparks, rising points and the pieces of a crashed snake.

use fangkuai_bgi::Color;
use fangkuai_kit::{Pen, Rect, Screen, text_width};

use super::camera::Camera;
use super::sprites::{self, Brush};
use crate::cell::{Direction, Food};
use crate::motion::{BURST_TICKS, Burst, BurstKind, Motion};

/// The ways that sparks fly, in tenths.
const RAYS: [(i32, i32); 8] =
    [(9, 4), (4, 9), (-4, 9), (-9, 4), (-9, -4), (-4, -9), (4, -9), (9, -4)];
const SPARK_TICKS: i32 = 20;
/// From this size of cell on, points are written large.
const LARGE_CELL: i32 = 18;

pub fn draw_on_floor(screen: &mut Screen, camera: &Camera, motion: &Motion) {
    for burst in motion.bursts().filter(|burst| camera.shows(burst.place)) {
        match burst.kind {
            BurstKind::Meal(Food::Crumb) => sparks(screen, camera, burst, 1, Color::LightRed),
            BurstKind::Meal(Food::Fruit) => sparks(screen, camera, burst, 2, Color::LightRed),
            BurstKind::Meal(Food::Bonus) => {
                sparks(screen, camera, burst, 2, Color::White);
                sparks(screen, camera, burst, 3, Color::Yellow);
            }
            BurstKind::Points(points, way) => rising_points(screen, camera, burst, points, way),
            BurstKind::Puff(side) => {
                let square = camera.square(burst.place);
                let left = square.inset(1 + square.w * burst.age / (2 * BURST_TICKS));
                Brush::new(screen, camera.window).fill(left, sprites::color(side));
            }
            BurstKind::Crash => {}
        }
    }
}

/// A crash is mostly at a wall or a snake, so its small sparks fly over those.
pub fn draw_crashes(screen: &mut Screen, camera: &Camera, motion: &Motion) {
    for burst in motion.bursts().filter(|burst| burst.kind == BurstKind::Crash) {
        sparks(screen, camera, burst, 2, Color::White);
        sparks(screen, camera, burst, 3, Color::Yellow);
    }
}

/// Sparks fly out to `reach` cells, slowing and shrinking as they go.
fn sparks(screen: &mut Screen, camera: &Camera, burst: &Burst, reach: i32, color: Color) {
    let left = SPARK_TICKS - burst.age;
    if left <= 0 {
        return;
    }
    let whole = SPARK_TICKS * SPARK_TICKS;
    let distance =
        camera.size / 2 + (2 * reach - 1) * camera.size * (whole - left * left) / whole / 2;
    let side = 2 + camera.size * left / (4 * SPARK_TICKS);
    let middle = camera.square(burst.place).centred(side, side);
    let mut brush = Brush::new(screen, camera.window);
    for (right, down) in RAYS {
        let (x, y) = (middle.x + right * distance / 10, middle.y + down * distance / 10);
        brush.fill(Rect { x, y, ..middle }, color);
    }
}

/// Points drift away from the snake's side, towards the middle of the view.
fn rising_points(screen: &mut Screen, camera: &Camera, burst: &Burst, points: u32, way: Direction) {
    let text = format!("+{points}");
    let size = if camera.size >= LARGE_CELL { 2 } else { 1 };
    let square = camera.square(burst.place);
    let mut area = square.centred(text_width(&text, size), 8 * size);
    let middle = camera.window.centred(0, 0);
    let away = |from: i32, to: i32, extent: i32| {
        let pixels = (square.w + extent) / 2 + burst.age / 3;
        if from < to { pixels } else { -pixels }
    };
    match way {
        Direction::Left | Direction::Right => area.y += away(square.y, middle.y, area.h),
        Direction::Up | Direction::Down => area.x += away(square.x, middle.x, area.w),
    }
    if area.w <= camera.window.w && area.h <= camera.window.h {
        let area = camera.pull_in(area);
        // The floor is laid again, so that no spark or other number shows through the digits.
        screen.fill(area, sprites::FLOOR);
        screen.text(area, Pen::YELLOW.size(size), text);
    }
}
