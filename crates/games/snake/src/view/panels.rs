//! The layout of the screen, and the panels and cards that every mode has.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, words};

use super::sprites;
use crate::arena::Side;
use crate::controls::AUTOPILOT;
use crate::pace::Delay;

pub const FIELD: Rect = Rect::new(8, 8, 464, 444);
/// Three panels, one above the other.
pub const UPPER: Rect = Rect::new(480, 8, PANEL_WIDTH, 156);
pub const MIDDLE: Rect = Rect::new(480, 172, PANEL_WIDTH, 164);
const LOWER: Rect = Rect::new(480, 344, PANEL_WIDTH, 108);
pub const PANEL_TEXT: i32 = 136;
const PANEL_WIDTH: i32 = PANEL_TEXT + 2 * PADDING;
const CARD_WIDTH: i32 = 340;
pub const CARD_TEXT: i32 = CARD_WIDTH - 2 * PADDING;
/// A card's height without its lines, and its distance from the field's edge.
pub const CARD_FRAME: i32 = 44;
const CARD_MARGIN: i32 = 48;
const METER: i32 = 10;
/// The size of a cell in a legend.
pub const SAMPLE: i32 = 16;

phrases! {
    width 64, size 1, lines 1 {
        pub YOU = "You", "你";
        STEP = "Step", "每步";
        pub FRUIT = "Fruit", "果子";
    }
}

/// The lower panel and its heading, which gives way to a sign while the autopilot steers. Returns
/// the room for the keys.
pub fn key_panel(screen: &mut Screen, on_autopilot: bool) -> Rect {
    let mut room = screen.panel(LOWER);
    let heading = room.take_top(LINE);
    if on_autopilot {
        screen.plate(Rect { h: heading.bottom() - LOWER.y - 2, ..LOWER }, Color::Red);
        screen.text(Rect { y: heading.y - 5, ..heading }, Pen::WHITE.centred(), AUTOPILOT);
    } else {
        screen.text(heading, Pen::YELLOW.centred(), words::KEYS);
    }
    room
}

/// The time of a step, on the last line of a panel's room.
pub fn delay_entry(screen: &mut Screen, mut room: Rect, delay: Delay) {
    room.take_top(room.h - LINE);
    screen.entry(&mut room, STEP, delay.label(screen.lang));
}

/// A strip of floor three cells long, at the top of `area`, with a label beside it. Returns its
/// first cell.
pub fn caption(screen: &mut Screen, area: Rect, label: Phrase) -> Rect {
    let mut line = Rect { h: SAMPLE + 4, ..area };
    let strip = line.take_left(3 * SAMPLE + 4);
    screen.fill(strip, sprites::FLOOR);
    line.take_left(PADDING);
    screen.text(line, Pen::WHITE, label);
    Rect { w: SAMPLE, ..strip.inset(2) }
}

/// How many fruits a snake has eaten of its goal, in figures and as a bar.
pub fn fruit_meter(
    screen: &mut Screen,
    room: &mut Rect,
    label: Phrase,
    (eaten, goal): (u32, u32),
    side: Side,
) {
    screen.entry(room, label, format!("{eaten}/{goal}"));
    room.take_top(2);
    screen.meter(room.take_top(METER), eaten, goal, sprites::color(side));
}

/// A card at the field's top, middle or bottom, whichever is furthest from the pixel rows in
/// `keep_clear`.
pub fn card(screen: &mut Screen, keep_clear: &[i32], heading: Phrase, lines: &[String]) {
    let mut area = FIELD.centred(CARD_WIDTH, CARD_FRAME + LINE * lines.len() as i32);
    let tops = [FIELD.y + CARD_MARGIN, area.y, FIELD.bottom() - CARD_MARGIN - area.h];
    let clearance = |top: &i32| keep_clear.iter().map(|row| row.abs_diff(top + area.h / 2)).min();
    area.y = tops.into_iter().max_by_key(clearance).unwrap_or(area.y);
    let mut room = screen.card(area, heading);
    for line in lines {
        screen.text(room.take_top(LINE), Pen::WHITE.centred(), line);
    }
}
