//! The timed test's pictures: the text and the clock, and the results.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Rect, Screen, TICKS_PER_SECOND, clock, phrases, words};

use super::rules::{Test, Word};
use crate::history::History;
use crate::latin::is_playable;
use crate::review::Review;
use crate::settings;
use crate::text_view::{self, Look};
use crate::view::{
    self, ACCURACY, CELL, FIELD, FIGURES, GAP, MESSAGE, NOTES, PANEL_HEIGHT, PREVIEW_CELL, WPM,
    strip,
};

const CLOCK: Rect = strip(FIELD.bottom() + 1, 9);
const VERDICT: Rect = strip(6, 44);
const RESULTS: Rect = strip(VERDICT.bottom() + GAP, PANEL_HEIGHT);
/// More than the field can show.
const WORDS_SHOWN_AHEAD: usize = 150;

phrases! {
    width MESSAGE.w - 2 * PADDING, size 2, lines 1 {
        BEGIN = "The clock starts with your first key", "按下第一个键就开始计时";
        GO_ON = "Keep typing until the time is up", "一直打到时间结束";
        TIME_UP = "Time is up: {} words a minute", "时间到：每分钟 {} 词";
    }
    width 112, size 1, lines 1 {
        TIME_LEFT = "Time left", "剩余时间";
        RAW = "Raw speed", "原始速度";
        WRONG_KEYS = "Wrong keys", "按错次数";
        USUAL = "Usual speed", "平常速度";
    }
    width 360, size 1, lines 1 {
        HOW_TO = "Space goes on to the next word.", "按空格键进入下一个单词。";
    }
}

pub fn draw(test: &Test, screen: &mut Screen) {
    let lang = screen.lang;
    let meaning = &test.words[test.current].meaning;
    if test.tally.trouble().is_some() {
        view::miss_banner(screen, MESSAGE, &test.tally, test.watch.now);
    } else if !meaning.is_empty() {
        view::meaning(screen, MESSAGE, meaning);
    } else {
        let phrase = if test.watch.is_running() { GO_ON } else { BEGIN };
        view::banner(screen, MESSAGE, view::PLAIN, phrase.get(lang));
    }
    view::framed_cells(screen, FIELD, text_view::PAPER, false);
    text_view::draw(screen, FIELD, CELL, &looks(test));
    screen.meter(CLOCK, test.ticks_left(), test.seconds * TICKS_PER_SECOND, Color::Yellow);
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
    view::figures(screen, FIGURES, &figures);
    let mut room = screen.panel(NOTES);
    screen.text(room.take_left(room.w - 88), Pen::WHITE, HOW_TO);
    screen.key_list(&mut room.centred(room.w, LINE));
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
    match test.doubt() {
        Some(doubt) => view::doubt_banner(screen, VERDICT, doubt),
        None => view::banner(
            screen,
            VERDICT,
            view::GOOD,
            &TIME_UP.fill(screen.lang, &[&test.wpm().whole()]),
        ),
    }
    let figures = [
        (words::TIME, clock(test.watch.elapsed(), false)),
        (WPM, test.wpm().to_string()),
        (RAW, test.raw_wpm().to_string()),
        (WRONG_KEYS, test.tally.misses.to_string()),
        (ACCURACY, view::exact_percent(&test.tally)),
    ];
    view::figures(screen, RESULTS, &figures);
    let review = Review {
        records: &test.records,
        layout: settings::layout(screen.prefs),
        good_wpm: history.usual_speed().unwrap_or(test.wpm()).whole(),
        good_wpm_name: USUAL,
        marks: &history.marks,
    };
    review.draw(screen, RESULTS.bottom() + GAP);
}

pub fn draw_preview(test: &Test, screen: &mut Screen, mut area: Rect) {
    view::clear_cells(screen, area, PREVIEW_CELL, text_view::PAPER);
    let text = area.take_top(area.h - 3 * PREVIEW_CELL);
    text_view::draw(screen, text.inset(PADDING / 2), PREVIEW_CELL, &looks(test));
    let bar = area.centred(area.w - PREVIEW_CELL, PREVIEW_CELL);
    screen.meter(bar, test.ticks_left(), test.seconds * TICKS_PER_SECOND, Color::Yellow);
}
