//! The layout of the screen, and the panels and cards that every mode has.

use fangkuai_bgi::Color;
use fangkuai_kit::{Frame, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, shorten, words};

use super::sprites::{self, Brush};
use crate::cell::Side;
use crate::controls::AUTOPILOT;
use crate::pace::Delay;

/// The room for text on the narrowest panel, and on a phone's card.
pub const PANEL_TEXT: i32 = 136;
pub const CARD_TEXT: i32 = 288;
const PANEL_WIDTH: i32 = PANEL_TEXT + 2 * PADDING;
/// A card's height without its lines.
pub const CARD_FRAME: i32 = 44;
pub const STARS: usize = 3;
const STAR_SIDE: i32 = 32;
const STAR_ROW: i32 = STAR_SIDE + 8;
/// The tick after the end at which the first star comes, the ticks between stars, and how long one
/// takes to land.
const FIRST_STAR: u32 = 40;
const STARS_APART: u32 = 22;
const LANDING: u32 = 8;
const METER: i32 = 10;
/// The size of a cell in a legend.
pub const SAMPLE: i32 = 16;

phrases! {
    width 64, size 1, lines 1 {
        pub YOU = "You", "你";
        STEP = "Step", "每步";
        pub FRUIT = "Fruit", "果子";
        pub COMPUTER = "Computer", "电脑";
    }
    width CARD_TEXT, size 2, lines 1 {
        WINS = "{} wins!", "{}赢了！";
    }
}

/// Where the field and the panels are.
pub struct Layout {
    pub field: Rect,
    pub upper: Rect,
    pub middle: Rect,
    /// A phone has no list of keys.
    keys: Option<Rect>,
    card_width: i32,
    /// A card's least distance from the field's top and bottom.
    card_margin: i32,
}

impl Layout {
    pub fn of(frame: Frame) -> Layout {
        let phone = |field, upper, middle| {
            let card_width = CARD_TEXT + 2 * PADDING;
            Layout { field, upper, middle, keys: None, card_width, card_margin: 12 }
        };
        match frame {
            Frame::Desk => Layout {
                field: Rect::new(8, 8, 464, 444),
                upper: Rect::new(480, 8, PANEL_WIDTH, 156),
                middle: Rect::new(480, 172, PANEL_WIDTH, 164),
                keys: Some(Rect::new(480, 344, PANEL_WIDTH, 108)),
                card_width: 340,
                card_margin: 48,
            },
            Frame::Upright => phone(
                Rect::new(0, 160, 320, 320),
                Rect::new(0, 0, 158, 156),
                Rect::new(162, 0, 158, 156),
            ),
            Frame::Sideways => phone(
                Rect::new(0, 0, 324, 320),
                Rect::new(328, 0, PANEL_WIDTH, 156),
                Rect::new(328, 160, PANEL_WIDTH, 160),
            ),
        }
    }
}

/// The panel of keys and its heading, which gives way to a sign while the autopilot steers. Returns
/// the room for the keys. A phone has only the sign, in a corner of its upper panel.
pub fn key_panel(screen: &mut Screen, on_autopilot: bool) -> Option<Rect> {
    let mut layout = Layout::of(screen.frame);
    let sign = |screen: &mut Screen, area: Rect| {
        screen.plate(area, Color::Red);
        screen.text(area, Pen::WHITE.centred(), AUTOPILOT);
    };
    let Some(area) = layout.keys else {
        if on_autopilot {
            sign(screen, layout.upper.take_top(LINE + 6).take_right(88));
        }
        return None;
    };
    let mut room = screen.panel(area);
    let heading = room.take_top(LINE);
    if on_autopilot {
        sign(screen, Rect { h: LINE + 6, ..area });
    } else {
        screen.text(heading, Pen::YELLOW.centred(), words::KEYS);
    }
    Some(room)
}

/// The time of a step, on the last line of a panel's room.
pub fn delay_entry(screen: &mut Screen, mut room: Rect, delay: Delay) {
    room.take_top(room.h - LINE);
    screen.entry(&mut room, STEP, delay.label(screen.lang));
}

/// A strip of floor three cells long, at the top of `area`, with a label beside it. Returns its
/// first cell.
pub fn caption(screen: &mut Screen, area: Rect, label: &str) -> Rect {
    let mut line = Rect { h: SAMPLE + 4, ..area };
    let strip = line.take_left(3 * SAMPLE + 4);
    screen.fill(strip, sprites::FLOOR);
    line.take_left(PADDING);
    screen.name(line, Pen::WHITE, label);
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

/// The heading for a winner, whose name is shortened to keep the heading large.
pub fn wins(screen: &Screen, name: &str) -> String {
    WINS.fill(screen.lang, &[&shorten(name, 96)])
}

/// A card with a heading, perhaps stars, and lines of text.
pub fn card(
    screen: &mut Screen,
    keep_clear: &[i32],
    heading: &str,
    stars: Option<usize>,
    lines: &[String],
) {
    let mut room = empty_card(screen, keep_clear, heading, stars, LINE * lines.len() as i32);
    for line in lines {
        screen.text(room.take_top(LINE), Pen::WHITE.centred(), line);
    }
}

/// A card at the field's top, bottom or middle, whichever is furthest from the pixel rows in
/// `keep_clear`. Returns its room of this height, under the heading and the stars.
pub fn empty_card(
    screen: &mut Screen,
    keep_clear: &[i32],
    heading: &str,
    stars: Option<usize>,
    height: i32,
) -> Rect {
    let Layout { field, card_width, card_margin, .. } = Layout::of(screen.frame);
    let star_row = if stars.is_some() { STAR_ROW } else { 0 };
    let mut area = field.centred(card_width, CARD_FRAME + star_row + height);
    let tops = [field.y + card_margin, field.bottom() - card_margin - area.h, area.y];
    let clearance = |top: &i32| keep_clear.iter().map(|row| row.abs_diff(top + area.h / 2)).min();
    area.y = tops.into_iter().max_by_key(clearance).unwrap_or(area.y);
    let mut room = screen.card(area, heading);
    if let Some(earned) = stars {
        draw_stars(screen, room.take_top(STAR_ROW), earned);
    }
    room
}

/// The earned stars come one by one, after the figures have counted up. Each lands from larger.
fn draw_stars(screen: &mut Screen, row: Rect, earned: usize) {
    let since_end = screen.since_end();
    let pitch = STAR_SIDE + 16;
    let mut slots = Rect { h: STAR_SIDE, ..row.centred(pitch * STARS as i32, row.h) };
    let mut brush = Brush::new(screen, row.inset(-PADDING));
    for nth in 0..STARS {
        let square = slots.take_left(pitch).centred(STAR_SIDE, STAR_SIDE);
        match since_end.checked_sub(FIRST_STAR + STARS_APART * nth as u32) {
            Some(age) if nth < earned => {
                brush.star(square.inset(-(LANDING.saturating_sub(age) as i32)), Color::Yellow);
            }
            _ => brush.star(square, Color::DarkGray),
        }
    }
}
