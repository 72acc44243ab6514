//! The picture of a round: the layout and the parts that every mode has.

pub mod field;
pub mod solo;
mod sprites;
pub mod versus;

use super::pace::Delay;
use crate::kit::{LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, words};

const FIELD: Rect = Rect::new(8, 8, 464, 444);
/// Three panels, one above the other.
const UPPER: Rect = Rect::new(480, 8, PANEL_WIDTH, 156);
const MIDDLE: Rect = Rect::new(480, 172, PANEL_WIDTH, 164);
const LOWER: Rect = Rect::new(480, 344, PANEL_WIDTH, 108);
pub const PANEL_TEXT: i32 = 136;
const PANEL_WIDTH: i32 = PANEL_TEXT + 2 * PADDING;
const CARD_WIDTH: i32 = 340;
const CARD_TEXT: i32 = CARD_WIDTH - 2 * PADDING;
/// A card's height without its lines, and its distance from the field's edge.
const CARD_FRAME: i32 = 44;
const CARD_MARGIN: i32 = 48;
const METER: i32 = 10;

phrases! {
    width 64, size 1, lines 1 {
        STEP = "Step", "每步";
        FRUIT = "Fruit", "果子";
    }
}

fn key_panel(screen: &mut Screen) {
    let mut room = screen.panel(LOWER);
    screen.text(room.take_top(LINE), Pen::YELLOW.centred(), words::KEYS);
    screen.key_list(&mut room);
}

fn delay_entry(screen: &mut Screen, room: &mut Rect, delay: Delay) {
    screen.entry(room, STEP, delay.label(screen.lang));
}

/// A card at the field's top, middle or bottom, as far as it can be from some pixel rows.
fn card(screen: &mut Screen, keep_clear: &[i32], heading: Phrase, lines: &[String]) {
    let mut area = FIELD.centred(CARD_WIDTH, CARD_FRAME + LINE * lines.len() as i32);
    let tops = [FIELD.y + CARD_MARGIN, area.y, FIELD.bottom() - CARD_MARGIN - area.h];
    let clearance = |top: &i32| keep_clear.iter().map(|row| row.abs_diff(top + area.h / 2)).min();
    area.y = tops.into_iter().max_by_key(clearance).unwrap_or(area.y);
    let mut room = screen.card(area, heading);
    for line in lines {
        screen.text(room.take_top(LINE), Pen::WHITE.centred(), line);
    }
}
