//! The timed test's pictures: the text and the clock, and the results.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Rect, Screen, TICKS_PER_SECOND, clock, phrases, words};

use super::rules::{Test, Word};
use crate::charts::Charts;
use crate::controls::{ERASE, ERASE_WORD, TAKE_BACK, WHOLE_WORD};
use crate::history::History;
use crate::latin::is_playable;
use crate::settings;
use crate::text_view::{self, Look};
use crate::view::{self, ACCURACY, CELL, FIGURES_HEIGHTS, PREVIEW_CELL, USUAL, WPM, strip};

const CLOCK_HEIGHT: i32 = 9;
/// More than the field can show.
const WORDS_SHOWN_AHEAD: usize = 150;

phrases! {
    width view::DESK_WIDTH - 2 * PADDING, size 2, lines 1 {
        BEGIN = "The clock starts with your first key", "按下第一个键就开始计时";
        GO_ON = "Keep typing until the time is up", "一直打到时间结束";
        TIME_UP = "Time is up: {} words a minute", "时间到：每分钟 {} 词";
    }
    width 112, size 1, lines 1 {
        TIME_LEFT = "Time left", "剩余时间";
        RAW = "Raw speed", "原始速度";
        WRONG_KEYS = "Wrong keys", "按错次数";
    }
    width 296, size 1, lines 1 {
        HOW_TO = "Space goes on to the next word.", "按空格键进入下一个单词。";
    }
}

/// On a phone the message, the text and the clock are in the upper half, since its keyboard covers
/// the lower.
pub fn draw(test: &Test, screen: &mut Screen) {
    let (lang, frame) = (screen.lang, screen.frame);
    let mut page = view::page(frame);
    let message = strip(&mut page, frame, view::MESSAGE_HEIGHTS);
    let mut paper = strip(&mut page, frame, [313, 194, 128]);
    let time_bar = paper.take_bottom(CLOCK_HEIGHT);
    let text = paper.inset(1);
    let meaning = &test.words[test.current].meaning;
    if test.tally.trouble().is_some() {
        view::miss_banner(screen, message, &test.tally, test.watch.now);
    } else if !meaning.is_empty() {
        view::meaning(screen, message, meaning);
    } else {
        let phrase = if test.watch.is_running() { GO_ON } else { BEGIN };
        view::banner(screen, message, view::PLAIN, phrase.get(lang));
    }
    view::framed(screen, text, text_view::PAPER, false);
    text_view::draw(screen, text, CELL, &looks(test));
    screen.meter(time_bar, test.ticks_left(), test.seconds * TICKS_PER_SECOND, Color::Yellow);
    // In the first second a few keys would make any speed.
    let speed = |wpm: u32| {
        if test.watch.elapsed() < TICKS_PER_SECOND { "-".into() } else { wpm.to_string() }
    };
    let figures = [
        (TIME_LEFT, clock(test.ticks_left() + TICKS_PER_SECOND - 1, false)),
        (WPM, speed(test.wpm().whole())),
        (RAW, speed(test.raw_wpm().whole())),
        (ACCURACY, view::percent(&test.tally)),
    ];
    view::figures(screen, strip(&mut page, frame, [view::PANEL_HEIGHT, 180, 112]), &figures);
    let mut room = screen.panel(page);
    if !frame.is_phone() {
        let mut keys = room.take_right(272).centred(272, LINE);
        let [erase, whole] = [ERASE, WHOLE_WORD].map(|button| screen.keys.label(button));
        screen.entry(&mut keys.take_left(88), TAKE_BACK, &erase);
        keys.take_left(16);
        screen.entry(&mut keys, ERASE_WORD, format!("{whole}+{erase}"));
    }
    screen.text(room, Pen::WHITE, HOW_TO);
}

/// The wanted letters, then any extra ones, then the space.
fn looks_of(word: &Word, is_finished: bool) -> impl Iterator<Item = (char, Look)> {
    let letters = word.wanted.iter().enumerate().map(move |(at, &c)| match word.typed.get(at) {
        Some(&typed) if typed == c => (c, Look::Right),
        Some(_) => (c, Look::Wrong),
        None => (c, if is_finished { Look::Skipped } else { Look::Ahead }),
    });
    let extra = word.typed.iter().skip(word.wanted.len());
    let extra = extra.map(|&c| (if is_playable(c) { c } else { '?' }, Look::Wrong));
    letters.chain(extra).chain([(' ', Look::Ahead)])
}

fn looks(test: &Test) -> Vec<(char, Look)> {
    let mut text = Vec::new();
    for (index, word) in test.words.iter().enumerate().take(test.current + WORDS_SHOWN_AHEAD) {
        let cursor = text.len() + word.typed.len();
        text.extend(looks_of(word, index < test.current));
        if index == test.current {
            let (_, look) = &mut text[cursor];
            *look = Look::Cursor;
        }
    }
    text
}

/// `history` has this test in it, if it counts.
pub fn draw_results(test: &Test, history: &History, screen: &mut Screen) {
    let frame = screen.frame;
    let mut page = view::page(frame);
    let verdict = strip(&mut page, frame, [44, 44, 38]);
    let time_up = TIME_UP.fill(screen.lang, &[&view::counted(screen, test.wpm().whole())]);
    match test.doubt() {
        Some(doubt) => view::doubt_banner(screen, verdict, doubt),
        None => view::banner(screen, verdict, view::GOOD, &time_up),
    }
    let figures = [
        (words::TIME, clock(test.watch.elapsed(), false)),
        (WPM, view::counted(screen, test.wpm())),
        (RAW, view::counted(screen, test.raw_wpm())),
        (WRONG_KEYS, test.tally.misses.to_string()),
        (ACCURACY, view::counted(screen, view::exact_percent(&test.tally))),
    ];
    view::figures(screen, strip(&mut page, frame, FIGURES_HEIGHTS), &figures);
    let charts = Charts {
        records: &test.records,
        layout: settings::layout(screen.prefs),
        good_wpm: history.usual_speed().unwrap_or(test.wpm()).whole(),
        good_wpm_name: USUAL,
        marks: &history.marks,
    };
    charts.draw(screen, page);
}

pub fn draw_preview(test: &Test, screen: &mut Screen, mut area: Rect) {
    screen.fill(area, text_view::PAPER);
    let text = area.take_top(area.h - 3 * PREVIEW_CELL);
    text_view::draw(screen, text.inset(PADDING / 2), PREVIEW_CELL, &looks(test));
    let bar = area.centred(area.w - PREVIEW_CELL, PREVIEW_CELL);
    screen.meter(bar, test.ticks_left(), test.seconds * TICKS_PER_SECOND, Color::Yellow);
}
