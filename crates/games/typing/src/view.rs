//! What the modes' pictures share: tiles, messages and figures.

use fangkuai_bgi::{Color, has_glyph};
use fangkuai_kit::{
    FIGURE_HEIGHT, Frame, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, text_width, wrap,
};

use super::glyph::letter;
use super::latin::is_playable;
use super::tally::{Doubt, Miss, Tally, Trouble};

pub const CELL: i32 = 20;
pub const PREVIEW_CELL: i32 = 10;
/// Between neighbouring panels.
pub const GAP: i32 = 6;
pub const PANEL_HEIGHT: i32 = FIGURE_HEIGHT + 2 * PADDING - 4;
/// The width of every strip on a computer.
pub const DESK_WIDTH: i32 = 602;
/// How many ticks a miss and a message about a new level or a lost life stay on screen.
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
        pub USUAL = "Usual speed", "平常速度";
    }
    width DESK_WIDTH - 2 * PADDING, size 2, lines 1 {
        pub LEVEL_UP = "Level {}!", "第 {} 级！";
        CAPS_LOCK = "Is Caps Lock on?", "是不是打开了大写锁定（Caps Lock）？";
        pub INPUT_METHOD = "Switch your input method to English", "请把输入法切换到英文";
        CHECK_BOTH = "Check Caps Lock and input method", "请检查大写锁定（Caps Lock）和输入法";
        WRONG_KEY = "Wrong key", "按错了";
        TOO_QUICK = "Too quick to be counted", "快得不像手打的，本次不计";
        TOO_MANY_PAUSES = "Too many pauses to be timed", "暂停太多，本次不计速度";
    }
}

/// The stage without its margins. Pictures cut their strips from its top.
pub fn page(frame: Frame) -> Rect {
    let stage = frame.stage();
    if frame.is_phone() { stage.inset(4) } else { stage.centred(DESK_WIDTH, stage.h - 2 * GAP) }
}

/// Cuts a strip and the gap below it off the top of `page`. `heights` are those on a computer, and
/// on a phone upright and sideways.
pub fn strip(page: &mut Rect, frame: Frame, heights: [i32; 3]) -> Rect {
    let [desk, upright, sideways] = heights;
    let strip = page.take_top(match frame {
        Frame::Desk => desk,
        Frame::Upright => upright,
        Frame::Sideways => sideways,
    });
    page.take_top(if frame.is_phone() { 4 } else { GAP });
    strip
}

/// The heights of a message, and of the figures of a result.
pub const MESSAGE_HEIGHTS: [i32; 3] = [30, 2 * LINE + 2, 24];
pub const FIGURES_HEIGHTS: [i32; 3] = [PANEL_HEIGHT, 2 * FIGURE_HEIGHT + GAP, FIGURE_HEIGHT + 2];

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

/// Whether the latest key was a miss, and so recent that it is still shown.
pub fn has_just_missed(tally: &Tally, now: u32) -> bool {
    tally.last_miss.is_some_and(|miss| now - miss.tick < MISS_SHOWS)
}

/// An area of one colour in a frame, which turns red after a miss.
pub fn framed(screen: &mut Screen, area: Rect, color: Color, missed: bool) {
    screen.fill(area, color);
    if missed {
        screen.outline(area.inset(-1), Color::LightRed);
        screen.outline(area.inset(-2), Color::LightRed);
    } else {
        screen.outline(area.inset(-1), Color::White);
    }
}

/// Text on a coloured plate, large if it fits.
pub fn banner(screen: &mut Screen, area: Rect, (paper, ink): Colors, text: &str) {
    screen.plate(area, paper);
    wrapped(screen, area.centred(area.w - PADDING, area.h), Pen::new(ink).size(2).centred(), text);
}

pub fn doubt_banner(screen: &mut Screen, area: Rect, doubt: Doubt) {
    let phrase = if doubt == Doubt::TooQuick { TOO_QUICK } else { TOO_MANY_PAUSES };
    banner(screen, area, BAD, phrase.get(screen.lang));
}

/// What a word means, as large as fits: on one line, or on more if `area` is high enough.
pub fn meaning(screen: &mut Screen, area: Rect, text: &str) {
    screen.plate(area, Color::White);
    let room = area.centred(area.w - 2 * PADDING, area.h);
    let pen = Pen::new(Color::Black).centred();
    if area.h >= 2 * LINE && text_width(text, 1) > room.w {
        wrapped(screen, room, pen, text);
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
        let beside = (area.w * 2 / 3).max(area.w / 2 + 80).min(area.w - CELL - 2);
        let is_tall = area.h > 4 * LINE;
        let room = if is_tall {
            Rect { y: area.y + 2 * LINE, ..area }
        } else {
            Rect { x: area.x + beside, w: CELL, ..area }
        };
        let cell = room.centred(CELL, CELL);
        tile(screen, cell, typed, case_colors(typed));
    }
    true
}

/// Panels side by side, each with a label and a large value. A high area takes two rows of them.
pub fn figures(screen: &mut Screen, mut area: Rect, figures: &[(Phrase, String)]) {
    let rows = if area.h >= 2 * FIGURE_HEIGHT + GAP { 2 } else { 1 };
    let height = (area.h + GAP) / rows - GAP;
    for figures in figures.chunks(figures.len().div_ceil(rows as usize)) {
        let mut row = area.take_top(height);
        area.take_top(GAP);
        for (index, (label, value)) in figures.iter().enumerate() {
            let panels_left = (figures.len() - index) as i32;
            let panel = row.take_left((row.w + GAP) / panels_left - GAP);
            screen.panel(panel);
            let mut room = panel.centred(panel.w - 2, 2 * LINE + 4);
            screen.text(room.take_top(LINE), Pen::WHITE.centred(), *label);
            screen.text(room, Pen::YELLOW.size(2).centred(), value);
            row.take_left(GAP);
        }
    }
}

/// A result such as `41.50` or `96%`, with its whole part on the way up from 0.
pub fn counted(screen: &Screen, result: impl ToString) -> String {
    let result = result.to_string();
    let rest = result.trim_start_matches(|c: char| c.is_ascii_digit());
    match result[..result.len() - rest.len()].parse() {
        Ok(whole) => format!("{}{rest}", screen.count_up(whole)),
        Err(_) => result,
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

/// Text on as many lines as it needs and `area` holds, halfway down.
pub fn wrapped(screen: &mut Screen, area: Rect, pen: Pen, text: &str) {
    let lines = (wrap(text, area.w, 1).len() as i32).min(area.h / LINE);
    if lines > 1 {
        screen.paragraph(area.centred(area.w, lines * LINE), pen.size(1), text);
    } else {
        screen.text(area, pen, text);
    }
}
