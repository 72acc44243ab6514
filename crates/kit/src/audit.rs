//! Finding what is drawn badly: faint text, text beyond the canvas, and targets too small to tap.

use std::cell::RefCell;

use fangkuai_bgi::{Canvas, Color};

use crate::frame::Frame;
use crate::rect::Rect;

const LEAST_RATIO: f64 = 4.5;

thread_local! {
    /// The faults found so far while [`faults_in`] runs, and `None` at any other time.
    static FAULTS: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Runs `draw`, and describes each text that it drew with a contrast under 4.5:1 or beyond the
/// canvas, and each target on a phone that is too small.
pub fn faults_in(draw: impl FnOnce()) -> Vec<String> {
    FAULTS.set(Some(Vec::new()));
    draw();
    FAULTS.take().unwrap_or_default()
}

pub(crate) fn is_watching() -> bool {
    FAULTS.with_borrow(Option::is_some)
}

/// Relative luminance, as the Web Content Accessibility Guidelines define it.
fn luminance(canvas: &Canvas, color: Color) -> f64 {
    let linear = |level: u8| ((f64::from(level) / 255.0 + 0.055) / 1.055).powf(2.4);
    let [red, green, blue] = canvas.palette()[color as usize].map(linear);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn ratio(canvas: &Canvas, one: Color, other: Color) -> f64 {
    let one = luminance(canvas, one) + 0.05;
    let other = luminance(canvas, other) + 0.05;
    one.max(other) / one.min(other)
}

/// The colours that each fill a quarter or more of an area.
fn backgrounds(canvas: &Canvas, area: Rect) -> Vec<Color> {
    let mut counts = [0; 16];
    for y in area.y..area.bottom() {
        for x in area.x..area.right() {
            if let Some(color) = canvas.pixel(x, y) {
                counts[color as usize] += 1;
            }
        }
    }
    let common = (0..).zip(counts).filter(|&(_, count)| 4 * count >= area.w * area.h);
    common.map(|(index, _)| Color::from_index(index)).collect()
}

/// Checks a text that is about to be drawn over `area`.
pub(crate) fn check(canvas: &Canvas, area: Rect, ink: Color, text: &str) {
    FAULTS.with_borrow_mut(|faults| {
        let Some(faults) = faults else { return };
        let Rect { w, h, .. } = Frame::of(canvas).area();
        if area.x < 0 || area.y < 0 || area.right() > w || area.bottom() > h {
            faults.push(format!("{text:?} lies beyond the canvas"));
        }
        for background in backgrounds(canvas, area) {
            let ratio = ratio(canvas, ink, background);
            if ratio < LEAST_RATIO {
                faults.push(format!("{text:?} in {ink:?} on {background:?} has {ratio:.1}:1"));
            }
        }
    });
}

/// Checks something that can be tapped.
pub(crate) fn check_target(frame: Frame, area: Rect) {
    FAULTS.with_borrow_mut(|faults| {
        let Some(faults) = faults else { return };
        if frame.is_phone() && area.w.min(area.h) < Frame::TARGET {
            faults.push(format!("the target {area:?} is too small for a finger"));
        }
    });
}

#[test]
fn white_on_the_usual_green_is_too_faint_and_on_blue_is_not() {
    let mut canvas = Canvas::new();
    let faults = faults_in(|| {
        for background in [Color::Green, Color::Blue] {
            canvas.put_pixel(0, 0, background);
            check(&canvas, Rect::new(0, 0, 1, 1), Color::White, "a");
        }
    });
    assert_eq!(faults, ["\"a\" in White on Green has 3.1:1"]);
}
