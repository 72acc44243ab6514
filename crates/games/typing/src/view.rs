//! What the modes' pictures share: tiles, the field, messages and figures.

use fangkuai_bgi::{Color, Fill, has_glyph};
use fangkuai_kit::{
    FIGURE_HEIGHT, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, text_width, words,
};

use super::glyph::letter;
use super::grid::{COLUMNS, ROWS};
use super::latin::is_playable;
use super::tally::{Doubt, Miss, Tally, Trouble};

pub const CELL: i32 = 20;
pub const PREVIEW_CELL: i32 = 10;
/// Between neighbouring panels.
pub const GAP: i32 = 6;
pub const PANEL_HEIGHT: i32 = FIGURE_HEIGHT + 2 * PADDING - 4;
pub const FIELD: Rect = Rect::new(20, 44, COLUMNS as i32 * CELL, ROWS as i32 * CELL);
/// Above the field, below it, and at the foot of the stage.
pub const MESSAGE: Rect = strip(8, 30);
const FLOOR: Rect = strip(FIELD.bottom(), 10);
pub const FIGURES: Rect = strip(FLOOR.bottom() + GAP, PANEL_HEIGHT);
pub const NOTES: Rect = strip(FIGURES.bottom() + GAP, 36);
/// From this row down, what falls is in danger.
pub const DANGER_ROW: usize = ROWS - 3;
/// How many ticks a hit, a miss and a message about a new level or a lost life stay on screen.
const HIT_SHOWS: u32 = 18;
const MISS_SHOWS: u32 = 40;
const NEWS_SHOWS: u32 = 90;

/// Paper and ink.
pub type Colors = (Color, Color);
/// The colours of messages.
pub const PLAIN: Colors = (Color::Green, Color::White);
pub const GOOD: Colors = (Color::Yellow, Color::Black);
pub const URGENT: Colors = (Color::Yellow, Color::Red);
pub const BAD: Colors = (Color::Red, Color::White);

phrases! {
    width 96, size 1, lines 1 {
        pub ACCURACY = "Accuracy", "正确率";
        pub WPM = "Words/min", "词/分钟";
    }
    width MESSAGE.w - 2 * PADDING, size 2, lines 1 {
        pub LEVEL_UP = "Level {}!", "第 {} 级！";
        CAPS_LOCK = "Is Caps Lock on?", "是不是打开了大写锁定（Caps Lock）？";
        INPUT_METHOD = "Switch your input method to English", "请把输入法切换到英文";
        CHECK_BOTH = "Check Caps Lock and input method", "请检查大写锁定（Caps Lock）和输入法";
        WRONG_KEY = "Wrong key", "按错了";
        TOO_QUICK = "Too quick to be counted", "快得不像手打的，本次不计";
        TOO_MANY_PAUSES = "Too many pauses to be timed", "暂停太多，本次不计速度";
    }
}

/// A strip as wide as the field with its frame.
pub const fn strip(y: i32, h: i32) -> Rect {
    Rect::new(FIELD.x - 1, y, FIELD.w + 2, h)
}

/// The square of a column and row, in a grid that begins at the corner of `area`.
pub fn cell_at(area: Rect, size: i32, column: usize, row: usize) -> Rect {
    Rect::new(area.x + column as i32 * size, area.y + row as i32 * size, size, size)
}

/// Whether the message about what happened at tick `since` is still on screen.
pub fn is_news(since: Option<u32>, now: u32) -> bool {
    since.is_some_and(|since| now - since < NEWS_SHOWS)
}

/// A character on an occupied cell, which may be taller than it is wide.
pub fn tile(screen: &mut Screen, cell: Rect, c: char, (paper, ink): Colors) {
    screen.fang_kuai(cell.x, cell.y, cell.w, paper);
    if cell.h > cell.w {
        screen.fang_kuai(cell.x, cell.bottom() - cell.w, cell.w, paper);
        screen.fill(cell.inset(1), paper);
    }
    letter(screen, cell, c, ink);
}

/// A tile's paper and ink: capitals are light on purple, the rest dark on white.
pub fn case_colors(c: char) -> Colors {
    if c.is_uppercase() { (Color::Magenta, Color::White) } else { (Color::White, Color::Black) }
}

/// Covers `area` with empty cells.
pub fn clear_cells(screen: &mut Screen, area: Rect, size: i32, color: Color) {
    for y in (area.y..area.bottom()).step_by(size as usize) {
        for x in (area.x..area.right()).step_by(size as usize) {
            screen.clr_fang_kuai(x, y, size, color);
        }
    }
}

/// Whether the latest key was a miss, and so recent that it is still shown.
pub fn has_just_missed(tally: &Tally, now: u32) -> bool {
    tally.last_miss.is_some_and(|miss| now - miss.tick < MISS_SHOWS)
}

/// Empty cells in a frame, which turns red after a miss.
pub fn framed_cells(screen: &mut Screen, area: Rect, color: Color, missed: bool) {
    clear_cells(screen, area, CELL, color);
    if missed {
        screen.outline(area.inset(-1), Color::LightRed);
        screen.outline(area.inset(-2), Color::LightRed);
    } else {
        screen.outline(area.inset(-1), Color::White);
    }
}

/// The empty field with its danger line and floor.
pub fn field(screen: &mut Screen, missed: bool) {
    framed_cells(screen, FIELD, Color::DarkGray, missed);
    for column in 0..COLUMNS {
        let cell = cell_at(FIELD, CELL, column, DANGER_ROW);
        screen.fill(Rect::new(cell.x + CELL / 4, cell.y - 1, CELL / 2, 1), Color::LightRed);
    }
    screen.shade(FLOOR, Fill::Slash, Color::Yellow);
    screen.outline(FLOOR, Color::White);
}

/// The field of a preview, in the middle of `area`.
pub fn preview_field(screen: &mut Screen, area: Rect) -> Rect {
    screen.fill(area, Color::Black);
    let field = area.centred(COLUMNS as i32 * PREVIEW_CELL, ROWS as i32 * PREVIEW_CELL);
    clear_cells(screen, field, PREVIEW_CELL, Color::DarkGray);
    screen.shade(
        Rect { y: field.bottom(), h: PREVIEW_CELL / 2, ..field },
        Fill::Slash,
        Color::Yellow,
    );
    field
}

/// Marks tiles that are near the floor: red around them, and all the way down.
pub fn warn(screen: &mut Screen, tiles: Rect) {
    clear_cells(screen, Rect { h: FIELD.bottom() - tiles.y, ..tiles }, CELL, Color::Red);
    screen.outline(tiles.inset(-1), Color::LightRed);
}

/// Green sparks that fly apart from a cell that was hit `age` ticks ago.
pub fn sparks(screen: &mut Screen, cell: Rect, age: u32) {
    if age >= HIT_SHOWS {
        return;
    }
    let size = CELL / 2 - age as i32 / 2;
    let left = cell.x;
    let top = cell.y;
    for x in [left, cell.right() - size] {
        for y in [top, cell.bottom() - size] {
            screen.fill(Rect::new(x, y, size, size).inset(1), Color::LightGreen);
        }
    }
}

/// A line of large text on a coloured plate.
pub fn banner(screen: &mut Screen, area: Rect, (paper, ink): Colors, text: &str) {
    screen.plate(area, paper);
    screen.text(area, Pen::new(ink).size(2).centred(), text);
}

pub fn doubt_banner(screen: &mut Screen, area: Rect, doubt: Doubt) {
    let phrase = if doubt == Doubt::TooQuick { TOO_QUICK } else { TOO_MANY_PAUSES };
    banner(screen, area, BAD, phrase.get(screen.lang));
}

/// What a word means, as large as fits: on one line, or on two if `area` is high enough.
pub fn meaning(screen: &mut Screen, area: Rect, text: &str) {
    screen.plate(area, Color::White);
    let room = area.centred(area.w - 2 * PADDING, area.h);
    let pen = Pen::new(Color::Black).centred();
    if area.h >= 2 * LINE && text_width(text, 1) > room.w {
        screen.paragraph(room.centred(room.w, 2 * LINE), pen, text);
    } else {
        // Chinese is twice as large at size 3.
        let size = if area.h >= 2 * LINE && !text.chars().all(has_glyph) { 3 } else { 2 };
        screen.text(room, pen.size(size), text);
    }
}

/// Draws the banner for a miss, or the hint for a run of misses. Returns whether it drew one.
pub fn miss_banner(screen: &mut Screen, area: Rect, tally: &Tally, now: u32) -> bool {
    let phrase = match tally.trouble() {
        Some(Trouble::CapsLock) => CAPS_LOCK,
        Some(Trouble::InputMethod) => INPUT_METHOD,
        Some(Trouble::Unknown) => CHECK_BOTH,
        None if has_just_missed(tally, now) => WRONG_KEY,
        None => return false,
    };
    banner(screen, area, BAD, phrase.get(screen.lang));
    if phrase == WRONG_KEY
        && let Some(Miss { typed, .. }) = tally.last_miss
        && is_playable(typed)
    {
        let cell = Rect { x: area.x + area.w * 2 / 3, w: CELL, ..area }.centred(CELL, CELL);
        tile(screen, cell, typed, case_colors(typed));
    }
    true
}

/// Panels side by side, each with a label and a large value.
pub fn figures(screen: &mut Screen, mut area: Rect, figures: &[(Phrase, String)]) {
    for (index, (label, value)) in figures.iter().enumerate() {
        let panels_left = (figures.len() - index) as i32;
        let panel = area.take_left((area.w + GAP) / panels_left - GAP);
        screen.panel(panel);
        let mut room = panel.centred(panel.w - PADDING, 2 * LINE + 4);
        screen.text(room.take_top(LINE), Pen::WHITE.centred(), *label);
        screen.text(room, Pen::YELLOW.size(2).centred(), value);
        area.take_left(GAP);
    }
}

/// Accuracy as a whole percentage, or a dash before the first key.
pub fn percent(tally: &Tally) -> String {
    if tally.hits + tally.misses == 0 {
        "-".into()
    } else {
        format!("{}%", tally.accuracy().whole())
    }
}

/// Accuracy with its two decimals, unless it is perfect.
pub fn exact_percent(tally: &Tally) -> String {
    if tally.misses == 0 { percent(tally) } else { format!("{}%", tally.accuracy()) }
}

/// The card that lies over the field when the game is over.
pub fn results(screen: &mut Screen, lines: &[(Phrase, String)]) {
    const STEP: i32 = LINE + 6;
    let card = FIELD.centred(340, 48 + STEP * lines.len() as i32);
    let mut room = screen.card(Rect { y: card.y - CELL, ..card }, words::GAME_OVER);
    for (label, value) in lines {
        let line = room.take_top(STEP);
        let half = Rect { w: line.w / 2, ..line };
        screen.text(
            Rect { x: line.x + PADDING, ..half },
            Pen::WHITE.size(2),
            label.get(screen.lang),
        );
        screen.text(Rect { x: half.right() - PADDING, ..half }, Pen::YELLOW.size(2).right(), value);
    }
}
