//! For tests: which texts were drawn with too little contrast to their ground.

use std::cell::RefCell;

use super::rect::Rect;
use crate::bgi::{Canvas, Color};

const LEAST_RATIO: f64 = 4.5;

thread_local!(static TOO_FAINT: RefCell<Vec<String>> = RefCell::default());

/// Relative luminance, as the Web Content Accessibility Guidelines define it.
fn luminance(canvas: &Canvas, color: Color) -> f64 {
    let linear = |level: u8| ((f64::from(level) / 255.0 + 0.055) / 1.055).powf(2.4);
    let [red, green, blue] = canvas.palette()[color as usize].map(linear);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// Notes a text that is about to be drawn, if a colour that fills a quarter or more of the area
/// under it is too like its own.
pub fn check(canvas: &Canvas, area: Rect, ink: Color, text: &str) {
    let mut counts = [0; 16];
    let pixels = (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)));
    pixels.filter_map(|(x, y)| canvas.pixel(x, y)).for_each(|color| counts[color as usize] += 1);
    let grounds = (0..).zip(counts).filter(|&(_, count)| 4 * count >= area.w * area.h);
    for ground in grounds.map(|(index, _)| Color::from_index(index)) {
        let [a, b] = [ink, ground].map(|color| luminance(canvas, color) + 0.05);
        let ratio = a.max(b) / a.min(b);
        if ratio < LEAST_RATIO {
            let fault = format!("{text:?} in {ink:?} on {ground:?} has {ratio:.1}:1");
            TOO_FAINT.with_borrow_mut(|faults| faults.push(fault));
        }
    }
}

/// What this thread has drawn too faintly since this was last asked.
pub fn take_faults() -> Vec<String> {
    TOO_FAINT.take()
}

#[test]
fn white_on_the_usual_green_is_too_faint_and_on_blue_is_not() {
    let mut canvas = Canvas::new();
    for ground in [Color::Green, Color::Blue] {
        canvas.put_pixel(0, 0, ground);
        check(&canvas, Rect::new(0, 0, 1, 1), Color::White, "a");
    }
    assert_eq!(take_faults(), ["\"a\" in White on Green has 3.1:1"]);
}
