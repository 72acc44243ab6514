//! The picture of a finished lesson: verdict, figures, heat map and chart.

use super::keyboard::Keyboard;
use super::layout::{self, Place};
use super::lesson::{Lesson, Record};
use super::progress::{ACCURATE, Mark, Verdict, target_time};
use super::view::{LESSON, LETTERS, TARGET, draw_letters};
use crate::bgi::Color;
use crate::games::typing::tally::Hundredths;
use crate::games::typing::view::{self, ACCURACY, GAP, PANEL_HEIGHT, WPM, strip};
use crate::kit::{LINE, PADDING, Pen, Phrase, Rect, STAGE, Screen, clock, phrases, words};

const VERDICT: Rect = strip(LETTERS.bottom() + GAP, 30);
const FIGURES: Rect = strip(VERDICT.bottom() + GAP, PANEL_HEIGHT);
const HEAT_MAP: Rect = strip(FIGURES.bottom() + GAP, 156);
const CHART: Rect = strip(HEAT_MAP.bottom() + GAP, STAGE.h - HEAT_MAP.bottom() - 2 * GAP);
const KEY_SIZE: i32 = 28;
const LEGEND_WIDTH: i32 = 160;
const SWATCH: i32 = 10;
/// The chart has room for at least this many lessons, and shows at most that many.
const FEWEST_BARS: usize = 10;
const MOST_BARS: usize = 50;
const AXIS_WIDTH: i32 = 36;

phrases! {
    width VERDICT.w - 2 * PADDING, size 2, lines 1 {
        OPENED = "Well done! Your new letter is {}", "真棒！解锁了新字母 {}";
        SLOW = "Good! Keep practising {}", "很好！接着练习字母 {}";
        INACCURATE = "Go gently: aim for {}% accuracy", "别着急：正确率要达到 {}%";
        MASTERED = "Every letter is up to speed!", "所有字母都达到目标速度了！";
        PRACTISED = "Lesson finished!", "本课完成！";
        NOT_COUNTED = "Too quick to be counted", "快得不像手打的，本课不计";
    }
    width LEGEND_WIDTH - 2 * SWATCH, size 1, lines 1 {
        YOUR_KEYS = "Your keys", "各键表现";
        ON_TARGET = "up to speed", "达到目标";
        NEARLY = "nearly there", "接近目标";
        SLOWER = "slow", "偏慢";
        SLOWEST = "very slow", "很慢";
        SLIPPED = "had slips", "按错过";
    }
    width 128, size 1, lines 1 {
        LESSONS = "Your lessons", "学习进度";
    }
}

/// The heat map's colours, each up to a share of the target time in percent.
const HEAT: [(u64, Color, Phrase); 4] = [
    (100, Color::LightGreen, ON_TARGET),
    (130, Color::Yellow, NEARLY),
    (200, Color::Brown, SLOWER),
    (u64::MAX, Color::LightRed, SLOWEST),
];
const ORANGE: [u8; 3] = [0xFF, 0xAA, 0x33];

pub fn draw(lesson: &Lesson, verdict: Verdict, screen: &mut Screen) {
    let (lang, good, plain) =
        (screen.lang, (Color::Yellow, Color::Black), (Color::Green, Color::White));
    let (colors, text, lit) = match verdict {
        Verdict::Opened(letter) => (good, OPENED.fill(lang, &[&letter]), Some(letter)),
        Verdict::Slow(letter) => (plain, SLOW.fill(lang, &[&letter]), Some(letter)),
        Verdict::Inaccurate => (plain, INACCURATE.fill(lang, &[&ACCURATE.whole()]), None),
        Verdict::Mastered => (good, MASTERED.get(lang).into(), None),
        Verdict::Practised => (good, PRACTISED.get(lang).into(), None),
        Verdict::NotCounted => ((Color::Red, Color::White), NOT_COUNTED.get(lang).into(), None),
    };
    draw_letters(lesson, screen, lit);
    view::banner(screen, VERDICT, colors, &text);
    let number = lesson.progress.lessons.saturating_add(u32::from(!lesson.counts()));
    let accuracy = lesson.tally.accuracy();
    let figures = [
        (LESSON, number.to_string()),
        (words::TIME, clock(lesson.elapsed(), false)),
        (WPM, lesson.wpm().to_string()),
        (TARGET, lesson.target_wpm.to_string()),
        (ACCURACY, if lesson.tally.misses == 0 { "100%".into() } else { format!("{accuracy}%") }),
    ];
    view::figures(screen, FIGURES, &figures);
    draw_heat_map(lesson, screen);
    draw_chart(lesson, screen);
}

/// The records of the characters that share a key, added up.
fn by_key(lesson: &Lesson, screen: &Screen) -> Vec<(Place, Record)> {
    let mut keys: Vec<(Place, Record)> = Vec::new();
    for (&c, &record) in &lesson.records {
        let Some(stroke) = layout::stroke(super::super::options::Layout::of(screen.prefs), c)
        else {
            continue;
        };
        match keys.iter_mut().find(|(place, _)| *place == stroke.key) {
            None => keys.push((stroke.key, record)),
            Some((_, sum)) => {
                sum.clean += record.clean;
                sum.ticks += record.ticks;
                sum.slips += record.slips;
            }
        }
    }
    keys
}

fn heat(record: Record, target_wpm: u32) -> Color {
    let Some(mean) = record.mean() else { return Color::LightGray };
    let share = (100 * u64::from(mean)).div_ceil(target_time(target_wpm).into());
    HEAT[HEAT.partition_point(|&(most, ..)| most < share)].1
}

fn mark_slips(screen: &mut Screen, key: Rect) {
    screen.outline(key, Color::Red);
    screen.outline(key.inset(1), Color::Red);
    screen.outline(key.inset(2), Color::Red);
}

fn draw_heat_map(lesson: &Lesson, screen: &mut Screen) {
    screen.canvas.set_rgb_color(Color::Brown, ORANGE);
    let mut room = screen.plate(HEAT_MAP, Color::Black);
    let mut legend = room.take_left(LEGEND_WIDTH).centred(LEGEND_WIDTH, 6 * (LINE + 4));
    screen.text(legend.take_top(LINE + 4), Pen::YELLOW, YOUR_KEYS);
    for (_, color, meaning) in HEAT {
        swatch(screen, legend.take_top(LINE + 4), color, meaning);
    }
    let sample = swatch(screen, legend.take_top(LINE + 4), Color::LightGray, SLIPPED);
    mark_slips(screen, sample);

    let (keyboard, keys) = (Keyboard::new(room, KEY_SIZE), by_key(lesson, screen));
    keyboard.draw(screen, false, |place, _| match keys.iter().find(|key| key.0 == place) {
        Some(&(_, record)) => (heat(record, lesson.target_wpm), Color::Black),
        None => (Color::DarkGray, Color::LightGray),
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

/// A bar for each lesson's speed against the target's line, and a line for accuracy.
fn draw_chart(lesson: &Lesson, screen: &mut Screen) {
    let mut plot = screen.plate(CHART, Color::Black);
    let mut legend = plot.take_top(LINE);
    screen.text(legend.take_left(LEGEND_WIDTH), Pen::YELLOW, LESSONS);
    for (color, meaning) in
        [(Color::Green, WPM), (Color::White, TARGET), (Color::LightCyan, ACCURACY)]
    {
        swatch(screen, legend.take_left(140), color, meaning);
    }
    plot.take_top(PADDING);
    plot.take_left(AXIS_WIDTH);
    plot.w -= AXIS_WIDTH + 4;

    let history = &lesson.progress.history;
    let marks = &history[history.len().saturating_sub(MOST_BARS)..];
    let target = Hundredths(100 * lesson.target_wpm);
    // The top quarter is left to the accuracy, which is mostly near 100%.
    let fastest = marks.iter().map(|mark| mark.0).fold(target, Ord::max);
    let height = |value: Hundredths, full: u64| {
        (u64::from(value.0) * plot.h as u64 / full).min(plot.h as u64) as i32
    };
    let speed_y = |wpm| plot.bottom() - height(wpm, u64::from(fastest.0) * 4 / 3);
    let pitch = plot.w / marks.len().max(FEWEST_BARS) as i32;
    let x = |index: usize| plot.x + index as i32 * pitch;
    for (index, &Mark(wpm, _)) in marks.iter().enumerate() {
        let color = if index + 1 == marks.len() { Color::LightGreen } else { Color::Green };
        let (top, margin) = (speed_y(wpm), 1 + pitch / 8);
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
        screen.text(label(y, plot.right() + PADDING), Pen::new(Color::LightCyan), text);
    }
    let points = marks
        .iter()
        .enumerate()
        .map(|(index, mark)| (x(index) + pitch / 2, plot.bottom() - height(mark.1, 10_000)));
    trace(screen, &points.collect::<Vec<_>>(), Color::LightCyan);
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
