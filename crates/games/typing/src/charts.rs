//! What is shown after a lesson or a test: a heat map of its keys, and a chart of the latest rounds.

use fangkuai_bgi::Color;
use fangkuai_kit::{Frame, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, text_width};

use super::history::Mark;
use super::keyboard::{Keyboard, UNUSED};
use super::layout::{self, Layout, Place};
use super::tally::{Hundredths, KeyRecord, KeyRecords, time_at};
use super::view::{ACCURACY, WPM, strip};

/// A phone's heat map is this wide when the chart stands beside it.
const HEAT_MAP_WIDTH: i32 = 304;
const LEGEND_WIDTH: i32 = 160;
const SWATCH: i32 = 10;
/// The chart leaves room for `FEWEST_BARS` rounds, and shows the latest `MOST_BARS` at most.
const FEWEST_BARS: usize = 10;
const MOST_BARS: usize = 50;
const NARROWEST_BAR: usize = 6;
const AXIS_WIDTH: i32 = 36;

phrases! {
    width LEGEND_WIDTH - 2 * SWATCH, size 1, lines 1 {
        YOUR_KEYS = "Your keys", "各键表现";
        ON_TARGET = "up to speed", "达到目标";
        NEARLY = "nearly there", "接近目标";
        SLOWER = "slow", "偏慢";
        SLOWEST = "very slow", "很慢";
        SLIPPED = "had slips", "按错过";
    }
    width 128, size 1, lines 1 {
        LESSONS = "Your progress", "学习进度";
    }
}

/// One colour of the heat map.
struct Heat {
    /// The slowest key that gets it, in percent of the time at the good speed.
    up_to_percent: u64,
    color: Color,
    meaning: Phrase,
}

const HEAT: [Heat; 4] = [
    Heat { up_to_percent: 100, color: Color::LightGreen, meaning: ON_TARGET },
    Heat { up_to_percent: 130, color: Color::Yellow, meaning: NEARLY },
    Heat { up_to_percent: 200, color: Color::Brown, meaning: SLOWER },
    Heat { up_to_percent: u64::MAX, color: Color::LightRed, meaning: SLOWEST },
];
/// The palette has no orange, so the heat map puts it in the place of brown.
const ORANGE: [u8; 3] = [0xFF, 0xAA, 0x33];

/// What the heat map and the chart show.
pub struct Charts<'a> {
    pub records: &'a KeyRecords,
    pub layout: Layout,
    /// The speed at which a key is green, and what the chart calls its line there.
    pub good_wpm: u32,
    pub good_wpm_name: Phrase,
    pub marks: &'a [Mark],
}

impl Charts<'_> {
    pub fn draw(&self, screen: &mut Screen, mut area: Rect) {
        let heat_map = if screen.frame == Frame::Sideways {
            Rect { w: HEAT_MAP_WIDTH, ..area.take_left(HEAT_MAP_WIDTH + 4) }
        } else {
            strip(&mut area, screen.frame, [156, 152, 0])
        };
        draw_heat_map(self, screen, heat_map);
        draw_chart(self, screen, area);
    }
}

/// The records of the characters that share a key, added up.
fn by_key(charts: &Charts) -> Vec<(Place, KeyRecord)> {
    let mut keys: Vec<(Place, KeyRecord)> = Vec::new();
    for (&c, &record) in charts.records {
        let Some(stroke) = layout::stroke(charts.layout, c) else { continue };
        match keys.iter_mut().find(|(place, _)| *place == stroke.key) {
            None => keys.push((stroke.key, record)),
            Some((_, sum)) => sum.add(record),
        }
    }
    keys
}

fn heat(record: KeyRecord, good_wpm: u32) -> Color {
    let Some(mean) = record.mean() else { return Color::LightGray };
    let share = (100 * u64::from(mean)).div_ceil(time_at(good_wpm).max(1).into());
    let heat = HEAT.iter().find(|heat| share <= heat.up_to_percent);
    heat.expect("the last colour has no limit").color
}

fn mark_slips(screen: &mut Screen, key: Rect) {
    screen.outline(key, Color::Red);
    screen.outline(key.inset(1), Color::Red);
    screen.outline(key.inset(2), Color::Red);
}

fn draw_heat_map(charts: &Charts, screen: &mut Screen, area: Rect) {
    screen.canvas.set_rgb_color(Color::Brown, ORANGE);
    let mut room = screen.plate(area, Color::Black);
    let mut meanings = HEAT.map(|heat| (heat.color, heat.meaning)).to_vec();
    meanings.push((Color::LightGray, SLIPPED));
    let squares = if screen.frame.is_phone() {
        swatches_in_rows(screen, &mut room, &meanings)
    } else {
        let mut legend = room.take_left(LEGEND_WIDTH).centred(LEGEND_WIDTH, 6 * (LINE + 4));
        screen.text(legend.take_top(LINE + 4), Pen::YELLOW, YOUR_KEYS);
        let line = |&(color, meaning)| swatch(screen, legend.take_top(LINE + 4), color, meaning);
        meanings.iter().map(line).collect()
    };
    mark_slips(screen, squares[HEAT.len()]);

    let key_size = if screen.frame.is_phone() { 20 } else { 28 };
    let keyboard = Keyboard::new(room, key_size, charts.layout);
    let keys = by_key(charts);
    keyboard.draw(screen, false, |place, _| match keys.iter().find(|(key, _)| *key == place) {
        Some(&(_, record)) => (heat(record, charts.good_wpm), Color::Black),
        None => UNUSED,
    });
    for &(place, _) in keys.iter().filter(|(_, record)| record.slips > 0) {
        mark_slips(screen, keyboard.key(place));
    }
}

/// A square of colour and what it means. Returns the square.
fn swatch(screen: &mut Screen, mut line: Rect, color: Color, meaning: Phrase) -> Rect {
    let square = line.take_left(2 * SWATCH).centred(SWATCH + 2, SWATCH + 2);
    screen.fill(square, color);
    screen.text(line, Pen::WHITE, meaning);
    square
}

/// Swatches side by side, on as many lines as they need, cut from the top of `room`.
fn swatches_in_rows(screen: &mut Screen, room: &mut Rect, all: &[(Color, Phrase)]) -> Vec<Rect> {
    let mut line = room.take_top(LINE);
    let mut squares = Vec::new();
    for &(color, meaning) in all {
        let width = 2 * SWATCH + text_width(meaning.get(screen.lang), 1) + 4;
        if width > line.w {
            line = room.take_top(LINE);
        }
        squares.push(swatch(screen, line.take_left(width), color, meaning));
    }
    squares
}

/// Draws a bar for each round's speed, a level line at the good speed, and a line for accuracy.
fn draw_chart(charts: &Charts, screen: &mut Screen, area: Rect) {
    let mut plot = screen.plate(area, Color::Black);
    let meanings =
        [(Color::Cyan, WPM), (Color::White, charts.good_wpm_name), (Color::Yellow, ACCURACY)];
    if screen.frame.is_phone() {
        swatches_in_rows(screen, &mut plot, &meanings);
    } else {
        let mut legend = plot.take_top(LINE);
        screen.text(legend.take_left(LEGEND_WIDTH), Pen::YELLOW, LESSONS);
        for (color, meaning) in meanings {
            swatch(screen, legend.take_left(140), color, meaning);
        }
    }
    plot.take_top(PADDING);
    plot.take_left(AXIS_WIDTH);
    plot.w -= AXIS_WIDTH + 4;

    let bars = MOST_BARS.min(plot.w as usize / NARROWEST_BAR);
    let marks = &charts.marks[charts.marks.len().saturating_sub(bars)..];
    let target = Hundredths(charts.good_wpm.max(1).saturating_mul(100));
    // The top quarter is left to the accuracy, which is mostly near 100%.
    let fastest = marks.iter().map(|mark| mark.wpm).fold(target, Ord::max);
    let height = |value: Hundredths, full: u64| {
        (u64::from(value.0) * plot.h as u64 / full).min(plot.h as u64) as i32
    };
    let speed_y = |wpm| plot.bottom() - height(wpm, u64::from(fastest.0) * 4 / 3);
    let pitch = plot.w / marks.len().max(FEWEST_BARS) as i32;
    let x = |index: usize| plot.x + index as i32 * pitch;
    for (index, mark) in marks.iter().enumerate() {
        let is_latest = index + 1 == marks.len();
        let color = if is_latest { Color::LightCyan } else { Color::Cyan };
        let rising = Hundredths(screen.count_up(mark.wpm.0.into()) as u32);
        let top = speed_y(if is_latest { rising } else { mark.wpm });
        let margin = 1 + pitch / 8;
        screen.fill(
            Rect::new(x(index) + margin, top, pitch - 2 * margin, plot.bottom() - top),
            color,
        );
    }
    let label = |y: i32, x: i32| Rect::new(x, y - 4, AXIS_WIDTH - 4, 8);
    for (wpm, color) in [(Hundredths(0), Color::LightGray), (target, Color::White)] {
        screen.fill(Rect { y: speed_y(wpm), h: 1, ..plot }, color);
        screen.text(
            label(speed_y(wpm), plot.x - AXIS_WIDTH),
            Pen::new(color).right(),
            wpm.whole().to_string(),
        );
    }
    for (y, text) in [(plot.y, "100%"), (plot.bottom(), "0%")] {
        screen.text(label(y, plot.right() + PADDING), Pen::YELLOW, text);
    }
    let points = marks
        .iter()
        .enumerate()
        .map(|(index, mark)| (x(index) + pitch / 2, plot.bottom() - height(mark.accuracy, 10_000)));
    trace(screen, &points.collect::<Vec<_>>(), Color::Yellow);
}

/// Dots, joined by lines.
fn trace(screen: &mut Screen, points: &[(i32, i32)], color: Color) {
    screen.canvas.set_color(color);
    for pair in points.windows(2) {
        screen.canvas.line(pair[0].0, pair[0].1, pair[1].0, pair[1].1);
    }
    for &(x, y) in points {
        screen.fill(Rect::new(x - 2, y - 2, 5, 5), color);
    }
}
