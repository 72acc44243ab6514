//! The board on screen, with its snakes between two steps.

use fangkuai_bgi::Color;
use fangkuai_kit::{Rect, Screen};

use super::bursts;
use super::camera::Camera;
use super::scene::{Look, Scene};
use super::sprites::Brush;
use crate::cell::{Cell, Direction, Food, Place, Side};
use crate::motion::{Motion, Slide, Stride};

/// Where the board scrolls, every so many dots of the floor one is larger, to show the motion.
const LANDMARKS_APART: i32 = 5;

/// A round's motion as it is to be drawn now. Without effects, nothing moves.
pub fn motion_now(screen: &Screen, motion: &Motion, is_over: bool) -> Motion {
    if !screen.has_effects() {
        return Motion::default();
    }
    motion.later(if is_over { screen.since_end() } else { 0 })
}

/// Draws the board around the head at `focus`, in a frame that fills `area` whatever the board's
/// shape. Returns the view.
pub fn draw(
    screen: &mut Screen,
    area: Rect,
    scene: &dyn Scene,
    focus: Place,
    motion: &Motion,
) -> Camera {
    let mut camera = Camera::new(area, scene.columns_and_rows(), focus);
    let lag = motion.lag(camera.size);
    let mut strides = if lag > 0 { scene.last_strides() } else { Vec::new() };
    if let Some(stride) = strides.iter().find(|stride| stride.head.to == focus) {
        camera =
            camera.trailing(Camera::new(area, scene.columns_and_rows(), stride.head.from), lag);
    }
    strides.retain(|stride| {
        let mut slides = [Some(stride.head), stride.tail].into_iter().flatten();
        slides.any(|slide| camera.shows(slide.from) || camera.shows(slide.to))
    });
    screen.plate(area, Color::Black);
    let mut brush = Brush::new(screen, camera.window);
    let mut things = Vec::new();
    for place in camera.places() {
        let look = scene.look(place);
        if matches!(look, Look::Floor | Look::Food(_) | Look::Portal(_)) {
            floor(&mut brush, &camera, place, look);
        }
        if !matches!(look, Look::Floor | Look::Nothing) {
            things.push((place, look));
        }
    }
    // Bursts lie on the floor, so that they hide nothing.
    bursts::draw_on_floor(screen, &camera, motion);
    let mut brush = Brush::new(screen, camera.window);
    for &(place, look) in &things {
        brush.thing(camera.square(place), look);
    }
    glide(screen, &camera, scene, &strides, lag);
    bursts::draw_crashes(screen, &camera, motion);
    let shows_fruit = things.iter().any(|&(_, look)| look == Look::Food(Food::Fruit));
    if !shows_fruit && let Some(fruit) = scene.fruit_near(focus) {
        // A sign at the edge of the view says that a fruit lies beyond it.
        screen.plate(camera.pull_in(camera.square(fruit)).inset(camera.size / 4), Color::LightRed);
    }
    camera
}

fn floor(brush: &mut Brush, camera: &Camera, place: Place, look: Look) {
    let square = camera.square(place);
    brush.floor(square);
    if look == Look::Floor {
        let is_landmark = place.row % LANDMARKS_APART == 1 && place.column % LANDMARKS_APART == 1;
        brush.dot(square, camera.scrolls && is_landmark);
    }
}

/// Draws the ends of the snakes again, `lag` pixels short of their cells.
fn glide(screen: &mut Screen, camera: &Camera, scene: &dyn Scene, strides: &[Stride], lag: i32) {
    let mut brush = Brush::new(screen, camera.window);
    for stride in strides {
        let look = stride.meal.map_or(Look::Floor, Look::Food);
        floor(&mut brush, camera, stride.head.to, look);
        brush.thing(camera.square(stride.head.to), look);
        if let Some(tail) = stride.tail
            && let Look::Piece(_, side, mut joins) = scene.look(tail.to)
        {
            joins[tail.way.opposite() as usize] = true;
            brush.piece(camera.square(tail.to), Cell::Body(tail.way), side, joins);
        }
    }
    for stride in strides {
        if let Some(tail) = stride.tail {
            sliding_piece(screen, camera, tail, Cell::Tail(tail.way), stride.side, lag);
        }
        let head = stride.head;
        sliding_piece(screen, camera, head, Cell::Head(head.way), stride.side, lag);
    }
}

/// A head or a tail, partly in the cell that it leaves and partly in the one that it enters.
fn sliding_piece(
    screen: &mut Screen,
    camera: &Camera,
    slide: Slide,
    cell: Cell,
    side: Side,
    lag: i32,
) {
    let joined = cell.onward().unwrap_or(slide.way.opposite());
    let joins = Direction::ALL.map(|way| way == joined);
    let (down, right) = slide.way.offset();
    for (place, pixels) in [(slide.from, camera.size - lag), (slide.to, -lag)] {
        let square = camera.square(place);
        let moved = Rect { x: square.x + right * pixels, y: square.y + down * pixels, ..square };
        Brush::new(screen, camera.window).within(square).piece(moved, cell, side, joins);
    }
}
