//! What is shown after a lesson or a test: a heat map of its keys, and a chart of the latest rounds.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Phrase, Rect, STAGE, Screen, phrases};

use super::history::Mark;
use super::keyboard::{Keyboard, UNUSED};
use super::layout::{self, Layout, Place};
use super::tally::{Hundredths, KeyRecord, KeyRecords, time_at};
use super::view::{ACCURACY, GAP, WPM, strip};

const HEAT_MAP_HEIGHT: i32 = 156;
const KEY_SIZE: i32 = 28;
const LEGEND_WIDTH: i32 = 160;
const SWATCH: i32 = 10;
/// The chart leaves room for `FEWEST_BARS` rounds, and shows the latest `MOST_BARS` at most.
const FEWEST_BARS: usize = 10;
const MOST_BARS: usize = 50;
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
pub struct Review<'a> {
    pub records: &'a KeyRecords,
    pub layout: Layout,
    /// The speed at which a key is green, and what the chart calls its line there.
    pub good_wpm: u32,
    pub good_wpm_name: Phrase,
    pub marks: &'a [Mark],
}

impl Review<'_> {
    /// Fills the stage from `top` down.
    pub fn draw(&self, screen: &mut Screen, top: i32) {
        let heat_map = strip(top, HEAT_MAP_HEIGHT);
        draw_heat_map(self, screen, heat_map);
        draw_chart(
            self,
            screen,
            strip(heat_map.bottom() + GAP, STAGE.h - heat_map.bottom() - 2 * GAP),
        );
    }
}

/// The records of the characters that share a key, added up.
fn by_key(review: &Review) -> Vec<(Place, KeyRecord)> {
    let mut keys: Vec<(Place, KeyRecord)> = Vec::new();
    for (&c, &record) in review.records {
        let Some(stroke) = layout::stroke(review.layout, c) else { continue };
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

fn draw_heat_map(review: &Review, screen: &mut Screen, area: Rect) {
    screen.canvas.set_rgb_color(Color::Brown, ORANGE);
    let mut room = screen.plate(area, Color::Black);
    let mut legend = room.take_left(LEGEND_WIDTH).centred(LEGEND_WIDTH, 6 * (LINE + 4));
    screen.text(legend.take_top(LINE + 4), Pen::YELLOW, YOUR_KEYS);
    for Heat { color, meaning, .. } in HEAT {
        swatch(screen, legend.take_top(LINE + 4), color, meaning);
    }
    let sample = swatch(screen, legend.take_top(LINE + 4), Color::LightGray, SLIPPED);
    mark_slips(screen, sample);

    let keyboard = Keyboard::new(room, KEY_SIZE, review.layout);
    let keys = by_key(review);
    keyboard.draw(screen, false, |place, _| match keys.iter().find(|(key, _)| *key == place) {
        Some(&(_, record)) => (heat(record, review.good_wpm), Color::Black),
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

/// Draws a bar for each round's speed, a level line at the good speed, and a line for accuracy.
fn draw_chart(review: &Review, screen: &mut Screen, area: Rect) {
    let mut plot = screen.plate(area, Color::Black);
    let mut legend = plot.take_top(LINE);
    screen.text(legend.take_left(LEGEND_WIDTH), Pen::YELLOW, LESSONS);
    for (color, meaning) in
        [(Color::Cyan, WPM), (Color::White, review.good_wpm_name), (Color::Yellow, ACCURACY)]
    {
        swatch(screen, legend.take_left(140), color, meaning);
    }
    plot.take_top(PADDING);
    plot.take_left(AXIS_WIDTH);
    plot.w -= AXIS_WIDTH + 4;

    let marks = &review.marks[review.marks.len().saturating_sub(MOST_BARS)..];
    let target = Hundredths(review.good_wpm.max(1).saturating_mul(100));
    // The top quarter is left to the accuracy, which is mostly near 100%.
    let fastest = marks.iter().map(|mark| mark.wpm).fold(target, Ord::max);
    let height = |value: Hundredths, full: u64| {
        (u64::from(value.0) * plot.h as u64 / full).min(plot.h as u64) as i32
    };
    let speed_y = |wpm| plot.bottom() - height(wpm, u64::from(fastest.0) * 4 / 3);
    let pitch = plot.w / marks.len().max(FEWEST_BARS) as i32;
    let x = |index: usize| plot.x + index as i32 * pitch;
    for (index, mark) in marks.iter().enumerate() {
        let color = if index + 1 == marks.len() { Color::LightCyan } else { Color::Cyan };
        let top = speed_y(mark.wpm);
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
